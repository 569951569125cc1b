"""What is wrong with a move, as facts that the board can show."""

from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

from ..bridge import GOING, SURE_PLIES, Analysis, Budget, Position, Turn, Value
from ..rules import GridRules
from .facts import blanks, losing_line, searched, threatened_lines, turns_blank, winning_moves
from .hints import hint_for
from .ideas import Idea
from .reasons import Fault


class Mistake(NamedTuple):
    """Why a move is worse than the best one."""

    fault: Fault
    idea: Idea | None = None
    lines: tuple[int, ...] = ()  # those that the fault concerns
    cubes: int = 0  # any others that it concerns
    number: int = 0  # of moves to a win, or of cubes
    better: int = -1
    # Best play after the move. For a missed win it is that win, from before the move.
    sequel: tuple[int, ...] = ()

    @property
    def cells(self) -> int:
        """The cells to light."""
        return reduce(int.__or__, self.lines, self.cubes)


def played_value(analysis: Analysis, move: int, reply: Analysis | None) -> Value:
    """Return what a move is worth. The analysis of the reply to it may have seen further."""
    value = analysis.values[move]
    if value.proven or not reply:
        return value
    return Value(-reply.best.worth, reply.best.proven, reply.best.plies + 1)


def mistake_for(
    rules: GridRules, turn: Turn, move: int, analysis: Analysis, reply: Analysis | None
) -> Mistake:
    """Return the most pressing reason against a move that is worse than the analysis's best.

    `reply` is the analysis of the position after the move, or None if the move ends the game.
    """
    now = turn.position
    best = analysis.best
    better = analysis.line[0]
    played = played_value(analysis, move, reply)
    if line := losing_line(rules, now, move):
        return Mistake(Fault.COMPLETES_LINE, Idea.THEIR_LINE, (line,), better=better)
    if best.wins and not (played.loses and played.plies < best.plies):
        hint = hint_for(rules, turn, analysis)
        count = (best.plies + 1) // 2
        return Mistake(Fault.MISSES_WIN, hint.idea, hint.lines, 0, count, better, analysis.line)
    if not reply:
        return Mistake(Fault.DRAWS, better=better)
    after = turn.followed_by(rules.next_position(now, move))
    if finishes := winning_moves(rules, after.position):
        finish, line = next(iter(finishes.items()))
        return _open_line(rules, now, line)._replace(better=better, sequel=(finish,))
    found = next(contrasts(rules, now, move, better, reply.line[0]), Mistake(Fault.ANSWERED))
    if reply.best.wins:
        found = _forced_loss(rules, after, reply, found.idea)
    return found._replace(better=better, sequel=reply.line)


def explain_mistake(rules: GridRules, turn: Turn, move: int, plies: int, budget: Budget) -> Mistake:
    """Return `mistake_for` a move that misses a win, or loses, within that many plies."""
    after = turn.after(rules, move)
    going = rules.verdict(after.position.mine, after.position.theirs) == GOING
    reply = searched(rules, after, plies - 1, budget) if going else None
    return mistake_for(rules, turn, move, searched(rules, turn, plies, budget), reply)


def _open_line(rules: GridRules, now: Position, line: int) -> Mistake:
    """Return the fault of a move after which the other side wins at once, on that line."""
    if not line:
        return Mistake(Fault.LEAVES_LAST_BLANK, Idea.BLANKS)
    # With partners, the line may only have been out of reach of the seat that moves next.
    if line in threatened_lines(rules, now) or rules.has_partners:
        return Mistake(Fault.LEAVES_LINE, Idea.STOP_LINE, (line,))
    return Mistake(Fault.OPENS_LINE, Idea.THEIR_LINE, (line,))


def _forced_loss(rules: GridRules, after: Turn, reply: Analysis, cause: Idea | None) -> Mistake:
    """Return the fault of a move that loses by force, though not at once.

    A near loss is about the way in which the other side wins, and a distant one about its `cause`.
    """
    hint = hint_for(rules, after, reply)
    if hint.second:
        return Mistake(Fault.ALLOWS_TWO_THREATS, Idea.TWO_THREATS, hint.lines, number=2)
    idea = hint.idea if reply.best.plies <= SURE_PLIES else cause or hint.idea
    return Mistake(Fault.ALLOWS_WIN, idea, hint.lines, number=max(2, hint.number))


def _longest(rules: GridRules, board: int) -> tuple[int, int]:
    """Return the most cubes that the board has on one line, and that line."""
    return max(((board & line).bit_count(), line) for line in rules.lines)


def contrasts(
    rules: GridRules, now: Position, move: int, better: int, answer: int
) -> Iterator[Mistake]:
    """Yield what is true of the move and not of the better one, the weightiest first."""
    if not (rules.slides and rules.searchable):
        return
    after = rules.next_position(now, move)
    instead = rules.next_position(now, better)
    offered = blanks(rules, after) & rules.starts
    if turns_blank(rules, now, better) and not turns_blank(rules, now, move):
        yield Mistake(Fault.SKIPS_BLANK, Idea.BLANKS, cubes=offered)
    if turns_blank(rules, after, answer) and not blanks(rules, instead) & rules.starts:
        yield Mistake(Fault.OFFERS_BLANK, Idea.BLANKS, cubes=offered)
    count, line = _longest(rules, after.mine)
    if count > max(rules.size // 2, _longest(rules, instead.mine)[0]):
        if count > (now.theirs & line).bit_count():
            yield Mistake(Fault.FEEDS_LINE, Idea.THEIR_LINE, (line,), number=count)
        else:
            yield Mistake(Fault.SPARES_LINE, Idea.BREAK_LINE, (line,), number=count)
    count, line = _longest(rules, instead.theirs)
    if count > max(rules.size // 2, _longest(rules, after.theirs)[0]):
        yield Mistake(Fault.SHORTER_LINE, Idea.MAKE_LINE, (line,), number=count)
