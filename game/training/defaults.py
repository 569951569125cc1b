"""The settings that a run starts from."""

from dataclasses import replace
from typing import Final

import numpy as np

from ..bridge import SELF, Settings, Stage, games_in, make_learner
from ..players.factory import practice_opponents
from ..rules import CATALOGUE, GridRules

# A default run is cut to about this long, so that a slow practice opponent still ends in good time.
_SECONDS: Final = 45


def default_settings(
    rules: GridRules, learner: str | None = None, against: str | None = None
) -> Settings:
    settings = next(one for one in CATALOGUE[rules.name].training if learner in (None, one.learner))
    if against in (None, settings.stages[0].against):
        return settings
    rng = np.random.default_rng()
    opponent = None if against == SELF else practice_opponents(rules)(str(against), rng)
    affordable = games_in(
        _SECONDS, rules, make_learner(rules, settings, rng).cost_against(opponent)
    )
    return replace(
        settings,
        stages=(Stage(str(against), min(settings.games, int(float(f"{affordable:.2g}")))),),
    )


def classic_opponents(rules: GridRules) -> tuple[str, ...]:
    return CATALOGUE[rules.name].practice
