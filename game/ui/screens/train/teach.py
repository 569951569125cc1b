"""Teach a blank table by playing against it."""

from functools import partial
from typing import Final

from ....app.lab.teaching import Teaching
from ....app.services import Services
from ....bridge import Update, is_listable
from ....rules.catalogue import GAMES
from ....rules.grid import GridRules
from ....rules.notation import MARKS, move_name
from ....text.results import ending
from ....text.translation import tr
from ....training.insight import values_of
from ...blocks import line, place_top
from ...board import painter
from ...board.arrows import RANK_COLOURS, draw_move_arrow
from ...board.values import draw_values, label
from ...board.view import BoardView
from ...context import Ui
from ...keys import Key
from ...layout import Area
from ...metrics import Height, Space
from ...routes import Go, Route
from ...theme import BODY, BUTTON, HEADLINE, STRONG, TITLE
from ...widgets.buttons import button, heading
from ...widgets.popups import Item, open_menu
from ...widgets.scroll import scrolling
from ..base import Screen
from ..pages import board_and_side, panel
from .controls import icon_button
from .results import tally_row

_REPLY_SECONDS: Final = 0.5
_NARROWEST_SIDE: Final = 300
_SMALL_BOARD: Final = 72


class TeachScreen(Screen):
    """The board, and the values that the last game changed."""

    margin = 0
    tab = Route.TRAIN

    def __init__(self, services: Services, go: Go) -> None:
        super().__init__(services, go)
        self._teaching = Teaching(GAMES["tictactoe"], services.library)
        self.board = BoardView(self._teaching, services.preferences, self.sounds)
        self._waited = 0.0  # seconds since the table could have replied

    def _begin(self, game: str) -> None:
        self._teaching = Teaching(GAMES[game], self.services.library)
        self.board.hand.model = self._teaching

    @property
    def _reply_is_due(self) -> bool:
        return self._teaching.its_turn and not self.board.busy

    def update(self, seconds: float) -> bool:
        self._waited = self._waited + seconds if self._reply_is_due else 0
        if self._waited > _REPLY_SECONDS:
            self._teaching.reply()
        return self.board.update(seconds)

    def key(self, ui: Ui, key: Key) -> bool:
        return self.board.key(ui, key)

    def draw(self, ui: Ui, area: Area) -> Area:
        teaching = self._teaching
        game = teaching.game
        place, side = board_and_side(ui, area, _NARROWEST_SIDE)
        self.board.draw(ui, place)
        if self._reply_is_due and not game.rules.slides:
            values = values_of(teaching.agent.policy, game.position)
            draw_values(ui, self.board.geometry, values, list(values.moves), values.favourites)
        side = panel(ui, side)
        place_top(side, line(ui, tr("Teach one by hand"), HEADLINE), Space.HAIR)
        self._draw_buttons(ui, side.cut_bottom(Height.BUTTON, Space.MEDIUM))
        if teaching.tally.games:
            tally_row(ui, side, teaching.agent.info.name, teaching.tally)
        words = self.board.instruction(ui)
        if game.outcome:
            words = ending(game.rules, game.outcome, teaching.you)[0]
        status = line(ui, self.board.hand.complaint or words, TITLE, ui.theme.accent)
        place_top(side, status, Space.SMALL)
        with scrolling(ui, "teach:changes", side, by_keys=True) as rows:
            if teaching.tally.games:
                heading(
                    ui, rows, tr("Values that changed" if teaching.changes else "No value changed")
                )
            else:
                words = tr(
                    "Its table is blank, so it plays at random. After each game it learns from "
                    "the moves of both sides."
                )
                ui.paragraph(words, rows, BODY, ui.theme.muted)
            for update in teaching.changes:
                _draw_change(ui, rows.cut_top(_SMALL_BOARD, Space.SMALL), game.rules, update)
        return side

    def _draw_buttons(self, ui: Ui, strip: Area) -> None:
        teaching = self._teaching
        items: list[Item | str] = []
        if teaching.id in self.services.library:
            browse = partial(self.go, Route.BROWSE, teaching.id)
            items.append(Item("browse", tr("Browse the table"), browse))
        items.append(tr("Start a blank table"))
        items += [
            Item(name, tr(rules.title), partial(self._begin, name))
            for name, rules in GAMES.items()
            if is_listable(rules)
        ]
        icon_button(ui, "teach:more", strip, "more", partial(open_menu, ui, "teach:more", items))
        next_game = teaching.next_game if teaching.game.outcome else None
        button(ui, "teach:next", strip, tr("Next game"), next_game, primary=True)


def _draw_change(ui: Ui, strip: Area, rules: GridRules, update: Update) -> None:
    """Draw a move on a small board, and beside it how its value changed."""
    position, move, _ = update.decision
    geometry = painter.draw_small_board(ui, strip.cut_left(strip.h, Space.MEDIUM), rules, position)
    draw_move_arrow(ui, geometry, move, RANK_COLOURS[0])
    words = strip.inset(0, Space.MEDIUM)
    top = words.cut_top(words.h / 2)
    change = update.after - update.before
    ui.text(label(change), top, BUTTON, ui.theme.good if change > 0 else ui.theme.bad, "right")
    ui.text(f"{MARKS[position.side]}: {move_name(rules, move)}", top, STRONG)
    values = tr("from {before} to {after}", before=label(update.before), after=label(update.after))
    ui.text(values, words, BODY, ui.theme.muted)
