"""Teach a blank table by playing against it."""

from functools import partial
from typing import Final

from ....app.lab.teaching import Teaching
from ....app.services import Services
from ....bridge import Update, is_listable
from ....coach.sandbox import Sandbox
from ....rules.catalogue import GAMES
from ....rules.game import Game
from ....rules.grid import GridRules
from ....rules.notation import MARKS, move_name
from ....text.results import ending
from ....text.translation import tr
from ....training.insight import values_of
from ...board import painter
from ...board.arrows import RANK_COLOURS, draw_move_arrow
from ...board.values import draw_values, label
from ...board.view import BoardView
from ...context import Ui
from ...keys import Key
from ...layout import Area
from ...routes import Go, Route
from ...sound import Sounds
from ...theme import BODY, BUTTON, HEADLINE, STRONG, TITLE
from ...widgets.buttons import button, heading
from ...widgets.popups import Item, open_menu
from ...widgets.scroll import scrolling
from ..base import Screen, board_and_side, panel
from ..results import tally_row

_REPLY_SECONDS: Final = 0.5


class TeachScreen(Screen):
    """The board, and the values that the last game changed."""

    margin = 0
    tab = Route.TRAIN

    def __init__(self, services: Services, go: Go, sounds: Sounds) -> None:
        super().__init__(services, go)
        self._teaching: Teaching | None = None
        self.board = BoardView(Sandbox(Game(GAMES["tictactoe"])), services.preferences, sounds)
        self._waited = 0.0

    def enter(self, route: Route, agent_id: str) -> None:
        if not self._teaching:
            self._begin("tictactoe")

    def _begin(self, game: str) -> None:
        self.board.hand.model = self._teaching = Teaching(GAMES[game], self.services.library)

    def update(self, seconds: float) -> bool:
        replying = self._teaching and self._teaching.its_turn and not self.board.busy
        self._waited = self._waited + seconds if replying else 0
        if self._teaching and self._waited > _REPLY_SECONDS:
            self._teaching.reply()
        return self.board.update(seconds)

    def key(self, ui: Ui, key: Key) -> bool:
        return self.board.key(ui, key)

    def draw(self, ui: Ui, area: Area) -> Area:
        teaching = self._teaching
        assert teaching
        game = teaching.game
        (place, side) = board_and_side(ui, area, 300)
        self.board.draw(ui, place)
        if teaching.its_turn and not (self.board.busy or game.rules.slides):
            values = values_of(teaching.agent.policy, game.position)
            draw_values(ui, self.board.geometry, values, list(values.moves), values.favourites)
        side = panel(ui, side)
        ui.text(tr("Teach one by hand"), side.cut_top(34, 2), HEADLINE)
        self._draw_buttons(ui, side, teaching)
        if teaching.tally.games:
            tally_row(ui, side, teaching.agent.info.name, teaching.tally)
        words = self.board.instruction(ui)
        if game.outcome:
            words = ending(game.rules, game.outcome, teaching.you)[0]
        ui.text(self.board.hand.complaint or words, side.cut_top(26, 8), TITLE, ui.theme.accent)
        with scrolling(ui, "teach:changes", side, by_keys=True) as rows:
            if not teaching.tally.games:
                words = tr(
                    "Its table is blank, so it plays at random. After each game it learns from "
                    "the moves of both sides."
                )
                ui.paragraph(words, rows, BODY, ui.theme.muted)
            else:
                heading(
                    ui,
                    rows,
                    tr("Values that changed") if teaching.changes else tr("No value changed"),
                )
            for update in teaching.changes:
                _draw_change(ui, rows.cut_top(72, 8), game.rules, update)
        return side

    def _draw_buttons(self, ui: Ui, side: Area, teaching: Teaching) -> None:
        line = side.cut_bottom(44, 10)
        kept = teaching.id in self.services.library
        items: list[Item | str] = [tr("Start a blank table")]
        items += [
            Item(name, tr(rules.title), partial(self._begin, name))
            for name, rules in GAMES.items()
            if is_listable(rules)
        ]
        if kept:
            items.insert(
                0,
                Item("browse", tr("Browse the table"), partial(self.go, Route.BROWSE, teaching.id)),
            )
        button(
            ui,
            "teach:more",
            line.cut_right(44, 8),
            "",
            partial(open_menu, ui, "teach:more", items, 260),
            icon="more",
        )
        button(
            ui,
            "teach:next",
            line,
            tr("Next game"),
            teaching.next_game if teaching.game.outcome else None,
            True,
        )


def _draw_change(ui: Ui, line: Area, rules: GridRules, update: Update) -> None:
    position, move, _ = update.decision
    draw_move_arrow(
        ui,
        painter.draw_small_board(ui, line.cut_left(line.h, 12), rules, position),
        move,
        RANK_COLOURS[0],
    )
    line = line.inset(0, 12)
    change = update.after - update.before
    top = line.cut_top(24)
    ui.text(
        label(change),
        top.cut_right(60),
        BUTTON,
        ui.theme.good if change > 0 else ui.theme.bad,
        "right",
    )
    ui.text(f"{MARKS[position.side]}: {move_name(rules, move)}", top, STRONG)
    ui.text(
        tr("from {before} to {after}", before=label(update.before), after=label(update.after)),
        line,
        BODY,
        ui.theme.muted,
    )
