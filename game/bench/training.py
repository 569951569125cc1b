"""Training at its defaults, at full speed, with its measuring and saving included."""

import math
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from .. import bridge as ai
from ..arena.match import play_batched
from ..arena.processes import in_processes
from ..rules import GAMES, GridRules
from ..storage.policies import load_agent, save_agent
from ..training.axis import won_between
from ..training.defaults import default_settings
from ..training.experiment import run_trials, trials
from ..training.loop import plain_run, rated_run
from ..training.plan import Plan
from ..training.strength import passes
from .figure import Figure, peak_memory


def tables() -> Iterator[Figure]:
    """Time the default Q-table of each game, and prove its worst result on the small boards."""
    for rules in GAMES.values():
        name = f"{rules.name} qtable training"
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "agent.npz"
            began = time.perf_counter()
            run = plain_run(rules, default_settings(rules, "qtable")).finish()
            save_agent(run.agent(name), path)
            seconds = time.perf_counter() - began
            yield Figure(f"{name}, {run.games:,} games", seconds, "s")
            yield Figure(f"{name} speed", run.games / seconds, "games a second")
            if ai.is_listable(rules):
                policy = load_agent(path).policy
                for seat, place in enumerate(("first", "second")):
                    yield Figure(
                        f"{name}, worst result moving {place}", ai.worst_result(policy, seat)
                    )
    yield from peak_memory()


def learners() -> Iterator[Figure]:
    """Train each learner at tic-tac-toe with five seeds, and yield the worst time and result."""
    tictactoe = GAMES["tictactoe"]
    seeds = range(5)
    for learner in ai.LEARNERS:
        runs = [
            _trained(tictactoe, replace(default_settings(tictactoe, learner), seed=seed))
            for seed in seeds
        ]
        yield Figure(
            f"tictactoe {learner}, longest default run", max(seconds for _, seconds in runs), "s"
        )
        worst = min(ai.worst_result(policy, seat) for policy, _ in runs for seat in (0, 1))
        yield Figure(f"tictactoe {learner}, worst result on any line (0 draw, -1 loss)", worst)


def passing() -> Iterator[Figure]:
    """Train a 5x5 network for 10 s with five seeds, and yield when it passes each character."""
    rules = GAMES["quixo"]
    times = defaultdict(list)
    untrained = []
    endless = replace(default_settings(rules), stages=(ai.Stage(ai.SELF, ai.MOST_GAMES),))
    for seed in range(5):
        run = rated_run(rules, replace(endless, seed=seed), 10)
        rng = np.random.default_rng(seed)
        untrained.append(
            play_batched(ai.PolicyPlayer(run.learner.policy, rng), ai.RandomPlayer(rules, rng), 500)
        )
        began = time.perf_counter()
        reached = {progress.games: time.perf_counter() - began for progress in run}
        for name, games in passes(rules.name, run.training).items():
            times[name].append(reached[games])
    yield Figure(
        "untrained, least won against random", 100 * min(one.shares[0] for one in untrained), "%"
    )
    for name, seconds in times.items():
        yield Figure(f"seeds that pass {name} in 10 s", len(seconds), "of 5")
        if len(seconds) >= 3:
            yield Figure(f"time to pass {name}, median", sorted(seconds)[2], "s")


def _default_run(seed: int, _token: ai.CancelToken) -> ai.Training:
    rules = GAMES["quixo"]
    return plain_run(rules, replace(default_settings(rules), seed=seed)).finish().training


def climbs() -> Iterator[Figure]:
    """Check on ten seeds that the default 5x5 run's win rate is seen to rise until its end."""
    rising = 0
    for seed, run in in_processes(_default_run, range(10), ai.NEVER):
        parts = [won_between(run, *shares) for shares in ((0, 0), (0, 0.1), (0.9, 1))]
        rising += all(
            later.share - earlier.share > math.hypot(later.margin, earlier.margin)
            for earlier, later in pairwise(parts)
        )
        for name, part in zip(("untrained", "first tenth", "last tenth"), parts, strict=True):
            yield Figure(f"seed {seed}, won, {name}", 100 * part.share, "%")
    yield Figure("seeds on which each stands above the one before, at 95%", rising, "of 10")


def measuring() -> Iterator[Figure]:
    """Yield the share of each default run's time that its practice alone would not need."""
    for rules in GAMES.values():
        settings = default_settings(rules)
        plain = plain_run(rules, settings)
        practice = _seconds_of(plain) - plain.measuring.seconds
        whole = _seconds_of(rated_run(rules, settings))
        yield Figure(f"{rules.name}, share spent measuring", 100 * (1 - practice / whole), "%")


def _seconds_of(run: ai.Run) -> float:
    began = time.perf_counter()
    run.finish()
    return time.perf_counter() - began


def experiment() -> Iterator[Figure]:
    """Time one experiment in one process, and in two."""
    plan = Plan.usual(GAMES["tictactoe"])
    wanted = trials(
        plan.changed(stages=plan.settings.stretched(50_000)), [("alpha", ["0.05", "0.2", "0.5"])], 5
    )
    for workers in (1, 2):
        began = time.perf_counter()
        runs = len(list(run_trials(wanted, ai.NEVER, workers)))
        yield Figure(
            f"experiment of {runs} runs, processes: {workers}", time.perf_counter() - began, "s"
        )


def _trained(rules: GridRules, settings: ai.Settings) -> tuple[ai.Policy, float]:
    began = time.perf_counter()
    policy = plain_run(rules, settings).finish().learner.policy
    return policy, time.perf_counter() - began
