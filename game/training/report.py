"""An agent's report card."""

from collections.abc import Callable, Iterator
from typing import Final

import numpy as np

from ai.learning.evaluation import Tally, measure
from ai.learning.run import games_in
from ai.models.policy import Policy
from ai.players.base import Player
from ai.players.level import LADDER
from ai.players.policy import PolicyPlayer
from ai.rules import is_small
from game.roster import make_player, sparring_partners
from game.rules.grid import GridGame

_SECONDS_EACH: Final = 0.4


def report_card(
    game: GridGame, policy: Policy, stopped: Callable[[], bool] = lambda: False
) -> Iterator[tuple[str, Tally]]:
    """Its results against the classic opponents, and last against the level that it is nearest."""
    rng = np.random.default_rng(0)

    def against(opponent: Player, least: int) -> Tally:
        games = games_in(_SECONDS_EACH, game, (policy.cost + opponent.cost) / 2)
        return measure(PolicyPlayer(policy, rng), opponent, max(least, min(2000, games // 100 * 100)))

    for name in ("random", "minimuddled", "minimax", "minimax-fixed" if is_small(game) else "minimax:2"):
        if not stopped():
            yield name, against(sparring_partners(game)(name, rng), 200)
    climbed = []
    for number, rung in enumerate(LADDER, 1):
        if stopped():
            return
        if rung.blur or is_small(game):
            # On a small board the top level is perfect play, which Minimax gives far faster.
            opponent = make_player(f"level:{number}" if rung.blur else "minimax", game, rng)
            climbed.append((f"level:{number}", against(opponent, 200 if opponent.search_depth < 3 else 30)))
        if climbed[-1][1].score < 0.5:
            break
    yield min(reversed(climbed), key=lambda result: abs(result[1].score - 0.5))
