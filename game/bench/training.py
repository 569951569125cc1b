"""Training at its defaults, at full speed, with its measuring and saving included."""

import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from .. import bridge as ai
from ..players.factory import practice_opponents
from ..rules import CATALOGUE, GAMES, GridRules
from ..storage.policies import load_agent, save_agent
from ..training.defaults import default_settings
from .figure import Figure, peak_memory


def tables() -> Iterator[Figure]:
    for rules in GAMES.values():
        name = f"{rules.name} qtable training"
        with tempfile.TemporaryDirectory() as folder:
            path, began = Path(folder) / "agent.npz", time.perf_counter()
            run = ai.Run(rules, default_settings(rules, "qtable"), practice_opponents(rules))
            for _ in run:
                pass
            save_agent(run.agent(name), path)
            seconds = time.perf_counter() - began
            yield Figure(f"{name}, {run.games:,} games", seconds, "s")
            yield Figure(f"{name} speed", run.games / seconds, "games a second")
            if CATALOGUE[rules.name].solved:
                policy = load_agent(path).policy
                for seat, place in enumerate(("first", "second")):
                    yield Figure(f"{name}, worst result moving {place}", ai.worst_result(policy, seat))
    yield from peak_memory()


def learners() -> Iterator[Figure]:
    """Five seeds each: the median, and the worst."""
    quixo, tictactoe, seeds = GAMES["quixo"], GAMES["tictactoe"], range(5)
    for seconds in (1, 10):
        endless = replace(default_settings(quixo), stages=(ai.Stage(ai.SELF, ai.MOST_GAMES),))
        shares = []
        for seed in seeds:
            rng, policy = (
                np.random.default_rng(seed),
                _trained(quixo, replace(endless, seed=seed), seconds)[0],
            )
            shares.append(
                100 * ai.measure(ai.PolicyPlayer(policy, rng), ai.RandomPlayer(quixo, rng), 4000).shares[0]
            )
        yield Figure(
            f"quixo neural after {seconds} s, won against random, median", float(np.median(shares)), "%"
        )
        yield Figure(f"quixo neural after {seconds} s, won against random, worst", min(shares), "%")
    for learner in ai.LEARNERS:
        runs = [
            _trained(tictactoe, replace(default_settings(tictactoe, learner), seed=seed)) for seed in seeds
        ]
        yield Figure(f"tictactoe {learner}, longest default run", max(seconds for _, seconds in runs), "s")
        worst = min(ai.worst_result(policy, seat) for policy, _ in runs for seat in (0, 1))
        yield Figure(f"tictactoe {learner}, worst result on any line (0 draw, -1 loss)", worst)


def _trained(
    rules: GridRules, settings: ai.Settings, seconds: float | None = None
) -> tuple[ai.Policy, float]:
    began, run = time.perf_counter(), ai.Run(rules, settings, practice_opponents(rules), seconds)
    for _ in run:
        pass
    return run.learner.policy, time.perf_counter() - began
