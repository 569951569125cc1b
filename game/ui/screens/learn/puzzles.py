"""The puzzles' page."""

import math
from collections.abc import Callable
from functools import partial

from ....app.services import Services
from ....app.tasks import Question
from ....bridge import InputError
from ....coach.puzzles import KINDS, Attempt, Puzzle, Scores, puzzles
from ....coach.wording import feedback_text, task_text
from ....text.translation import explain, tr
from ...board.view import BoardView
from ...context import Ui
from ...controls import Control
from ...keys import DIRECTIONS, Key
from ...layout import Area
from ...sound import Sounds
from ...theme import BODY, SMALL, SMALL_STRONG, TITLE
from ...widgets.buttons import button, heading, segmented
from ..base import board_and_side, panel
from .page import Page

_COLUMNS = 8


class PuzzlePage(Page):
    """Shows a puzzle, and has its moves judged."""

    board: BoardView

    def __init__(self, services: Services, go: Callable[[str], None], sounds: Sounds) -> None:
        super().__init__(services, go)
        self.attempt = Attempt()
        self.board = BoardView(self.attempt, services.preferences, sounds)
        self._question = Question[Scores](services.tasks)

    def update(self, seconds: float) -> bool:
        attempt, solved, moving = (
            self.attempt,
            self.services.profiles.current.solved,
            self.board.update(seconds),
        )
        scores = self._question.ask(attempt.game.node, attempt.search()) if attempt.busy else None
        if not scores or self.board.busy:
            return moving
        attempt.resolve(*scores)
        self._question.cancel()
        if attempt.state == "solved" and not attempt.peeked and attempt.puzzle.position not in solved:
            solved.append(attempt.puzzle.position)
        return True

    def draw(self, ui: Ui, area: Area) -> Area:
        main, side = board_and_side(ui, area, 320)
        side = panel(ui, side)
        self.draw_title(ui, side, tr("Puzzles"))
        attempt, theme = self.attempt, ui.theme
        try:
            if not attempt.puzzle.position:
                self._choose_kind("win1")
        except InputError as error:
            ui.paragraph(explain(error), side, BODY, theme.bad)
            return side
        self.board.draw(ui, main, attempt.shown)
        self.board.cheers_for = (attempt.game.root.position.side,)
        first, second = side.columns(2, 24) if ui.upright else (side, side)
        segmented(ui, "puzzle kind", first.cut_top(36, 12), KINDS, attempt.puzzle.kind, self._choose_kind)
        self._draw_grid(ui, first)

        lower, upper = second.cut_bottom(42, 8), second.cut_bottom(38, 8)
        ui.paragraph(task_text(attempt.puzzle), second, TITLE)
        second.cut_top(6)
        colour = {"solved": theme.good, "wrong": theme.bad}.get(attempt.state, theme.muted)
        if attempt.feedback:
            ui.paragraph(feedback_text(attempt.game.rules, attempt.feedback), second, BODY, colour)
        if attempt.state == "solved" and attempt.peeked:
            ui.paragraph(tr("Solve it without the answer to earn its tick."), second, BODY, colour)
        self.board.draw_prompt(ui, second, self.board.instruction(ui) if self.board.hand.moves else "")
        restart, answer = upper.columns(2, 8)
        button(ui, "puzzle:restart", restart, "Start again", partial(attempt.begin, attempt.puzzle))
        reveal = None if attempt.state == "solved" or attempt.busy else attempt.reveal
        button(ui, "puzzle:answer", answer, "Show the move", reveal)
        if attempt.state == "wrong":
            button(ui, "puzzle:next", lower, "Try again", attempt.retry, True)
        else:
            button(ui, "puzzle:next", lower, "Next puzzle", self._next, attempt.state == "solved")
        return second

    def _draw_grid(self, ui: Ui, area: Area) -> None:
        attempt, solved, theme = self.attempt, set(self.services.profiles.current.solved), ui.theme
        kind = puzzles()[attempt.puzzle.kind]
        done = sum(puzzle.position in solved for puzzle in kind)
        line = heading(ui, area, f"Puzzle {kind.index(attempt.puzzle) + 1}")
        ui.text(f"{done} of {len(kind)} solved", line, SMALL, theme.muted, "right")

        def key(pressed: Key) -> bool:
            across, down = DIRECTIONS.get(pressed.name, (0, 0))
            if across or down:
                attempt.begin(kind[(kind.index(attempt.puzzle) + across + down * _COLUMNS) % len(kind)])
            return bool(across or down)

        grid = Area(area.x, area.y, area.w, 34 * math.ceil(len(kind) / _COLUMNS) - 4)
        ui.add(Control("puzzles", grid, key=key))
        ui.focus_ring("puzzles", grid)
        for start in range(0, len(kind), _COLUMNS):
            for index, cell in zip(
                range(start, len(kind)), area.cut_top(30, 4).columns(_COLUMNS, 4), strict=False
            ):
                ticked, begin = kind[index].position in solved, partial(attempt.begin, kind[index])
                label = "" if ticked else str(index + 1)
                button(ui, f"puzzle:{index + 1}", cell, label, begin, style=SMALL_STRONG)
                ui.controls.all[f"puzzle:{index + 1}"].tabbed = False
                if ticked:
                    ui.icon("tick", cell.center, 15, theme.good)
                if kind[index] == attempt.puzzle:
                    ui.box(cell, theme.accent, line=2)
        area.cut_top(14)

    def _begin_unsolved(self, choices: list[Puzzle]) -> None:
        solved = self.services.profiles.current.solved
        self.attempt.begin(next((one for one in choices if one.position not in solved), choices[0]))

    def _choose_kind(self, kind: str) -> None:
        self._begin_unsolved(puzzles()[kind])

    def _next(self) -> None:
        every = [puzzle for kind in puzzles().values() for puzzle in kind]
        after = every.index(self.attempt.puzzle) + 1
        self._begin_unsolved(every[after:] + every[:after])
