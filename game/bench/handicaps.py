"""What a cube of handicap is worth, and whether a game with one can be won by rote."""

from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import Final, NamedTuple

import numpy as np
from numpy.random import Generator

from ..arena.handicaps import CUBE_WORTH, cube_worth, effective_rating
from ..arena.rating import elo, expected_score
from ..bridge import Array, Player, Turns, best_of, games_in, legal_mask, measure
from ..players.factory import player_named
from ..rules import DEFAULT_GAME, GAMES
from ..rules.handicap import MOST_HANDICAP
from ..training.strength import character_ratings
from .figure import Figure

_RULES: Final = GAMES[DEFAULT_GAME]
_SECONDS: Final = 2  # for each match, by nominal costs
_FEWEST_GAMES: Final = 20
_MOST_GAMES: Final = 200
_SOUND_PLAYER: Final = "hickory"
_ROTE_GAMES: Final = 60


class LineFiller(Player):
    """Pushes to fill one line, and looks at nothing else."""

    def __init__(self, rng: Generator, line: int) -> None:
        super().__init__(_RULES, rng)
        self._line = np.uint32(line)

    def choose_many(self, turns: Turns) -> Array:
        now = turns.positions
        _, own = _RULES.after(now.mine[:, None], now.theirs[:, None], _RULES.moves)
        filled = np.bitwise_count(own & self._line) + 1
        return best_of(filled * legal_mask(_RULES, now), self.rng)


class Meeting(NamedTuple):
    """A match in which the weaker player had the handicap."""

    weaker: int  # ratings
    stronger: int
    handicap: int
    score: float

    @property
    def gain(self) -> float:
        """Return the points that the handicap made up."""
        return self.stronger - self.weaker + _lead(self.score)


def _lead(score: float) -> float:
    return elo(min(max(score, 0.05), 0.95))  # a clean sweep would give an endless lead


def worth_at(rating: int, meetings: list[Meeting]) -> float:
    """Return the points gained for each cube. A match counts the more, the nearer it lies."""
    means = [(one.weaker + one.stronger) / 2 for one in meetings]
    weights = np.interp(means, list(CUBE_WORTH), [place == rating for place in CUBE_WORTH])
    gains = weights @ [one.gain for one in meetings]
    return float(gains / (weights @ [one.handicap for one in meetings]))


def _meetings(rng: Generator) -> Iterator[Meeting]:
    """Yield a match, at about the even handicap, for neighbours and any pair within reach."""
    ratings = character_ratings(DEFAULT_GAME)
    ratings.popitem()  # a game against the strongest takes a minute
    players = {name: player_named(name, _RULES, rng) for name in ratings}
    for weaker, stronger in combinations(ratings, 2):
        worth = cube_worth((ratings[weaker] + ratings[stronger]) / 2)
        handicap = max(1, round((ratings[stronger] - ratings[weaker]) / worth))
        if handicap > MOST_HANDICAP and (weaker, stronger) not in pairwise(ratings):
            continue
        handicap = min(handicap, MOST_HANDICAP)
        pair = players[weaker], players[stronger]
        games = games_in(_SECONDS, _RULES, (pair[0].cost + pair[1].cost) / 2)
        games = min(max(games, _FEWEST_GAMES), _MOST_GAMES)
        trial = measure(*pair, games // 4, [handicap]).score
        # Half of the correction, because a short match is a rough guide.
        handicap = min(max(handicap - round(_lead(trial) / worth / 2), 1), MOST_HANDICAP)
        score = measure(*pair, games, [handicap]).score
        yield Meeting(ratings[weaker], ratings[stronger], handicap, score)


def handicaps() -> Iterator[Figure]:
    rng = np.random.default_rng(0)
    meetings = list(_meetings(rng))
    for rating, held in CUBE_WORTH.items():
        name = f"a cube's worth at a rating of {rating} (CUBE_WORTH holds {held})"
        yield Figure(name, round(worth_at(rating, meetings)), "points")
    errors = [
        abs(one.score - expected_score(one.weaker - effective_rating(one.stronger, one.handicap)))
        for one in meetings
    ]
    name = f"median error of the expected score, in {len(errors)} pairs of characters"
    yield Figure(name, 100 * float(np.median(errors)), "%")
    yield from _rote(rng)


def _rote(rng: Generator) -> Iterator[Figure]:
    opponent = player_named(_SOUND_PLAYER, _RULES, rng)
    each = _ROTE_GAMES // len(_RULES.lines)
    for handicap in (MOST_HANDICAP // 2, MOST_HANDICAP):
        scripts = (LineFiller(rng, line) for line in _RULES.lines)
        won = sum(measure(script, opponent, each, [handicap]).won for script in scripts)
        name = f"filling one line with a handicap of {handicap}, games won of {_ROTE_GAMES}"
        yield Figure(f"{name} against {_SOUND_PLAYER}", won)
