"""What a board on the screen needs of whatever it shows."""

from typing import Protocol, runtime_checkable

from ...bridge import Position, Reason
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


@runtime_checkable
class Timed(Protocol):
    """A game in which a move can sometimes be chosen ahead of its turn."""

    def takes_premove(self) -> bool: ...


def is_early(model: Playable) -> bool:
    """Return whether a move that is chosen now has to wait for the other side's."""
    return isinstance(model, Timed) and model.takes_premove()


def refusal(model: Playable) -> Reason | None:
    """Return why a person can neither move nor choose a move ahead, or None."""
    return None if is_early(model) else model.refusal()


def own_position(model: Playable) -> Position:
    """Return the position with the side to move that a person would choose a move for."""
    game = model.game
    return game.rules.passed(game.position) if is_early(model) else game.position


def cells_to_place(model: Playable) -> list[int]:
    return model.open_cells() if isinstance(model, Placeable) else []


def choosable(model: Playable) -> set[int]:
    """Return the cells that a person may choose just now."""
    rules = model.game.rules
    moves = [] if refusal(model) or model.game.outcome else rules.legal(own_position(model))
    takeable = {rules.paths[move].take for move in moves if move != rules.pass_move}
    return set(cells_to_place(model)) or takeable
