"""Quixo for four. Seats 0 and 2 play X, and 1 and 3 play O. A cube's dot points at one of its partners.

Moves 0 to 43 are the slides with the dot pointing at the mover, the next 44 point it at the partner, and
the last is the pass.
"""

from collections.abc import Sequence
from typing import Final

from ..bridge import Bits, Position, marked
from .errors import RulesProblem
from .grid import MovePath
from .quixo import Quixo

SLIDES: Final = 44
PASS: Final = 2 * SLIDES


class TeamPosition(Position):
    """A position of the two sides, followed by the seat to move and the cubes that point at seats 2 and 3."""

    __slots__ = ()

    def __new__(cls, mine: int, theirs: int, side: int, seat: int, far: int) -> "TeamPosition":
        return tuple.__new__(cls, (mine, theirs, side, seat, far))

    def __repr__(self) -> str:
        return f"TeamPosition{tuple(self)}"


def seat_and_dots(position: Position) -> tuple[int, int]:
    *_, seat, far = tuple[int, ...](position)
    return seat, far


def barred(mine: Bits, theirs: Bits, far: Bits, seat: int) -> Bits:
    """Return the cubes that belong to another seat: the other side's, and the partner's."""
    return theirs | mine & (~far if seat >= 2 else far)


class TeamRules(Quixo):
    """`plain` has the slides and the lines, for work in batches."""

    marks = "1234"
    seats = 4
    has_partners = True
    searchable = False
    pass_move = PASS
    start = TeamPosition(0, 0, 0, 0, 0)

    def __init__(self, name: str, title: str) -> None:
        super().__init__(name, title, 5)
        self._plain = Quixo(name, title, 5)
        centre = self.cells // 2
        self.paths = (*self.paths, *self.paths, MovePath(centre, centre))

    @property
    def plain(self) -> Quixo:
        return self._plain

    def points_at_partner(self, move: int) -> bool:
        return SLIDES <= move < PASS

    def with_other_dot(self, move: int) -> int:
        return (move + SLIDES) % PASS

    def seat(self, position: Position) -> int:
        return seat_and_dots(position)[0]

    def holder(self, position: Position, cell: int) -> int | None:
        side = self.owner(position, cell)
        return None if side is None else side + 2 * (seat_and_dots(position)[1] >> cell & 1)

    def position_of(self, boards: Sequence[int], seat: int) -> Position:
        sides = (boards[0] | boards[2], boards[1] | boards[3])
        side = seat % 2
        return TeamPosition(sides[side], sides[1 - side], side, seat, boards[2] | boards[3])

    def blocked_for(self, mine: Bits, theirs: Bits, far: Bits, seat: int) -> Bits:
        """Return the cubes that the seat may not take: in the first round, all but blanks."""
        # Each seat turns one blank in that round, so the board alone tells whether it is over.
        first_round = marked(mine, theirs) == seat
        return barred(mine, theirs, far, seat) | mine * first_round

    def _blocked_in(self, position: Position) -> int:
        seat, far = seat_and_dots(position)
        return int(self.blocked_for(position.mine, position.theirs, far, seat))

    def is_legal(self, position: Position, move: int) -> bool:
        free = self.starts & ~self._blocked_in(position)
        return not free if move == PASS else bool(free >> self.paths[move].take & 1)

    def legal(self, position: Position) -> list[int]:
        blocked = self._blocked_in(position)
        slides = [move for move in range(SLIDES) if not blocked >> self.paths[move].take & 1]
        return [move + dot for move in slides for dot in (0, SLIDES)] or [PASS]

    def next_position(self, position: Position, move: int) -> Position:
        if move == PASS:
            return self.passed(position)
        (seat, far) = seat_and_dots(position)
        (partner, slide) = divmod(int(move), SLIDES)
        mine, theirs = self.after(position.mine, position.theirs, slide)
        far = self.after(0, far, slide)[0] | ((seat >= 2) != partner) << self.paths[slide].put
        return TeamPosition(mine, theirs, 1 - position.side, (seat + 1) % 4, far)

    def passed(self, position: Position) -> Position:
        seat, far = seat_and_dots(position)
        return TeamPosition(position.theirs, position.mine, 1 - position.side, (seat + 1) % 4, far)

    def refusal(self, position: Position, cell: int) -> RulesProblem | None:
        if not self.starts >> cell & 1:
            return RulesProblem.NOT_ON_EDGE
        if not self._blocked_in(position) >> cell & 1:
            return None
        if self.holder(position, cell) == self.seat(position):
            return RulesProblem.FIRST_ROUND
        if self.owner(position, cell) == position.side:
            return RulesProblem.PARTNERS_CUBE
        return RulesProblem.OPPONENTS_CUBE


class FreeOpeningRules(TeamRules):
    """The variant in which the first round is like any other."""

    variant = "free-opening"

    def blocked_for(self, mine: Bits, theirs: Bits, far: Bits, seat: int) -> Bits:
        return barred(mine, theirs, far, seat)
