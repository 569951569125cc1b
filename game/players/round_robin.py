"""Every entrant against every other, on every core."""

import atexit
import math
from collections import abc
from collections.abc import Callable, Sequence
from itertools import combinations, starmap
from typing import Final, NamedTuple, TypeAlias

import numpy as np
from numpy.random import Generator

from ..bridge import Array, InputError, Player, Tally
from ..formats.spreadsheet import STANDINGS_COLUMNS, csv_bytes
from ..rules.catalogue import rules_named
from ..rules.grid import GridRules
from .bot import Bot
from .entrants import Entrant
from .factory import player_named
from .processes import in_processes, told_to_stop
from .python import PythonBot
from .spec import Kind, parse_player
from .tournament import MatchResult, PlayedGame, play_match, usual_opening

_GAMES_PER_JOB: Final = 10
_MOST_BOTS: Final = 40  # that one worker keeps running
_PRIOR: Final = 700  # Elo; it keeps a clean sweep from giving an endless rating
_ELO: Final = 400 / math.log(10)
Pair: TypeAlias = tuple[int, int]
_bots: dict[tuple[str, str, int], PythonBot] = {}  # a worker's, the least recently used first


class MatchRules(NamedTuple):
    """How each pair plays."""

    game: str
    games: int
    seed: int
    ms: int | None = None
    opening: int | None = None


class Placing(NamedTuple):
    """One entrant's line in the standings. Ratings are in Elo, and 0 is the field's mean."""

    entrant: int
    rating: float
    margin: float  # of a 95% interval
    tally: Tally
    forfeits: int


class _Job(NamedTuple):
    terms: MatchRules
    pair: Pair
    players: tuple[str, str]
    first_game: int


def _player(name: str, rules: GridRules, rng: Generator, number: int) -> Player:
    if parse_player(name).kind is not Kind.PYTHON:
        return player_named(name, rules, rng)
    key = name, rules.name, number
    _bots[key] = bot = _bots.pop(key, None) or PythonBot(rules, rng, parse_player(name).text)
    if len(_bots) > _MOST_BOTS:
        _bots.pop(next(iter(_bots))).close()
    bot.reseed(rng)
    return bot


@atexit.register
def _close_bots() -> None:
    for bot in _bots.values():
        bot.close()


def _fault(job: tuple[str, str, int]) -> str:
    """Why the player cannot take part, if that is so."""
    name, game, number = job
    try:
        if isinstance(player := _player(name, rules_named(game), np.random.default_rng(0), number), Bot):
            player.check()
    except InputError as error:
        return str(error)
    return ""


def _play(job: _Job) -> tuple[int, list[PlayedGame]]:
    """The opening plies, and the games. All chance comes from the job, and none from the worker."""
    terms, rules = job.terms, rules_named(job.terms.game)
    *streams, openings = np.random.default_rng([terms.seed, *job.pair, job.first_game]).spawn(3)
    hero, other = (
        _player(name, rules, rng, number)
        for name, rng, number in zip(job.players, streams, job.pair, strict=True)
    )
    opening = usual_opening(hero, other) if terms.opening is None else terms.opening
    count = min(_GAMES_PER_JOB, terms.games - job.first_game)
    try:
        games = play_match(rules, hero, other, count, opening, terms.ms, openings, told_to_stop)
        return opening, [PlayedGame.of(game, side) for game, side in games]
    finally:
        for player in (hero, other):
            if not isinstance(player, PythonBot):
                player.close()


class Batch(NamedTuple):
    """Some games of one pair."""

    pair: Pair
    first_game: int
    opening: int
    games: list[PlayedGame]


def play_round_robin(
    entrants: Sequence[Entrant], terms: MatchRules, stopped: Callable[[], bool], workers: int | None = None
) -> abc.Generator[Batch, None, None]:
    """As they finish. An entrant that cannot be loaded forfeits every game; two such do not meet."""
    checks = [(entrant.player, terms.game, number) for number, entrant in enumerate(entrants)]
    faults, jobs = dict(in_processes(_fault, checks, stopped, workers)), []
    for pair in combinations(range(len(entrants)), 2) if not stopped() else ():
        broken = [seat for seat in (0, 1) if faults[pair[seat]]]
        if len(broken) == 1:
            fault = faults[pair[broken[0]]]
            games = [
                PlayedGame(b"", number % 2, 1 - (number + broken[0]) % 2, fault)
                for number in range(terms.games)
            ]
            yield Batch(pair, 0, 0, games)
        elif not broken:
            players = entrants[pair[0]].player, entrants[pair[1]].player
            jobs += [_Job(terms, pair, players, first) for first in range(0, terms.games, _GAMES_PER_JOB)]
    for index, result in in_processes(_play, jobs, stopped, workers):
        yield Batch(jobs[index].pair, jobs[index].first_game, *result)


class Standings:
    """The results so far. They come out the same in whatever order the batches are added."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names, self.played = names, 0
        self.results: dict[Pair, MatchResult] = {}

    def add(self, batch: Batch) -> None:
        result = self.results.setdefault(batch.pair, MatchResult(batch.opening))
        self.played += len(batch.games)
        for game in batch.games:
            result.count(game)

    def tally(self, one: int, other: int) -> Tally | None:
        if result := self.results.get((min(one, other), max(one, other))):
            return result.tally if one < other else Tally(*reversed(result.tally))
        return None

    def table(self) -> list[Placing]:
        """The best first."""
        count = len(self.names)
        tallies, forfeits = [Tally()] * count, [0] * count
        for pair, result in self.results.items():
            for seat, entrant in enumerate(pair):
                tallies[entrant] = tallies[entrant].plus(Tally(*result.tally[:: 1 - 2 * seat]))
                forfeits[entrant] += result.forfeits[seat]
        rows = zip(range(count), *self._ratings(), tallies, forfeits, strict=True)
        return sorted(starmap(Placing, rows), key=lambda row: (-round(row.rating, 3), row.entrant))

    def _ratings(self) -> tuple[list[float], list[float]]:
        """Bradley and Terry's model, by Newton's method. Only distinct games narrow the margins."""
        count = len(self.names)
        games, distinct, points = np.zeros((3, count, count))
        for (one, other), result in self.results.items():
            games[one, other] = games[other, one] = result.tally.games
            distinct[one, other] = distinct[other, one] = result.distinct
            points[one, other] = result.tally.score * result.tally.games
            points[other, one] = result.tally.games - points[one, other]
        ratings, prior = np.zeros(count), (_ELO / _PRIOR) ** 2

        def information(weights: Array) -> Array:
            return np.asarray(np.diag(weights.sum(axis=1) + prior) - weights)

        for _ in range(25):
            expected = 1 / (1 + np.exp(ratings - ratings[:, None]))
            slope = (points - games * expected).sum(axis=1) - prior * ratings
            ratings += np.linalg.solve(information(games * expected * expected.T), slope).clip(-2, 2)
        centring = np.eye(count) - 1 / count
        variances = (
            centring @ np.linalg.inv(information(distinct * expected * expected.T)) @ centring
        ).diagonal()
        return (_ELO * (centring @ ratings)).tolist(), (1.96 * _ELO * np.sqrt(variances)).tolist()

    def csv(self) -> bytes:
        table = self.table()
        rows: list[list[object]] = [[*STANDINGS_COLUMNS, *(self.names[row.entrant] for row in table)]]
        for rank, (entrant, rating, margin, tally, forfeits) in enumerate(table, 1):
            tallies = (self.tally(entrant, other.entrant) for other in table)
            figures = [
                round(rating),
                round(rating - margin),
                round(rating + margin),
                *tally,
                round(tally.score, 4),
            ]
            rows.append(
                [
                    rank,
                    self.names[entrant],
                    *figures,
                    forfeits,
                    *(round(one.score, 4) if one else "" for one in tallies),
                ]
            )
        return csv_bytes(rows)
