"""The page for setting up a position."""

from functools import partial

from ....app.services import Services
from ....bridge import InputError
from ....coach.editor import Editor
from ....formats.record import Record
from ....rules import GAMES, MARKS, Game, position_text
from ....rules.catalogue import DEFAULT_GAME
from ....text.results import game_titles
from ....text.translation import phrases, tr
from ... import clipboard
from ...board.view import BoardView
from ...context import Ui
from ...layout import Area
from ...routes import Go, Route
from ...sound import Sounds
from ...theme import STRONG
from ...widgets.buttons import button, heading, segmented
from ...widgets.popups import dropdown
from ..base import board_and_side, panel
from .page import Page


class SetupPage(Page):
    """Lets a person set up a position."""

    board: BoardView

    def __init__(self, services: Services, go: Go, sounds: Sounds) -> None:
        super().__init__(services, go)
        self.editor = Editor(Game(GAMES.get(services.preferences.game, GAMES[DEFAULT_GAME])))
        self.board = BoardView(self.editor, services.preferences, sounds)

    def draw(self, ui: Ui, area: Area) -> Area:
        main, side = board_and_side(ui, area, 320)
        side = panel(ui, side)
        self.draw_title(ui, side, tr("Set up a position"))
        editor = self.editor
        current = self.services.sessions.current.game
        rules = editor.game.rules
        position = editor.game.position
        marks = dict(enumerate(MARKS))
        self.board.draw(ui, main)
        self.board.draw_prompt(ui, side, tr("Click a cube to mark it, and again to clear it."))
        side.cut_top(12)
        first, second = side.columns(2, 24) if ui.upright else (side, side)
        heading(ui, first, tr("Board"))
        dropdown(
            ui, "setup:game", first.cut_top(38, 14), game_titles(), rules.name, self._choose_game
        )
        heading(ui, first, tr("A click puts down"))
        set_brush = partial(setattr, editor, "brush")
        segmented(ui, "setup:brush", first.cut_top(38, 14), marks, editor.brush, set_brush, STRONG)
        heading(ui, first, tr("To move"))
        segmented(
            ui, "setup:side", first.cut_top(38, 14), marks, position.side, editor.set_side, STRONG
        )
        clear, copy = second.cut_top(38, 8).columns(2, 8)
        button(ui, "setup:clear", clear, tr("Clear"), partial(editor.show, rules))
        text = position_text(rules, position)
        take = partial(editor.show, current.rules, current.position)
        button(
            ui,
            "setup:copy",
            copy,
            tr("Copy"),
            partial(clipboard.copy_and_say, self.services.notices, text),
        )
        button(
            ui,
            "setup:current",
            second.cut_top(38),
            tr("Take it from my game"),
            take if current.rules.seats == 2 else None,
        )
        analyse, play = second.cut_bottom(42).columns(2, 8)
        button(ui, "setup:analyse", analyse, tr("Analyse"), partial(self._use, "review"))
        button(ui, "setup:play", play, tr("Play"), partial(self._use, "play"), primary=True)
        return second

    def _choose_game(self, name: str) -> None:
        if name != self.editor.game.rules.name:
            self.editor.show(GAMES[name])

    def _use(self, screen: str) -> None:
        try:
            game = self.editor.finished()
        except InputError as error:
            self.services.notices.refuse(error)
            return
        if screen == "play":
            self.services.sessions.take_up(
                Record(game), phrases("The game goes on from your position.")
            )
            self.go(Route.PLAY)
        else:
            self.open_review(Record(game))
