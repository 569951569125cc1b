"""A round robin with a live table."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from ....app.services import Services
from ....arena.match import PlayedGame
from ....arena.round_robin import Pair, Standings
from ....bridge import Tally
from ....players.spec import parse_player
from ....storage.outputs import STANDINGS_OUTPUT
from ....text.numbers import percent
from ....text.results import game_titles, result_words
from ....text.translation import tr
from ...context import Ui
from ...controls import Control
from ...layout import Area
from ...routes import Go, Route
from ...theme import BODY, HEADLINE, LARGE, SMALL, SMALL_STRONG, STRONG, Colour, Style
from ...widgets.buttons import button, switch
from ...widgets.popups import dropdown
from ...widgets.scroll import scrolling
from ...widgets.slider import slider
from ..base import Screen, header, header_button, header_words, main_and_side

_COLUMNS: Final = (7, 9, 6, 3, 4)
_MOST_LISTED: Final = 100  # games of one pair


class TournamentScreen(Screen):
    """The standings, and beside them the entrants or one pair's games."""

    tab = Route.AGENTS

    def __init__(self, services: Services, go: Go) -> None:
        super().__init__(services, go)
        self._entrant: int | None = None  # whose games are listed
        self._opponent = 0

    def _start(self) -> None:
        self._entrant = None
        self.services.tournaments.start()

    def draw(self, ui: Ui, area: Area) -> Area:
        tournaments = self.services.tournaments
        transfers = self.services.transfers
        (words, line) = header(ui, area)
        standings = tournaments.standings
        if tournaments.running:
            header_button(ui, "tournament:stop", line, tr("Stop"), tournaments.stop)
        else:
            header_button(ui, "tournament:start", line, tr("Run"), self._start, True)
        save = (
            (lambda: transfers.save_as("standings", STANDINGS_OUTPUT, standings.csv()))
            if standings.played
            else None
        )
        header_button(ui, "tournament:csv", line, tr("Save CSV"), save)
        button(
            ui,
            "tournament:back",
            line.cut_right(46, 8),
            "",
            partial(self.go, Route.AGENTS),
            icon="back",
        )
        detail = tr("Every entrant plays every other, in both colours.")
        if tournaments.total:
            detail = tr(
                "{games:,} of {total:,} games", games=standings.played, total=tournaments.total
            )
        header_words(ui, words, line, tr("Tournament"), detail)
        main, side = main_and_side(ui, area)
        corner = Area(main).cut_left(min(main.w, 380))
        if standings.played:
            self._draw_standings(ui, main, standings)
        else:
            ui.text(tr("The standings will show here."), main, LARGE, ui.theme.muted, "centre")
        if self._entrant is None:
            self._draw_form(ui, side)
        else:
            self._draw_pair(ui, side, self._entrant)
        return corner

    def _draw_standings(self, ui: Ui, area: Area, standings: Standings) -> None:
        def cells(
            line: Area, texts: Sequence[str], style: Style, colour: Colour | None = None
        ) -> None:
            for index, (words, place) in enumerate(
                zip(texts, line.inset(10, 0).columns(_COLUMNS, 6), strict=True)
            ):
                ui.text(words, place, style, colour, "right" if index else "left")

        ui.text(
            tr("Click an entrant to see its games."), area.cut_bottom(20, 6), SMALL, ui.theme.muted
        )
        titles = "", tr("Rating (95%)"), tr("Won, drawn, lost"), tr("Score"), tr("Forfeits")
        cells(area.cut_top(26, 4), titles, SMALL_STRONG, ui.theme.muted)
        with scrolling(ui, "standings", area) as rows:
            for rank, row in enumerate(ui.keep((standings, standings.played), standings.table), 1):
                line = rows.cut_top(36, 2)
                name = f"standing:{rank}"
                if (
                    ui.add(Control(name, line, partial(setattr, self, "_entrant", row.entrant)))
                    or row.entrant == self._entrant
                ):
                    ui.box(line, ui.theme.raised)
                ui.focus_ring(name, line.inset(3), 6)
                figures = (
                    f"{round(row.rating):+} ({round(row.low):+} … {round(row.high):+})",
                    "{}-{}-{}".format(*row.tally),
                    percent(row.tally.score),
                )
                cells(
                    line,
                    (f"{rank}  {standings.names[row.entrant]}", *figures, str(row.forfeits or "")),
                    STRONG,
                )

    def _draw_form(self, ui: Ui, area: Area) -> None:
        tournaments = self.services.tournaments
        free = not self.services.tournaments.running
        change = partial(setattr, tournaments, "game") if free else None
        dropdown(
            ui, "tournament:game", area.cut_top(34, 8), game_titles(), tournaments.game, change
        )
        ui.text(
            tr("Games for each pair: {count}", count=tournaments.games),
            area.cut_top(24).inset(2, 0),
        )
        change = partial(setattr, tournaments, "games") if free else None
        slider(
            ui,
            "tournament:games",
            area.cut_top(22, 10),
            (2, 4, 10, 20, 50, 100),
            tournaments.games,
            change,
        )
        words = tr(
            "Drop a folder on the window, or choose any file in it. The code in its Python files will be run."
        )
        ui.paragraph(
            words,
            area.cut_bottom(ui.paragraph_height(words, area.w, SMALL), 6),
            SMALL,
            ui.theme.muted,
        )
        choose = partial(
            self.services.transfers.choose_to_open, lambda path: tournaments.add_folder(path.parent)
        )
        button(
            ui,
            "tournament:folder",
            area.cut_bottom(36, 8),
            tr("Enter a folder"),
            choose if free else None,
        )
        with scrolling(ui, "entrants", area) as rows:
            for number, entrant in enumerate(tournaments.candidates, 1):
                entered = entrant.player in tournaments.chosen
                enter = partial(tournaments.choose, entrant)
                switch(
                    ui,
                    f"entrant:{number}",
                    rows.cut_top(30, 2),
                    entrant.name,
                    entered,
                    enter if free else None,
                )

    def _draw_pair(self, ui: Ui, area: Area, entrant: int) -> None:
        tournaments = self.services.tournaments
        line = area.cut_top(36, 8)
        button(
            ui,
            "pair:close",
            line.cut_right(36, 8),
            "",
            partial(setattr, self, "_entrant", None),
            icon="close",
        )
        ui.text(tournaments.entrants[entrant].name, line, HEADLINE)
        others = {
            number: f"{one.name}  "
            + "{}-{}-{}".format(*tournaments.standings.tally(entrant, number) or Tally())
            for number, one in enumerate(tournaments.entrants)
            if number != entrant and tournaments.standings.tally(entrant, number)
        }
        other = self._opponent if self._opponent in others else min(others)
        dropdown(
            ui,
            "pair:opponent",
            area.cut_top(36, 10),
            others,
            other,
            partial(setattr, self, "_opponent"),
        )
        pair = min(entrant, other), max(entrant, other)
        button(
            ui, "pair:seat", area.cut_bottom(40, 8), tr("Seat these two"), partial(self._seat, pair)
        )
        with scrolling(ui, "pair:games", area) as rows:
            for number, game in enumerate(tournaments.played.get(pair, [])[:_MOST_LISTED], 1):
                line = rows.cut_top(34, 4)
                button(
                    ui,
                    f"pair:analyse:{number}",
                    line.cut_right(34, 4),
                    "",
                    partial(self._open, pair, game, False),
                    icon="analyse",
                )
                button(
                    ui,
                    f"pair:watch:{number}",
                    line.cut_right(34, 6),
                    "",
                    partial(self._open, pair, game, True),
                    icon="play",
                )
                names = [tournaments.entrants[pair[side ^ game.side]].name for side in (0, 1)]
                ui.text(
                    result_words(game.winner, None, names),
                    line,
                    BODY,
                    ui.theme.bad if game.forfeit else None,
                )
                if game.forfeit:
                    ui.paragraph(game.forfeit, rows, SMALL, ui.theme.muted)

    def _open(self, pair: Pair, game: PlayedGame, watch: bool) -> None:
        self.services.studies.open(self.services.tournaments.record(pair, game))
        self.go(Route.ANALYSE_WATCH if watch else Route.ANALYSE_OPENED)

    def _seat(self, pair: Pair) -> None:
        tournaments = self.services.tournaments
        self.services.sessions.begin(
            tournaments.rules.name, [parse_player(tournaments.entrants[one].player) for one in pair]
        )
        self.go(Route.PLAY)
