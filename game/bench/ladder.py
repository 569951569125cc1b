"""Each character against the next weaker one, and the ratings that follow from that."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Final

import numpy as np

from ..arena.match import Match, play_batched
from ..arena.rating import elo
from ..bridge import Tally, games_in
from ..players.factory import player_named
from ..rules import CATALOGUE, GridRules
from ..rules.catalogue import ALL_GAMES
from .figure import Figure

_FIRST_RATING: Final = 400
_SECONDS: Final = 60  # for each match, by the players' nominal costs
_FEWEST_GAMES: Final = 20
_MOST_GAMES: Final = 4000
_MOST_SINGLE_GAMES: Final = 200  # where they cannot be played in a batch


def step(rules: GridRules, stronger: str, weaker: str) -> Tally:
    """Return the results of one character against another, in both seats."""
    rng = np.random.default_rng(1)
    players = [player_named(name, rules, rng) for name in (stronger, weaker)]
    affordable = games_in(_SECONDS, rules, (players[0].cost + players[1].cost) / 2)
    games = min(max(affordable // _FEWEST_GAMES, 1) * _FEWEST_GAMES, _MOST_GAMES)
    if rules.searchable:
        return play_batched(players[0], players[1], games)
    return Match(rules, players[0], players[1], rng).result(min(games, _MOST_SINGLE_GAMES)).tally


def ladder(only: GridRules | None = None) -> Iterator[Figure]:
    """Yield each step's score and the rating that it leads to, on one board or on all."""
    for rules in [only] if only else ALL_GAMES.values():
        entry = CATALOGUE[rules.name]
        rating = _FIRST_RATING
        for weaker, stronger in pairwise(entry.characters):
            tally = step(rules, stronger, weaker)
            label = "{} {} against {}, {} won, {} drawn, {} lost"
            yield Figure(label.format(rules.name, stronger, weaker, *tally), 100 * tally.score, "%")
            if entry.ratings:
                # One more drawn game keeps a clean sweep from giving an endless rating.
                rating += round(elo(tally.plus(Tally(drawn=1)).score))
                yield Figure(f"{rules.name} {stronger}, rating", rating)
