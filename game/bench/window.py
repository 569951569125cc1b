"""How the window feels: its start, its frames under load, and its cost at rest."""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from typing import Final

import numpy as np

from ..arena.match import play_game
from ..formats.record import Record
from ..installation import own_command
from ..players.factory import player_named
from ..players.spec import EASIEST, LADDER
from ..rules import GAMES
from ..storage.folders import HOME_VARIABLE
from ..ui.app import App, opened
from ..ui.board.view import BoardView
from ..ui.display import fall_back_to_memory
from ..ui.routes import Route
from .figure import Figure

_SECONDS: Final = 15
_REVIEWED: Final = 40


def _run(app: App, seconds: float, each_frame: Callable[[], None] = lambda: None) -> list[float]:
    """Run the real loop for a while, and return the times at which its passes ended."""
    times = [time.perf_counter()]

    def note() -> None:
        times.append(time.perf_counter())
        app.running = times[-1] - times[0] < seconds
        each_frame()

    app.running = True
    app.run(note)
    return times


def _frames(app: App, name: str) -> Iterator[Figure]:
    def keep_busy() -> None:
        app.ui.moving = True  # so that every pass draws a whole frame
        if app.services.sessions.current.game.outcome:
            app.services.sessions.rematch()

    gaps = np.diff(_run(app, _SECONDS, keep_busy)) * 1000
    yield Figure(f"frames {name}, 99th percentile", float(np.percentile(gaps, 99)), "ms")
    yield Figure(f"frames {name}, longest", float(gaps.max()), "ms")


def _celebration(app: App) -> Figure:
    """Time the frames from a winning move until the last confetti has fallen, five times."""
    sessions = app.services.sessions
    gaps = []
    for _ in range(5):
        sessions.challenge("quixo", EASIEST)
        for move in ["e4-a4", "a1-e1"] * 4:
            sessions.current.play(sessions.current.game.parse(move))
        _run(app, 2)
        sessions.current.play(sessions.current.game.parse("e4-a4"))
        board = app.shell.play.board

        def stop_when_over(board: BoardView = board) -> None:
            app.running &= not board.celebration or board.celebration.busy

        gaps += np.diff(_run(app, 30, stop_when_over)).tolist()
    return Figure(
        "frames of a celebration, 99th percentile", 1000 * float(np.percentile(gaps, 99)), "ms"
    )


def _review(app: App) -> Figure:
    rules = GAMES["quixo"]
    player = player_named("maple", rules, np.random.default_rng(0))
    games = (play_game(rules, (player, player), [], None) for _ in count())
    game = next(game for game in games if game.ply >= _REVIEWED)
    app.services.opener.analyse(Record(game.up_to(_REVIEWED)))

    def stop_when_done() -> None:
        study = app.services.studies.current
        app.running &= study is not None and study.review.done < len(study.review.turns)

    times = _run(app, 120, stop_when_done)
    app.shell.go(Route.PLAY)
    return Figure(f"review of {_REVIEWED} plies", times[-1] - times[0], "s")


def _start(folder: str) -> float:
    began = time.perf_counter()
    command = own_command("--first-frame")
    environment = os.environ | {HOME_VARIABLE: folder}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as program:
        assert program.stdout
        program.stdout.readline()
        seconds = time.perf_counter() - began
    if program.returncode:
        raise RuntimeError("the window did not start")
    return seconds


def window() -> Iterator[Figure]:
    driver = fall_back_to_memory()
    with tempfile.TemporaryDirectory() as folder:
        yield Figure(
            "start to first frame, median of 5",
            float(np.median([_start(folder) for _ in range(5)])),
            "s",
        )
        with opened(Path(folder)) as app:
            services = app.services
            app.shell.skip_welcome()
            app.display.window.size = 1920, 1080
            _run(app, 2)
            yield Figure(f"window width ({driver})", app.ui.surface.width, "pixels")
            used = time.process_time()
            times = _run(app, 5)
            yield Figure(
                "idle", 100 * (time.process_time() - used) / (times[-1] - times[0]), "% of a core"
            )
            yield _review(app)
            yield _celebration(app)
            for seat in (0, 1):
                services.sessions.current.set_seat(seat, LADDER["ebony"])
            yield from _frames(app, "while computers think")
            services.lab.train("").pace.set(slowed=False)
            app.shell.go(Route.TRAIN)
            yield from _frames(app, "while training")
            app.shell.go(Route.PLAY)
            yield from _frames(app, "while training and computers think")
