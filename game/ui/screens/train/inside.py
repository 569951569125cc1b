"""Beside the graph: a live game that shows what the agent thinks, or one update with its numbers."""

import random
from functools import partial
from typing import Final

from ....app.analysis import Insight
from ....app.services import Services
from ....app.trainer import Trainer
from ....bridge import Update
from ....rules import MARKS, Game, move_name
from ....text.results import ending
from ....training.insight import Values
from ...board import painter
from ...board.geometry import Geometry
from ...board.motion import Motion, Step
from ...board.values import UNSEEN, draw_values
from ...context import Ui
from ...layout import Area
from ...theme import ANIMATIONS, GOLD, SMALL, SMALL_STRONG, STRONG
from ...widgets.buttons import button, heading

_LOOK_SECONDS: Final = 1.6
_REPLY_SECONDS: Final = 0.15


class Inside:
    """The agent plays Random, in each seat by turns. It learns nothing from these games."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._insight = Insight(services.tasks)
        self._trainer: Trainer | None = None
        self._side = 1
        self._new_game()

    def _new_game(self) -> None:
        self._game = Game((self._trainer or self._services.lab.plan).rules)
        self._motion = Motion(self._game.rules, self._game.position)
        self._side, self._waited = 1 - self._side, 0.0

    def _values(self) -> Values | None:
        trainer, game = self._trainer, self._game
        if not trainer or not (policy := trainer.policy):
            return None
        if not trainer.update and (game.outcome or game.position.side != self._side):
            return None
        position = trainer.update.position if trainer.update else game.position
        return self._insight.of(trainer.id, lambda: policy, position, trainer.progress)

    def update(self, seconds: float) -> bool:
        trainer = self._services.lab.trainer
        if trainer is not self._trainer or (
            not trainer and self._game.rules is not self._services.lab.plan.rules
        ):
            self._trainer, self._side = trainer, 1
            self._new_game()
        game, moving, values = self._game, self._motion.busy, self._values()
        self._motion.advance(seconds, ANIMATIONS[self._services.preferences.animation] * 0.5)
        if moving or not trainer or trainer.state == "paused" or (game.outcome and trainer.state == "done"):
            return moving
        replying = not game.outcome and game.position.side != self._side
        self._waited += seconds
        if self._waited < (_REPLY_SECONDS if replying else _LOOK_SECONDS):
            return False
        if game.outcome:
            self._new_game()
        elif replying or values:
            step = Step(game.position, random.choice(values.best if values else game.legal_moves))
            game.play(step.move)
            self._motion.follow([step], game.position)
            self._waited = 0.0
        return True

    def draw_board(self, ui: Ui, area: Area) -> None:
        rules, update = self._game.rules, self._trainer and self._trainer.update
        geometry = Geometry(
            rules, area, ui.scale, margin=(1.3 if rules.size > 3 else 0.95) if rules.slides else 0.45
        )
        painter.draw_tray(ui, geometry)
        painter.draw_coordinates(ui, geometry)
        pieces = (Motion(rules, update.position) if update else self._motion).pieces()
        for piece in sorted(pieces, key=lambda piece: piece.lift):
            painter.draw_piece(ui, geometry, piece)
        if update:
            painter.draw_outline(ui, geometry, pieces[rules.paths[update.move].take], GOLD, 0.06)
        elif self._motion.busy:
            return
        elif outcome := self._game.outcome:
            for cell in (cell for line in outcome.lines for cell in rules.cells_of(line)):
                painter.draw_outline(ui, geometry, pieces[cell], GOLD, 0.05)
        if values := self._values():
            draw_values(
                ui, geometry, values, list(values.moves), (update.move,) if update else values.favourites
            )

    def draw_words(self, ui: Ui, rows: Area) -> None:
        trainer, game, muted = self._trainer, self._game, ui.theme.muted
        if trainer and trainer.update:
            _draw_update(ui, rows, trainer, trainer.update)
            return
        heading(ui, rows, "What it thinks")
        words = "A live game against Random will show here, with each move tinted by its learned value."
        if trainer and game.outcome:
            words = "{}. {}".format(*ending(game.rules, game.outcome))
        elif trainer:
            words = f"It plays {MARKS[self._side]} against Random."
            words += " Each label is a move's learned value, and the best is ringed."
        if trainer and game.rules.slides and not game.outcome:
            words += " An arrow points to the end where the cube goes in."
            words += "" if trainer.settings.learner == "neural" else f" {UNSEEN} means never seen."
        ui.paragraph(words, rows, SMALL, muted)
        rows.cut_top(14)
        if trainer and trainer.state == "done" and game.outcome:
            place = rows.cut_top(32, 10)
            button(ui, "train:watch", place, "Watch another game", self._new_game, style=SMALL_STRONG)


def _draw_update(ui: Ui, rows: Area, trainer: Trainer, update: Update) -> None:
    settings, note = trainer.settings, partial(ui.paragraph, area=rows, style=SMALL, colour=ui.theme.muted)
    symbol = "Q" if settings.learner == "qtable" else "V"
    before, source, target, after = (
        f"{number:.4g}" for number in (update.before, update.source, update.target, update.after)
    )
    heading(ui, rows, f"Update {trainer.shown_update + 1} of {len(trainer.updates)} from this game")
    ui.paragraph(
        f"{MARKS[update.position.side]} played {move_name(trainer.rules, update.move)}", rows, STRONG
    )
    rows.cut_top(6)
    if not update.discounted:
        note("The game ended, so the target is its reward.")
    elif symbol == "Q":
        note("The target is gamma times the best Q at its next turn.")
    else:
        note("The target is gamma times the reward, or the value passed back from its next turn.")
    product = f"{settings.gamma:g} · {source} = " if update.discounted else ""
    ui.paragraph(f"target = {product}{target}", rows, STRONG)
    rows.cut_top(10)
    note(f"{symbol} + alpha · (target - {symbol}):")
    taken = f"({before})" if update.before < 0 else before
    ui.paragraph(f"{before} + {settings.alpha:g} · ({target} - {taken})", rows, STRONG)
    ui.paragraph(f"new {symbol} = {after}", rows, STRONG, ui.theme.accent)
    rows.cut_top(12)
