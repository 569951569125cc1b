"""An agent's report card."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Final

import numpy as np

from ..bridge import LADDER, Player, Policy, PolicyPlayer, Stoppable, StoppedError, Tally, games_in, measure
from ..players.factory import player_named, practice_opponents
from ..rules import CATALOGUE, GridRules
from .defaults import classic_opponents

_SECONDS_EACH: Final = 0.4


def report_card(
    rules: GridRules, policy: Policy, stopped: Callable[[], bool] = lambda: False
) -> Iterator[tuple[str, Tally]]:
    """Its results against the classic opponents, and last against the level that it is nearest."""
    with suppress(StoppedError):
        yield from _results(rules, policy, stopped)


def _results(rules: GridRules, policy: Policy, stopped: Callable[[], bool]) -> Iterator[tuple[str, Tally]]:
    rng = np.random.default_rng(0)

    def against(opponent: Player, least: int) -> Tally:
        games = games_in(_SECONDS_EACH, rules, (policy.cost + opponent.cost) / 2)
        hero = Stoppable(PolicyPlayer(policy, rng), stopped)
        return measure(hero, Stoppable(opponent, stopped), max(least, min(2000, games // 100 * 100)))

    for name in classic_opponents(rules):
        yield name, against(practice_opponents(rules)(name, rng), 200)
    climbed = []
    for number, level in enumerate(LADDER, 1):
        if level.noise or CATALOGUE[rules.name].solved:
            # On a small board the top level is perfect play, which Minimax gives far faster.
            opponent = player_named(f"level:{number}" if level.noise else "minimax", rules, rng)
            climbed.append((f"level:{number}", against(opponent, 200 if opponent.search_depth < 3 else 30)))
        if climbed[-1][1].score < 0.5:
            break
    yield min(reversed(climbed), key=lambda result: abs(result[1].score - 0.5))
