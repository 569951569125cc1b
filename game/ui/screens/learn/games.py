"""The page of past games."""

import math
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Final, Literal, TypeVar

from ....app.people.entries import Entry, Filter
from ....app.people.history import record_of
from ....app.people.profiles import Profiles
from ....app.services import Services
from ....app.study.accuracy import Reviewer
from ....bridge import InputError, Message
from ....players.spec import PERSON, Kind, recognised
from ....players.wording import describe
from ....rules import DEFAULT_GAME, MARKS
from ....rules.catalogue import ALL_GAMES
from ....storage.analyses import SavedAnalysis
from ....text.results import result_words
from ....text.translation import explain, local, phrases, tr, tr_n
from ...blocks import Block, column, line, paragraph, place_middle
from ...board import painter
from ...context import Ui
from ...controls import Action
from ...layout import Area
from ...metrics import Height, Space, Width
from ...routes import Go, Route
from ...theme import BUTTON, LARGE, SMALL, STRONG, TITLE
from ...widgets.buttons import button, card, segmented
from ...widgets.popups import dropdown
from ...widgets.scroll import scrolling
from ..new_game.clock import clock_label
from .page import Page

T = TypeVar("T")
_WIDTH: Final = 1000
_MENU_SHARE: Final = 0.28  # of the width, for the menu of games
_ROW: Final = 84
_RESULT_WIDTH: Final = 170
_FIGURE_WIDTH: Final = 84
_PENDING: Final = "…"
_MOST_PROBLEMS: Final = 2  # unreadable files that are named
_List = Filter | Literal["analyses"]
_FILTERS: Final[dict[_List, str]] = phrases(
    {"all": "All", "won": "Won", "lost": "Lost", "unfinished": "Unfinished", "analyses": "Analyses"}
)


def _name(entry: Entry, side: int, profiles: Profiles) -> str:
    rules = ALL_GAMES[entry.game]
    player = entry.seats[side]
    written = entry.players[side]
    if rules.has_partners:
        return tr("Team {mark}", mark=MARKS[side])
    if entry.you == side:
        return tr("You")
    if known := next((one for one in profiles.all if one.id == entry.side_profiles[side]), None):
        return profiles.name_of(known)
    if player == PERSON and recognised(written) == PERSON:
        beside_player = entry.side_profiles[1 - side] is not None
        return tr("Guest") if beside_player else tr("Player {mark}", mark=MARKS[side])
    if player == PERSON:
        return written
    if written == Kind.SEVERAL:
        return tr("Several players")
    return describe(player, rules)[0] if player else written or MARKS[side]


def _names(entry: Entry, profiles: Profiles) -> tuple[str, str]:
    return _name(entry, 0, profiles), _name(entry, 1, profiles)


def _first_comment(saved: SavedAnalysis) -> str:
    nodes = [saved.record.game.root]
    for node in nodes:
        if node.comment:
            return node.comment
        nodes += node.children
    return ""


def _draw_card(ui: Ui, name: str, row: Area, entry: Entry, show: Action, delete: Action) -> Area:
    """Draw a row's board and its bin, and return the area between them."""
    card(ui, name, row, show)
    inside = row.inset(Space.SMALL)
    board = inside.cut_left(inside.h, Space.LARGE)
    painter.draw_small_board(ui, board, ALL_GAMES[entry.game], entry.position, entry.you == 1)
    place = inside.cut_right(Height.BUTTON, Space.MEDIUM).middle(Height.CONTROL, Height.CONTROL)
    button(ui, f"{name}:delete", place, "", delete, icon="bin")
    return inside


def _draw_words(ui: Ui, area: Area, names: tuple[str, str], facts: list[str]) -> None:
    title = tr("{first} against {second}", first=names[0], second=names[1])
    details = paragraph(ui, " · ".join(filter(None, facts)), SMALL, ui.theme.muted)
    place_middle(area, column([line(ui, title, TITLE), details], Space.HAIR), area.w)


def _draw_remarks(ui: Ui, area: Area, problems: Sequence[Message], placeholder: str) -> None:
    """Name the first unreadable files, and draw the words that stand in for an empty list."""
    for problem in problems[:_MOST_PROBLEMS]:
        ui.paragraph(explain(problem), area, SMALL, ui.theme.bad)
    if placeholder:
        ui.text(placeholder, area, LARGE, ui.theme.muted, "centre")


def _handicap(entry: Entry) -> str:
    return tr("handicap of {cubes}", cubes=entry.handicap) if entry.handicap else ""


def _clock(entry: Entry, side: int | None) -> str:
    """Return the time control, and if the times differed that side's first."""
    if not entry.clock:
        return ""
    times, increment = entry.clock
    labels = [clock_label((time, time, increment)) for time in (times[::-1] if side else times)]
    return tr("clock {times}", times=" / ".join(dict.fromkeys(labels)))


def _figure(ui: Ui, value: str, label: str) -> Block:
    words = [line(ui, value, TITLE, align="right"), line(ui, label, SMALL, ui.theme.muted, "right")]
    return column(words, Space.HAIR)


def _length(entry: Entry) -> str:
    return tr_n("one move", "{count} moves", (entry.plies + 1) // 2)


class GamesPage(Page):
    """Lists the player's past games, and the analyses that they changed."""

    margin = Space.SECTION

    def __init__(self, services: Services, go: Go) -> None:
        super().__init__(services, go)
        self._game = DEFAULT_GAME
        self._filter: _List = "all"
        self._reviewer = Reviewer(services.analyses)
        self._in_sight: list[Entry] = []

    def enter(self, route: Route, agent_id: str) -> None:
        self._game = self.services.preferences.game
        self._filter = "all"
        self._in_sight = []
        self.services.studies.saved.rescan()

    def update(self, seconds: float) -> bool:
        services = self.services
        player = services.profiles.current.id
        return self._reviewer.work_on(self._in_sight, player, services.notebooks.current)

    def draw(self, ui: Ui, area: Area) -> Area:
        self._in_sight = []
        area = area.middle(_WIDTH, area.h)
        title_line = Area(area).cut_top(Height.CONTROL)
        self.draw_title(ui, area, tr("Your games"))
        self._draw_filters(ui, area.cut_top(Height.CONTROL, Space.LARGE))
        if self._filter == "analyses":
            count = self._draw_analyses(ui, area)
        else:
            count = self._draw_games(ui, area, self._filter)
        ui.text(count, title_line, LARGE, ui.theme.muted, "right")
        return area.cut_right(Width.SIDE)

    def _draw_filters(self, ui: Ui, area: Area) -> None:
        menu = area.cut_left(area.w * _MENU_SHARE, Space.LARGE)
        games = {name: tr(rules.title) for name, rules in ALL_GAMES.items()}
        dropdown(ui, "games:game", menu, games, self._game, partial(setattr, self, "_game"))
        labels = {name: tr(label) for name, label in _FILTERS.items()}
        change = partial(setattr, self, "_filter")
        segmented(ui, "games:filter", area, labels, self._filter, change, STRONG)

    def _draw_games(self, ui: Ui, area: Area, chosen: Filter) -> str:
        """Draw the list, and return how long it is, in words."""
        history = self.services.history
        entries = history.index.lists[self.services.profiles.current.id, self._game, chosen]
        empty = not entries and history.loading is None
        placeholder = tr("Each game that you finish or leave is kept here.") if empty else ""
        _draw_remarks(ui, area, history.index.unreadable, placeholder)
        self._draw_list(ui, area, entries, self._draw_game)
        if history.loading is not None:
            return tr("Loading: {share:.0%}", share=history.loading)
        return tr_n("one game", "{count:,} games", len(entries))

    def _draw_analyses(self, ui: Ui, area: Area) -> str:
        """Draw the list, and return how long it is, in words."""
        saved = self.services.studies.saved
        if saved.loading:
            return ""
        owned = saved.owned_by(self.services.profiles.current.id)
        analyses = [one for one in owned if one.record.game.rules.name == self._game]
        placeholder = "" if analyses else tr("Each analysis that you change is kept here.")
        _draw_remarks(ui, area, saved.unreadable, placeholder)
        self._draw_list(ui, area, analyses, self._draw_analysis)
        return tr_n("one analysis", "{count:,} analyses", len(analyses))

    def _draw_list(
        self, ui: Ui, area: Area, items: Sequence[T], draw: Callable[[Ui, Area, int, T], None]
    ) -> None:
        """Draw the items, the last at the top."""
        with scrolling(ui, f"games:{self._game}:{self._filter}", area) as rows:
            # Only the rows in sight, and one beyond each edge for Tab to reach.
            top = rows.cut_top(_ROW * len(items)).y
            first = math.floor((area.top - top) / _ROW) - 1
            last = math.ceil((area.bottom - top) / _ROW)
            for index in range(max(0, first), min(len(items), last + 1)):
                row = Area(area.x, top + _ROW * index, area.w, _ROW - Space.SMALL)
                draw(ui, row, index, items[-1 - index])

    def _draw_analysis(self, ui: Ui, row: Area, index: int, saved: SavedAnalysis) -> None:
        entry = Entry.of(saved.record, Path(saved.id))
        show = partial(self._open_analysis, saved)
        delete = partial(self.services.studies.delete, saved)
        inside = _draw_card(ui, f"analysis:{index}", row, entry, show, delete)
        changed = f"{datetime.fromtimestamp(saved.changed).astimezone():%Y-%m-%d %H:%M}"
        _draw_words(
            ui,
            inside,
            _names(entry, self.services.profiles),
            [changed, _length(entry), _handicap(entry), _first_comment(saved)],
        )

    def _draw_game(self, ui: Ui, row: Area, index: int, entry: Entry) -> None:
        show = partial(self._open, entry)
        inside = _draw_card(ui, f"finished:{index}", row, entry, show, partial(self._delete, entry))
        names = _names(entry, self.services.profiles)
        result = result_words(entry.winner, entry.you, names)
        filters = entry.filters_for(self.services.profiles.current.id)
        colours = {"won": ui.theme.good, "lost": ui.theme.bad}
        colour = next((colours[one] for one in colours if one in filters), ui.theme.level)
        words = result if entry.finished else tr("Unfinished")
        outcome = [line(ui, words, BUTTON, colour, "right"), self._rating_change(ui, entry)]
        place = inside.cut_right(_RESULT_WIDTH, Space.MEDIUM)
        place_middle(place, column(outcome, Space.HAIR), place.w)
        side = entry.side_of(self.services.profiles.current.id)
        if self._reviewer.can_judge(entry, side):
            self._in_sight.append(entry)
            accuracy = self.services.notebooks.current.accuracy(entry)
            share = _PENDING if accuracy is None else local(f"{accuracy:.0%}")
            place = inside.cut_right(_FIGURE_WIDTH, Space.MEDIUM)
            place_middle(place, _figure(ui, share, tr("accuracy")), place.w)
        helped = tr("with help") if entry.helped else ""
        facts = [entry.date, _length(entry), _clock(entry, side), _handicap(entry), helped]
        _draw_words(ui, inside, names, facts)

    def _rating_change(self, ui: Ui, entry: Entry) -> Block | None:
        achievements = self.services.achievements
        change = achievements.changes.get(entry.key) if achievements else None
        if change is None:
            return None
        return line(ui, tr("rating {change:+}", change=change), SMALL, ui.theme.muted, "right")

    def _open_analysis(self, saved: SavedAnalysis) -> None:
        self.services.studies.open_saved(saved)
        self.go(Route.ANALYSE_OPENED)

    def _open(self, entry: Entry) -> None:
        try:
            self.services.opener.open_record(record_of(entry))
        except InputError as error:
            self.services.notices.fail(error)

    def _delete(self, entry: Entry) -> None:
        self.services.notices.say(
            lambda: tr("The game was deleted."),
            (lambda: tr("Undo"), self.services.history.delete(entry)),
        )
