"""The page of past games."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Final, Literal, TypeVar

from ....app.people.entries import Entry, Filter
from ....app.services import Services
from ....bridge import InputError
from ....formats.reader import read_all
from ....players.spec import PERSON, Kind, recognised
from ....players.wording import describe
from ....rules import DEFAULT_GAME, MARKS
from ....rules.catalogue import ALL_GAMES
from ....storage.analyses import SavedAnalysis
from ....text.results import game_titles, result_words
from ....text.translation import explain, phrases, tr, tr_n
from ...board import painter
from ...context import Ui
from ...controls import Action
from ...layout import Area
from ...routes import Go, Route
from ...theme import LARGE, SMALL, STRONG, TITLE, Style
from ...widgets.buttons import button, card, segmented
from ...widgets.popups import dropdown
from ...widgets.scroll import scrolling
from .page import Page

T = TypeVar("T")
_ROW: Final = 84
_List = Filter | Literal["analyses"]
_FILTERS: Final[dict[_List, str]] = phrases(
    {"all": "All", "won": "Won", "lost": "Lost", "unfinished": "Unfinished", "analyses": "Analyses"}
)


def _name(entry: Entry, side: int) -> str:
    player = entry.seats[side]
    written = entry.players[side]
    if ALL_GAMES[entry.game].seats > 2:
        return tr("Team {mark}", mark=MARKS[side])
    if player == PERSON:
        return (
            tr("You")
            if entry.you == side
            else tr("Player {mark}", mark=MARKS[side])
            if recognised(written) == PERSON
            else written
        )
    if written == Kind.SEVERAL:
        return tr("Several players")
    return describe(player, ALL_GAMES[entry.game])[0] if player else written or MARKS[side]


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
    inside = row.inset(8)
    painter.draw_small_board(
        ui, inside.cut_left(inside.h, 16), ALL_GAMES[entry.game], entry.position, entry.you == 1
    )
    button(ui, f"{name}:delete", inside.cut_right(48, 12).middle(40, 40), "", delete, icon="bin")
    return inside


def _draw_words(ui: Ui, area: Area, entry: Entry, facts: list[str]) -> None:
    title = tr("{first} against {second}", first=_name(entry, 0), second=_name(entry, 1))
    ui.text(title, area.cut_top(34), TITLE)
    ui.text(" · ".join(filter(None, facts)), area.cut_top(20), SMALL, ui.theme.muted)


def _length(entry: Entry) -> str:
    return tr_n("one move", "{count} moves", (entry.plies + 1) // 2)


class GamesPage(Page):
    """Lists the player's past games, and the analyses that they changed."""

    margin = 26

    def __init__(self, services: Services, go: Go) -> None:
        super().__init__(services, go)
        self._game = DEFAULT_GAME
        self._filter: _List = "all"

    def enter(self, route: Route, agent_id: str) -> None:
        self._game = self.services.preferences.game
        self._filter = "all"
        self.services.studies.saved.rescan()

    def draw(self, ui: Ui, area: Area) -> Area:
        area = area.middle(1000, area.h)
        note = Area(area.x, area.y, area.w, 38)
        self.draw_title(ui, area, tr("Your games"))
        line = area.cut_top(42, 14)
        games = line.cut_left(line.w * 0.28, 14)
        dropdown(
            ui,
            "games:game",
            games,
            game_titles(teams=True),
            self._game,
            partial(setattr, self, "_game"),
        )
        labels = {name: tr(label) for name, label in _FILTERS.items()}
        segmented(
            ui,
            "games:filter",
            line,
            labels,
            self._filter,
            partial(setattr, self, "_filter"),
            STRONG,
        )
        if self._filter == "analyses":
            words = self._draw_analyses(ui, area)
        else:
            words = self._draw_games(ui, area, self._filter)
        ui.text(words, note, LARGE, ui.theme.muted, "right")
        return area.cut_right(360)

    def _draw_games(self, ui: Ui, area: Area, chosen: Filter) -> str:
        """Draw the list, and return how long it is, in words."""
        history = self.services.history
        entries = history.index.lists[self.services.profiles.current.id, self._game, chosen]
        for problem in history.index.unreadable[:2]:
            ui.paragraph(explain(problem), area, SMALL, ui.theme.bad)
        if not entries and history.loading is None:
            words = tr("Each game that you finish or leave is kept here.")
            ui.text(words, area, LARGE, ui.theme.muted, "centre")
        self._draw_list(ui, area, entries, self._draw_row)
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
        for problem in saved.unreadable[:2]:
            ui.paragraph(explain(problem), area, SMALL, ui.theme.bad)
        if not analyses:
            words = tr("Each analysis that you change is kept here.")
            ui.text(words, area, LARGE, ui.theme.muted, "centre")
        self._draw_list(ui, area, analyses, self._draw_analysis)
        return tr_n("one analysis", "{count:,} analyses", len(analyses))

    def _draw_list(
        self, ui: Ui, area: Area, items: Sequence[T], draw: Callable[[Ui, Area, int, T], None]
    ) -> None:
        """Draw the items, the last at the top."""
        with scrolling(ui, f"games:{self._game}:{self._filter}", area) as rows:
            # Only the rows in sight, and one beyond for Tab to reach, however many there are.
            top = rows.cut_top(_ROW * len(items)).y
            first = max(0, int((area.y - top) // _ROW) - 1)
            for index in range(first, min(len(items), first + int(area.h // _ROW) + 4)):
                draw(
                    ui, Area(area.x, top + _ROW * index, area.w, _ROW - 8), index, items[-1 - index]
                )

    def _draw_analysis(self, ui: Ui, row: Area, index: int, saved: SavedAnalysis) -> None:
        entry = Entry.of(saved.record, Path(saved.id))
        show = partial(self._open_analysis, saved)
        delete = partial(self.services.studies.delete, saved)
        inside = _draw_card(ui, f"analysis:{index}", row, entry, show, delete)
        changed = f"{datetime.fromtimestamp(saved.changed).astimezone():%Y-%m-%d %H:%M}"
        _draw_words(ui, inside, entry, [changed, _length(entry), _first_comment(saved)])

    def _draw_row(self, ui: Ui, row: Area, index: int, entry: Entry) -> None:
        theme = ui.theme
        names = (_name(entry, 0), _name(entry, 1))
        show = partial(self._open, entry)
        inside = _draw_card(ui, f"finished:{index}", row, entry, show, partial(self._delete, entry))
        result = (
            result_words(entry.winner, entry.you, names) if entry.finished else tr("Unfinished")
        )
        filters = entry.filters_for(self.services.profiles.current.id)
        colour = theme.level
        if "won" in filters:
            colour = theme.good
        elif "lost" in filters:
            colour = theme.bad
        ui.text(result, inside.cut_right(190, 10), Style(19, "SemiBold"), colour, "right")
        _draw_words(
            ui, inside, entry, [entry.date, _length(entry), tr("with help") if entry.helped else ""]
        )

    def _open_analysis(self, saved: SavedAnalysis) -> None:
        self.services.studies.open_saved(saved)
        self.go(Route.ANALYSE_OPENED)

    def _open(self, entry: Entry) -> None:
        try:
            self.open_record(read_all(entry.path, ALL_GAMES[entry.game])[: entry.part + 1][-1])
        except InputError as error:
            self.services.notices.fail(error)

    def _delete(self, entry: Entry) -> None:
        self.services.notices.say(
            lambda: tr("The game was deleted."),
            (lambda: tr("Undo"), self.services.history.delete(entry)),
        )
