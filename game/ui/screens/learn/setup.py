"""The page for setting up a position."""

from collections.abc import Callable
from functools import partial

from ....app.services import Services
from ....bridge import InputError
from ....coach.editor import Editor
from ....formats.record import Record
from ....rules import DEFAULT_GAME, GAMES, MARKS, Game, position_text
from ....text.translation import phrases, tr
from ... import clipboard
from ...blocks import Block, column, fixed, place_bottom, place_top
from ...board.view import BoardView
from ...context import Ui
from ...layout import Area
from ...metrics import Height, Space
from ...routes import Go, Route
from ...theme import STRONG
from ...widgets.forms import button_block, button_row, heading_block, segmented_block
from ...widgets.popups import dropdown
from .page import BoardPage, halves


class SetupPage(BoardPage):
    """Lets a person set up a position."""

    def __init__(self, services: Services, go: Go) -> None:
        super().__init__(services, go)
        self.editor = Editor(Game(GAMES.get(services.preferences.game, GAMES[DEFAULT_GAME])))
        self.board = BoardView(self.editor, services.preferences, self.sounds)

    def draw(self, ui: Ui, area: Area) -> Area:
        board, side = self.draw_side(ui, area, tr("Set up a position"))
        self.board.draw(ui, board)
        self.board.draw_prompt(ui, side, tr("Click a cube to mark it, and again to clear it."))
        side.cut_top(Space.MEDIUM)
        first, second = halves(ui, side)
        place_top(first, self._choices(ui), Space.LARGE)
        place_top(second, self._tools(ui))
        use = partial(self._use, self.services.opener.analyse)
        analyse = button_block(ui, "setup:analyse", tr("Analyse"), use)
        play = button_block(ui, "setup:play", tr("Play"), partial(self._use, self._play), True)
        place_bottom(second, button_row(analyse, play))
        return second

    def _choices(self, ui: Ui) -> Block:
        editor = self.editor
        marks = dict(enumerate(MARKS))
        games = {name: tr(rules.title) for name, rules in GAMES.items()}
        name = editor.game.rules.name
        side = editor.game.position.side
        set_brush = partial(setattr, editor, "brush")
        controls = {
            tr("Board"): fixed(
                Height.CONTROL,
                lambda area: dropdown(ui, "setup:game", area, games, name, self._choose_game),
            ),
            tr("A click puts down"): segmented_block(
                ui, "setup:brush", marks, editor.brush, set_brush, STRONG
            ),
            tr("To move"): segmented_block(ui, "setup:side", marks, side, editor.set_side, STRONG),
        }
        groups = [column([heading_block(ui, words), one]) for words, one in controls.items()]
        return column(groups, Space.MEDIUM)

    def _tools(self, ui: Ui) -> Block:
        rules = self.editor.game.rules
        text = position_text(rules, self.editor.game.position)
        copy = partial(clipboard.copy_and_say, self.services.notices, text)
        current = self.services.sessions.current.game
        take = partial(self.editor.show, current.rules, current.position)
        label = tr("Take it from my game")
        return column(
            [
                button_row(
                    button_block(ui, "setup:clear", tr("Clear"), partial(self.editor.show, rules)),
                    button_block(ui, "setup:copy", tr("Copy"), copy),
                ),
                button_block(
                    ui, "setup:current", label, take if current.rules.searchable else None
                ),
            ]
        )

    def _choose_game(self, name: str) -> None:
        if name != self.editor.game.rules.name:
            self.editor.show(GAMES[name])

    def _use(self, use: Callable[[Record], None]) -> None:
        try:
            use(Record(self.editor.finished()))
        except InputError as error:
            self.services.notices.refuse(error)

    def _play(self, record: Record) -> None:
        self.services.sessions.take_up(record, phrases("The game goes on from your position."))
        self.go(Route.PLAY)
