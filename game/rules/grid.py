"""What all three games share: a square board, its lines and its symmetries.

Cell `row * size + column`, counted from the top left, is that bit of a bitboard.
"""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from ai.rules import LOST, WON, Bits, Position


class Path(NamedTuple):
    """Where a move takes its cube and where it puts it: the same cell, for a mark."""

    take: int
    put: int


class GridGame(ABC):
    variant = "standard"
    repetition_limit = 3
    quiet_limit = 100
    slides: bool

    def __init__(self, name: str, title: str, size: int, paths: list[Path]) -> None:
        self.name = name
        self.title = title
        self.size = size
        self.cells = size * size
        self.paths = tuple(paths)
        self.move_of = {path: move for move, path in enumerate(paths)}
        self.moves = np.arange(len(paths))
        self._take = np.array([1 << path.take for path in paths], np.uint32)

        grid = np.arange(self.cells).reshape(size, size)
        lines = [*grid, *grid.T, grid.diagonal(), np.fliplr(grid).diagonal()]
        self.lines = tuple(sum(1 << int(cell) for cell in line) for line in lines)
        turned = [np.rot90(face, turns).ravel() for face in (grid, grid.T) for turns in range(4)]
        self.cell_symmetries = np.array(turned)
        self.move_symmetries = np.array(
            [[self.move_of[Path(image[take], image[put])] for take, put in paths] for image in turned]
        )

    @abstractmethod
    def allows(self, mine: Bits, theirs: Bits, move: Bits) -> Bits: ...

    @abstractmethod
    def after(self, mine: Bits, theirs: Bits, move: Bits) -> tuple[Bits, Bits]: ...

    @abstractmethod
    def refusal(self, position: Position, cell: int) -> str | None:
        """Why no move can start from the cell, or None if one can."""

    def verdict(self, mine: Bits, theirs: Bits) -> Bits:
        # The side to move is asked first: whoever completes the opponent's line loses.
        won, lost = self.has_line(mine), self.has_line(theirs)
        return won * np.int8(WON) + (lost > won) * np.int8(LOST)

    def has_line(self, board: Bits) -> Bits:
        size, top_row, left_column = self.size, self.lines[0], self.lines[self.size]
        across, down, length = board, board, 1
        while length < size:
            # Each round leaves a bit wherever a longer run of marks starts.
            step = min(length, size - length)
            across, down = across & across >> step, down & down >> step * size
            length += step
        falling, rising = self.lines[-2:]
        straight = across & left_column | down & top_row
        return (straight != 0) | (board & falling == falling) | (board & rising == rising)

    def owner(self, position: Position, cell: int) -> int | None:
        """The side whose mark the cell shows."""
        if position.mine >> cell & 1:
            return position.side
        return 1 - position.side if position.theirs >> cell & 1 else None

    def cells_of(self, board: int) -> list[int]:
        return [cell for cell in range(self.cells) if board >> cell & 1]
