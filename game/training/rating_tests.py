"""A run's games against the characters, which give its ratings at a glance and thinking."""

import math
from contextlib import suppress
from functools import partial
from typing import Final, NamedTuple

from numpy.random import Generator

from ..arena.match import play_batched
from ..arena.processes import SideThread
from ..bridge import (
    CancelledError,
    CancelToken,
    NetworkPolicy,
    Player,
    PolicyPlayer,
    RatingPoint,
    Schedule,
    Thinker,
    games_in,
    is_listable,
)
from ..players.factory import player_named
from ..rules import GridRules
from .strength import Strength, beatable, strength_of

THINKING_POSITIONS: Final = 100  # for each move, in the tests of a network that thinks

# A test at a glance comes when the games have doubled, or after this share of the run.
_SPACING: Final = 0.25
# The share of a run that one match may take, by nominal costs. A network's take about four times
# that, as its test games are long and its practice games short. A table's hold up the practice.
_TABLE_SHARE: Final = 0.002
_GLANCE_SHARE: Final = 0.007
# When each thinking test comes, and what it may take. The last has time to end within the run.
_THINKING_SHARES: Final = ((0.003, 0.03), (0.05, 0.07), (0.55, 0.11))
_MOST_GLANCE_SECONDS: Final = 5
_MOST_THINKING_SECONDS: Final = 20
_FEWEST_AFFORDED: Final = 10  # games; an opponent that is too slow for so many is not met
_MOST_GAMES: Final = 200
_MOST_LEAD: Final = 0.17  # a score this near a half needs no other opponent
_WORTH_OF_THINKING: Final = 400  # a guess in rating points, which only picks an opponent


class _Test(NamedTuple):
    player: Player
    games: int  # that it has practised
    seconds: float  # for each match, by nominal costs
    token: CancelToken
    thinking: int = 0


class RatingTests:
    """The tests of one run. A network takes them on another thread, while its practice goes on.

    They are taken in order, and sized by nominal costs, so a seeded run repeats.
    """

    def __init__(
        self, rules: GridRules, token: CancelToken, rng: Generator, limit: CancelToken
    ) -> None:
        """All tests but the last are given up at the run's time `limit`."""
        self.points: list[RatingPoint] = []
        self._rules = rules
        self._token = CancelToken(token)
        self._limit = CancelToken(limit)
        self._rng = rng
        self._ratings = beatable(rules.name)
        self._opponents = {name: player_named(name, rules, rng) for name in self._ratings}
        self._thread = SideThread()
        self._tested_games = -1
        self._tested_share = -1.0
        # On 3x3 a search would simply solve the game.
        self._thinking_due = [] if is_listable(rules) else list(_THINKING_SHARES)
        self._latest = {0: 0.0, THINKING_POSITIONS: 0.0}  # ratings, by the positions searched

    def test_if_due(self, schedule: Schedule) -> None:
        games = schedule.practice.games
        share = schedule.share
        seconds = schedule.nominal_seconds()
        policy = schedule.practice.learner.policy
        doubled = games >= 2 * max(self._tested_games, 4)
        overdue = share >= min(1, self._tested_share + _SPACING)
        if games > self._tested_games and (doubled or overdue):
            self._tested_games = games
            self._tested_share = share
            token = self._token if share == 1 else self._limit
            if isinstance(policy, NetworkPolicy):
                player = PolicyPlayer(policy.snapshot(), self._rng)
                test = _Test(player, games, seconds * _GLANCE_SHARE, token)
                self._thread.start(partial(self._take, test))
            else:  # a table is too large to copy
                player = PolicyPlayer(policy, self._rng)
                self._take(_Test(player, games, seconds * _TABLE_SHARE, token))
        due = self._thinking_due
        if isinstance(policy, NetworkPolicy) and due and due[0][0] <= share < 1:
            thinker = Thinker(policy, self._rng, THINKING_POSITIONS)
            test = _Test(thinker, games, seconds * due.pop(0)[1], self._limit, THINKING_POSITIONS)
            self._thread.start(partial(self._take, test))

    def wait(self) -> None:
        self._thread.wait()

    def close(self) -> None:
        self._token.cancel()
        self._limit.cancel()
        self._thread.close()

    def _take(self, test: _Test) -> None:
        """Play the nearest opponent. At a glance, a one-sided match is followed by another."""
        counts = self._match_lengths(test)
        rating = self._latest[0]
        if test.thinking:
            rating = max(rating + _WORTH_OF_THINKING, self._latest[test.thinking])
        results: list[Strength] = []
        with suppress(CancelledError):
            while counts:
                name = min(counts, key=lambda name: abs(self._ratings[name] - rating))
                tally = play_batched(test.player, self._opponents[name], counts[name], test.token)
                point = RatingPoint(test.games, name, tally, test.thinking)
                results.append(strength_of(self._rules.name, point))
                rating = results[-1].rating
                lead = tally.score - 0.5
                if test.thinking or abs(lead) < _MOST_LEAD:
                    break
                counts = {
                    other: count
                    for other, count in counts.items()
                    if (self._ratings[other] - self._ratings[name]) * lead > 0
                }
        if results:
            closest = self._closest(results)
            self._latest[test.thinking] = closest.rating
            self.points.append(closest.point)

    def _closest(self, results: list[Strength]) -> Strength:
        """Return the most even match, but none that rates it above an opponent that beat it."""
        lost = (one.point for one in results if one.point.tally.score < 0.5)
        ceiling = min((self._ratings[point.opponent] for point in lost), default=math.inf)
        fair = (one for one in results if one.rating <= ceiling)
        return min(fair, key=lambda one: abs(one.point.tally.score - 0.5))

    def _match_lengths(self, test: _Test) -> dict[str, int]:
        """Return how many games there is time for against each opponent that can be met."""
        most = _MOST_THINKING_SECONDS if test.thinking else _MOST_GLANCE_SECONDS
        seconds = min(test.seconds, most)
        least = _FEWEST_AFFORDED if test.thinking else 4 * _FEWEST_AFFORDED
        counts: dict[str, int] = {}
        for name, opponent in self._opponents.items():
            afforded = games_in(seconds, self._rules, (test.player.cost + opponent.cost) / 2)
            # Even the shortest run is rated at a glance, if only against the weakest.
            if afforded >= _FEWEST_AFFORDED or not (counts or test.thinking):
                counts[name] = max(least, min(afforded, _MOST_GAMES)) // 2 * 2
        return counts
