"""The self-test's run through the window: draw every screen, train an agent, and let it play."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Final

import pygame

from ..bridge import SELF, InputError, Stage
from ..players.spec import parse_seat
from ..rules import GAMES
from ..training.plan import Plan
from .app import App, opened
from .display import fall_back_to_memory
from .problems import SelfTestProblem
from .routes import Route
from .screens.catalogue import SCREENS

_PATIENCE: Final = 60


def _until(app: App, what: str, done: Callable[[], object]) -> None:
    deadline = time.monotonic() + _PATIENCE
    while not done():
        app.frame(1)
        if problems := [notice.text for notice in app.services.notices.items if notice.problem]:
            raise InputError(SelfTestProblem.NOTICE, notice=problems[0])
        if time.monotonic() > deadline:
            raise InputError(SelfTestProblem.UNFINISHED, what=what)
        time.sleep(0.002)


def rehearse(folder: Path) -> str:
    driver = fall_back_to_memory()
    with opened(folder) as app:
        services = app.services
        sessions = app.services.sessions
        services.preferences.sound = False
        for name in SCREENS:
            app.shell.go(name)
            app.ui.moving = True
            app.frame(0)
            if not pygame.mask.from_threshold(app.ui.surface, app.ui.theme.text, (9, 9, 9)).count():
                raise InputError(SelfTestProblem.NOT_DRAWN, name=name)
        services.lab.plan = Plan.usual(GAMES["tictactoe"]).with_stage(0, Stage(SELF, 50_000))
        trainer = services.lab.train("")
        trainer.pace.set(slowed=False)
        app.shell.go(Route.TRAIN)
        _until(app, "training", lambda: not services.tasks.busy())
        first = trainer.training.curve[0].tally
        last = trainer.training.curve[-1].tally
        if last.score < first.score + 0.2:
            raise InputError(SelfTestProblem.NO_GAIN, before=first, after=last)
        app.shell.go(Route.PLAY)
        for game, player in (
            ("tictactoe", f"agent:{trainer.id}"),
            ("quixo3", "q"),
            ("quixo", "minimax"),
        ):
            sessions.begin(game, [parse_seat(player), parse_seat("random")])
            _until(app, game, lambda: sessions.current.game.outcome)
        sessions.begin("teams", [parse_seat("oak"), parse_seat("random")] * 2)
        _until(app, "teams", lambda: sessions.current.game.outcome)
    return f"drew every screen ({driver}), trained and saved an agent, and played four games"
