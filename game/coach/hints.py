"""Why a move is good, as facts that are true of the position."""

from functools import lru_cache, reduce
from typing import Final, NamedTuple

from ..bridge import GOING, SURE_PLIES, Analysis, Budget, Position, Turn, Value
from ..rules import GridRules
from .facts import (
    blanks,
    searched,
    standing_line,
    threatened_lines,
    threats,
    turns_blank,
    winning_moves,
)
from .ideas import Idea
from .reasons import Outlook, Purpose

_TWO_MOVES: Final = 3  # plies
# The purposes that are always about the same idea.
_IDEAS: Final = {
    Purpose.WINS_NOW: Idea.MAKE_LINE,
    Purpose.PREPARES: Idea.MAKE_LINE,
    Purpose.THREATENS: Idea.MAKE_LINE,
    Purpose.GROWS_LINE: Idea.MAKE_LINE,
    Purpose.BUILDS: Idea.MAKE_LINE,
    Purpose.BREAKS_LINE: Idea.BREAK_LINE,
    Purpose.FORCES_LINE: Idea.THEIR_LINE,
    Purpose.TURNS_BLANK: Idea.BLANKS,
    Purpose.STOPS_FILLING: Idea.BLANKS,
}
# The purposes that say that a move decides the game, but not how.
_DECISIVE: Final = (Purpose.WINS_IN, Purpose.WINS_WITHIN, Purpose.ONLY_MOVE)


class Hint(NamedTuple):
    """The best move, and what it does."""

    move: int
    purpose: Purpose
    line: int = 0  # the one that the purpose concerns
    number: int = 0  # of moves to a win, or of cubes
    outlook: Outlook | None = None
    idea: Idea | None = None
    second: int = 0  # the other line of two threats

    @property
    def lines(self) -> tuple[int, ...]:
        return tuple(filter(None, (self.line, self.second)))

    @property
    def cells(self) -> int:
        """The cells to light."""
        return self.line | self.second


def is_exact(analysis: Analysis, plies: int) -> bool:
    """Return whether a win in that many plies is known to be the fastest."""
    return analysis.exact or plies <= SURE_PLIES


def hint_for(rules: GridRules, turn: Turn, analysis: Analysis) -> Hint:
    """Return the analysis's best move, with the most pressing reason for it."""
    hint = _plain_hint(rules, turn, analysis)
    idea = hint.idea or _IDEAS.get(hint.purpose)
    left = blanks(rules, turn.position).bit_count()
    if rules.slides and not left:
        idea = idea or Idea.FULL_BOARD
    elif rules.slides and left == 1 and hint.purpose in _DECISIVE:
        idea = Idea.BLANKS if turns_blank(rules, turn.position, hint.move) else idea
    return hint._replace(idea=idea)


def explain_move(rules: GridRules, turn: Turn, move: int, plies: int, budget: Budget) -> Hint:
    """Return `hint_for` a move that wins, or alone avoids a loss, within that many plies."""
    return hint_for(rules, turn, searched(rules, turn, plies, budget, move))


def _plain_hint(rules: GridRules, turn: Turn, analysis: Analysis) -> Hint:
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
        outlook = Outlook.LOST if value.loses else outlook
        return Hint(
            move, purpose, line, outlook=outlook, idea=_kind_of_stop(rules, now, move, line)
        )
    if only_move:
        purpose = Purpose.ONLY_MOVE if value.proven else Purpose.ONLY_MOVE_SEEN
        defence = _defence(rules, now, move) or Hint(move, purpose, idea=_danger(others))
        return defence._replace(purpose=purpose)
    hint = _tactical_hint(rules, now, move) or _quiet_hint(rules, now, move)
    return hint._replace(outlook=_outlook(value))


def _kind_of_stop(rules: GridRules, now: Position, move: int, line: int) -> Idea | None:
    """Return how a move stops a line that the other side could finish."""
    if not line:
        return None
    after = rules.next_position(now, move)
    if (after.mine & line).bit_count() < (now.theirs & line).bit_count():
        return Idea.BREAK_LINE
    needed = [rules.paths[one].take for one, made in threats(rules, now).items() if made == line]
    guarded = all(after.theirs >> cell & 1 for cell in needed)
    untouched = after.mine & line == now.theirs & line
    return Idea.SAFE_CUBE if rules.slides and guarded and untouched else Idea.STOP_LINE


def _danger(losing: list[Value]) -> Idea | None:
    """Return what the losing moves are about, where the other side threatens nothing."""
    at_once = sum(value.plies <= 2 for value in losing)
    return Idea.THEIR_LINE if 2 * at_once >= len(losing) else None


def _outlook(value: Value) -> Outlook | None:
    if value.loses:
        return Outlook.LOST
    return Outlook.DRAWN if value.proven else None


def _winning_hint(rules: GridRules, now: Position, analysis: Analysis) -> Hint:
    move = analysis.line[0]
    plies = analysis.values[move].plies
    distant = Purpose.WINS_IN if is_exact(analysis, plies) else Purpose.WINS_WITHIN
    purpose = {1: Purpose.WINS_NOW, 2: Purpose.FORCES_LINE}.get(plies, distant)
    hint = Hint(move, purpose, number=(plies + 1) // 2)
    if plies > SURE_PLIES:
        return hint  # where a distant win ends up says nothing about the move
    hint = hint._replace(line=standing_line(rules, reduce(rules.next_position, analysis.line, now)))
    if plies < _TWO_MOVES or not rules.searchable:
        return hint
    if plies % 2 == 0:
        return hint._replace(idea=Idea.THEIR_LINE)  # the loser's own move ends the game
    # The position after the winner's last move but one.
    trap = reduce(rules.next_position, analysis.line[: plies - 2], now)
    idea = _kind_of_trap(rules, trap)
    lines = threatened_lines(rules, trap)
    if plies == _TWO_MOVES and len(lines) > 1:
        return Hint(move, Purpose.TWO_THREATS, lines[0], 2, idea=idea, second=lines[1])
    if plies == _TWO_MOVES and idea is Idea.SAFE_CUBE:
        return Hint(move, Purpose.UNSTOPPABLE, lines[0], 2, idea=idea)
    return hint._replace(idea=idea)


@lru_cache(maxsize=32)
def _kind_of_trap(rules: GridRules, position: Position) -> Idea:
    """Return why the side to move cannot stop the other from winning with its next move."""
    lines = threatened_lines(rules, position)
    if len(lines) > 1:
        return Idea.TWO_THREATS
    if not lines:
        return Idea.BLANKS if threats(rules, position) else Idea.THEIR_LINE
    replies = (rules.next_position(position, move) for move in rules.legal(position))
    stops = [one for one in replies if not _can_finish(rules, one, lines[0])]
    if not stops:
        return Idea.SAFE_CUBE
    # Each push that stops the line completes another, or else leaves another to be finished.
    completes = all(rules.has_line(one.mine) for one in stops)
    return Idea.THEIR_LINE if completes else Idea.TWO_THREATS


def _can_finish(rules: GridRules, position: Position, line: int) -> bool:
    """Return whether the side to move has that line, or can win on it at once."""
    ends = (rules.next_position(position, move) for move in winning_moves(rules, position))
    return position.mine & line == line or any(end.theirs & line == line for end in ends)


@lru_cache(maxsize=32)
def _win_in_two(rules: GridRules, position: Position) -> Hint | None:
    """Return how the side to move can force a line in just two moves, or None."""
    analysis = searched(rules, Turn(position), _TWO_MOVES, Budget())
    if not analysis.best.wins or analysis.best.plies != _TWO_MOVES:
        return None
    hint = _winning_hint(rules, position, analysis)
    return hint if hint.line else None


def _tactical_hint(rules: GridRules, now: Position, move: int) -> Hint | None:
    """Return the hint for a move that makes a threat or meets a distant one, or else None."""
    after = rules.next_position(now, move)
    if line := next(filter(None, threats(rules, after).values()), 0):
        return Hint(move, Purpose.THREATENS, line)
    if not rules.searchable or winning_moves(rules, after):
        return None
    if defence := _defence(rules, now, move):
        return defence
    win = _win_in_two(rules, rules.passed(after))
    return Hint(move, Purpose.PREPARES, win.line) if win else None


def _defence(rules: GridRules, now: Position, move: int) -> Hint | None:
    """Return the hint for a move that heads off a win in two, or else None."""
    after = rules.next_position(now, move)
    win = _win_in_two(rules, rules.passed(now)) if rules.searchable else None
    if not win or _win_in_two(rules, after):
        return None
    for line in win.lines:
        if (after.mine & line).bit_count() < (now.theirs & line).bit_count():
            return Hint(move, Purpose.HEADS_OFF, line, idea=Idea.BREAK_LINE)
    return Hint(move, Purpose.HEADS_OFF, win.line, idea=win.idea)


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
    if rules.slides and turns_blank(rules, now, move):
        return Hint(move, Purpose.TURNS_BLANK)
    if built:
        return Hint(move, Purpose.BUILDS, built)
    unchanged = (after.theirs, after.mine) == (now.mine, now.theirs)
    return Hint(move, Purpose.WAITS if unchanged else Purpose.PREFERRED)
