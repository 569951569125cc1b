"""The tutorial's page."""

from collections.abc import Callable
from functools import partial

from ....app.services import Services
from ....coach.tutorial import LESSONS, Tutorial
from ...board.view import BoardView
from ...context import Ui
from ...layout import Area
from ...sound import Sounds
from ...theme import LARGE, LOGO
from ...widgets.buttons import button, heading, progress_bar
from .page import Page


class TutorialPage(Page):
    """Shows the tutorial."""

    board: BoardView

    def __init__(self, services: Services, go: Callable[[str], None], sounds: Sounds) -> None:
        super().__init__(services, go)
        self.tutorial = Tutorial()
        self.board = BoardView(self.tutorial, services.preferences, sounds)

    def update(self, seconds: float) -> bool:
        return self.board.update(seconds) or self.tutorial.after_move()

    def draw(self, ui: Ui, main: Area, line: Area, side: Area) -> None:
        tutorial, lesson, number = self.tutorial, self.tutorial.lesson, self.tutorial.number
        guided = not tutorial.locked and (tutorial.missed or lesson.guided)
        self.board.draw(ui, main, tutorial.example if guided else None)
        self.board.draw_prompt(ui, line, self.board.instruction(ui) if self.board.hand.moves else "")
        lower, upper = side.cut_bottom(38, 8), side.cut_bottom(42, 8)
        heading(ui, side, f"Step {number + 1} of {len(LESSONS)}")
        for index, part in enumerate(side.cut_top(5, 14).columns(len(LESSONS), 4)):
            progress_bar(ui, part, index < number + tutorial.passed)
        ui.text(lesson.title, side.cut_top(30, 8), LOGO)
        passed = tutorial.passed and not self.board.busy
        ui.paragraph(lesson.praise if passed else lesson.task, side, LARGE, ui.theme.good if passed else None)
        side.cut_top(12)
        if tutorial.missed and not tutorial.passed:
            ui.paragraph(lesson.miss, side, LARGE, ui.theme.accent)

        if number + 1 < len(LESSONS):
            label = "Next" if passed else "Skip this step"
            button(ui, "tutorial:next", upper, label, partial(tutorial.begin, number + 1), passed)
        else:
            button(ui, "tutorial:next", upper, "Play a game", self._leave, passed)
        back, skip = lower.columns(2, 8)
        button(ui, "tutorial:back", back, "Back", partial(tutorial.begin, number - 1) if number else None)
        button(ui, "tutorial:skip", skip, "Skip it all", self._leave)

    def _leave(self) -> None:
        self.tutorial.begin(0)
        self.services.sessions.switch("quixo")
        self.go("play")
