"""What the coach sees in a position."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Final

from ..bridge import LOST, Analysis, Analyst, Budget, Position, Turn
from ..players.factory import master_policy, team_search
from ..rules import GridRules
from ..rules.teams import TeamRules

_WORK: Final = 2500  # positions for an analysis: about a tenth of a second


def winning_moves(rules: GridRules, position: Position) -> dict[int, int]:
    """Each move that wins at once, with the line that it makes: 0 if it wins by filling the board."""
    after = {move: rules.next_position(position, move) for move in rules.legal(position)}
    wins = {
        move: then for move, then in after.items() if rules.verdict(then.mine, then.theirs) == LOST
    }
    return {move: next(iter(rules.lines_in(then.theirs)), 0) for move, then in wins.items()}


@lru_cache(maxsize=16)
def threats(rules: GridRules, position: Position) -> dict[int, int]:
    """As `winning_moves` for the side that has just moved, if it could move again."""
    return winning_moves(rules, rules.passed(position))


def losing_line(rules: GridRules, position: Position, move: int) -> int:
    """The other side's line that the move would complete, or 0."""
    return next(iter(rules.lines_in(rules.next_position(position, move).mine)), 0)


def coach_analysis(rules: GridRules, turn: Turn, budget: Budget) -> Analysis:
    if isinstance(rules, TeamRules):
        return team_search(rules).analysis(turn, budget)
    return Analyst(rules, master_policy(rules)).analyse(turn, _WORK, budget.limit)


def deepening(rules: GridRules, turn: Turn, budget: Budget) -> Iterator[Analysis]:
    """Ever deeper analyses with three lines each, until the result is proven or a deep one is done."""
    if rules.seats > 2:
        yield coach_analysis(rules, turn, budget)
        return
    analyst = Analyst(rules, master_policy(rules))
    for doubling in range(0, 9, 2):
        analysis = analyst.analyse(turn, _WORK << doubling, budget.limit, lines=3)
        if budget.limit.cancelled:
            return
        yield analysis
        if analysis.best.proven:
            return
