"""The games as a PettingZoo environment, in the manner of its classic games."""

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils import EzPickle
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from .episodes import RENDER_MODES, Episode


class TurnEnv(AECEnv, EzPickle):  # type: ignore[misc]
    """`player_0` is X. A draw by rule terminates an episode, as it is part of the game."""

    def __init__(self, game: str, render_mode: str | None = None) -> None:
        EzPickle.__init__(self, game, render_mode)
        AECEnv.__init__(self)
        self._episode = Episode(game, render_mode)
        self.render_mode = render_mode
        self.metadata = {
            "name": f"cubeline_{game}_v0",
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
            "render_fps": 2,
        }
        self.possible_agents = ["player_0", "player_1"]
        shapes = {"observation": self._episode.shape, "action_mask": (self._episode.actions,)}
        self.action_spaces: dict[str, Any] = {
            name: spaces.Discrete(self._episode.actions) for name in self.possible_agents
        }
        self.observation_spaces = {
            name: spaces.Dict(
                {key: spaces.Box(0, 1, shape, np.int8) for key, shape in shapes.items()}
            )
            for name in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._episode.restart()
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {name: {} for name in self.agents}

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        mask = self._episode.mask() & (agent == self.agent_selection)
        return {
            "observation": self._episode.planes(self.possible_agents.index(agent)),
            "action_mask": mask.astype(np.int8),
        }

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        assert action is not None  # the wrappers see to that
        game = self._episode.game
        game.play(int(action))
        self.rewards = {name: self._episode.reward(side) for side, name in enumerate(self.agents)}
        self.terminations = dict.fromkeys(self.agents, bool(game.outcome))
        self.agent_selection = self.agents[game.position.side]
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | NDArray[np.uint8] | None:
        return self._episode.render()

    def close(self) -> None:
        """Do nothing, since the environment holds no resources."""


def wrapped_env(game: str, render_mode: str | None) -> Any:
    """Return an environment where an illegal move ends the game, with -1 for its player."""
    env = wrappers.TerminateIllegalWrapper(TurnEnv(game, render_mode), illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(env))
