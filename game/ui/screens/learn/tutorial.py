"""The tutorial's page."""

import math
from functools import partial
from typing import Final

from ....app.services import Services
from ....coach.tutorial import Tutorial
from ....players.spec import EASIEST
from ....text.translation import tr
from ...board import art, painter
from ...board.view import BoardView
from ...context import Ui
from ...layout import Area
from ...routes import Go, Route
from ...sound import Sounds
from ...theme import ANIMATIONS, BUTTON, DISPLAY, GOLD, Style
from ...widgets.buttons import button, progress_bar
from ..base import board_and_side, panel
from .page import Page

_SHOW_SECONDS: Final = 3.0
_SHOWINGS: Final = 3  # after which the hand rests on the cube, and so does the processor


class TutorialPage(Page):
    """Shows the tutorial, with a hand that makes each move."""

    board: BoardView

    def __init__(self, services: Services, go: Go, sounds: Sounds) -> None:
        super().__init__(services, go)
        self.tutorial = Tutorial()
        self.board = BoardView(self.tutorial, services.preferences, sounds)
        self.board.coordinates = False
        self.board.cheers_for = (0,)
        self._shown_for = 0.0  # how long the hand has been showing the move

    def enter(self, route: Route, agent_id: str) -> None:
        if (teams := route is Route.TUTORIAL_FOR_FOUR) or self.tutorial.rules.seats > 2:
            self.tutorial.choose_course(teams)
        self._shown_for = 0.0

    def update(self, seconds: float) -> bool:
        if self.board.busy:
            self._shown_for = 0.0
            self.board.celebrate()
        showing = self._shown_for < _SHOW_SECONDS * _SHOWINGS and not self.tutorial.locked
        self._shown_for += seconds if ANIMATIONS[self.services.preferences.animation] else math.inf
        return self.board.update(seconds) or self.tutorial.after_move() or showing

    def draw(self, ui: Ui, area: Area) -> Area:
        tutorial = self.tutorial
        lesson = self.tutorial.lesson
        number = self.tutorial.number
        place, side = board_and_side(ui, area)
        self.board.draw(ui, place)
        side = panel(ui, side)
        passed = tutorial.passed and not self.board.busy
        last = number + 1 == len(tutorial.lessons)
        lower = side.cut_bottom(40, 8)
        upper = side.cut_bottom(52, 8)
        for index, part in enumerate(side.cut_top(6, 20).columns(len(tutorial.lessons), 4)):
            progress_bar(ui, part, index < number + tutorial.passed)
        large = Style(25 if side.w > 260 else 19, "Medium")
        ui.text(tr(lesson.title), side.cut_top(44, 10), DISPLAY)
        ui.paragraph(
            tr(lesson.praise if passed else lesson.task),
            side,
            large,
            ui.theme.good if passed else None,
        )
        side.cut_top(16)
        if aside := self.board.hand.complaint or (
            tr(lesson.miss) if tutorial.missed and not tutorial.passed else ""
        ):
            ui.paragraph(aside, side, large._replace(size=large.size - 3), ui.theme.accent)
        ui.announce(
            "lesson",
            tr(lesson.praise if passed else lesson.miss if tutorial.missed else lesson.task),
        )
        onward = partial(
            self.go,
            Route.NEW_GAME_FOR_FOUR if tutorial.rules.seats > 2 else Route.NEW_GAME_OPPONENTS,
        )
        if last and passed and tutorial.rules.seats > 2:
            button(ui, "tutorial:next", upper, tr("Play"), onward, True, style=BUTTON)
        elif last and passed:
            first = self.services.sessions.describe(EASIEST)[0]
            button(
                ui,
                "tutorial:next",
                upper,
                tr("Play {name}", name=first),
                self._play,
                True,
                style=BUTTON,
            )
        elif passed:
            button(
                ui,
                "tutorial:next",
                upper,
                tr("Next"),
                partial(self._begin, number + 1),
                True,
                style=BUTTON,
            )
        back, skip = lower.columns(2, 8)
        button(
            ui,
            "tutorial:back",
            back,
            tr("Back"),
            partial(self._begin, number - 1) if number else None,
        )
        button(
            ui,
            "tutorial:skip",
            skip,
            tr("Skip"),
            onward if last else partial(self._begin, number + 1),
        )
        if not (tutorial.locked or self.board.busy or self.board.hand.carried_to):
            self._draw_hand(ui)
        self.board.draw_confetti(ui)
        return side

    def _draw_hand(self, ui: Ui) -> None:
        """It taps the cube, glides to the arrow, and taps that."""
        geometry = self.board.geometry
        move = self.tutorial.example
        time = self._shown_for / _SHOW_SECONDS
        take = geometry.rules.paths[move].take
        picked = self.board.hand.picked
        if picked not in (None, take) and not self.tutorial.number:
            move = self.board.hand.moves[0]  # in the first lesson any cube will do
            take = picked
        (x, y) = geometry.centre(take)
        (to_x, to_y) = geometry.arrow(move)
        phase = 0.8 if picked == take else 0 if time >= _SHOWINGS else time % 1
        glide = min(1, max(0, (phase - 0.3) / 0.35))
        glide *= glide * (3 - 2 * glide)
        if picked is None and phase > 0.2:
            painter.draw_arrow(ui, geometry, move)
        tip = x + (to_x - x) * glide, y + (to_y - y) * glide
        for start in (0.08, 0.7):
            if picked is None and 0 < (tap := (phase - start) / 0.2) < 1:
                ui.disc(tip, geometry.pitch * round(0.2 + 0.4 * tap, 1), GOLD, line=4)
        ui.stamp(art.pointing_hand(ui.pixels(geometry.pitch * 0.8)), tip)

    def _begin(self, number: int) -> None:
        self.tutorial.begin(number)
        self._shown_for = 0.0

    def _play(self) -> None:
        self._begin(0)
        self.services.sessions.challenge("quixo", EASIEST)
        self.go(Route.PLAY)
