"""What a board on the screen needs of whatever it shows."""

from typing import Protocol, runtime_checkable

from ...bridge import Reason
from ...rules import Game
from ...rules.teams import PASS


class Playable(Protocol):
    """A game that a person can move in."""

    @property
    def game(self) -> Game: ...

    def refusal(self) -> Reason | None:
        """Why a person cannot move now, if that is so."""

    def play(self, move: int) -> None: ...


@runtime_checkable
class Placeable(Protocol):
    """A board on which cubes can also be put down, one click each."""

    def open_cells(self) -> list[int]:
        """Where a cube may go. None are open unless cubes are being placed."""

    def place(self, cell: int) -> None: ...


def cells_to_place(model: Playable) -> list[int]:
    return model.open_cells() if isinstance(model, Placeable) else []


def choosable(model: Playable) -> set[int]:
    """The cells that a person may choose just now."""
    moves = [] if model.refusal() else model.game.legal_moves
    return set(cells_to_place(model)) or {
        model.game.rules.paths[move].take for move in moves if move != PASS
    }
