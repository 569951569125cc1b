"""An agent's report card."""

from collections.abc import Callable, Iterator
from typing import Final

import numpy as np

from ai.learning.evaluation import Tally, measure
from ai.learning.run import games_in
from ai.models.policy import Policy
from ai.players.policy import PolicyPlayer
from ai.rules import is_small
from game.roster import sparring_partners
from game.rules.grid import GridGame

_SECONDS_EACH: Final = 0.4


def report_card(
    game: GridGame, policy: Policy, stopped: Callable[[], bool] = lambda: False
) -> Iterator[tuple[str, Tally]]:
    rng = np.random.default_rng(0)
    for name in ("random", "minimuddled", "minimax", "minimax-fixed" if is_small(game) else "minimax:2"):
        if stopped():
            return
        opponent = sparring_partners(game)(name, rng)
        games = games_in(_SECONDS_EACH, game, (policy.cost + opponent.cost) / 2)
        yield name, measure(PolicyPlayer(policy, rng), opponent, max(200, min(2000, games // 100 * 100)))
