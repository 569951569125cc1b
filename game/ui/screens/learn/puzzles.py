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
from ....formats.schemas import Profile
from ....rules import DEFAULT_GAME, GAMES, MARKS
from ....text.translation import explain, phrases, tr, tr_n
from ...blocks import Block, column, fixed, line, paragraph, place_bottom, row
from ...board import art
from ...board.view import BoardView
from ...context import Ui
from ...layout import Area
from ...metrics import Height, Space
from ...routes import Go, Route
from ...theme import BODY, DISPLAY, LARGE, SPEECH, STRONG
from ...widgets.dialogs import dialog
from ...widgets.forms import button_block, button_row
from ...widgets.popups import Item, menu_button
from .page import BoardPage, halves

_CUBE_SIZE: Final = 64
_LIST_WIDTH: Final = 560
_COLUMNS: Final = 8
_ICONS: Final = {"solved": "tick", "solved later": "redo"}
_OWN_GAMES: Final = 30  # the latest, on each board, that are searched for puzzles


class PuzzlePage(BoardPage):
    """Shows a puzzle, and has its moves judged."""

    def __init__(self, services: Services, go: Go) -> None:
        super().__init__(services, go)
        self.attempt = Attempt()
        self.board = BoardView(self.attempt, services.preferences, self.sounds)
        self._question = Question[Scores](services.tasks)
        self._search = Question[list[Puzzle]](services.tasks)
        self._searching = False
        self._player = services.profiles.current.id
        self._title = ""
        self._series = list[Puzzle]()

    @property
    def _profile(self) -> Profile:
        return self.services.profiles.current

    def enter(self, route: Route, agent_id: str) -> None:
        if self._player != self._profile.id:
            self._player = self._profile.id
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
            note_try(self._profile, attempt.puzzle, solved, date.today(), attempt.peeked)
        return True

    def draw(self, ui: Ui, area: Area) -> Area:
        board, side = self.draw_side(ui, area, tr("Puzzles"))
        try:
            if not self._series:
                self._choose_first()
        except InputError as error:
            ui.paragraph(explain(error), side, BODY, ui.theme.bad)
            return side
        self.board.draw(ui, board, self.attempt.shown)
        self.board.cheers_for = (self.attempt.game.root.position.side,)
        first, second = halves(ui, side)
        place_bottom(second, self._buttons(ui), Space.SMALL)
        self._draw_task(ui, first)
        return second

    def _draw_task(self, ui: Ui, area: Area) -> None:
        attempt = self.attempt
        theme = ui.theme
        side = attempt.game.root.position.side
        task = task_text(attempt.puzzle)
        to_move = line(ui, tr("{name} to move", name=MARKS[side]), DISPLAY)
        words = column([to_move, line(ui, task, SPEECH, theme.accent)], 0)
        top = area.cut_top(words.height(area.w), Space.MEDIUM)
        ui.stamp(
            art.cube(ui.pixels(_CUBE_SIZE), side), top.cut_left(_CUBE_SIZE, Space.LARGE).center
        )
        words.draw(top)
        feedback = feedback_text(attempt.game.rules, attempt.feedback) if attempt.feedback else ""
        ui.announce("puzzle", feedback or task, attempt.puzzle)
        if feedback:
            colour = {"solved": theme.good, "wrong": theme.bad}.get(attempt.state, theme.muted)
            ui.paragraph(feedback, area, LARGE, colour)
        if attempt.state == "solved" and mark_of(self._profile, attempt.puzzle) != "solved":
            ui.paragraph(tr("It is marked as solved after a failed try."), area, BODY, theme.muted)
        prompt = self.board.instruction(ui) if self.board.hand.moves else ""
        self.board.draw_prompt(ui, area, prompt)

    def _buttons(self, ui: Ui) -> Block:
        attempt = self.attempt
        wrong = attempt.state == "wrong"
        title = tr("Searching your games") if self._searching else tr(self._title)
        menu = partial(menu_button, ui, "puzzle:series", label=title, items=partial(self._menu, ui))
        reveal = None if attempt.state == "solved" or attempt.busy else attempt.reveal
        aids = button_row(
            button_block(ui, "puzzle:answer", tr("Show the move"), reveal),
            button_block(ui, "puzzle:analyse", tr("Analyse"), self._analyse),
        )
        onward = button_block(
            ui,
            "puzzle:next",
            tr("Try again") if wrong else tr("Next puzzle"),
            attempt.retry if wrong else self._next,
            primary=attempt.state != "solving",
            height=Height.BUTTON,
        )
        record = fixed(ui.leading(STRONG), partial(self._draw_record, ui))
        return column([record, fixed(Height.CONTROL, menu), aids, onward])

    def _draw_record(self, ui: Ui, area: Area) -> None:
        rating = tr("Rating {rating:.0f}", rating=puzzle_rating(self._profile))
        area.cut_left(ui.text(rating, area, STRONG), Space.MEDIUM)
        days = streak(self._profile, date.today())
        ui.text(tr_n("Streak: one day", "Streak: {count} days", days), area, STRONG, align="right")

    def _menu(self, ui: Ui) -> list[Item | str]:
        solved = set(self._profile.solved)
        items: list[Item | str] = [
            Item("daily", tr("Puzzle of the day"), self._choose_daily),
            Item("own", tr("From your games"), partial(setattr, self, "_searching", True)),
            Item("list", tr("List these puzzles"), partial(ui.open, self._draw_list, "close")),
        ]
        for game in FILES:
            items.append(tr(GAMES[game].title))
            for kind, series in puzzles(game).items():
                done = solved.intersection(one.position for one in series)
                detail = tr("{rank} of {count}", rank=len(done), count=len(series))
                choose = partial(self._choose_kind, game, kind)
                chosen = series is self._series
                items.append(Item(f"{game}:{kind}", tr(KINDS[kind]), choose, detail, chosen))
        return items

    def _draw_list(self, ui: Ui) -> None:
        def choose(puzzle: Puzzle) -> None:
            ui.close()
            self.attempt.begin(puzzle)

        cells = [
            button_block(
                ui,
                f"puzzle:{number}",
                str(number),
                partial(choose, puzzle),
                primary=puzzle == self.attempt.puzzle,
                icon=_ICONS.get(mark_of(self._profile, puzzle)),
            )
            for number, puzzle in enumerate(self._series, 1)
        ]
        cells += [fixed(0)] * (-len(cells) % _COLUMNS)  # to fill the last row
        rows = [row(cells[start : start + _COLUMNS]) for start in range(0, len(cells), _COLUMNS)]
        legend = tr("A tick: solved at the first try. A bent arrow: solved after a failed try.")
        content = column([paragraph(ui, legend, BODY, ui.theme.muted), *rows])
        dialog(ui, tr(self._title), content, _LIST_WIDTH)

    def _choose_first(self) -> None:
        """Choose the puzzle of the day, unless it is solved or the player is new to puzzles."""
        if self._profile.first_tries and date.today().isoformat() not in self._profile.days:
            self._choose_daily()
        else:
            self._choose_kind(DEFAULT_GAME, "win1")

    def _choose(self, title: str, series: list[Puzzle], start: int = 0) -> None:
        """Show the first unsolved puzzle of the series, counting from `start`."""
        order = series[start:] + series[:start]
        unsolved = (one for one in order if one.position not in self._profile.solved)
        self._title = title
        self._series = series
        self.attempt.begin(next(unsolved, order[0]))

    def _choose_kind(self, game: str, kind: str) -> None:
        self._choose(KINDS[kind], puzzles(game)[kind])

    def _choose_daily(self) -> None:
        self._choose(phrases("Puzzle of the day"), [daily_puzzle(date.today())])

    def _take_own_puzzles(self) -> None:
        lists = self.services.history.index.lists
        recent = (lists[self._profile.id, game, "all"][-_OWN_GAMES:] for game in FILES)
        entries = [entry for games in recent for entry in games]
        found = self._search.ask(entries, partial(puzzles_from, entries))
        self._searching = found is None
        if found:
            self._choose(phrases("From your games"), found)
        elif not self._searching:
            self.services.notices.say(
                lambda: tr("You missed no short win or defence in your latest games.")
            )

    def _next(self) -> None:
        puzzle = self.attempt.puzzle
        if any(one.position not in self._profile.solved and one != puzzle for one in self._series):
            self._choose(self._title, self._series, self._series.index(puzzle) + 1)
        else:
            kinds = list(KINDS)
            self._choose_kind(puzzle.game, kinds[(kinds.index(puzzle.kind) + 1) % len(kinds)])

    def _analyse(self) -> None:
        if self.attempt.state != "solved":
            note_try(self._profile, self.attempt.puzzle, False, date.today())
        self.services.opener.analyse(Record(self.attempt.game.copy(0)))
