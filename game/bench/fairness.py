"""Whether Match me finds an even game, and whether every star on 5x5 can be earned."""

import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Final

import numpy as np
from numpy.random import Generator

from ..app.people.achievements import StarHunt
from ..app.people.matching import Challenge, Matching
from ..app.people.stars import Star, goals_of
from ..app.services import Services
from ..bridge import Budget, Master, Player, measure
from ..players.factory import master_policy, player_named
from ..rules import CATALOGUE, DEFAULT_GAME, GAMES
from ..storage.solutions import solution_of
from .figure import Figure
from .levels import Beginner

_RULES: Final = GAMES[DEFAULT_GAME]
_PEOPLE: Final = 60
_GAMES: Final = 10
_SETTLED: Final = 5  # the last games, over which the score is taken
_BATCH: Final = 16
_STRONGER_SCRIPTS: Final = ("minimuddled:0.3:2", "minimax:2")
_SCRIPT_WORK: Final = 3000  # positions a move, where Ebony has 50,000
_MOST_TRIES: Final = 10
_BLANK_TURNER: Final = "cherry"
_ROTE_GAMES: Final = 40
_LONG_ENOUGH: Final = 10  # seconds, which cover any pause before a computer's move


class _Results:
    """One script's results in real games, which are played in batches and each used once."""

    def __init__(self, script: Player, rng: Generator) -> None:
        self._script = script
        self._rng = rng
        self._unused = defaultdict[Challenge, list[float]](list)

    def next_score(self, challenge: Challenge) -> float:
        scores = self._unused[challenge]
        if not scores:
            opponent = player_named(challenge.character, _RULES, self._rng)
            tally = measure(self._script, opponent, _BATCH, [challenge.handicap])
            scores += self._rng.permutation(np.repeat([1, 0.5, 0], tally)).tolist()
        return scores.pop()


def _person(results: _Results) -> Iterator[tuple[float, float]]:
    """Yield the score and the worth of each game of a newcomer who plays what Match me offers."""
    matching = Matching.first(DEFAULT_GAME)
    for _ in range(_GAMES):
        score = results.next_score(matching.challenge)
        yield score, matching.rating
        matching = matching.after(matching.rating, score)


def matching() -> Iterator[Figure]:
    rng = np.random.default_rng(0)
    scripts: dict[str, Player] = {"beginner": Beginner(_RULES, rng)}
    scripts |= {name: player_named(name, _RULES, rng) for name in _STRONGER_SCRIPTS}
    for name, script in scripts.items():
        results = _Results(script, rng)
        scores, worths = np.array([list(_person(results)) for _ in range(_PEOPLE)]).T
        early = f"games 1 to {_GAMES - _SETTLED}"
        late = f"games {_GAMES - _SETTLED + 1} to {_GAMES}"
        yield Figure(f"{name}, score in game 1", 100 * scores[0].mean(), "%")
        yield Figure(f"{name}, score in {early}", 100 * scores[:-_SETTLED].mean(), "%")
        yield Figure(f"{name}, score in {late}", 100 * scores[-_SETTLED:].mean(), "%")
        yield Figure(f"{name}, score in game {_GAMES}", 100 * scores[-1].mean(), "%")
        yield Figure(f"{name}, median worth of game {_GAMES}", round(np.median(worths[-1])))


def earn_stars(services: Services, script: Player, character: str, most_games: int) -> set[Star]:
    """Play for that character's stars as the window would, and return those that were earned.

    The last missing star goes first, since its game may earn the others too.
    """
    game = script.rules.name
    services.tasks.wait("history")
    assert services.achievements
    stars = services.achievements.standings[game, character].stars
    for _ in range(most_games):
        missing = [goal for star, goal in goals_of(game, character).items() if star not in stars]
        if not missing:
            break
        services.sessions.accept(StarHunt.of(game, character, missing[-1]).challenge)
        session = services.sessions.current
        while not session.game.outcome:
            if session.person_to_move:
                session.play(script.choose(session.game.turn, Budget()))
            services.tick(_LONG_ENOUGH, animating=False)
            services.tasks.wait("thinking")
    return stars


def stars() -> Iterator[Figure]:
    rng = np.random.default_rng(0)
    script = Master(_RULES, rng, master_policy(_RULES), solution_of(_RULES), _SCRIPT_WORK)
    with tempfile.TemporaryDirectory() as folder, closing(Services(Path(folder))) as services:
        for character in CATALOGUE[DEFAULT_GAME].characters:
            earned = earn_stars(services, script, character, _MOST_TRIES)
            assert services.achievements
            games = services.achievements.standings[DEFAULT_GAME, character].tally.games
            yield Figure(f"stars against {character}, after {games} played", len(earned))
    yield from _by_rote(rng)


def _by_rote(rng: Generator) -> Iterator[Figure]:
    """Yield how often turning every blank wins with the first star's handicap, and one more."""
    script = player_named(_BLANK_TURNER, _RULES, rng)
    for character in CATALOGUE[DEFAULT_GAME].out_of_reach[:-1]:  # the last is too slow
        opponent = player_named(character, _RULES, rng)
        cubes = goals_of(DEFAULT_GAME, character)[Star.WIN].cubes
        for handicap in (cubes, cubes + 1):
            name = f"{_BLANK_TURNER} with {handicap} cubes against {character}"
            won = measure(script, opponent, _ROTE_GAMES, [handicap]).won
            yield Figure(f"{name}, games won of {_ROTE_GAMES}", won)
