"""Why a move is good, as facts that are true of the position."""

from typing import NamedTuple

from ..bridge import GOING, SURE_PLIES, Analysis, Position, Turn, play
from ..rules import CATALOGUE, GridRules
from .facts import threats, winning_moves
from .reasons import Outlook, Purpose


class Hint(NamedTuple):
    """The best move, and what it does."""

    move: int
    purpose: Purpose
    line: int = 0  # the one that the purpose concerns
    number: int = 0  # of moves to a win, or of cubes
    outlook: Outlook | None = None


def is_exact(rules: GridRules, plies: int) -> bool:
    """Beyond what was searched exhaustively, a faster win may exist."""
    return CATALOGUE[rules.name].solved or plies <= SURE_PLIES


def hint_for(rules: GridRules, turn: Turn, analysis: Analysis) -> Hint:
    now, move = turn.position, analysis.line[0]
    value, after = analysis.values[move], play(rules, now, move)
    if value.wins and value.plies <= 2:
        return Hint(move, Purpose.WINS_NOW if value.plies == 1 else Purpose.FORCES_LINE)
    if value.wins:
        purpose = Purpose.WINS_IN if is_exact(rules, value.plies) else Purpose.WINS_WITHIN
        return Hint(move, purpose, number=(value.plies + 1) // 2)
    if value.loses and value.plies <= 2:
        return Hint(move, Purpose.ALL_LOSE)
    if rules.verdict(after.mine, after.theirs) != GOING:
        return Hint(move, Purpose.FILLS_BOARD)
    if turn.drawing_moves(rules)[move]:
        repeats = turn.earlier.count(after) + 1 >= rules.repetition_limit
        return Hint(move, Purpose.REPEATS if repeats else Purpose.DRAWS_QUIETLY)
    others = [other for one, other in analysis.values.items() if one != move]
    only = bool(others) and not value.loses and all(other.loses for other in others)
    if (threatened := threats(rules, now)) and not winning_moves(rules, after):
        line = next(iter(threatened.values()))
        outlook = Outlook.LOST if value.loses else Outlook.OTHERS_LOSE if only else None
        return Hint(move, Purpose.STOPS_LINE if line else Purpose.STOPS_FILLING, line, outlook=outlook)
    if only:
        return Hint(move, Purpose.ONLY_MOVE if value.proven else Purpose.ONLY_MOVE_SEEN)
    outlook = Outlook.LOST if value.loses else Outlook.DRAWN if value.proven else None
    return _quiet_hint(rules, now, move)._replace(outlook=outlook)


def _quiet_hint(rules: GridRules, now: Position, move: int) -> Hint:
    after, centre, half = play(rules, now, move), 1 << rules.cells // 2, rules.size // 2
    if line := next(filter(None, threats(rules, after).values()), 0):
        return Hint(move, Purpose.THREATENS, line)
    had, has, theirs_had, theirs_has = (
        {line: (board & line).bit_count() for line in rules.lines}
        for board in (now.mine, after.theirs, now.theirs, after.mine)
    )
    # In tic-tac-toe a line with the other mark in it is dead.
    grown = [line for line in rules.lines if has[line] > had[line] and (rules.slides or not theirs_has[line])]
    fullest = max(grown, key=has.__getitem__, default=0)
    if fullest and has[fullest] > half:
        return Hint(move, Purpose.GROWS_LINE, fullest, has[fullest])
    if after.theirs & centre > now.mine & centre:
        return Hint(move, Purpose.TAKES_CENTRE)
    if thinned := [line for line in rules.lines if theirs_has[line] < theirs_had[line] > half]:
        return Hint(move, Purpose.BREAKS_LINE, max(thinned, key=theirs_had.__getitem__))
    if rules.slides and after.theirs.bit_count() > now.mine.bit_count():
        return Hint(move, Purpose.TURNS_BLANK, number=after.theirs.bit_count())
    if (after.theirs, after.mine) == (now.mine, now.theirs):
        return Hint(move, Purpose.WAITS)
    return Hint(move, Purpose.BUILDS if fullest else Purpose.PREFERRED, fullest)
