"""Quixo for four, as a layer of seats and dots over Quixo for two.

Seats 0 and 2 play X, and 1 and 3 play O. A marked cube's dot points at one of the two partners.
The moves are Quixo's slides with the dot pointing at the mover, then the same slides with the dot
pointing at the partner, and last the pass.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from ..bridge import Bits, Position, marked
from .errors import RulesProblem
from .grid import GridRules, MovePath
from .quixo import Quixo


@dataclass(frozen=True, slots=True)
class TeamPosition(Position):
    """The two sides' cubes, with the seat to move and the dots."""

    seat: int = 0
    far: int = 0  # the cubes whose dots point at a far seat


def team_position(position: Position) -> TeamPosition:
    """Return the position under its own type. Code that serves every game holds a `Position`."""
    assert isinstance(position, TeamPosition)
    return position


def is_far(seat: int) -> bool:
    """Return whether the seat is the second of its side to move."""
    return seat >= 2


def barred(mine: Bits, theirs: Bits, far: Bits, seat: int) -> Bits:
    """Return the cubes that belong to another seat: the other side's, and the partner's."""
    partners = mine & ~far if is_far(seat) else mine & far
    return theirs | partners


class TeamRules(GridRules):
    """Decides who may take a cube. The `plain` rules move the cubes and judge the lines."""

    slides = True
    seats = 4
    marks = "1234"
    has_partners = True
    searchable = False
    start = TeamPosition()

    def __init__(self, name: str, title: str, plain: Quixo) -> None:
        super().__init__(name, title, plain.size, plain.paths)
        self.plain = plain
        self._slide_count = len(plain.paths)
        self.pass_move = 2 * self._slide_count
        centre = self.cells // 2
        self.paths = (*plain.paths, *plain.paths, MovePath(centre, centre))

    def blocked(self, mine: Bits, theirs: Bits) -> Bits:
        return self.plain.blocked(mine, theirs)

    def after(self, mine: Bits, theirs: Bits, move: Bits) -> tuple[Bits, Bits]:
        return self.plain.after(mine, theirs, move)

    def seat(self, position: Position) -> int:
        return team_position(position).seat

    def holder(self, position: Position, cell: int) -> int | None:
        side = self.owner(position, cell)
        if side is None:
            return None
        near_seat, far_seat = self.seats_of(side)
        return far_seat if team_position(position).far >> cell & 1 else near_seat

    def position_of(self, boards: Sequence[int], seat: int) -> Position:
        sides = (boards[0] | boards[2], boards[1] | boards[3])
        side = self.side_of(seat)
        return TeamPosition(sides[side], sides[1 - side], side, seat, far=boards[2] | boards[3])

    def points_at_partner(self, move: int) -> bool:
        return self._slide_count <= move < 2 * self._slide_count

    def with_other_dot(self, move: int) -> int:
        if move == self.pass_move:
            return move
        return (move + self._slide_count) % (2 * self._slide_count)

    def blocked_for(self, mine: Bits, theirs: Bits, far: Bits, seat: int) -> Bits:
        """Return the cubes that the seat may not take: in the first round, all but blanks."""
        # Each seat turns one blank in that round, so the board alone tells whether it is over.
        # Multiplying by the truth value keeps `mine` or gives 0, for a number and an array alike.
        first_round = marked(mine, theirs) == seat
        return barred(mine, theirs, far, seat) | mine * first_round

    def _takeable(self, position: Position) -> int:
        now = team_position(position)
        return self.starts & ~int(self.blocked_for(now.mine, now.theirs, now.far, now.seat))

    def is_legal(self, position: Position, move: int) -> bool:
        takeable = self._takeable(position)
        if move == self.pass_move:
            return not takeable
        return bool(takeable >> self.paths[move].take & 1)

    def legal(self, position: Position) -> list[int]:
        takeable = self._takeable(position)
        slides = (move for move, path in enumerate(self.plain.paths) if takeable >> path.take & 1)
        moves = [move for slide in slides for move in (slide, self.with_other_dot(slide))]
        return moves or [2 * self._slide_count]

    def next_position(self, position: Position, move: int) -> Position:
        if move == self.pass_move:
            return self.passed(position)
        now = team_position(position)
        slide = int(move) % self._slide_count
        mine, theirs = self.after(now.mine, now.theirs, slide)
        # The dots ride along as the other side's cubes would.
        far = self.after(0, now.far, slide)[0]
        if is_far(now.seat) != self.points_at_partner(move):
            far |= 1 << self.paths[slide].put
        return TeamPosition(mine, theirs, 1 - now.side, (now.seat + 1) % self.seats, far)

    def passed(self, position: Position) -> Position:
        now = team_position(position)
        next_seat = (now.seat + 1) % self.seats
        return TeamPosition(now.theirs, now.mine, 1 - now.side, next_seat, now.far)

    def refusal(self, position: Position, cell: int) -> RulesProblem | None:
        refusal = self.plain.refusal(position, cell)
        if refusal or self._takeable(position) >> cell & 1:
            return refusal
        if self.holder(position, cell) == self.seat(position):
            return RulesProblem.FIRST_ROUND
        return RulesProblem.PARTNERS_CUBE


class FreeOpeningRules(TeamRules):
    """The variant in which the first round is like any other."""

    variant = "free-opening"

    def blocked_for(self, mine: Bits, theirs: Bits, far: Bits, seat: int) -> Bits:
        return barred(mine, theirs, far, seat)
