"""What the coach sees in a position."""

import threading
from collections.abc import Iterator
from functools import lru_cache
from typing import Final

from ..bridge import (
    GOING,
    LOST,
    Analysis,
    Analyst,
    Array,
    Budget,
    NetworkPolicy,
    Position,
    Turn,
    Value,
    forced_scores,
    with_twins,
)
from ..players.factory import master_policy
from ..players.team_search import TeamSearch
from ..rules import GridRules
from ..storage.solutions import DeferredSolution, solution_of

_WORK: Final = 2500  # positions for an analysis: about a tenth of a second
_DEEPER_WORK: Final = (10_000, 40_000, 160_000, 640_000)
LINES: Final = 3  # that a deepening analysis follows

_LOADING: Final = threading.Lock()


@lru_cache(maxsize=2)
def _cached_analyst(rules: GridRules, policy: NetworkPolicy | None) -> Analyst:
    return Analyst(rules, policy, DeferredSolution(rules))


def _shared_analyst(rules: GridRules) -> Analyst:
    """Return the analyst that all threads share.

    Neighbouring positions need mostly the same values of the network, and it remembers them.
    """
    with _LOADING:
        return _cached_analyst(rules, master_policy(rules))


def first_line(rules: GridRules, board: int) -> int:
    """Return a line that is complete on the bitboard, or 0."""
    return next(iter(rules.lines_in(board)), 0)


def standing_line(rules: GridRules, position: Position) -> int:
    """Return the line that decides a finished game, or 0."""
    return first_line(rules, position.mine) or first_line(rules, position.theirs)


def winning_moves(rules: GridRules, position: Position) -> dict[int, int]:
    """Return each move that wins at once, with its line: 0 if it wins by filling the board."""
    results = {move: rules.next_position(position, move) for move in rules.legal(position)}
    return {
        move: first_line(rules, after.theirs)
        for move, after in results.items()
        if rules.verdict(after.mine, after.theirs) == LOST
    }


@lru_cache(maxsize=16)
def threats(rules: GridRules, position: Position) -> dict[int, int]:
    """Return the `winning_moves` of the side that has just moved, if it could move again."""
    return winning_moves(rules, rules.passed(position))


def threatened_lines(rules: GridRules, position: Position) -> list[int]:
    """Return the lines of the `threats`, each once."""
    return sorted(set(threats(rules, position).values()) - {0})


def blanks(rules: GridRules, position: Position) -> int:
    return (1 << rules.cells) - 1 & ~(position.mine | position.theirs)


def turns_blank(rules: GridRules, position: Position, move: int) -> bool:
    return bool(blanks(rules, position) >> rules.paths[move].take & 1)


def losing_line(rules: GridRules, position: Position, move: int) -> int:
    """Return the other side's line that the move would complete, or 0."""
    return first_line(rules, rules.next_position(position, move).mine)


def scores_of(rules: GridRules, turn: Turn, plies: int, budget: Budget) -> Array:
    """Return each move's score by exhaustive search: 0 if nothing is forced within those plies."""
    turns = turn.batch(rules)
    forced = forced_scores(rules, turns, max(2, plies), budget.limit)
    scores: Array = with_twins(rules, turns.positions, forced)[0]
    return scores


def searched(
    rules: GridRules, turn: Turn, plies: int, budget: Budget, first: int | None = None
) -> Analysis:
    """Return an analysis by exhaustive search. Its line begins with `first`, or the best move."""
    scores = scores_of(rules, turn, plies, budget)
    values = {move: Value.of(scores[move]) for move in rules.legal(turn.position)}
    line = [int(scores.argmax()) if first is None else first]
    for left in reversed(range(1, values[line[0]].plies)):
        turn = turn.after(rules, line[-1])
        if rules.verdict(turn.position.mine, turn.position.theirs) != GOING:
            break
        line.append(int(scores_of(rules, turn, left, budget).argmax()))
    return Analysis(values, tuple(line), 0)


def apparent_loss(rules: GridRules, position: Position, move: int) -> float:
    """Return how far the move falls short of the best, with no search. It is 0 with no network."""
    policy = master_policy(rules) if rules.searchable else None
    if not policy:
        return 0
    values = policy.values(position.batch())[0]
    return float(values[rules.legal(position)].max() - values[move])


def coach_analysis(rules: GridRules, turn: Turn, budget: Budget, lines: int = 1) -> Analysis:
    """Return the quick analysis on which hints and reviews rest. Any thread may call it."""
    if not rules.searchable:
        return TeamSearch(rules, master_policy(rules.plain)).analysis(turn, budget)
    return _shared_analyst(rules).analyse(turn, _WORK, budget.limit, lines=lines)


def deepening(rules: GridRules, turn: Turn, budget: Budget) -> Iterator[Analysis]:
    """Yield ever deeper analyses, until the result is proven or the deepest is done."""
    analysis = coach_analysis(rules, turn, budget, LINES)
    yield analysis
    if not rules.searchable:
        return
    # A deep search writes its own findings over the network's values, so it shares no analyst.
    analyst = Analyst(rules, master_policy(rules), solution_of(rules))
    for work in _DEEPER_WORK:
        if analysis.best.proven or budget.cancelled:
            return
        analysis = analyst.analyse(turn, work, budget.limit, lines=LINES)
        yield analysis
