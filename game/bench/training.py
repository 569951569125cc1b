"""Training at its defaults, at full speed, with its measuring and saving included."""

import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from ai.learning.evaluation import worst_result
from ai.learning.run import Run
from ai.rules import is_small
from game.bench.figure import Figure
from game.roster import sparring_partners
from game.rules import GAMES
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
    if sys.platform != "win32":
        import resource

        unit = 1 if sys.platform == "darwin" else 1024
        yield Figure(
            "peak memory so far", resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6, "MB"
        )
