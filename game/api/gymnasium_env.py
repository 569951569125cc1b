"""The games as a Gymnasium environment, against any player."""

from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from .episodes import RENDER_MODES, Episode, Start
from .game import unfinished
from .opponent import Opponent
from .players import AnyPlayer
from .problems import ApiProblem

Planes: TypeAlias = NDArray[np.int8]


class SingleEnv(gymnasium.Env[Planes, Any]):
    """A step is your move and the reply. An illegal move loses the game."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(
        self, game: str, opponent: AnyPlayer = "random", render_mode: str | None = None
    ) -> None:
        self._episode = Episode(game, render_mode)
        self.render_mode = render_mode
        self._seat = 0
        self.observation_space = spaces.Box(0, 1, self._episode.shape, np.int8)
        self.action_space = spaces.Discrete(self._episode.actions)
        self._opponent = Opponent(opponent, self._episode.rules)

    def action_masks(self) -> NDArray[np.bool_]:
        return self._episode.mask().astype(np.bool_)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Planes, dict[str, Any]]:
        start = Start.of(self._episode.rules, options)
        super().reset(seed=seed)
        if seed is not None:
            self._opponent.reseed(self.np_random.spawn(1)[0])
        self._episode.restart(start.game)
        self._seat = int(self.np_random.integers(2)) if start.seat is None else start.seat
        self._reply()
        return self._episode.planes(self._seat), self._info()

    def step(self, action: Any) -> tuple[Planes, float, bool, bool, dict[str, Any]]:
        episode = self._episode
        if self._awaits_reply():  # the opponent raised an exception
            raise ResetNeeded(ApiProblem.NEEDS_RESET.value)
        episode.act(action)
        self._reply()
        if self.render_mode == "human":
            self.render()
        reward = float(episode.reward(self._seat))
        return episode.planes(self._seat), reward, bool(episode.reason), False, self._info()

    def render(self) -> Any:
        return self._episode.render()

    def close(self) -> None:
        self._opponent.close()

    def _awaits_reply(self) -> bool:
        return self._episode.side != self._seat and not self._episode.reason

    def _reply(self) -> None:
        if self._awaits_reply():
            game = self._episode.game
            action = self._opponent.choose(unfinished(game).turn)
            game.play(game.move(action))

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self._episode.mask(), **self._episode.info(self._seat)}
