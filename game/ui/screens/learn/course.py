"""The course's page: the list of chapters, or one lesson on the board."""

import math
from functools import partial
from typing import Final

from ....app.services import Services
from ....app.tasks import Question
from ....coach.chapters import CHAPTERS, TEAM_LESSONS
from ....coach.course import Course
from ....coach.ideas import Idea, next_chapter
from ....coach.lessons import Answer
from ....players.spec import EASIEST
from ....rules import Ending, Node, Outcome, move_name
from ....rules.catalogue import ALL_GAMES, DEFAULT_GAME, TEAM_GAME
from ....text.translation import tr
from ...blocks import Block, column, fixed, place_bottom
from ...board.aids import draw_threats
from ...board.celebration import Celebration
from ...board.pointing import POINTING_SECONDS, draw_pointing
from ...board.view import BoardView
from ...context import Ui
from ...controls import Action
from ...keys import Key
from ...layout import Area
from ...metrics import Height, Space, Width
from ...routes import Go, Route
from ...theme import ANIMATIONS
from ...widgets.forms import button_block, button_row
from ..pages import board_and_side, panel
from .chapter_list import draw_chapter_list
from .lesson_panel import draw_lesson
from .page import BoardPage, Page

_PAUSE: Final = 0.4  # seconds before each move of an answer, so that it can be followed


class CoursePage(BoardPage):
    """Shows a chapter's lessons, has their moves judged, and notes a finished chapter."""

    def __init__(self, services: Services, go: Go) -> None:
        super().__init__(services, go)
        self.course = Course(ALL_GAMES[DEFAULT_GAME], CHAPTERS[Idea.RULES])
        self.board = BoardView(self.course, services.preferences, self.sounds)
        self.board.coordinates = False
        self.board.cheers_for = (0,)
        self._idea: Idea | None = Idea.RULES  # None for the lessons on the dot
        self._player = services.profiles.current.id
        self._listing = False
        self._judge = Question[Answer](services.tasks)
        self._helper = Question[int](services.tasks)
        self._help_at: Node | None = None  # where the person asked to be shown a move
        self.pointed: int | None = None  # the move that the hand is showing
        self._still_for = 0.0  # seconds since the board last moved, or the hand began
        self._confetti: Celebration | None = None  # for a chapter that ends with no line

    def enter(self, route: Route, agent_id: str) -> None:
        self._listing = route is Route.COURSE and not agent_id
        if route is Route.TUTORIAL_FOR_FOUR:
            self._idea = None
            self._show(Course(ALL_GAMES[TEAM_GAME], TEAM_LESSONS))
        elif not self._listing:
            self._open(Idea(agent_id or Idea.RULES))

    def key(self, ui: Ui, key: Key) -> bool:
        if self._listing:
            return Page.key(self, ui, key)  # there is no board to take it
        if key.name == "escape" and self._idea and self.board.hand.picked is None:
            self.go(Route.COURSE)
            return True
        return super().key(ui, key)

    def update(self, seconds: float) -> bool:
        if self._listing:
            return False
        if self.board.busy:
            self._still_for = 0.0
            self.board.celebrate()
        passing = seconds if ANIMATIONS[self.services.preferences.animation] else math.inf
        changes = (
            self.board.update(seconds),
            self._answer(),
            self._point(),
            self._confetti is not None and self._confetti.busy,
        )
        self._still_for += passing
        if self._confetti:
            self._confetti.advance(passing)
        return any(changes)

    def draw(self, ui: Ui, area: Area) -> Area:
        if self._listing:
            area = area.inset(Space.SECTION)
            self.draw_title(ui, area, tr("Learn to play"))
            choose = partial(self.go, Route.COURSE)
            draw_chapter_list(ui, area, self.services.profiles.current, choose)
            return area.cut_right(Width.SIDE)
        place, side = board_and_side(ui, area)
        self.board.draw(ui, place)
        side = panel(ui, side)
        place_bottom(side, self._buttons(ui), Space.SMALL)
        draw_lesson(ui, side, self.course, self._idea, self.board.hand.complaint)
        if not (self.course.locked or self.board.busy or self.board.hand.carried_to):
            self._draw_aids(ui)
        self.board.draw_confetti(ui)
        if self._confetti:
            self._confetti.draw_confetti(ui, self.board.geometry.frame)
        return side

    def _open(self, idea: Idea) -> None:
        """Show a chapter: where this player left it, if it was the last one and is unfinished."""
        player = self.services.profiles.current.id
        finished = self.course.on_last and self.course.passed
        if finished or (idea, player) != (self._idea, self._player):
            self._show(Course(ALL_GAMES[DEFAULT_GAME], CHAPTERS[idea]))
        self._idea = idea
        self._player = player
        self._still_for = 0.0

    def _show(self, course: Course) -> None:
        self.course = course
        self.board.hand.model = course
        self._begin(0)

    def _begin(self, number: int) -> None:
        self.course.begin(number)
        self._confetti = None
        self.pointed = None

    def _answer(self) -> bool:
        """Have the last move judged, and show the answer. Return whether one is being shown."""
        course = self.course
        if not course.waiting:
            return False
        if not course.answer:
            course.answer = self._judge.ask(course.game.node, course.judging())
        if not course.answer:
            return False
        if not (self.board.busy or (course.answer.moves and self._still_for < _PAUSE)):
            course.step()
            if course.passed and course.on_last:
                self._finish()
        return True

    def _finish(self) -> None:
        chapters = self.services.profiles.current.chapters
        if not self._idea:
            return
        if self._idea not in chapters:
            chapters.append(self._idea.value)
        if not self.course.game.outcome:
            no_line = Outcome(0, Ending.AGREEMENT)
            self._confetti = Celebration(self.course.rules, no_line, True, self.sounds.play)

    def _point(self) -> bool:
        """Find the move for the hand to show, and return whether the hand is moving."""
        course = self.course
        game = course.game
        move = None
        if course.lesson.example and not course.locked:
            move = game.parse(course.lesson.example)
        elif self._help_at is game.node and not course.locked:
            move = self._helper.ask(game.node, course.helping())
        if move != self.pointed:
            self.pointed = move
            self._still_for = 0.0
        return move is not None and self._still_for < POINTING_SECONDS

    def _ask_for_help(self) -> None:
        self._help_at = self.course.game.node
        self._still_for = 0.0

    def _draw_aids(self, ui: Ui) -> None:
        course = self.course
        lesson = course.lesson
        hand = self.board.hand
        if not lesson.example and (lesson.opponent or course.miss):
            draw_threats(ui, self.board.geometry, course.game.position)
        if (move := self.pointed) is None:
            return
        took_another = hand.picked not in (None, course.rules.paths[move].take)
        if took_another and lesson.example and not course.number:
            move = hand.moves[0]  # in the first lesson any cube will do
        draw_pointing(ui, self.board.geometry, move, hand.picked, self._still_for)
        if not lesson.example:
            ui.announce("hint", move_name(course.rules, move), course.game.node)

    def _buttons(self, ui: Ui) -> Block:
        course = self.course
        main = partial(button_block, ui, height=Height.BUTTON)
        label, onward = self._way_on()
        skip = button_block(ui, "course:skip", tr("Skip"), self._skip)
        if course.passed and course.on_last and self._idea:
            skip = button_block(ui, "course:list", tr("Chapters"), partial(self.go, Route.COURSE))
        if course.passed:
            first = main("course:next", label, onward, True)
        elif course.failed:
            first = main("course:retry", tr("Try again"), course.retry, True)
        elif course.lesson.example:
            first = fixed(Height.BUTTON)
        else:
            first = main("course:help", tr("Show the move"), self._ask_for_help)
        back: Action | None = None if course.lesson.example else partial(self.go, Route.COURSE)
        if course.number:
            back = partial(self._begin, course.number - 1)
        return column([first, button_row(button_block(ui, "course:back", tr("Back"), back), skip)])

    def _way_on(self) -> tuple[str, Action]:
        """Return the label and the action of the button that follows a lesson."""
        if not self.course.on_last:
            return tr("Next"), self._skip
        if not self._idea:
            return tr("Play"), self._skip
        if self._idea is Idea.RULES:
            return tr("Play {name}", name=self.services.sessions.describe(EASIEST)[0]), self._play
        if following := next_chapter(self.services.profiles.current):
            return tr("Next chapter"), partial(self.go, Route.COURSE, following)
        return tr("Play"), partial(self.go, Route.NEW_GAME_OPPONENTS)

    def _skip(self) -> None:
        ways_out = {None: Route.NEW_GAME_FOR_FOUR, Idea.RULES: Route.NEW_GAME_OPPONENTS}
        if self.course.on_last:
            self.go(ways_out.get(self._idea, Route.COURSE))
        else:
            self._begin(self.course.number + 1)

    def _play(self) -> None:
        self.services.sessions.challenge(DEFAULT_GAME, EASIEST)
        self.go(Route.PLAY)
