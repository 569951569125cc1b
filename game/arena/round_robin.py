"""Every entrant against every other, on every core."""

import atexit
import math
from collections import abc
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import closing
from typing import Final, NamedTuple, TypeAlias

import numpy as np
from numpy.random import Generator

from ..bridge import Budget, CancelToken, ForfeitError, InputError, Message, Player, Tally, Turn
from ..formats.spreadsheet import STANDINGS_COLUMNS, csv_bytes
from ..players.external.bot import Bot, StartError
from ..players.external.python import IncompleteError, PythonBot
from ..players.factory import make_player
from ..players.problems import PlayerProblem
from ..players.spec import Kind, parse_player
from ..rules.catalogue import rules_named
from ..rules.grid import GridRules
from .entrants import LIST_NAME, Entrant, distinct_names
from .match import AbsentError, Match, MatchResult, PlayedGame
from .problems import ArenaProblem
from .rating import fitted_ratings, rating_intervals

_GAMES_PER_JOB: Final = 10
# A worker keeps this many Python players running, and one more that visits them. Each takes 45 MB.
_GROUP: Final = 9
Pair: TypeAlias = tuple[int, int]
_bots: dict[int, PythonBot] = {}  # a worker's Python players, which are slow to start, by entrant


class MatchRules(NamedTuple):
    """How each pair plays."""

    game: str
    games: int
    seed: int
    ms: int | None = None
    opening: int | None = None

    def batch_size(self, first_game: int) -> int:
        return min(_GAMES_PER_JOB, self.games - first_game)

    def first_number(self, batch: "Batch", entrants: int) -> int:
        """Return the number of a batch's first game, however the tournament came to play it."""
        one, other = batch.pair
        earlier_pairs = math.comb(entrants, 2) - math.comb(entrants - one, 2) + other - one - 1
        return earlier_pairs * self.games + batch.first_game + 1


class Placing(NamedTuple):
    """One entrant's line in the standings. Ratings are in Elo, and 0 is the field's mean."""

    entrant: int
    rating: float
    low: float  # of its 95% interval
    high: float
    tally: Tally
    forfeits: int


class _Job(NamedTuple):
    terms: MatchRules
    pair: Pair
    players: tuple[str, str]
    first_game: int
    group: Sequence[int]  # the entrants that the next jobs need too


def pairings(entrants: Sequence[int]) -> Iterator[tuple[Pair, Sequence[int]]]:
    """Yield every pair, with its group. Each group stays while every later entrant visits it."""
    for start in range(0, len(entrants), _GROUP):
        group = entrants[start : start + _GROUP]
        for visitor in entrants[start:]:
            yield from (((one, visitor), group) for one in group if one < visitor)


def _player(name: str, rules: GridRules, rng: Generator, number: int) -> Player:
    """Return a player for the entrant of that number, reusing its process if it has one."""
    spec = parse_player(name)
    if spec.kind is not Kind.PYTHON:
        return make_player(spec, rules, rng)
    if number not in _bots:
        _bots[number] = PythonBot(rules, rng, spec.text)
    _bots[number].reseed(rng)
    return _bots[number]


@atexit.register
def _close_bots(keep: Container[int] = ()) -> None:
    for number in [number for number in _bots if number not in keep]:
        _bots.pop(number).close()


def _release(player: Player) -> None:
    """Close a player, unless it is one that `_bots` keeps."""
    if not isinstance(player, PythonBot):
        player.close()


def _fault(job: tuple[Entrant, MatchRules], token: CancelToken) -> str:
    """Return why the entrant cannot take part, or "" if it can."""
    entrant, terms = job
    rules = rules_named(terms.game)
    try:
        player = make_player(parse_player(entrant.player), rules, np.random.default_rng(0))
    except InputError as error:
        return str(error)
    try:
        if isinstance(player, PythonBot):
            player.check(token)
        elif isinstance(player, Bot):  # only a question shows whether a program starts
            player.choose(Turn(rules.start), Budget(0))
    except IncompleteError as error:
        line = f"{error.path.name}:{error.spelling}"
        advice = Message(ArenaProblem.ADD_LINE, cause=error.need, list=LIST_NAME, line=line)
        return str(advice if entrant.folder else error)
    except StartError as error:
        return str(error)
    except ForfeitError:
        pass  # it started, and its games will show the rest
    finally:
        player.close()
    return ""


class _Played(NamedTuple):
    opening: int
    games: list[PlayedGame]
    absence: tuple[int, str] | None = None  # the entrant that cut the batch short, and why


def _play(job: _Job, token: CancelToken) -> _Played:
    """Play one batch. All chance comes from the job, and none from the worker."""
    terms = job.terms
    rules = rules_named(terms.game)
    *streams, openings = np.random.default_rng([terms.seed, *job.pair, job.first_game]).spawn(3)
    _close_bots(keep={*job.group, *job.pair})
    players = []
    for name, rng, number in zip(job.players, streams, job.pair, strict=True):
        try:
            players.append(_player(name, rules, rng, number))
            if number in _bots:
                _bots[number].check(token)  # here, a slow load can be stopped
        except InputError as error:  # its file has gone or changed since it was checked
            return _Played(0, [], (number, str(error)))
    if token.cancelled:
        return _Played(0, [])
    first, second = players
    match = Match(rules, first, second, openings, terms.opening, terms.ms)
    games = []
    try:
        for game in match.play(terms.batch_size(job.first_game), token):
            games.append(game)
    except AbsentError as error:
        absentee = job.pair[players.index(error.player)]
        return _Played(match.opening_plies, games, (absentee, str(error)))
    finally:
        for player in players:
            _release(player)
    return _Played(match.opening_plies, games)


class Batch(NamedTuple):
    """Some games of one pair."""

    pair: Pair
    first_game: int
    opening: int
    games: list[PlayedGame]


def cannot_play(entrant: Entrant, cause: str | Message) -> InputError:
    return InputError(PlayerProblem.CANNOT_PLAY, name=entrant.name, cause=cause)


def _refuse(entrant: Entrant, cause: str) -> None:
    raise cannot_play(entrant, cause)


def play_round_robin(
    entrants: Sequence[Entrant],
    terms: MatchRules,
    token: CancelToken,
    workers: int | None = None,
    absent: Callable[[Entrant, str], object] = _refuse,
    kept: Iterable[Batch] = (),
) -> abc.Generator[Batch, None, None]:
    """Yield the games as they finish, except those `kept` from before it was stopped.

    An entrant that does not load or start plays no games, so nobody wins any from it. `absent` is
    told of it once, with the cause; by default that ends the tournament.
    """
    from .processes import in_processes  # here, because multiprocessing would delay the window

    checks = [(entrant, terms) for entrant in entrants]
    faults = dict(in_processes(_fault, checks, token, workers))
    if token.cancelled:
        return
    present = []
    for number, entrant in enumerate(entrants):
        if faults[number]:
            absent(entrant, faults[number])
        else:
            present.append(number)
    if len(present) < 2:
        raise InputError(PlayerProblem.FEW_ENTRANTS)
    done = {(batch.pair, batch.first_game) for batch in kept}
    jobs = [
        _Job(terms, (one, other), (entrants[one].player, entrants[other].player), first, group)
        for (one, other), group in pairings(present)
        for first in range(0, terms.games, _GAMES_PER_JOB)
        if ((one, other), first) not in done
    ]
    with closing(in_processes(_play, jobs, token, workers, in_stretches=True)) as results:
        for index, played in results:
            if played.games:
                yield Batch(jobs[index].pair, jobs[index].first_game, played.opening, played.games)
            if played.absence:
                number, cause = played.absence
                if not faults[number]:
                    faults[number] = cause
                    absent(entrants[number], cause)


class Standings:
    """The results so far. They come out the same in whatever order the batches are added."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        self.played = 0
        self.results: dict[Pair, MatchResult] = {}

    def add(self, batch: Batch) -> None:
        result = self.results.setdefault(batch.pair, MatchResult(batch.opening))
        self.played += len(batch.games)
        for game in batch.games:
            result.count(game)

    def tally(self, one: int, other: int) -> Tally | None:
        """Return how one entrant did against another, or None if they have not played."""
        if result := self.results.get((min(one, other), max(one, other))):
            return result.tally if one < other else Tally(*reversed(result.tally))
        return None

    def table(self) -> list[Placing]:
        """Return a line for each entrant that has played, the best first."""
        playing = sorted({entrant for pair in self.results for entrant in pair})
        if not playing:
            return []
        count = len(self.names)
        counts = np.zeros((count, count, 3), int)
        distinct = np.zeros(count, int)
        forfeits = np.zeros(count, int)
        for (one, other), result in self.results.items():
            counts[one, other] = result.tally
            counts[other, one] = result.tally[::-1]
            distinct[[one, other]] += result.distinct
            forfeits[[one, other]] += result.forfeits
        counts = counts[np.ix_(playing, playing)]
        ratings = fitted_ratings(counts)
        lows, highs = rating_intervals(counts, ratings, distinct[playing])
        rows = [
            Placing(
                entrant,
                float(ratings[row]),
                float(lows[row]),
                float(highs[row]),
                Tally(*counts[row].sum(axis=0).tolist()),
                int(forfeits[entrant]),
            )
            for row, entrant in enumerate(playing)
        ]
        return sorted(rows, key=lambda row: (-round(row.rating, 3), row.entrant))

    def csv(self) -> bytes:
        """Return the standings, with each entrant's score against each other one."""
        table = self.table()
        columns = distinct_names(self.names, taken=STANDINGS_COLUMNS)
        rows: list[list[object]] = [[*STANDINGS_COLUMNS, *(columns[row.entrant] for row in table)]]
        for rank, (entrant, rating, low, high, tally, forfeits) in enumerate(table, 1):
            ratings = [round(rating), round(low), round(high)]
            totals = [*tally, round(tally.score, 4), forfeits]
            tallies = (self.tally(entrant, other.entrant) for other in table)
            scores = [round(one.score, 4) if one else "" for one in tallies]
            rows.append([rank, self.names[entrant], *ratings, *totals, *scores])
        return csv_bytes(rows)
