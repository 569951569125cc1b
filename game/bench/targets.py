"""How strong a 5x5 network gets from nothing, in 30 seconds and in ten minutes."""

import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import Final, NamedTuple

import numpy as np

from .. import bridge as ai
from ..arena.match import Match, play_batched
from ..arena.processes import in_processes
from ..players.factory import player_named
from ..rules import GAMES
from ..storage.policies import load_agent, save_agent
from ..training.defaults import default_settings
from ..training.exam import exam_of
from ..training.loop import rated_run
from .figure import Figure

_RULES: Final = GAMES["quixo"]
_SEEDS: Final = (1, 2, 3, 4, 5)


class Contest(NamedTuple):
    """Level games in both seats, with that many positions searched; none for a glance."""

    opponent: str
    games: int
    positions: int = 0


class Length(NamedTuple):
    """A run's time, and the matches that its agents play."""

    seconds: float
    long: bool  # whether it has the long run's settings
    contests: tuple[Contest, ...]


QUICK: Final = Length(30, False, (Contest("maple", 400), Contest("hickory", 60, 300)))
LONG: Final = Length(600, True, (Contest("maple", 400), Contest("rosewood", 30, 2000)))
_GAMES_BETWEEN_LENGTHS: Final = 100


def targets(lengths: Sequence[Length], folder: Path | None) -> Iterator[Figure]:
    """Train and test an agent for each length and seed. Those in the folder are used again."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = folder or Path(scratch)
        for length in lengths:
            yield from _figures(length, folder)
        pairs = [(_path(folder, LONG, seed), _path(folder, QUICK, seed)) for seed in _SEEDS]
        if all(path.exists() for pair in pairs for path in pair):
            name = f"{LONG.seconds:g} s against {QUICK.seconds:g} s, both at a glance"
            yield from _scores(name, in_processes(_longer_against_shorter, pairs, ai.NEVER))


def _path(folder: Path, length: Length, seed: int) -> Path:
    return folder / f"{length.seconds:g}s-seed{seed}.npz"


def _figures(length: Length, folder: Path) -> Iterator[Figure]:
    label = f"{length.seconds:g} s"
    paths = [_path(folder, length, seed) for seed in _SEEDS]
    exam = exam_of(_RULES)
    marks = []
    for seed, path in zip(_SEEDS, paths, strict=True):
        if not path.exists():
            yield Figure(f"{label}, seed {seed}, the whole run", _train(length, seed, path), "s")
        agent = load_agent(path, _RULES)
        player = ai.PolicyPlayer(agent.policy, np.random.default_rng(0))
        marks.append(100 * exam.sit(player) / exam.size)
        yield Figure(f"{label}, exam, seed {seed} ({agent.info.games:,} games)", marks[-1], "%")
    yield Figure(f"{label}, exam, median", median(marks), "%")
    yield Figure("Master's network, exam", 100 * (exam.master_share or 0), "%")
    for contest in length.contests:
        how = f"thinking through {contest.positions:,}" if contest.positions else "at a glance"
        results = in_processes(_play, [(path, contest) for path in paths], ai.NEVER)
        yield from _scores(f"{label}, {how}, against {contest.opponent}", results)


def _train(length: Length, seed: int, path: Path) -> float:
    """Train as `train --seconds` does, with all its measuring, and return the time taken."""
    path.parent.mkdir(parents=True, exist_ok=True)
    usual = default_settings(_RULES, long=length.long)
    settings = replace(usual, stages=usual.stretched(ai.MOST_GAMES), seed=seed)
    began = time.perf_counter()
    save_agent(rated_run(_RULES, settings, length.seconds).finish().agent(path.stem), path)
    return time.perf_counter() - began


def _scores(name: str, results: Iterator[tuple[int, ai.Tally]]) -> Iterator[Figure]:
    scores = []
    for index, tally in results:
        scores.append(100 * tally.score)
        record = "-".join(map(str, tally))
        yield Figure(f"{name}, seed {_SEEDS[index]} ({record})", scores[-1], "%")
    yield Figure(f"{name}, median", median(scores), "%")


def _play(job: tuple[Path, Contest], token: ai.CancelToken) -> ai.Tally:
    path, contest = job
    rng = np.random.default_rng(0)
    name = f"think:{contest.positions}:{path}" if contest.positions else f"policy:{path}"
    players = player_named(name, _RULES, rng), player_named(contest.opponent, _RULES, rng)
    return play_batched(*players, contest.games, token)


def _longer_against_shorter(paths: tuple[Path, Path], _token: ai.CancelToken) -> ai.Tally:
    """Play a match with random openings, without which two networks would repeat one game."""
    rng = np.random.default_rng(0)
    longer, shorter = (player_named(f"policy:{path}", _RULES, rng) for path in paths)
    return Match(_RULES, longer, shorter, rng, opening=4).result(_GAMES_BETWEEN_LENGTHS).tally
