"""The settings that work, for each game and learner."""

from dataclasses import replace
from typing import Any, Final

import numpy as np

from ai.learning.run import games_in, make_learner
from ai.learning.settings import SELF, Settings, Stage
from ai.rules import is_small
from game.roster import sparring_partners
from game.rules.grid import GridGame

# A default run is cut to about this long, so that a slow practice opponent still ends in good time.
_SECONDS: Final = 45

_LARGE_TABLE: Final = {"epsilon": 0.3, "epsilon_end": 0.02}
_NETWORK: Final = {"alpha": 0.003, "gamma": 0.97, "epsilon": 0.6, "epsilon_end": 0.4, "cutoff": 100}
_DEFAULTS: Final[dict[tuple[str, str], tuple[Stage, dict[str, Any]]]] = {
    ("tictactoe", "qtable"): (Stage(SELF, 1_000_000), {}),
    ("tictactoe", "values"): (Stage(SELF, 500_000), {"batch": 2000}),
    ("tictactoe", "neural"): (Stage(SELF, 30_000), _NETWORK),
    ("quixo3", "qtable"): (Stage(SELF, 1_000_000), {}),
    ("quixo3", "values"): (Stage(SELF, 500_000), {"batch": 2000}),
    ("quixo3", "neural"): (Stage(SELF, 30_000), _NETWORK | {"measure": "minimuddled"}),
    ("quixo", "qtable"): (Stage("random", 2_000_000), _LARGE_TABLE | {"batch": 20_000}),
    ("quixo", "values"): (Stage("random", 400_000), _LARGE_TABLE | {"batch": 4000}),
    ("quixo", "neural"): (
        Stage(SELF, 20_000),
        _NETWORK | {"gamma": 0.99, "epsilon": 0.1, "epsilon_end": 0.04, "measure": "minimuddled"},
    ),
}


def default_learner(game: GridGame) -> str:
    return "qtable" if is_small(game) else "neural"


def default_settings(game: GridGame, learner: str | None = None, against: str | None = None) -> Settings:
    learner = learner or default_learner(game)
    stage, changes = _DEFAULTS[game.name, learner]
    settings = Settings(learner, (stage,), **changes)
    if against is None or against == stage.against:
        return settings
    rng = np.random.default_rng()
    opponent = None if against == SELF else sparring_partners(game)(against, rng)
    affordable = games_in(_SECONDS, game, make_learner(game, settings, rng).cost_against(opponent))
    return replace(settings, stages=(Stage(against, min(stage.games, int(float(f"{affordable:.2g}")))),))
