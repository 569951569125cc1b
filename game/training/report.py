"""An agent's report card."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Final

import numpy as np

from ..bridge import Player, Policy, PolicyPlayer, Stoppable, StoppedError, Tally, games_in, measure
from ..players.factory import player_named, practice_opponents
from ..rules import CATALOGUE, GridRules
from .defaults import classic_opponents

_SECONDS_EACH: Final = 0.4


def report_card(
    rules: GridRules, policy: Policy, stopped: Callable[[], bool] = lambda: False
) -> Iterator[tuple[str, Tally]]:
    """Its results against the classic opponents, and last against the character that it is nearest."""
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
    climbed, info = [], CATALOGUE[rules.name]
    for name in info.characters:
        if name in info.characters[-2:] and not info.solved:
            break  # their searches take too long
        # On a solved board the last one is perfect, which Minimax gives far faster.
        opponent = player_named("minimax" if name == info.characters[-1] else name, rules, rng)
        climbed.append((name, against(opponent, 200 if opponent.search_depth < 3 else 30)))
        if climbed[-1][1].score < 0.5:
            break
    yield min(reversed(climbed), key=lambda result: abs(result[1].score - 0.5))
