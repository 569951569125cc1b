"""The settings that a run starts from."""

from contextlib import closing
from dataclasses import replace
from typing import Final

import numpy as np

from ..bridge import (
    DEFAULT_DEPTH,
    LEARNERS,
    SELF,
    MakePlayer,
    Settings,
    Stage,
    games_in,
    is_listable,
    learner_spec,
    make_learner,
)
from ..players.factory import practice_opponents
from ..rules import CATALOGUE, GridRules
from ..rules.catalogue import Tuning

# For a blank table that a person teaches by playing against it.
TEACHING: Final = Settings(alpha=0.5, exploration="constant", epsilon=0.0)
# A default run is cut to about this long, so that one against a slow opponent ends in good time.
_SECONDS: Final = 45
_LONGER: Final = 10  # a long run against a quick one


def _tuning(rules: GridRules, learner: str) -> Tuning:
    return CATALOGUE[rules.name].tunings.get(learner, Tuning())


def default_settings(
    rules: GridRules, learner: str | None = None, against: str | None = None, long: bool = False
) -> Settings:
    """Return settings that work for that learner, or for the one that suits the board."""
    small = is_listable(rules)
    suited = next(name for name, spec in LEARNERS.items() if small or spec.generalises)
    spec = learner_spec(suited if learner is None else learner)
    tuning = _tuning(rules, spec.name)
    usual = spec.small_board if small else spec.large_board
    settings = Settings(spec.name, **{**usual, **tuning.settings})
    if tuning.games:
        settings = replace(settings, stages=settings.stretched(tuning.games))
    if long:
        settings = replace(settings, stages=settings.stretched(settings.games * _LONGER))
    if long and not small:
        settings = replace(settings, **{**spec.long_run, **tuning.long_settings})
    if against is None or against == settings.stages[0].against:
        return settings
    games = games_against(rules, settings, against, practice_opponents(rules), long)
    return replace(settings, stages=(Stage(against, games),))


def games_against(
    rules: GridRules,
    settings: Settings,
    against: str,
    make: MakePlayer,
    long: bool = False,
    own_length: bool = False,
) -> int:
    """Return the run's games, or as many of them as there is time for against that opponent.

    A run with its `own_length` is cut only for a program or a deep search.
    """
    if against == SELF:
        return settings.games
    rng = np.random.default_rng()
    with closing(make(against, rng)) as opponent:
        if own_length and opponent.search_depth <= DEFAULT_DEPTH:
            return settings.games
        cost = make_learner(rules, settings, rng).cost_against(opponent)
    seconds = _SECONDS * _LONGER if long else _SECONDS
    affordable = int(float(f"{games_in(seconds, rules, cost):.2g}"))  # to two digits
    return min(settings.games, affordable)


def usual_seconds(rules: GridRules, learner: str, long: bool) -> int | None:
    """Return about how long the quick or the long run takes, where it is sized by its time."""
    seconds = _tuning(rules, learner).seconds
    return seconds[long] if seconds else None


def classic_opponents(rules: GridRules) -> tuple[str, ...]:
    """Return the opponents that the AI lab offers and a report card plays."""
    return CATALOGUE[rules.name].practice
