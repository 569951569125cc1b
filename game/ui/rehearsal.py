"""The self-test's run through the real window: draw every screen, train an agent, and let it play."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Final

import pygame

from ai.errors import InputError
from ai.learning.settings import SELF, Stage
from game.rules import GAMES
from game.sitting import AGENT
from game.training.plan import Plan
from game.ui.app import App, opened
from game.ui.display import fall_back_to_memory

_PATIENCE: Final = 60


def _until(app: App, what: str, done: Callable[[], object]) -> None:
    deadline = time.monotonic() + _PATIENCE
    while not done():
        app.frame(1)
        if problems := [notice.text for notice in app.home.notices.items if notice.problem]:
            raise InputError(problems[0])
        if time.monotonic() > deadline:
            raise InputError(f"{what} did not finish")
        time.sleep(0.002)


def rehearse(folder: Path) -> str:
    driver = fall_back_to_memory()
    with opened(folder) as app:
        home, host = app.home, app.home.host
        home.preferences.sound = False
        for name in app.shell.screens:
            app.shell.go(name)
            app.ui.moving = True
            app.frame(0)
            if not pygame.mask.from_threshold(app.ui.surface, app.ui.theme.text, (9, 9, 9)).count():
                raise InputError(f"the {name} screen was not drawn")
        home.plan = Plan.usual(GAMES["tictactoe"]).with_stage(0, Stage(SELF, 50_000))
        home.train("")
        assert home.trainer
        home.trainer.paced = False
        app.shell.go("train")
        _until(app, "training", lambda: not home.busy)
        first, last = home.trainer.curve[0].tally, home.trainer.curve[-1].tally
        if last.score < first.score + 0.2:
            raise InputError(f"training did not help: {first} before, {last} after")
        app.shell.go("play")
        for game, player in (("tictactoe", AGENT + home.trainer.id), ("quixo3", "q"), ("quixo", "minimax")):
            host.challenge(game, "random")
            host.seat(0, player)
            _until(app, f"a game of {host.game.title}", lambda: host.sitting.match.outcome)
    return f"drew every screen ({driver}), trained and saved an agent, and played all three games"
