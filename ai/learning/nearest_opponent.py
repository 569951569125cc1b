"""Finding the opponent that a player is nearest, among several of rising strength."""

from collections.abc import Mapping
from typing import Final

from ..cancellation import CancelToken
from ..players.base import Player, games_in
from ..players.cancellable import Cancellable
from .evaluation import Tally, measure

_MOST_LEAD: Final = 0.17
_FEWEST_GAMES: Final = 40
_MOST_GAMES: Final = 200


class NearestOpponent:
    """Opponents of rising strength. Each test begins with the one at which the last ended."""

    def __init__(self, opponents: Mapping[str, Player], least_step: float) -> None:
        """Take the opponents, and the lowest score that any makes against the one below."""
        self._opponents = list(opponents.items())
        # A score this near a half needs no other opponent.
        self._near = min(_MOST_LEAD, least_step - 0.5)
        self._step = 0

    def test(self, player: Player, seconds: float, token: CancelToken) -> tuple[str, Tally]:
        """Return the name of the opponent that the player is nearest, and the result.

        Each opponent gets about `seconds`, by nominal costs. One that needs far longer is not met.
        """
        results: dict[int, Tally] = {}
        step = self._step
        while step not in results and 0 <= step < len(self._opponents):
            opponent = self._opponents[step][1]
            games = games_in(seconds, player.rules, (player.cost + opponent.cost) / 2)
            if results and games < _FEWEST_GAMES / 4:
                break
            games = max(_FEWEST_GAMES, min(games, _MOST_GAMES)) // 2 * 2
            results[step] = measure(Cancellable(player, token), Cancellable(opponent, token), games)
            lead = results[step].score - 0.5
            if abs(lead) > self._near:
                step += 1 if lead > 0 else -1
        # If the player falls between two opponents, its score against the weaker could rate it
        # above the one that beat it.
        fair = [
            step
            for step in results
            if step == max(results) or results[step].score - 0.5 <= self._near
        ]
        self._step = min(fair, key=lambda step: abs(results[step].score - 0.5))
        return self._opponents[self._step][0], results[self._step]
