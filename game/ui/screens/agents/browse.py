"""Look through a table by position: make moves for both sides, and read its values."""

from collections.abc import Callable
from functools import partial

import numpy as np

from ....app.problems import AppProblem
from ....app.services import Services
from ....app.tasks import Question
from ....bridge import Agent, MoveTable, Position, TablePolicy, children
from ....coach.sandbox import Sandbox
from ....rules.catalogue import DEFAULT_GAME, GAMES
from ....rules.game import Game
from ....rules.notation import MARKS
from ....text.translation import explain, tr
from ....training.insight import Values, values_of
from ...board.arrows import draw_best_moves
from ...board.view import BoardView
from ...context import Ui
from ...keys import Key
from ...layout import Area
from ...routes import Go, Route
from ...sound import Sounds
from ...theme import BODY, HEADLINE, TITLE
from ...widgets.bars import value_bars
from ...widgets.buttons import button
from ...widgets.scroll import scrolling
from ..base import Screen, board_and_side, panel


def _look_up(load: Callable[[], Agent], position: Position, _: object) -> tuple[Values, int]:
    """With the visits: of the position for a Q-table, and of those that its moves lead to for Values."""
    policy = load().policy
    assert isinstance(policy, TablePolicy)
    counted = (
        position.batch()
        if isinstance(policy, MoveTable)
        else children(policy.rules, position.batch())[1]
    )
    distinct = np.unique(policy.folding.keys(counted), return_index=True)[1]
    return values_of(policy, position), int(policy.visits(counted.take(distinct)).sum())


class BrowseScreen(Screen):
    """A board on which either side moves, beside the table's row for it."""

    margin = 0
    tab = Route.AGENTS

    def __init__(self, services: Services, go: Go, sounds: Sounds) -> None:
        super().__init__(services, go)
        self._id = ""
        self._sandbox = Sandbox(Game(GAMES[DEFAULT_GAME]))
        self.board = BoardView(self._sandbox, services.preferences, sounds)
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
        (place, side) = board_and_side(ui, area, 300)
        self.board.draw(ui, place)
        side = panel(ui, side)
        if self._id not in library:
            ui.paragraph(explain(AppProblem.AGENT_GONE), side, BODY)
            return side
        info = library[self._id].info
        ui.text(info.name, side.cut_top(34), HEADLINE)
        ui.paragraph(tr("Move for either side to see its values."), side, BODY, ui.theme.muted)
        export = partial(self.services.transfers.export_table, self._id)
        button(ui, "browse:csv", side.cut_bottom(40, 8), tr("Export the table as CSV"), export)
        for (name, words, ply), spot in zip(
            (("start", tr("Start"), 0), ("back", tr("Back"), game.ply - 1)),
            side.cut_bottom(40, 10).columns(2, 8),
            strict=True,
        ):
            button(
                ui, f"browse:{name}", spot, words, partial(game.go_to, ply) if game.ply else None
            )
        look = partial(_look_up, library.loader(self._id), game.position)
        if not game.outcome and (
            found := self._question.ask((self._id, game.node, info.lessons), look)
        ):
            values, visits = found
            side.cut_top(8)
            words = tr(
                "{mark} to move. Visits: {visits:,}", mark=MARKS[game.position.side], visits=visits
            )
            ui.text(words, side.cut_top(26, 6), TITLE)
            if values.favourites and not self.board.busy and self.board.hand.picked is None:
                draw_best_moves(ui, self.board.geometry, values.valued)
            with scrolling(ui, "browse:values", side, by_keys=True) as rows:
                value_bars(ui, rows, game.rules, values, len(values.moves))
        return side
