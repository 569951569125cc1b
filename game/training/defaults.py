"""The settings that work, for each game and learner."""

from dataclasses import replace
from typing import Any, Final

import numpy as np

from ai.learning.run import games_in, practice_cost
from ai.learning.settings import SELF, Settings, Stage
from game.roster import sparring_partners
from game.rules.grid import GridGame

# A default run is cut to about this long, so that a slow practice opponent still ends in good time.
_SECONDS: Final = 45

_DEFAULTS: Final[dict[tuple[str, str], tuple[Stage, dict[str, Any]]]] = {
    ("tictactoe", "qtable"): (Stage(SELF, 1_000_000), {}),
    ("quixo3", "qtable"): (Stage(SELF, 1_000_000), {}),
    ("quixo", "qtable"): (Stage("random", 2_000_000), {"epsilon": 0.3, "epsilon_end": 0.02}),
}


def default_learner(game: GridGame) -> str:
    return "qtable"


def default_settings(game: GridGame, learner: str | None = None, against: str | None = None) -> Settings:
    learner = learner or default_learner(game)
    stage, changes = _DEFAULTS[game.name, learner]
    if against is not None and against != stage.against:
        opponent = None if against == SELF else sparring_partners(game)(against, np.random.default_rng())
        affordable = games_in(_SECONDS, game, practice_cost(learner, opponent))
        stage = replace(stage, games=min(stage.games, int(float(f"{affordable:.2g}"))))
    return Settings(learner, (replace(stage, against=against or stage.against),), **changes)
