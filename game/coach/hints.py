"""Why a move is good, as facts that are true of the position."""

from functools import lru_cache, reduce
from typing import NamedTuple

from ..bridge import GOING, SURE_PLIES, WIN, Analysis, Budget, Position, Turn, Value
from ..rules import GridRules
from .facts import scores_of, standing_line, threats, winning_moves
from .reasons import Outlook, Purpose


class Hint(NamedTuple):
    """The best move, and what it does."""

    move: int
    purpose: Purpose
    line: int = 0  # the one that the purpose concerns
    number: int = 0  # of moves to a win, or of cubes
    outlook: Outlook | None = None


def is_exact(analysis: Analysis, plies: int) -> bool:
    """Return whether a win in that many plies is known to be the fastest."""
    return analysis.exact or plies <= SURE_PLIES


def hint_for(rules: GridRules, turn: Turn, analysis: Analysis) -> Hint:
    """Return the analysis's best move, with the most pressing reason for it."""
    now = turn.position
    move = analysis.line[0]
    value = analysis.values[move]
    after = rules.next_position(now, move)
    if value.wins:
        return _winning_hint(rules, now, analysis)
    if value.loses and value.plies <= 2:
        return Hint(move, Purpose.ALL_LOSE)
    if rules.verdict(after.mine, after.theirs) != GOING:
        return Hint(move, Purpose.FILLS_BOARD)
    if rules.searchable and turn.drawing_moves(rules)[move]:
        repeats = turn.followed_by(after).draw_test(rules).by_repetition
        return Hint(move, Purpose.REPEATS if repeats else Purpose.DRAWS_QUIETLY)
    others = [other for one, other in analysis.values.items() if one != move]
    only_move = bool(others) and not value.loses and all(other.loses for other in others)
    threatened = threats(rules, now)
    if threatened and not winning_moves(rules, after):
        line = next(iter(threatened.values()))
        purpose = Purpose.STOPS_LINE if line else Purpose.STOPS_FILLING
        outlook = Outlook.OTHERS_LOSE if only_move else None
        return Hint(move, purpose, line, outlook=Outlook.LOST if value.loses else outlook)
    if only_move:
        return Hint(move, Purpose.ONLY_MOVE if value.proven else Purpose.ONLY_MOVE_SEEN)
    hint = _tactical_hint(rules, now, move) or _quiet_hint(rules, now, move)
    return hint._replace(outlook=_outlook(value))


def _outlook(value: Value) -> Outlook | None:
    if value.loses:
        return Outlook.LOST
    return Outlook.DRAWN if value.proven else None


def _winning_hint(rules: GridRules, now: Position, analysis: Analysis) -> Hint:
    move = analysis.line[0]
    plies = analysis.values[move].plies
    distant = Purpose.WINS_IN if is_exact(analysis, plies) else Purpose.WINS_WITHIN
    purpose = {1: Purpose.WINS_NOW, 2: Purpose.FORCES_LINE}.get(plies, distant)
    # Where a distant win ends up says nothing about the move.
    end = reduce(rules.next_position, analysis.line, now)
    line = standing_line(rules, end) if plies <= SURE_PLIES else 0
    return Hint(move, purpose, line, (plies + 1) // 2)


@lru_cache(maxsize=32)
def _win_in_two(rules: GridRules, position: Position) -> int:
    """Return the line on which the side to move can force a win in just two moves, or 0."""
    turn = Turn(position)
    for plies in (3, 2, 1):
        scores = scores_of(rules, turn, plies, Budget())
        if plies == 3 and scores.max() != WIN - 3:
            return 0
        turn = turn.after(rules, int(scores.argmax()))
    return standing_line(rules, turn.position)


def _tactical_hint(rules: GridRules, now: Position, move: int) -> Hint | None:
    """Return the hint for a move that makes a threat or meets a distant one, or else None."""
    after = rules.next_position(now, move)
    if line := next(filter(None, threats(rules, after).values()), 0):
        return Hint(move, Purpose.THREATENS, line)
    if not rules.searchable or winning_moves(rules, after):
        return None
    line = _win_in_two(rules, rules.passed(now))
    if line and not _win_in_two(rules, after):
        return Hint(move, Purpose.HEADS_OFF, line)
    line = _win_in_two(rules, rules.passed(after))
    return Hint(move, Purpose.PREPARES, line) if line else None


def _quiet_hint(rules: GridRules, now: Position, move: int) -> Hint:
    """Return a hint that says how the move changes the number of cubes on a line."""
    after = rules.next_position(now, move)
    half = rules.size // 2
    mine_before, mine_after, theirs_before, theirs_after = (
        {line: (board & line).bit_count() for line in rules.lines}
        for board in (now.mine, after.theirs, now.theirs, after.mine)
    )
    # Where nothing slides, a line with the other mark in it is dead.
    grown = [
        line
        for line in rules.lines
        if mine_after[line] > mine_before[line] and (rules.slides or not theirs_after[line])
    ]
    thinned = [line for line in rules.lines if theirs_after[line] < theirs_before[line]]
    built = max(grown, key=mine_after.__getitem__, default=0)
    broken = max(thinned, key=theirs_before.__getitem__, default=0)
    if built and mine_after[built] > half:
        return Hint(move, Purpose.GROWS_LINE, built, mine_after[built])
    if broken and (theirs_before[broken] > half or not built):
        return Hint(move, Purpose.BREAKS_LINE, broken)
    if built:
        return Hint(move, Purpose.BUILDS, built)
    unchanged = (after.theirs, after.mine) == (now.mine, now.theirs)
    return Hint(move, Purpose.WAITS if unchanged else Purpose.PREFERRED)
