"""Look through a table by position: make moves for both sides, and read its values."""

from collections.abc import Callable
from functools import partial
from typing import Final

from ....app.problems import AppProblem
from ....app.services import Services
from ....app.tasks import Question
from ....bridge import Agent, Position, table_of
from ....coach.sandbox import Sandbox
from ....rules.catalogue import DEFAULT_GAME, GAMES
from ....rules.game import Game
from ....rules.notation import MARKS
from ....text.translation import explain, tr
from ....training.insight import Values, values_of
from ...blocks import column, line, paragraph, place_bottom, place_top
from ...board.arrows import draw_best_moves
from ...board.bars import value_bars
from ...board.view import BoardView
from ...context import Ui
from ...keys import Key
from ...layout import Area
from ...metrics import Space
from ...routes import Go, Route
from ...theme import BODY, HEADLINE, TITLE
from ...widgets.forms import button_block, button_row
from ...widgets.scroll import scrolling
from ..base import Screen
from ..pages import board_and_side, panel

_NARROWEST_SIDE: Final = 300


def _look_up(load: Callable[[], Agent], position: Position, _: object) -> tuple[Values, int]:
    """Return the table's values for the position, and how many visits they rest on."""
    table = table_of(load().policy)
    return values_of(table, position), table.visits_at(position)


class BrowseScreen(Screen):
    """A board on which either side moves, beside the table's row for it."""

    margin = 0
    tab = Route.AGENTS

    def __init__(self, services: Services, go: Go) -> None:
        super().__init__(services, go)
        self._id = ""
        self._sandbox = Sandbox(Game(GAMES[DEFAULT_GAME]))
        self.board = BoardView(self._sandbox, services.preferences, self.sounds)
        self._question = Question[tuple[Values, int]](services.tasks)

    def enter(self, route: Route, agent_id: str) -> None:
        if agent_id:
            self._id = agent_id
            self._sandbox.game = Game(GAMES[self.services.library[agent_id].info.game])

    def update(self, seconds: float) -> bool:
        return self.board.update(seconds)

    def key(self, ui: Ui, key: Key) -> bool:
        return self.board.key(ui, key)

    def draw(self, ui: Ui, area: Area) -> Area:
        game = self._sandbox.game
        library = self.services.library
        place, side = board_and_side(ui, area, _NARROWEST_SIDE)
        self.board.draw(ui, place)
        side = panel(ui, side)
        if self._id not in library:
            ui.paragraph(explain(AppProblem.AGENT_GONE), side, BODY)
            return side
        info = library[self._id].info
        place_top(side, line(ui, info.name, HEADLINE))
        advice = tr("Move for either side to see its values.")
        place_top(side, paragraph(ui, advice, BODY, ui.theme.muted), Space.SMALL)
        start = partial(game.go_to, 0) if game.ply else None
        back = partial(game.go_to, game.ply - 1) if game.ply else None
        export = partial(self.services.transfers.export_table, self._id)
        buttons = [
            button_row(
                button_block(ui, "browse:start", tr("Start"), start),
                button_block(ui, "browse:back", tr("Back"), back),
            ),
            button_block(ui, "browse:csv", tr("Export the table as CSV"), export),
        ]
        place_bottom(side, column(buttons), Space.MEDIUM)
        if not game.outcome:
            look_up = partial(_look_up, library.loader(self._id), game.position)
            if found := self._question.ask((self._id, game.node, info.lessons), look_up):
                self._draw_values(ui, side, *found)
        return side

    def _draw_values(self, ui: Ui, side: Area, values: Values, visits: int) -> None:
        mark = MARKS[values.position.side]
        words = tr("{mark} to move. Visits: {visits:,}", mark=mark, visits=visits)
        place_top(side, line(ui, words, TITLE), Space.SMALL)
        if values.favourites and not self.board.busy and self.board.hand.picked is None:
            draw_best_moves(ui, self.board.geometry, values.valued)
        with scrolling(ui, "browse:values", side, by_keys=True) as rows:
            value_bars(ui, rows, self._sandbox.game.rules, values, len(values.moves))
