"""What the two environments share: a game that is played by action numbers, and its pictures."""

from functools import cache
from typing import Final

import numpy as np
from numpy.typing import NDArray

from ..bridge import InputError, legal_mask
from ..rules import Game
from ..rules.catalogue import two_player_rules
from ..rules.notation import board_text
from .game import own_planes
from .problems import ApiProblem

RENDER_MODES: Final = ["ansi", "rgb_array", "human"]
_CUBE_PIXELS: Final = 64


@cache
def _cubes() -> NDArray[np.uint8]:
    """Pictures of a blank, an X and an O."""
    y, x = abs(np.mgrid[-1 : 1 : _CUBE_PIXELS * 1j, -1 : 1 : _CUBE_PIXELS * 1j])
    cubes = np.full((3, *x.shape, 3), (92, 58, 33), np.uint8)
    cubes[:, np.maximum(x, y) < 0.93] = 239, 216, 168
    cubes[1, (abs(x - y) < 0.16) & (x + y < 1.1)] = 180, 50, 42
    cubes[2, abs(np.hypot(x, y) - 0.48) < 0.11] = 28, 86, 156
    return cubes


class Episode:
    """An action is a move's place in the list of moves that the empty board allows."""

    def __init__(self, name: str, render_mode: str | None) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise InputError(ApiProblem.RENDER_MODE, mode=render_mode)
        self.rules = two_player_rules(name)
        self._render_mode = render_mode
        self.game = Game(self.rules)
        self.shape = (self.rules.size, self.rules.size, 2)
        self.actions = len(self.rules.moves)

    def restart(self) -> None:
        self.game = Game(self.rules)

    def mask(self) -> NDArray[np.bool_]:
        mask: NDArray[np.bool_] = legal_mask(self.rules, self.game.position.batch())[0] & (
            not self.game.outcome
        )
        return mask

    def planes(self, side: int) -> NDArray[np.int8]:
        return own_planes(self.rules, self.game.position, side)

    def reward(self, side: int) -> int:
        winner = self.game.outcome.winner if self.game.outcome else None
        return 0 if winner is None else 1 if winner == side else -1

    def render(self) -> str | NDArray[np.uint8] | None:
        if self._render_mode == "rgb_array":
            rows = _cubes()[self.planes(0) @ np.array([1, 2])]
            picture: NDArray[np.uint8] = rows.swapaxes(1, 2).reshape(
                -1, self.rules.size * _CUBE_PIXELS, 3
            )
            return picture
        text = board_text(self.rules, self.game.position)
        if self._render_mode == "human":
            print(text, end="\n\n")
        return text if self._render_mode == "ansi" else None
