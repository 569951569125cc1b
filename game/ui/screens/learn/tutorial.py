"""The tutorial's page."""

import math
from functools import partial
from typing import Final

from pygame.math import Vector2, clamp

from ....app.services import Services
from ....coach.tutorial import LESSONS, Tutorial
from ....players.spec import EASIEST
from ....rules.catalogue import CATALOGUE, DEFAULT_GAME, TEAM_GAME
from ....text.translation import tr
from ...blocks import Block, column, fixed, paragraph, place_top
from ...board import art, painter
from ...board.view import BoardView
from ...context import Ui
from ...controls import Action
from ...layout import Area
from ...metrics import Height, Space
from ...routes import Go, Route
from ...theme import ANIMATIONS, DISPLAY, GOLD, HEADLINE, SPEECH, Style
from ...widgets.buttons import progress_bar
from ...widgets.forms import button_block, button_row
from ..pages import board_and_side, panel
from .page import BoardPage

_TASK: Final = Style(25, "Medium")
_NARROW_SIDE: Final = 260  # up to this width the words are in smaller type
_ASIDE_SHARE: Final = 0.87  # of the size of the task's type

_SHOW_SECONDS: Final = 3.0
_SHOWINGS: Final = 3  # after which the hand rests on the cube, and so does the processor
# Moments and durations in one showing, which lasts from 0 to 1.
_TAPS: Final = (0.08, 0.7)
_TAP_LENGTH: Final = 0.2
_ARROW_APPEARS: Final = 0.2
_GLIDE_START: Final = 0.3
_GLIDE_LENGTH: Final = 0.35
_ON_ARROW: Final = 0.8
# In cubes.
_HAND_SIZE: Final = 0.8
_RIPPLE_START: Final = 0.2
_RIPPLE_GROWTH: Final = 0.4


class TutorialPage(BoardPage):
    """Shows the tutorial, with a hand that makes each move."""

    def __init__(self, services: Services, go: Go) -> None:
        super().__init__(services, go)
        self.tutorial = Tutorial()
        self.board = BoardView(self.tutorial, services.preferences, self.sounds)
        self.board.coordinates = False
        self.board.cheers_for = (0,)
        self._shown_for = 0.0  # how long the hand has been showing the move

    def enter(self, route: Route, agent_id: str) -> None:
        # Only the main course is long enough to be worth going on with where it was left.
        if route is Route.TUTORIAL_FOR_FOUR:
            self.tutorial = Tutorial(TEAM_GAME)
        elif self.tutorial.lessons is not LESSONS:
            self.tutorial = Tutorial(DEFAULT_GAME)
        self.board.hand.model = self.tutorial
        self._shown_for = 0.0

    def update(self, seconds: float) -> bool:
        if self.board.busy:
            self._shown_for = 0.0
            self.board.celebrate()
        showing = self._shown_for < _SHOW_SECONDS * _SHOWINGS and not self.tutorial.locked
        self._shown_for += seconds if ANIMATIONS[self.services.preferences.animation] else math.inf
        return self.board.update(seconds) or self.tutorial.take_back_miss() or showing

    def draw(self, ui: Ui, area: Area) -> Area:
        place, side = board_and_side(ui, area)
        self.board.draw(ui, place)
        side = panel(ui, side)
        passed = self.tutorial.passed and not self.board.busy
        buttons = self._buttons(ui, passed)
        below = side.cut_bottom(buttons.height(side.w), Space.SMALL)
        self._draw_lesson(ui, side, passed)
        buttons.draw(below)
        if not (self.tutorial.locked or self.board.busy or self.board.hand.carried_to):
            self._draw_hand(ui)
        self.board.draw_confetti(ui)
        return side

    def _draw_lesson(self, ui: Ui, side: Area, passed: bool) -> None:
        tutorial = self.tutorial
        lesson = tutorial.lesson
        finished = tutorial.number + 1 if tutorial.passed else tutorial.number
        bars = side.cut_top(Height.BAR, Space.WIDE).columns(len(tutorial.lessons), Space.TIGHT)
        for index, bar in enumerate(bars):
            progress_bar(ui, bar, index < finished)
        heading, style = (DISPLAY, _TASK) if side.w > _NARROW_SIDE else (HEADLINE, SPEECH)
        place_top(side, paragraph(ui, tr(lesson.title), heading), Space.MEDIUM)
        words = tr(lesson.praise if passed else lesson.task)
        ui.paragraph(words, side, style, ui.theme.good if passed else None)
        side.cut_top(Space.LARGE)
        miss = tr(lesson.miss) if tutorial.missed and not tutorial.passed else ""
        if aside := self.board.hand.complaint or miss:
            smaller = style._replace(size=style.size * _ASIDE_SHARE)
            ui.paragraph(aside, side, smaller, ui.theme.accent)
        ui.announce("lesson", tr(lesson.miss) if tutorial.missed and not passed else words)

    def _buttons(self, ui: Ui, passed: bool) -> Block:
        number = self.tutorial.number
        label = tr("Next")
        skip: Action = partial(self._begin, number + 1)
        onward = skip
        if number + 1 == len(self.tutorial.lessons):
            if CATALOGUE[self.tutorial.rules.name].duel:
                label = tr("Play {name}", name=self.services.sessions.describe(EASIEST)[0])
                skip = partial(self.go, Route.NEW_GAME_OPPONENTS)
                onward = self._play
            else:
                label = tr("Play")
                skip = partial(self.go, Route.NEW_GAME_FOR_FOUR)
                onward = skip
        main = button_block(ui, "tutorial:next", label, onward, True, height=Height.BUTTON)
        back = partial(self._begin, number - 1) if number else None
        others = button_row(
            button_block(ui, "tutorial:back", tr("Back"), back),
            button_block(ui, "tutorial:skip", tr("Skip"), skip),
        )
        return column([main if passed else fixed(Height.BUTTON), others])

    def _draw_hand(self, ui: Ui) -> None:
        """Draw the hand, which taps the cube, glides to the arrow, and taps that."""
        geometry = self.board.geometry
        move = self.tutorial.example
        picked = self.board.hand.picked
        if picked not in (None, geometry.rules.paths[move].take) and not self.tutorial.number:
            move = self.board.hand.moves[0]  # in the first lesson any cube will do
        take = geometry.rules.paths[move].take
        showings = min(self._shown_for / _SHOW_SECONDS, _SHOWINGS)
        moment = _ON_ARROW if picked == take else showings % 1
        glide = (moment - _GLIDE_START) / _GLIDE_LENGTH
        start = Vector2(geometry.centre(take))
        x, y = start.smoothstep(geometry.arrow(move), clamp(glide, 0, 1))
        if picked is None and moment > _ARROW_APPEARS:
            painter.draw_arrow(ui, geometry, move)
        for tap in _TAPS:
            age = (moment - tap) / _TAP_LENGTH
            if picked is None and 0 < age < 1:
                size = round(_RIPPLE_START + _RIPPLE_GROWTH * age, 1)
                ui.disc((x, y), geometry.pitch * size, GOLD, line=Space.TIGHT)
        ui.stamp(art.pointing_hand(ui.pixels(geometry.pitch * _HAND_SIZE)), (x, y))

    def _begin(self, number: int) -> None:
        self.tutorial.begin(number)
        self._shown_for = 0.0

    def _play(self) -> None:
        self._begin(0)
        self.services.sessions.challenge(self.tutorial.rules.name, EASIEST)
        self.go(Route.PLAY)
