"""The games as a Gymnasium environment, against any player."""

from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ..bridge import Budget, InputError, Player
from ..players.blas import one_blas_thread
from .episodes import RENDER_MODES, Episode
from .players import AnyPlayer, as_player
from .problems import ApiProblem

Planes: TypeAlias = NDArray[np.int8]


class SingleEnv(gymnasium.Env[Planes, Any]):
    """A step is your move and the reply. An illegal move loses the game."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(self, game: str, opponent: AnyPlayer, render_mode: str | None) -> None:
        self._episode = Episode(game, render_mode)
        self.render_mode = render_mode
        self._side = 0
        self.observation_space = spaces.Box(0, 1, self._episode.shape, np.int8)
        self.action_space = spaces.Discrete(self._episode.actions)
        self._given_opponent = opponent
        self._opponent: Player = as_player(opponent, self._episode.rules, np.random.default_rng())

    def action_masks(self) -> NDArray[np.bool_]:
        return self._episode.mask()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Planes, dict[str, Any]]:
        super().reset(seed=seed)
        if seed is not None:
            self._opponent.close()
            self._opponent = as_player(
                self._given_opponent, self._episode.rules, self.np_random.spawn(1)[0]
            )
        self._episode.restart()
        self._side = int(self.np_random.integers(2))
        self._reply()
        return self._episode.planes(self._side), self._info()

    def step(self, action: Any) -> tuple[Planes, float, bool, bool, dict[str, Any]]:
        episode = self._episode
        game = episode.game
        if not self.action_space.contains(action):
            raise InputError(ApiProblem.NO_ACTION, most=episode.actions - 1, action=action)
        if episode.mask()[action]:
            game.play(int(action))
            self._reply()
        elif not game.outcome:
            game.forfeit("illegal move")
        if self.render_mode == "human":
            self.render()
        reward = float(episode.reward(self._side))
        return episode.planes(self._side), reward, bool(game.outcome), False, self._info()

    def render(self) -> Any:
        return self._episode.render()

    def close(self) -> None:
        self._opponent.close()

    def _reply(self) -> None:
        game = self._episode.game
        if not game.outcome and game.position.side != self._side:
            with one_blas_thread():
                game.play(self._opponent.choose(game.turn, Budget()))

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self._episode.mask().astype(np.int8)}
