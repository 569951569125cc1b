"""A stand-in for the `game` module of a course's Quixo assignment.

The course is Computational Intelligence, at Politecnico di Torino. The names here, private ones
included, are those that its players rely on.
"""

from abc import ABC, abstractmethod
from enum import Enum
from typing import Any, Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

Place: TypeAlias = tuple[int, int]
_LAST: Final = 4


class Move(Enum):
    """The end at which the cube goes in."""

    TOP = 0
    BOTTOM = 1
    LEFT = 2
    RIGHT = 3


class Player(ABC):
    """The base of the course's players."""

    @abstractmethod
    def make_move(self, game: "Game") -> tuple[Place, Move]:
        """Return the column and the row of a cube, from the top left, and where it goes in."""


def entry_of(row: int, column: int, end: Move) -> Place:
    """Return the row and the column at which a cube goes back in."""
    return ((0, column), (_LAST, column), (row, 0), (row, _LAST))[end.value]


def _reinsert(line: NDArray[np.int16], source: int, target: int) -> None:
    cubes = line.tolist()
    cubes.insert(target, cubes.pop(source))
    line[:] = cubes


class Game:
    """A game whose board, indexed [row, column], holds -1 for a blank, or else 0 or 1."""

    def __init__(self) -> None:
        self._board = np.full((_LAST + 1, _LAST + 1), -1, np.int16)
        self.current_player_idx = 1

    def get_board(self) -> NDArray[np.int16]:
        return self._board.copy()

    def get_current_player(self) -> int:
        return self.current_player_idx

    def print(self) -> None:
        print(self._board)

    def check_winner(self) -> int:
        """Return the winner, or -1. If both have a line, the player who moved last has lost."""
        rows = self._board.tolist()
        lines: list[Any] = [
            *rows,
            *zip(*rows, strict=True),
            self._board.diagonal(),
            self._board[::-1].diagonal(),
        ]
        owners = {int(line[0]) for line in lines if line[0] >= 0 and len(set(line)) == 1}
        return 1 - self.current_player_idx if len(owners) == 2 else max(owners, default=-1)

    def play(self, player1: Player, player2: Player) -> int:
        while (winner := self.check_winner()) < 0:
            self.current_player_idx = 1 - self.current_player_idx
            mover = (player1, player2)[self.current_player_idx]
            while not self.__move(*mover.make_move(self), self.current_player_idx):
                pass
        return winner

    def __move(self, from_pos: Place, slide: Move, player_id: int) -> bool:
        place = (from_pos[1], from_pos[0])
        before = self._board.copy()
        if self.__take(place, player_id) and self.__slide(place, slide):
            return True
        self._board[:] = before
        return False

    def __take(self, from_pos: Place, player_id: int) -> bool:
        row, column = from_pos
        on_board = 0 <= row <= _LAST and 0 <= column <= _LAST
        on_edge = row in (0, _LAST) or column in (0, _LAST)
        if not (on_board and on_edge and self._board[row, column] in (-1, player_id)):
            return False
        self._board[row, column] = player_id
        return True

    def __slide(self, from_pos: Place, slide: Move) -> bool:
        row, column = from_pos
        to_row, to_column = entry_of(row, column, slide)
        if (to_row, to_column) == (row, column):
            return False
        if to_row == row:
            _reinsert(self._board[row], column, to_column)
        else:
            _reinsert(self._board[:, column], row, to_row)
        return True
