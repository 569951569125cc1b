"""A round robin with a live table."""

from functools import partial
from typing import Final

from ....arena.match import PlayedGame
from ....arena.round_robin import Pair, Placing, Standings
from ....players.spec import parse_player
from ....storage.outputs import STANDINGS_OUTPUT
from ....text.numbers import percent
from ....text.results import game_titles, result_words
from ....text.translation import tr
from ...blocks import column, line, paragraph, place_bottom, place_top
from ...context import Ui
from ...controls import Control
from ...layout import Area
from ...metrics import Height, Radius, Space, Width
from ...routes import Route
from ...theme import BODY, HEADLINE, LARGE, SMALL, SMALL_STRONG, STRONG
from ...widgets.bands import draw_cells
from ...widgets.forms import button_block, switch_block
from ...widgets.scroll import scrolling
from ..base import Screen
from ..pages import header, header_button, header_words, main_and_side
from ..train.controls import captioned_slider, dropdown_block, icon_button

_COLUMNS: Final = (7, 9, 7, 3, 4)
_GAME_COUNTS: Final = (2, 4, 10, 20, 50, 100)
_MOST_LISTED: Final = 100  # games of one pair


def _cells(rank: int, name: str, placing: Placing) -> list[str]:
    return [
        f"{rank}  {name}",
        f"{round(placing.rating):+} ({round(placing.low):+} … {round(placing.high):+})",
        "{}-{}-{}".format(*placing.tally),
        percent(placing.tally.score),
        str(placing.forfeits or ""),
    ]


class TournamentScreen(Screen):
    """The standings, and beside them the entrants or one pair's games."""

    tab = Route.AGENTS
    _entrant: int | None = None  # whose games are listed
    _opponent = 0

    def enter(self, route: Route, agent_id: str) -> None:
        self.services.tournaments.recall()

    def update(self, seconds: float) -> bool:
        return self.services.tournaments.refresh()

    def _start(self, afresh: bool = False) -> None:
        self._entrant = None
        self.services.tournaments.start(afresh)

    def _can_go_on(self, ui: Ui) -> bool:
        tournaments = self.services.tournaments
        form = tournaments.game, tournaments.games, frozenset(tournaments.chosen)
        return not tournaments.running and ui.keep(form, tournaments.can_go_on)

    def _save(self) -> None:
        csv = self.services.tournaments.standings.csv()
        self.services.transfers.save_as("standings", STANDINGS_OUTPUT, csv)

    def draw(self, ui: Ui, area: Area) -> Area:
        standings = self.services.tournaments.standings
        self._draw_header(ui, area, standings.played)
        main, side = main_and_side(ui, area)
        corner = Area(main).cut_left(min(main.w, Width.SIDE))
        if standings.played:
            self._draw_standings(ui, main, standings)
        else:
            words = tr("The standings will show here.")
            if self._can_go_on(ui):
                words = tr("This tournament was stopped, and can go on.")
            ui.text(words, main, LARGE, ui.theme.muted, "centre")
        if self._entrant is None:
            self._draw_form(ui, side)
        else:
            self._draw_pair(ui, side, self._entrant)
        return corner

    def _draw_header(self, ui: Ui, area: Area, played: int) -> None:
        tournaments = self.services.tournaments
        words, buttons = header(ui, area)
        if tournaments.running:
            header_button(ui, "tournament:stop", buttons, tr("Stop"), tournaments.stop)
        elif self._can_go_on(ui):
            afresh = partial(self._start, afresh=True)
            header_button(ui, "tournament:start", buttons, tr("Go on"), self._start, True)
            header_button(ui, "tournament:afresh", buttons, tr("Start again"), afresh)
        else:
            header_button(ui, "tournament:start", buttons, tr("Run"), self._start, True)
        header_button(ui, "tournament:csv", buttons, tr("Save CSV"), self._save if played else None)
        icon_button(ui, "tournament:back", buttons, "back", partial(self.go, Route.AGENTS))
        detail = tr("Every entrant plays every other, in both colours.")
        if tournaments.total:
            detail = tr("{games:,} of {total:,} games", games=played, total=tournaments.total)
        header_words(ui, words, buttons, tr("Tournament"), detail)

    def _draw_standings(self, ui: Ui, area: Area, standings: Standings) -> None:
        advice = tr("Click an entrant to see its games.")
        place_bottom(area, line(ui, advice, SMALL, ui.theme.muted), Space.SMALL)
        titles = "", tr("Rating (95%)"), tr("Won, drawn, lost"), tr("Score"), tr("Forfeits")
        strip = area.cut_top(Height.ROW).inset(Space.MEDIUM, 0)
        draw_cells(ui, strip, titles, _COLUMNS, SMALL_STRONG, ui.theme.muted)
        with scrolling(ui, "standings", area) as rows:
            for rank, placing in enumerate(self.services.tournaments.table, 1):
                strip = rows.cut_top(Height.CONTROL, Space.HAIR)
                name = f"standing:{rank}"
                choose = partial(setattr, self, "_entrant", placing.entrant)
                if ui.add(Control(name, strip, choose)) or placing.entrant == self._entrant:
                    ui.box(strip, ui.theme.raised)
                ui.focus_ring(name, strip.inset(Space.TIGHT), Radius.INNER)
                cells = _cells(rank, standings.names[placing.entrant], placing)
                draw_cells(ui, strip.inset(Space.MEDIUM, 0), cells, _COLUMNS, STRONG)

    def _draw_form(self, ui: Ui, area: Area) -> None:
        tournaments = self.services.tournaments
        locked = tournaments.running
        set_game = None if locked else partial(setattr, tournaments, "game")
        set_games = None if locked else partial(setattr, tournaments, "games")
        caption = tr("Games for each pair: {count}", count=tournaments.games)
        terms = [
            dropdown_block(ui, "tournament:game", game_titles(), tournaments.game, set_game),
            captioned_slider(
                ui, "tournament:games", caption, _GAME_COUNTS, tournaments.games, set_games
            ),
        ]
        place_top(area, column(terms), Space.MEDIUM)
        choose = None if locked else self._choose_folder
        warning = tr(
            "Drop a folder on the window, or choose any file in it. "
            "The code in its Python files will be run."
        )
        folder = [
            button_block(ui, "tournament:folder", tr("Enter a folder"), choose),
            paragraph(ui, warning, SMALL, ui.theme.muted),
        ]
        place_bottom(area, column(folder), Space.SMALL)
        with scrolling(ui, "entrants", area) as rows:
            for number, entrant in enumerate(tournaments.candidates, 1):
                entered = entrant.player in tournaments.chosen
                enter = None if locked else partial(tournaments.choose, entrant)
                place_top(rows, switch_block(ui, f"entrant:{number}", entrant.name, entered, enter))

    def _choose_folder(self) -> None:
        services = self.services
        services.transfers.choose_to_open(lambda path: services.tournaments.add_folder(path.parent))

    def _draw_pair(self, ui: Ui, area: Area, entrant: int) -> None:
        tournaments = self.services.tournaments
        strip = area.cut_top(Height.CONTROL, Space.SMALL)
        icon_button(ui, "pair:close", strip, "close", partial(setattr, self, "_entrant", None))
        ui.text(tournaments.entrants[entrant].name, strip, HEADLINE)
        others = {}
        for number, one in enumerate(tournaments.entrants):
            if number != entrant and (tally := tournaments.standings.tally(entrant, number)):
                others[number] = "{}  {}-{}-{}".format(one.name, *tally)
        other = self._opponent if self._opponent in others else min(others)
        choose = partial(setattr, self, "_opponent")
        place_top(area, dropdown_block(ui, "pair:opponent", others, other, choose), Space.MEDIUM)
        pair = min(entrant, other), max(entrant, other)
        seat = button_block(ui, "pair:seat", tr("Seat these two"), partial(self._seat, pair))
        place_bottom(area, seat, Space.SMALL)
        with scrolling(ui, "pair:games", area) as rows:
            for number, game in enumerate(tournaments.played.get(pair, [])[:_MOST_LISTED], 1):
                self._draw_game(ui, rows, number, game, tournaments.names(pair))

    def _draw_game(
        self, ui: Ui, rows: Area, number: int, game: PlayedGame, names: list[str]
    ) -> None:
        def show(route: Route) -> None:
            self.services.studies.open(game.record(self.services.tournaments.rules, names))
            self.go(route)

        strip = rows.cut_top(Height.ROW, Space.TIGHT)
        icon_button(
            ui, f"pair:analyse:{number}", strip, "analyse", partial(show, Route.ANALYSE_OPENED)
        )
        icon_button(ui, f"pair:watch:{number}", strip, "play", partial(show, Route.ANALYSE_WATCH))
        result = result_words(game.winner, None, game.by_side(names))
        ui.text(result, strip, BODY, ui.theme.bad if game.forfeit else None)
        if game.forfeit:
            ui.paragraph(game.forfeit, rows, SMALL, ui.theme.muted)

    def _seat(self, pair: Pair) -> None:
        tournaments = self.services.tournaments
        players = [parse_player(tournaments.entrants[number].player) for number in pair]
        self.services.sessions.begin(tournaments.rules.name, players)
        self.go(Route.PLAY)
