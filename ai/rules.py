"""What a game must offer to be played, searched and learned."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, Final, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
# One bitboard or move number, or an array of them: the same bit operations serve both.
Bits: TypeAlias = Any

# Verdicts, for the side to move.
GOING: Final = 0
WON: Final = 1
LOST: Final = 2
DRAWN: Final = 3
# What each verdict is worth to the player whose move led to it.
WORTH_TO_MOVER: Final = np.array([0, -1, 1, 0], np.int8)


@dataclass(frozen=True, slots=True)
class Position:
    """`mine` holds the cells of the side to move, which is 0 for the player who starts.

    A game whose positions hold more extends this class.
    """

    mine: int = 0
    theirs: int = 0
    side: int = 0

    def batch(self) -> "Positions":
        """Return a batch that holds only this position."""
        return Positions(
            np.array([self.mine], np.uint32), np.array([self.theirs], np.uint32), self.side
        )


class Positions(NamedTuple):
    """Many positions with the same side to move."""

    mine: Array
    theirs: Array
    side: int

    @property
    def size(self) -> int:
        return len(self.mine)

    def take(self, which: Array | slice) -> "Positions":
        return Positions(self.mine[which], self.theirs[which], self.side)

    def one(self, index: int) -> Position:
        return Position(int(self.mine[index]), int(self.theirs[index]), self.side)


class Rules(Hashable, Protocol):
    """What a game must offer to the players and learners."""

    name: str
    variant: str
    cells: int
    lines: tuple[int, ...]
    moves: Array  # every move number, 0 upwards
    cell_symmetries: Array  # [symmetry, cell] is where the cell goes; the identity comes first
    move_symmetries: Array  # [symmetry, move] likewise
    repetition_limit: int  # occurrences of one position that draw
    quiet_limit: int  # plies in a row that mark no new cell, after which the game is drawn
    handicaps: tuple[Position, ...]  # the starts that favour the first player, the mildest first

    def allows(self, mine: Bits, theirs: Bits, move: Bits) -> Bits:
        """Return whether the move is legal, in a game that is not over."""

    def legal_move(self, mine: Array, theirs: Array, share: Array) -> Array:
        """Return the move that stands `share` of the way down each position's legal ones.

        A share is at least 0 and less than 1.
        """

    def after(self, mine: Bits, theirs: Bits, move: Bits) -> tuple[Bits, Bits]:
        """Return the boards after a legal move, as the next player sees them."""

    def verdict(self, mine: Bits, theirs: Bits) -> Bits:
        """Return GOING, WON, LOST or DRAWN, from the board alone."""

    def can_win(self, mine: Array, theirs: Array) -> Array:
        """Return a mask of the unfinished positions in which some move wins at once."""


def legal_mask(rules: Rules, positions: Positions) -> Array:
    """Return a mask of the legal moves, by [position, move]."""
    mask: Array = rules.allows(positions.mine[:, None], positions.theirs[:, None], rules.moves)
    return mask


def legal_moves(rules: Rules, position: Position) -> list[int]:
    return [int(move) for move in np.flatnonzero(legal_mask(rules, position.batch()))]


def play(rules: Rules, position: Position, move: int) -> Position:
    mine, theirs = rules.after(position.mine, position.theirs, move)
    return Position(int(mine), int(theirs), 1 - position.side)


def after_every_move(rules: Rules, positions: Positions) -> Positions:
    """Return the boards after each [position, move], whether or not it is legal."""
    boards = rules.after(positions.mine[:, None], positions.theirs[:, None], rules.moves)
    return Positions(*boards, 1 - positions.side)


def children(rules: Rules, positions: Positions) -> tuple[Array, Positions]:
    """Return the legal mask, and the position after each of its true entries, in row order."""
    legal = legal_mask(rules, positions)
    mine, theirs, side = after_every_move(rules, positions)
    return legal, Positions(mine[legal], theirs[legal], side)


def pack(rules: Rules, positions: Positions) -> Array:
    """Return each position as one number: the mover's cells, and above them the other side's."""
    packed: Array = positions.theirs.astype(np.uint64) << rules.cells | positions.mine
    return packed


def unpack(rules: Rules, keys: Array, side: int = 0) -> Positions:
    board = (1 << rules.cells) - 1
    return Positions(
        (keys & board).astype(np.uint32), (keys >> rules.cells & board).astype(np.uint32), side
    )


def is_listable(rules: Rules) -> bool:
    """Return whether there are so few boards that a table can hold a row for each."""
    return rules.cells <= 9


def marked(mine: Bits, theirs: Bits) -> Bits:
    """Return how many cells carry a mark. A ply that leaves this unchanged is quiet."""
    return np.bitwise_count(mine | theirs)
