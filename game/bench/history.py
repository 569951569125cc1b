"""What a long history costs: at the first start, at later ones, and in each frame."""

import shutil
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Final

import numpy as np

from ..app.people.history import RECORDS
from ..app.people.history_cache import CACHE_NAME, SETTLING_SECONDS
from ..arena.match import play_game
from ..formats.record import Record
from ..players.factory import player_named
from ..rules import GAMES
from ..storage.policies import shipped_path
from ..ui.app import App, opened
from ..ui.display import fall_back_to_memory
from ..ui.routes import Route
from .figure import Figure

_DIFFERENT_GAMES: Final = 100
_AGENTS: Final = 200


def many_records(count: int = 20_000) -> Iterator[Figure]:
    """Measure the window with that many rated games, and 200 agents, in the user's folder."""
    fall_back_to_memory()
    records = f"{count:,} records"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _fill(folder, count)
        with opened(folder) as app:
            yield _frame_cost(app, "games", f"while {records} load")
            began = time.perf_counter()
        yield Figure("quitting while they load", time.perf_counter() - began, "s")
        (folder / CACHE_NAME).unlink(missing_ok=True)
        for start in ("first", "second"):
            yield Figure(
                f"{start} start with {records}", _start_cost(folder, count), "s of processor"
            )
        with opened(folder) as app:
            app.services.tasks.wait("history")
            for screen in ("play", "games", "player", "agents", "train"):
                yield _frame_cost(app, screen, f"with {records} and {_AGENTS} agents")
    with tempfile.TemporaryDirectory() as name, opened(Path(name)) as app:
        for screen in ("play", "games"):
            yield _frame_cost(app, screen, "with none")


def _fill(folder: Path, count: int) -> None:
    rules = GAMES["quixo"]
    player = player_named("pine", rules, np.random.default_rng(0))
    games = (play_game(rules, (player, player), [], None) for _ in range(_DIFFERENT_GAMES))
    texts = [Record(game, ("person", "pine")).text() for game in games]
    for kind in (RECORDS, "agents"):
        (folder / kind).mkdir()
    for number in range(count):
        (folder / RECORDS / f"{number:05}.txt").write_text(texts[number % len(texts)])
    for number in range(_AGENTS):
        shutil.copyfile(shipped_path(GAMES["tictactoe"], "q"), folder / "agents" / f"{number}.npz")
    time.sleep(SETTLING_SECONDS)


def _start_cost(folder: Path, count: int) -> float:
    """Return the processor time from opening the window until it shows the rating."""
    began = time.process_time()
    with opened(folder) as app:

        def stop_when_loaded() -> None:
            app.running = app.services.achievements is None

        app.shell.skip_welcome()
        app.shell.go(Route.PLAYER)
        app.run(stop_when_loaded)
        seconds = time.process_time() - began
        achievements = app.services.achievements
        if not achievements or len(achievements.ratings) != 1 + count:
            raise RuntimeError("not every game was rated")
    return seconds


def _frame_cost(app: App, screen: str, when: str) -> Figure:
    app.shell.go(Route(screen))
    times = []
    for _ in range(100):
        app.ui.moving = True
        began = time.perf_counter()
        app.frame(0.016)
        times.append(time.perf_counter() - began)
    return Figure(f"a frame of {screen} {when}, median", 1000 * float(np.median(times)), "ms")
