"""The games as a PettingZoo environment, in the manner of its classic games."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from .episodes import RENDER_MODES, Episode, Start


class TurnEnv(AECEnv):  # type: ignore[misc]
    """`player_0` is X. A draw by rule terminates an episode, as it is part of the game."""

    def __init__(self, game: str, render_mode: str | None = None) -> None:
        super().__init__()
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
        # Both seats are played here, and PettingZoo's own test passes options that mean nothing.
        position = (options or {}).get("position")
        self._episode.restart(Start.of(self._episode.rules, {"position": position}).game)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[self._episode.side]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = self._infos()

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        return {
            "observation": self._episode.planes(self.possible_agents.index(agent)),
            "action_mask": self._episode.mask() * (agent == self.agent_selection),
        }

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        assert action is not None  # the wrappers see to that
        episode = self._episode
        episode.act(action)
        self.rewards = {name: episode.reward(side) for side, name in enumerate(self.agents)}
        self.terminations = dict.fromkeys(self.agents, bool(episode.reason))
        self.infos = self._infos()
        self.agent_selection = self.agents[episode.side]
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | NDArray[np.uint8] | None:
        return self._episode.render()

    def close(self) -> None:
        """Do nothing, since the environment holds no resources."""

    def _infos(self) -> dict[str, dict[str, Any]]:
        return {name: self._episode.info(side) for side, name in enumerate(self.agents)}


def wrapped_env(game: str, render_mode: str | None) -> Any:
    """Return an environment with the checks that PettingZoo puts round its own."""
    env = TurnEnv(game, render_mode)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(env))
