"""Why a move is good, as facts that are true of the position."""

from collections.abc import Iterable
from functools import lru_cache, reduce
from typing import NamedTuple

from ..bridge import (
    GOING,
    NEVER,
    SURE_PLIES,
    WIN,
    Analysis,
    Draws,
    Position,
    Turn,
    forced_scores,
    pack,
)
from ..rules import GridRules
from .facts import threats, winning_moves
from .reasons import Outlook, Purpose


class Hint(NamedTuple):
    """The best move, and what it does."""

    move: int
    purpose: Purpose
    line: int = 0  # the one that the purpose concerns
    number: int = 0  # of moves to a win, or of cubes
    outlook: Outlook | None = None


def is_exact(analysis: Analysis, plies: int) -> bool:
    """Beyond what was solved or searched exhaustively, a faster win may exist."""
    return analysis.exact or plies <= SURE_PLIES


def _winning_line(rules: GridRules, position: Position, moves: Iterable[int]) -> int:
    """The line that stands after those moves, or 0."""
    end = reduce(rules.next_position, moves, position)
    return next(iter(rules.lines_in(end.mine) or rules.lines_in(end.theirs)), 0)


@lru_cache(maxsize=32)
def _win_in_two(rules: GridRules, position: Position) -> int:
    """The line on which the side to move can force a win in just two moves, or 0."""
    turn = Turn(position)
    moves = list[int]()
    for depth in (3, 2, 2):
        scores = forced_scores(
            rules, pack(rules, turn.position.batch()), depth, Draws(rules, turn), NEVER
        )[0]
        if not moves and scores.max() != WIN - 3:
            return 0
        moves.append(int(scores.argmax()))
        turn = turn.after(rules, moves[-1])
    return _winning_line(rules, position, moves)


def hint_for(rules: GridRules, turn: Turn, analysis: Analysis) -> Hint:
    now = turn.position
    move = analysis.line[0]
    value = analysis.values[move]
    after = rules.next_position(now, move)
    if value.wins:
        purpose = Purpose.WINS_IN if is_exact(analysis, value.plies) else Purpose.WINS_WITHIN
        purpose = {1: Purpose.WINS_NOW, 2: Purpose.FORCES_LINE}.get(value.plies, purpose)
        # Where a distant win ends up says nothing about the move.
        line = _winning_line(rules, now, analysis.line) if value.plies <= 5 else 0
        return Hint(move, purpose, line, (value.plies + 1) // 2)
    if value.loses and value.plies <= 2:
        return Hint(move, Purpose.ALL_LOSE)
    if rules.verdict(after.mine, after.theirs) != GOING:
        return Hint(move, Purpose.FILLS_BOARD)
    if rules.seats == 2 and turn.drawing_moves(rules)[move]:
        repeats = turn.earlier.count(after) + 1 >= rules.repetition_limit
        return Hint(move, Purpose.REPEATS if repeats else Purpose.DRAWS_QUIETLY)
    others = [other for one, other in analysis.values.items() if one != move]
    only = bool(others) and not value.loses and all(other.loses for other in others)
    if (threatened := threats(rules, now)) and not winning_moves(rules, after):
        line = next(iter(threatened.values()))
        outlook = Outlook.LOST if value.loses else Outlook.OTHERS_LOSE if only else None
        return Hint(
            move, Purpose.STOPS_LINE if line else Purpose.STOPS_FILLING, line, outlook=outlook
        )
    if only:
        return Hint(move, Purpose.ONLY_MOVE if value.proven else Purpose.ONLY_MOVE_SEEN)
    outlook = Outlook.LOST if value.loses else Outlook.DRAWN if value.proven else None
    return _quiet_hint(rules, now, move)._replace(outlook=outlook)


def _quiet_hint(rules: GridRules, now: Position, move: int) -> Hint:
    after = rules.next_position(now, move)
    half = rules.size // 2
    if line := next(filter(None, threats(rules, after).values()), 0):
        return Hint(move, Purpose.THREATENS, line)
    if rules.seats == 2 and not winning_moves(rules, after):
        if (line := _win_in_two(rules, rules.passed(now))) and not _win_in_two(rules, after):
            return Hint(move, Purpose.HEADS_OFF, line)
        if line := _win_in_two(rules, rules.passed(after)):
            return Hint(move, Purpose.PREPARES, line)
    had, has, theirs_had, theirs_has = (
        {line: (board & line).bit_count() for line in rules.lines}
        for board in (now.mine, after.theirs, now.theirs, after.mine)
    )
    # In tic-tac-toe a line with the other mark in it is dead.
    grown = [
        line
        for line in rules.lines
        if has[line] > had[line] and (rules.slides or not theirs_has[line])
    ]
    fullest = max(grown, key=has.__getitem__, default=0)
    if fullest and has[fullest] > half:
        return Hint(move, Purpose.GROWS_LINE, fullest, has[fullest])
    if thinned := [line for line in rules.lines if theirs_has[line] < theirs_had[line] > half]:
        return Hint(move, Purpose.BREAKS_LINE, max(thinned, key=theirs_had.__getitem__))
    if (after.theirs, after.mine) == (now.mine, now.theirs):
        return Hint(move, Purpose.WAITS)
    if fullest:
        return Hint(move, Purpose.BUILDS, fullest)
    if thinned := [line for line in rules.lines if theirs_has[line] < theirs_had[line]]:
        return Hint(move, Purpose.BREAKS_LINE, max(thinned, key=theirs_had.__getitem__))
    return Hint(move, Purpose.PREFERRED)
