"""Training at its defaults, at full speed, with its measuring and saving included."""

import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from ai.learning.evaluation import measure, worst_result
from ai.learning.run import Run
from ai.learning.settings import LEARNERS, MOST_GAMES, SELF, Settings, Stage
from ai.models.policy import Policy
from ai.players.policy import PolicyPlayer
from ai.players.random import RandomPlayer
from ai.rules import is_small
from game.bench.figure import Figure, peak_memory
from game.roster import sparring_partners
from game.rules import GAMES
from game.rules.grid import GridGame
from game.store.policies import load_agent, save_agent
from game.training.defaults import default_settings


def tables() -> Iterator[Figure]:
    for game in GAMES.values():
        name = f"{game.name} qtable training"
        with tempfile.TemporaryDirectory() as folder:
            path, began = Path(folder) / "agent.npz", time.perf_counter()
            run = Run(game, default_settings(game, "qtable"), sparring_partners(game))
            for _ in run:
                pass
            save_agent(run.agent(name), path)
            seconds = time.perf_counter() - began
            yield Figure(f"{name}, {run.games:,} games", seconds, "s")
            yield Figure(f"{name} speed", run.games / seconds, "games a second")
            if is_small(game):
                policy = load_agent(path).policy
                for seat, place in enumerate(("first", "second")):
                    yield Figure(f"{name}, worst result moving {place}", worst_result(policy, seat))
    yield from peak_memory()


def learners() -> Iterator[Figure]:
    """Five seeds each: the median, and the worst."""
    quixo, tictactoe, seeds = GAMES["quixo"], GAMES["tictactoe"], range(5)
    for seconds in (1, 10):
        endless = replace(default_settings(quixo), stages=(Stage(SELF, MOST_GAMES),))
        shares = []
        for seed in seeds:
            rng, policy = (
                np.random.default_rng(seed),
                _trained(quixo, replace(endless, seed=seed), seconds)[0],
            )
            shares.append(100 * measure(PolicyPlayer(policy, rng), RandomPlayer(quixo, rng), 4000).shares[0])
        yield Figure(
            f"quixo neural after {seconds} s, won against random, median", float(np.median(shares)), "%"
        )
        yield Figure(f"quixo neural after {seconds} s, won against random, worst", min(shares), "%")
    for learner in LEARNERS:
        runs = [
            _trained(tictactoe, replace(default_settings(tictactoe, learner), seed=seed)) for seed in seeds
        ]
        yield Figure(f"tictactoe {learner}, longest default run", max(seconds for _, seconds in runs), "s")
        worst = min(worst_result(policy, seat) for policy, _ in runs for seat in (0, 1))
        yield Figure(f"tictactoe {learner}, worst result on any line (0 draw, -1 loss)", worst)


def _trained(game: GridGame, settings: Settings, seconds: float | None = None) -> tuple[Policy, float]:
    began, run = time.perf_counter(), Run(game, settings, sparring_partners(game), seconds)
    for _ in run:
        pass
    return run.learner.policy, time.perf_counter() - began
