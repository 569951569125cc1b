"""What the two environments share: a game that is played by action numbers."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from ..bridge import InputError, legal_mask
from ..rules import Game
from ..rules.catalogue import two_player_rules
from ..rules.notation import board_text
from .game import own_planes
from .pictures import board_pixels
from .problems import ApiProblem

RENDER_MODES: Final = ["ansi", "rgb_array", "human"]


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
        """Return which actions are legal. None is, once the game is over."""
        if self.game.outcome:
            return np.zeros(self.actions, np.bool_)
        return np.asarray(legal_mask(self.rules, self.game.position.batch())[0])

    def planes(self, side: int) -> NDArray[np.int8]:
        return own_planes(self.rules, self.game.position, side)

    def reward(self, side: int) -> int:
        outcome = self.game.outcome
        if not outcome or outcome.winner is None:
            return 0
        return 1 if outcome.winner == side else -1

    def render(self) -> str | NDArray[np.uint8] | None:
        if self._render_mode == "rgb_array":
            return board_pixels(self.planes(0))
        text = board_text(self.rules, self.game.position)
        if self._render_mode == "human":
            print(text, end="\n\n")
        return text if self._render_mode == "ansi" else None
