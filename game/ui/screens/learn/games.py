"""The page of past games, and the record at each level."""

from functools import partial

from ....app.history import Entry
from ....bridge import LADDER, InputError
from ....formats.reader import read_all
from ....players.wording import describe
from ....rules import GAMES
from ....text.results import GAME_TITLES, result_words
from ....text.translation import explain, tr, tr_n
from ...context import Ui
from ...layout import Area
from ...theme import BODY, SMALL, SMALL_STRONG, STRONG
from ...widgets.buttons import button, heading, segmented
from ...widgets.scroll import scrolling
from ..base import panel
from .page import Page

_MOST_LISTED = 300


def _name(entry: Entry, side: int) -> str:
    player = entry.seats[side]
    if entry.you == side:
        return tr("You")
    return describe(player, GAMES[entry.game])[0] if player else entry.players[side] or tr("Unknown")


class GamesPage(Page):
    """Lists past games."""

    _game = ""

    def draw(self, ui: Ui, main: Area, line: Area, side: Area) -> None:
        archive, game = self.services.history, self._game or self.services.preferences.game
        segmented(ui, "games:game", side.cut_top(36, 14), GAME_TITLES, game, partial(setattr, self, "_game"))
        heading(ui, side, "Your record")
        rows: list[tuple[str, ...]] = [("", "Won", "Drawn", "Lost", "Helped")]
        for number, level in enumerate(LADDER, 1):
            tally, helped = archive.standing(game, number)
            figures = (str(count) if tally.games else "" for count in (*tally, helped))
            rows.append((f"{number}  {level.name}", *figures))
        for index, (name, *counts) in enumerate(rows):
            first, *cells = side.cut_top(23 if ui.upright else 28).inset(2, 0).columns([2, 1, 1, 1, 1.1])
            ui.text(name, first)
            for count, cell in zip(counts, cells, strict=True):
                ui.text(count, cell, BODY if index else SMALL, None if index else ui.theme.muted, "right")
        side.cut_top(8)
        ui.paragraph(
            "Helped counts the games with a hint or an undo.", side.inset(2, 0), SMALL, ui.theme.muted
        )
        page = Area(main.x, main.y + 14, main.w - 8 * (not ui.upright), line.bottom - main.y - 28)
        self._draw_list(ui, panel(ui, page), self.services.history.index.by_game[game])

    def _draw_list(self, ui: Ui, area: Area, entries: list[Entry]) -> None:
        muted, history = ui.theme.muted, self.services.history
        note = f"the latest {_MOST_LISTED} of {len(entries):,}" if len(entries) > _MOST_LISTED else ""
        if history.loading is not None:
            note = tr("Loading: {share:.0%}", share=history.loading)
        ui.text(note, heading(ui, area, "Your games"), SMALL, muted, "right")
        for problem in history.index.unreadable[:2]:
            ui.paragraph(explain(problem), area, SMALL, ui.theme.bad)
        if not entries and history.loading is None:
            words = tr("Each game that you finish or leave is kept here, to replay and review.")
            ui.text(words, area, BODY, muted, "centre")
        with scrolling(ui, "finished", area) as rows:
            for index, entry in enumerate(entries[: -_MOST_LISTED - 1 : -1]):
                row = rows.cut_top(52, 4)
                button(ui, f"finished:{index}", row, "", partial(self._review, entry))
                if row.colliderect(area):
                    inside = row.inset(14, 7)
                    top = inside.cut_top(20)
                    result = result_words(entry.winner, entry.you) if entry.finished else tr("Unfinished")
                    top.cut_right(ui.text(result, top, SMALL_STRONG, align="right"), 10)
                    ui.text(f"{_name(entry, 0)} (X) against {_name(entry, 1)} (O)", top, STRONG)
                    length = tr_n("{count} move", "{count} moves", (entry.plies + 1) // 2)
                    facts = [entry.date, length, tr("with help")] if entry.helped else [entry.date, length]
                    ui.text(" · ".join(facts), inside, SMALL, muted)

    def _review(self, entry: Entry) -> None:
        try:
            self.open_record(read_all(entry.path, GAMES[entry.game])[: entry.part + 1][-1])
        except InputError as error:
            self.services.notices.fail(error)
