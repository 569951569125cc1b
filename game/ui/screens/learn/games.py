"""The page of past games."""

from collections.abc import Callable
from functools import partial
from typing import Final

from ....app.history import Entry, Filter
from ....app.services import Services
from ....bridge import InputError
from ....formats.reader import read_all
from ....players.spec import PERSON, Kind, recognised
from ....players.wording import describe
from ....rules import DEFAULT_GAME, MARKS
from ....rules.catalogue import ALL_GAMES
from ....text.results import game_titles, result_words
from ....text.translation import explain, phrases, tr, tr_n
from ...board import painter
from ...context import Ui
from ...layout import Area
from ...theme import LARGE, SMALL, STRONG, TITLE, Style
from ...widgets.buttons import button, card, segmented
from ...widgets.popups import dropdown
from ...widgets.scroll import scrolling
from .page import Page

_ROW: Final = 84
_FILTERS: Final[dict[Filter, str]] = phrases(
    {"all": "All", "won": "Won", "lost": "Lost", "unfinished": "Unfinished"}
)


def _name(entry: Entry, side: int) -> str:
    player, written = entry.seats[side], entry.players[side]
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


class GamesPage(Page):
    """Lists the player's past games."""

    margin = 26

    def __init__(self, services: Services, go: Callable[[str], None]) -> None:
        super().__init__(services, go)
        self._game = DEFAULT_GAME
        self._filter: Filter = "all"

    def enter(self, detail: str) -> None:
        self._game, self._filter = self.services.preferences.game, "all"

    def draw(self, ui: Ui, area: Area) -> Area:
        history, muted, area = self.services.history, ui.theme.muted, area.middle(1000, area.h)
        entries = history.index.lists[self.services.profiles.current.id, self._game, self._filter]
        count = tr_n("one game", "{count:,} games", len(entries))
        note = count if history.loading is None else tr("Loading: {share:.0%}", share=history.loading)
        ui.text(note, Area(area.x, area.y, area.w, 38), LARGE, muted, "right")
        self.draw_title(ui, area, tr("Your games"))
        games, filters = area.cut_top(42, 14).columns(2, 14)
        dropdown(
            ui, "games:game", games, game_titles(teams=True), self._game, partial(setattr, self, "_game")
        )
        labels = {name: tr(label) for name, label in _FILTERS.items()}
        segmented(
            ui, "games:filter", filters, labels, self._filter, partial(setattr, self, "_filter"), STRONG
        )
        for problem in history.index.unreadable[:2]:
            ui.paragraph(explain(problem), area, SMALL, ui.theme.bad)
        if not entries and history.loading is None:
            ui.text(tr("Each game that you finish or leave is kept here."), area, LARGE, muted, "centre")
        with scrolling(ui, f"games:{self._game}:{self._filter}", area) as rows:
            # Only the rows in sight, and one beyond for Tab to reach, however many there are.
            top, first = (
                rows.cut_top(_ROW * len(entries)).y,
                max(0, int((area.y - rows.y) // _ROW) + len(entries) - 1),
            )
            for index in range(first, min(len(entries), first + int(area.h // _ROW) + 4)):
                self._draw_row(
                    ui, Area(area.x, top + _ROW * index, area.w, _ROW - 8), index, entries[-1 - index]
                )
        return area.cut_right(360)

    def _draw_row(self, ui: Ui, row: Area, index: int, entry: Entry) -> None:
        theme, names = ui.theme, (_name(entry, 0), _name(entry, 1))
        card(ui, f"finished:{index}", row, partial(self._open, entry))
        inside = row.inset(8)
        painter.draw_small_board(
            ui, inside.cut_left(inside.h, 16), ALL_GAMES[entry.game], entry.position, entry.you == 1
        )
        button(
            ui,
            f"finished:{index}:delete",
            inside.cut_right(48, 12).middle(40, 40),
            "",
            partial(self._delete, entry),
            icon="bin",
        )
        result = result_words(entry.winner, entry.you, names) if entry.finished else tr("Unfinished")
        colour = (
            theme.good if "won" in entry.filters else theme.bad if "lost" in entry.filters else theme.level
        )
        ui.text(result, inside.cut_right(190, 10), Style(19, "SemiBold"), colour, "right")
        ui.text(tr("{first} against {second}", first=names[0], second=names[1]), inside.cut_top(34), TITLE)
        facts = [
            entry.date,
            tr_n("one move", "{count} moves", (entry.plies + 1) // 2),
            tr("with help") if entry.helped else "",
        ]
        ui.text(" · ".join(filter(None, facts)), inside.cut_top(20), SMALL, theme.muted)

    def _open(self, entry: Entry) -> None:
        try:
            self.open_record(read_all(entry.path, ALL_GAMES[entry.game])[: entry.part + 1][-1])
        except InputError as error:
            self.services.notices.fail(error)

    def _delete(self, entry: Entry) -> None:
        self.services.notices.say(
            tr("The game was deleted."), (tr("Undo"), self.services.history.delete(entry))
        )
