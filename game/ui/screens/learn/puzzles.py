"""The puzzles' page."""

from datetime import date
from functools import partial
from typing import Final

from ....app.people.history import puzzles_from
from ....app.services import Services
from ....app.tasks import Question
from ....bridge import InputError
from ....coach.puzzle_record import mark_of, note_try, puzzle_rating, streak
from ....coach.puzzles import FILES, KINDS, Attempt, Puzzle, Scores, daily_puzzle, puzzles
from ....coach.wording import feedback_text, task_text
from ....formats.record import Record
from ....rules.catalogue import DEFAULT_GAME, GAMES
from ....rules.notation import MARKS
from ....text.translation import explain, phrases, tr, tr_n
from ...board import art
from ...board.view import BoardView
from ...context import Ui
from ...layout import Area
from ...routes import Go, Route
from ...sound import Sounds
from ...theme import BODY, DISPLAY, LARGE, SPEECH, STRONG
from ...widgets.buttons import button
from ...widgets.popups import Item, dialog, menu_button
from ...widgets.scroll import scrolling
from ..base import board_and_side, panel
from .page import Page

_COLUMNS: Final = 8
_OWN_GAMES: Final = 30  # the latest, on each board, that are searched for puzzles


class PuzzlePage(Page):
    """Shows a puzzle, and has its moves judged."""

    board: BoardView

    def __init__(self, services: Services, go: Go, sounds: Sounds) -> None:
        super().__init__(services, go)
        self.attempt = Attempt()
        self.board = BoardView(self.attempt, services.preferences, sounds)
        self._question = Question[Scores](services.tasks)
        self._search = Question[list[Puzzle]](services.tasks)
        self._searching = False
        self._player = services.profiles.current.id
        self._title = ""
        self._series = list[Puzzle]()

    def enter(self, route: Route, agent_id: str) -> None:
        if self._player != (player := self.services.profiles.current.id):
            self._player = player
            self._series = []
            self.attempt.peeked = False

    def update(self, seconds: float) -> bool:
        attempt = self.attempt
        moving = self.board.update(seconds)
        if self._searching and self.services.history.loading is None:
            self._take_own_puzzles()
        scores = self._question.ask(attempt.game.node, attempt.search()) if attempt.busy else None
        if not scores or self.board.busy:
            return moving
        attempt.resolve(*scores)
        self._question.cancel()
        if attempt.peeked or attempt.state != "solving":
            solved = attempt.state == "solved"
            note_try(
                self.services.profiles.current, attempt.puzzle, solved, date.today(), attempt.peeked
            )
        return True

    def draw(self, ui: Ui, area: Area) -> Area:
        main, side = board_and_side(ui, area, 320)
        side = panel(ui, side)
        attempt = self.attempt
        profile = self.services.profiles.current
        self.draw_title(ui, side, tr("Puzzles"))
        try:
            if not self._series:
                fresh = profile.first_tries and date.today().isoformat() not in profile.days
                self._choose_daily() if fresh else self._choose_kind(DEFAULT_GAME, "win1")
        except InputError as error:
            ui.paragraph(explain(error), side, BODY, ui.theme.bad)
            return side
        self.board.draw(ui, main, attempt.shown)
        self.board.cheers_for = (attempt.game.root.position.side,)
        first, second = side.columns(2, 24) if ui.upright else (side, side)
        self._draw_buttons(ui, second)
        self._draw_task(ui, first)
        return second

    def _draw_task(self, ui: Ui, area: Area) -> None:
        attempt = self.attempt
        theme = ui.theme
        side = self.attempt.game.root.position.side
        line = area.cut_top(72, 14)
        ui.stamp(art.cube(ui.pixels(64), side), line.cut_left(64, 14).center)
        ui.text(tr("{name} to move", name=MARKS[side]), line.cut_top(42), DISPLAY)
        ui.text(task_text(attempt.puzzle), line, SPEECH, theme.accent)
        colour = {"solved": theme.good, "wrong": theme.bad}.get(attempt.state, theme.muted)
        feedback = feedback_text(attempt.game.rules, attempt.feedback) if attempt.feedback else ""
        ui.announce("puzzle", feedback or task_text(attempt.puzzle), attempt.puzzle)
        if feedback:
            ui.paragraph(feedback, area, LARGE, colour)
        if (
            attempt.state == "solved"
            and mark_of(self.services.profiles.current, attempt.puzzle) != "solved"
        ):
            ui.paragraph(tr("It is marked as solved after a failed try."), area, BODY, theme.muted)
        self.board.draw_prompt(
            ui, area, self.board.instruction(ui) if self.board.hand.moves else ""
        )

    def _draw_buttons(self, ui: Ui, area: Area) -> None:
        attempt = self.attempt
        profile = self.services.profiles.current
        if attempt.state == "wrong":
            button(ui, "puzzle:next", area.cut_bottom(46, 8), tr("Try again"), attempt.retry, True)
        else:
            button(
                ui,
                "puzzle:next",
                area.cut_bottom(46, 8),
                tr("Next puzzle"),
                self._next,
                attempt.state == "solved",
            )
        answer, analyse = area.cut_bottom(38, 8).columns(2, 8)
        reveal = None if attempt.state == "solved" or attempt.busy else attempt.reveal
        button(ui, "puzzle:answer", answer, tr("Show the move"), reveal)
        button(ui, "puzzle:analyse", analyse, tr("Analyse"), self._analyse)
        title = tr("Searching your games") if self._searching else tr(self._title)
        menu_button(
            ui, "puzzle:series", area.cut_bottom(38, 8), title, partial(self._menu, ui), 320
        )
        line = area.cut_bottom(26, 8)
        days = streak(profile, date.today())
        line.cut_left(
            ui.text(tr("Rating {rating:.0f}", rating=puzzle_rating(profile)), line, STRONG), 10
        )
        ui.text(tr_n("Streak: one day", "Streak: {count} days", days), line, STRONG, align="right")

    def _menu(self, ui: Ui) -> list[Item | str]:
        solved = set(self.services.profiles.current.solved)
        items: list[Item | str] = [
            Item("daily", tr("Puzzle of the day"), self._choose_daily),
            Item("own", tr("From your games"), partial(setattr, self, "_searching", True)),
            Item("list", tr("List these puzzles"), partial(ui.open, self._draw_list, "close")),
        ]
        for game in FILES:
            items.append(tr(GAMES[game].title))
            for kind, series in puzzles(game).items():
                done = tr(
                    "{rank} of {count}",
                    rank=sum(one.position in solved for one in series),
                    count=len(series),
                )
                choose = partial(self._choose_kind, game, kind)
                items.append(
                    Item(f"{game}:{kind}", tr(KINDS[kind]), choose, done, series is self._series)
                )
        return items

    def _draw_list(self, ui: Ui) -> None:
        area = dialog(ui, tr(self._title), 560, 420)
        profile = self.services.profiles.current
        theme = ui.theme

        def choose(puzzle: Puzzle) -> None:
            ui.close()
            self.attempt.begin(puzzle)

        ui.paragraph(
            tr("A tick: solved at the first try. A bent arrow: solved after a failed try."),
            area,
            BODY,
            theme.muted,
        )
        area.cut_top(10)
        with scrolling(ui, "puzzles", area) as rows:
            for start in range(0, len(self._series), _COLUMNS):
                for index, cell in zip(
                    range(start, len(self._series)),
                    rows.cut_top(44, 6).columns(_COLUMNS, 6),
                    strict=False,
                ):
                    puzzle = self._series[index]
                    icon = {"solved": "tick", "solved later": "redo"}.get(mark_of(profile, puzzle))
                    button(
                        ui,
                        f"puzzle:{index + 1}",
                        cell,
                        str(index + 1),
                        partial(choose, puzzle),
                        puzzle == self.attempt.puzzle,
                        icon,
                    )

    def _choose(self, title: str, series: list[Puzzle], start: int = 0) -> None:
        solved = self.services.profiles.current.solved
        order = series[start:] + series[:start]
        self._title = title
        self._series = series
        self.attempt.begin(next((one for one in order if one.position not in solved), order[0]))

    def _choose_kind(self, game: str, kind: str) -> None:
        self._choose(KINDS[kind], puzzles(game)[kind])

    def _choose_daily(self) -> None:
        self._choose(phrases("Puzzle of the day"), [daily_puzzle(date.today())])

    def _take_own_puzzles(self) -> None:
        lists = self.services.history.index.lists
        profile = self.services.profiles.current.id
        entries = [one for game in FILES for one in lists[profile, game, "all"][-_OWN_GAMES:]]
        if (found := self._search.ask(entries, partial(puzzles_from, entries))) is not None:
            self._searching = False
            if found:
                self._choose(phrases("From your games"), found)
            else:
                self.services.notices.say(
                    lambda: tr("You missed no short win or defence in your latest games.")
                )

    def _next(self) -> None:
        puzzle = self.attempt.puzzle
        solved = self.services.profiles.current.solved
        if any(one.position not in solved and one != puzzle for one in self._series):
            self._choose(self._title, self._series, self._series.index(puzzle) + 1)
        else:
            kinds = list(KINDS)
            self._choose_kind(puzzle.game, kinds[(kinds.index(puzzle.kind) + 1) % len(kinds)])

    def _analyse(self) -> None:
        attempt = self.attempt
        if attempt.state != "solved":
            note_try(self.services.profiles.current, attempt.puzzle, False, date.today())
        self.open_review(Record(attempt.game.copy(0)))
