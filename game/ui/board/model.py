"""What a board on the screen needs of whatever it shows."""

from typing import Protocol, runtime_checkable

from ...bridge import Reason
from ...rules import Game


class Playable(Protocol):
    """A game that a person can move in."""

    @property
    def game(self) -> Game: ...

    def refusal(self) -> Reason | None:
        """Return why a person cannot move now, or None if they can."""

    def play(self, move: int) -> None: ...


@runtime_checkable
class Placeable(Protocol):
    """A board on which cubes can also be put down, one click each."""

    def open_cells(self) -> list[int]:
        """Return where a cube may go: nowhere, unless cubes are being placed."""

    def place(self, cell: int) -> None: ...


def cells_to_place(model: Playable) -> list[int]:
    return model.open_cells() if isinstance(model, Placeable) else []


def choosable(model: Playable) -> set[int]:
    """Return the cells that a person may choose just now."""
    rules = model.game.rules
    moves = [] if model.refusal() else model.game.legal_moves
    takeable = {rules.paths[move].take for move in moves if move != rules.pass_move}
    return set(cells_to_place(model)) or takeable
