"""The puzzles' page."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Final

from ....app.services import Services
from ....app.tasks import Question
from ....bridge import InputError
from ....coach.hints import Hint
from ....coach.ideas import Idea
from ....coach.own_puzzles import puzzle_of
from ....coach.puzzle_record import mark_of, note_try, puzzle_rating, streak
from ....coach.puzzle_wording import feedback_text, task_text, threat_text
from ....coach.puzzles import (
    FILES,
    KINDS,
    Attempt,
    Puzzle,
    Scores,
    daily_puzzle,
    puzzles,
    puzzles_about,
)
from ....coach.reasons import Purpose
from ....coach.wording import cube_hint_text
from ....formats.notebook import OwnMistake
from ....formats.record import Record
from ....formats.schemas import Profile
from ....rules import DEFAULT_GAME, GAMES, MARKS, move_name
from ....text.translation import explain, tr, tr_n
from ...blocks import Block, column, fixed, line, paragraph, place_bottom, row
from ...board import art
from ...board.aids import draw_hint, draw_threats
from ...board.arrows import draw_move_arrow
from ...board.view import BoardView
from ...context import Ui
from ...layout import Area
from ...metrics import Height, Space
from ...routes import Go, Route
from ...theme import BODY, DISPLAY, LARGE, RED, SPEECH, STRONG, Colour
from ...widgets.chapter import chapter_link
from ...widgets.dialogs import dialog
from ...widgets.forms import button_block, button_row
from ...widgets.popups import Item, menu_button, open_menu
from .page import BoardPage, halves

_CUBE_SIZE: Final = 64
_LIST_WIDTH: Final = 560
_COLUMNS: Final = 8
_ICONS: Final = {"solved": "tick", "solved later": "redo"}
_THREAT_WEIGHT: Final = 0.7  # of its arrow, which should not hide the cubes


class PuzzlePage(BoardPage):
    """Shows a puzzle, and has its moves judged."""

    def __init__(self, services: Services, go: Go) -> None:
        super().__init__(services, go)
        self.attempt = Attempt()
        self.board = BoardView(self.attempt, services.preferences, self.sounds)
        self._question = Question[Scores](services.tasks)
        self._player = services.profiles.current.id
        self._title: Callable[[], str] = str
        self._own: OwnMistake | None = None  # the mistake that the puzzle is made of
        self._series = list[Puzzle]()

    @property
    def _profile(self) -> Profile:
        return self.services.profiles.current

    def enter(self, route: Route, agent_id: str) -> None:
        if self._player != self._profile.id:
            self._player = self._profile.id
            self._series = []
            self._own = None
            self.attempt.hinted = False
            self.attempt.peeked = False
        try:
            if route is Route.DAILY_PUZZLE:
                self._choose_daily()
            elif route is Route.MISTAKES:
                self._choose_mistakes()
        except InputError as error:
            self.services.notices.fail(error)

    def update(self, seconds: float) -> bool:
        attempt = self.attempt
        moving = self.board.update(seconds)
        scores = self._question.ask(attempt.game.node, attempt.search()) if attempt.busy else None
        if not scores or self.board.busy:
            return moving
        attempt.resolve(*scores)
        self._question.cancel()
        if attempt.hinted or attempt.state != "solving":
            self._note_try(attempt.state == "solved")
        return True

    def _note_try(self, solved: bool) -> None:
        attempt = self.attempt
        if self._own:
            self.services.notebooks.current.note_try(attempt.puzzle, solved, date.today())
        else:
            note_try(self._profile, attempt.puzzle, solved, date.today(), attempt.peeked)

    def draw(self, ui: Ui, area: Area) -> Area:
        board, side = self.draw_side(ui, area, tr("Puzzles"))
        try:
            if not self._series:
                self._choose_first()
        except InputError as error:
            ui.paragraph(explain(error), side, BODY, ui.theme.bad)
            return side
        self.board.draw(ui, board, self.attempt.shown if self.attempt.whole_hint else None)
        self._draw_aids(ui)
        self.board.cheers_for = (self.attempt.game.root.position.side,)
        first, second = halves(ui, side)
        place_bottom(second, self._buttons(ui), Space.SMALL)
        self._draw_task(ui, first)
        return second

    def _draw_aids(self, ui: Ui) -> None:
        """Draw the threat and the hint's cube, unless they would hide a move that is being made."""
        attempt = self.attempt
        geometry = self.board.geometry
        if self.board.busy or self.board.hand.picked is not None:
            return
        if threat := attempt.threat:
            draw_threats(ui, geometry, attempt.game.position)
            draw_move_arrow(ui, geometry, threat.move, RED, _THREAT_WEIGHT)
        if hint := self._hint():
            draw_hint(ui, geometry, hint, whole=False)

    def _hint(self) -> Hint | None:
        shown = self.attempt.shown
        return None if shown is None else Hint(shown, Purpose.PREFERRED)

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
        remark, colour = self._remark(ui)
        ui.announce("puzzle", remark if attempt.feedback else f"{task}. {remark}", attempt.puzzle)
        if remark:
            ui.paragraph(remark, area, LARGE, colour)
        if note := self._note():
            ui.paragraph(note, area, BODY, theme.muted)
        prompt = self.board.instruction(ui) if self.board.hand.moves else ""
        self.board.draw_prompt(ui, area, prompt)

    def _remark(self, ui: Ui) -> tuple[str, Colour]:
        """Return the hint, the verdict on the last move or the threat, and its colour."""
        attempt = self.attempt
        rules = attempt.game.rules
        theme = ui.theme
        hint = self._hint()
        if hint and attempt.whole_hint:
            return tr("Play {move}.", move=move_name(rules, hint.move)), theme.good
        if hint:
            return cube_hint_text(rules, hint), theme.good
        if attempt.feedback:
            colour = {"solved": theme.good, "wrong": theme.bad}.get(attempt.state, theme.muted)
            return feedback_text(rules, attempt.feedback), colour
        return threat_text(attempt), theme.text

    def _note(self) -> str:
        """Return where the puzzle comes from, or what has become of it."""
        attempt = self.attempt
        solved = attempt.state == "solved"
        if not self._own:
            helped = solved and mark_of(self._profile, attempt.puzzle) != "solved"
            return tr("It is marked as solved after a hint or a failed try.") if helped else ""
        if not solved:
            fresh = not (attempt.feedback or attempt.hinted)
            return tr("From one of your games, turned or mirrored.") if fresh else ""
        days = self.services.notebooks.current.days_until(attempt.puzzle, date.today())
        if days is None:
            return tr("You have put this mistake right.")
        return tr_n("It comes back tomorrow.", "It comes back in {count} days.", days)

    def _buttons(self, ui: Ui) -> Block:
        attempt = self.attempt
        wrong = attempt.state == "wrong"
        items = partial(self._menu, ui)
        menu = partial(menu_button, ui, "puzzle:series", label=self._title(), items=items)
        reveal = None if attempt.state == "solved" or attempt.busy else attempt.reveal
        label = tr("Hint") if attempt.shown is None else tr("Show the move")
        aids = button_row(
            button_block(ui, "puzzle:answer", label, reveal),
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
        # The idea would give the answer away, so it waits for a try or a hint.
        idea = attempt.puzzle.idea if attempt.hinted or attempt.state != "solving" else None
        chapter = chapter_link(ui, self.go, idea)
        words = self._record()
        record = line(ui, words, STRONG) if words else None
        return column([chapter, record, fixed(Height.CONTROL, menu), aids, onward])

    def _record(self) -> str:
        profile = self._profile
        if self._own:
            return self._due_words()
        rating = puzzle_rating(profile)
        days = streak(profile, date.today())
        facts = [
            tr("Solved: {count}", count=len(profile.solved)) if profile.solved else "",
            "" if rating is None else tr("Rating {rating:.0f}", rating=rating),
            tr_n("Streak: one day", "Streak: {count} days", days) if days else "",
        ]
        return " · ".join(filter(None, facts))

    def _due_words(self) -> str:
        due = self.services.notebooks.current.summary(date.today()).due
        return tr("Due: {count}", count=len(due)) if due else ""

    def _menu(self, ui: Ui) -> list[Item | str]:
        own = self._own is not None
        by_idea = partial(open_menu, ui, "puzzle:series", self._ideas())
        items: list[Item | str] = [
            Item("daily", tr("Puzzle of the day"), self._choose_daily),
            Item("own", tr("Your mistakes"), self._choose_mistakes, self._due_words(), own),
            Item("ideas", tr("By idea…"), by_idea),
        ]
        if not own:
            listing = partial(ui.open, self._draw_list, "close")
            items.append(Item("list", tr("List these puzzles"), listing))
        for game in FILES:
            items.append(tr(GAMES[game].title))
            for kind, series in puzzles(game).items():
                items.append(self._item(f"{game}:{kind}", partial(tr, KINDS[kind]), series))
        return items

    def _ideas(self) -> list[Item]:
        return [
            self._item(idea, partial(getattr, idea, "heading"), puzzles_about(idea))
            for idea in Idea
            if puzzles_about(idea)
        ]

    def _item(self, name: str, title: Callable[[], str], series: list[Puzzle]) -> Item:
        done = set(self._profile.solved).intersection(one.position for one in series)
        detail = tr("{rank} of {count}", rank=len(done), count=len(series))
        choose = partial(self._choose, title, series)
        return Item(name, title(), choose, detail, series is self._series)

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
        legend = tr("A tick: solved at the first try. A bent arrow: after a hint or a failed try.")
        content = column([paragraph(ui, legend, BODY, ui.theme.muted), *rows])
        dialog(ui, self._title(), content, _LIST_WIDTH)

    def _choose_first(self) -> None:
        """Choose the puzzle of the day, unless it is solved or the player is new to puzzles."""
        if self._profile.first_tries and date.today().isoformat() not in self._profile.days:
            self._choose_daily()
        else:
            self._choose_kind(DEFAULT_GAME, "win1")

    def _choose(self, title: Callable[[], str], series: list[Puzzle], start: int = 0) -> None:
        """Show the first unsolved puzzle of the series, counting from `start`."""
        order = series[start:] + series[:start]
        unsolved = (one for one in order if one.position not in self._profile.solved)
        self._title = title
        self._series = series
        self._own = None
        self.attempt.begin(next(unsolved, order[0]))

    def _choose_kind(self, game: str, kind: str) -> None:
        self._choose(partial(tr, KINDS[kind]), puzzles(game)[kind])

    def _choose_daily(self) -> None:
        self._choose(lambda: tr("Puzzle of the day"), [daily_puzzle(date.today())])

    def _choose_mistakes(self, skipped: OwnMistake | None = None) -> None:
        """Show the first mistake that is due, or the one after `skipped`. If none is, say so."""
        notebooks = self.services.notebooks
        due = notebooks.current.summary(date.today()).due
        if skipped and skipped in due:
            place = due.index(skipped)
            due = due[place + 1 :] + due[:place]
        if due:
            self._title = lambda: tr("Your mistakes")
            self._own = due[0]
            self._series = [puzzle_of(self._own)]
            self.attempt.begin(self._series[0])
            return
        if notebooks.searching:
            self.services.notices.say(lambda: tr("Your games are still being searched."))
        else:
            self.services.notices.say(lambda: tr("No more of your mistakes are due today."))
        if self._own:
            self._choose_first()

    def _next(self) -> None:
        if self._own:
            self._choose_mistakes(self._own)
            return
        puzzle = self.attempt.puzzle
        if any(one.position not in self._profile.solved and one != puzzle for one in self._series):
            self._choose(self._title, self._series, self._series.index(puzzle) + 1)
        else:
            kinds = list(KINDS)
            self._choose_kind(puzzle.game, kinds[(kinds.index(puzzle.kind) + 1) % len(kinds)])

    def _analyse(self) -> None:
        if self.attempt.state != "solved":
            self._note_try(False)
        self.services.opener.analyse(Record(self.attempt.game.copy(0)))
