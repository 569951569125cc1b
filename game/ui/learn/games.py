"""The page of past games, and the record at each level."""

from functools import partial

from ai.errors import InputError
from ai.players.level import LADDER
from game.reader import read_file
from game.roster import describe
from game.rules import GAMES
from game.sitting import PERSON
from game.store.archive import Entry
from game.ui.context import Ui
from game.ui.layout import Area
from game.ui.learn.page import Page
from game.ui.screens.play import GAME_TITLES
from game.ui.screens.screen import panel
from game.ui.theme import BODY, SMALL, SMALL_STRONG, STRONG
from game.ui.widgets.buttons import button, heading, segmented
from game.ui.widgets.scroll import scrolling
from game.wording import counted, result_words

_MOST_LISTED = 300


def _name(entry: Entry, side: int) -> str:
    player = entry.players[side]
    if player == PERSON:
        return "Person" if entry.players[1 - side] == PERSON else "You"
    try:
        return describe(player, GAMES[entry.game])[0]
    except InputError:
        return player or "Unknown"


class GamesPage(Page):
    _game = ""

    def draw(self, ui: Ui, main: Area, line: Area, side: Area) -> None:
        archive, game = self.home.archive, self._game or self.home.preferences.game
        segmented(ui, "games:game", side.cut_top(36, 14), GAME_TITLES, game, partial(setattr, self, "_game"))
        heading(ui, side, "Your record")
        rows: list[tuple[str, ...]] = [("", "Won", "Drawn", "Lost", "Helped")]
        for number, rung in enumerate(LADDER, 1):
            tally, helped = archive.standing(game, number)
            rows.append(
                (f"{number}  {rung.name}", *(str(count) if tally.games else "" for count in (*tally, helped)))
            )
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
        self._draw_list(
            ui, panel(ui, page), [entry for entry in reversed(archive.entries) if entry.game == game]
        )

    def _draw_list(self, ui: Ui, area: Area, entries: list[Entry]) -> None:
        muted, unreadable = ui.theme.muted, self.home.archive.unreadable
        notes = [f"the latest {_MOST_LISTED} of {len(entries):,}"] * (len(entries) > _MOST_LISTED)
        notes += [f"{counted(unreadable, 'file')} could not be read"] * bool(unreadable)
        ui.text("; ".join(notes), heading(ui, area, "Your games"), SMALL, muted, "right")
        if not entries:
            ui.text(
                "Each game that you finish or leave is kept here, to replay and review.",
                area,
                BODY,
                muted,
                "centre",
            )
        with scrolling(ui, "finished", area) as rows:
            for index, entry in enumerate(entries[:_MOST_LISTED]):
                row = rows.cut_top(52, 4)
                button(ui, f"finished:{index}", row, "", partial(self._review, entry))
                if row.colliderect(area):
                    inside = row.inset(14, 7)
                    top = inside.cut_top(20)
                    top.cut_right(
                        ui.text(
                            result_words(entry.winner, entry.you) if entry.finished else "Unfinished",
                            top,
                            SMALL_STRONG,
                            align="right",
                        ),
                        10,
                    )
                    ui.text(f"{_name(entry, 0)} (X) against {_name(entry, 1)} (O)", top, STRONG)
                    facts = [
                        entry.date,
                        counted((entry.plies + 1) // 2, "move"),
                        *["with help"] * entry.helped,
                    ]
                    ui.text(" · ".join(facts), inside, SMALL, muted)

    def _review(self, entry: Entry) -> None:
        try:
            self.go(self.home.open_record(read_file(entry.path, GAMES[entry.game])))
        except InputError as error:
            self.home.notices.fail(error)
