"""The page for setting up a position."""

from collections.abc import Callable
from functools import partial

from ai.errors import InputError
from game.coach.editor import Editor
from game.home import Home
from game.match import Match
from game.record import Record
from game.rules import GAMES
from game.rules.notation import MARKS, position_text
from game.ui.board.view import BoardView
from game.ui.context import Ui
from game.ui.layout import Area
from game.ui.learn.page import Page
from game.ui.screens.extras import copy_text
from game.ui.screens.play import GAME_TITLES
from game.ui.sound import Sounds
from game.ui.theme import STRONG
from game.ui.widgets.buttons import button, heading, segmented


class SetupPage(Page):
    board: BoardView

    def __init__(self, home: Home, go: Callable[[str], None], sounds: Sounds) -> None:
        super().__init__(home, go)
        self.editor = Editor(Match(GAMES[home.preferences.game]))
        self.board = BoardView(self.editor, home.preferences, sounds)

    def draw(self, ui: Ui, main: Area, line: Area, side: Area) -> None:
        editor, host = self.editor, self.home.host
        game, position = editor.game, editor.sitting.match.position
        self.board.draw(ui, main)
        self.board.draw_prompt(ui, line, "Click a cube to mark it, and again to clear it.")
        first, second = side.columns(2, 24) if ui.upright else (side, side)
        heading(ui, first, "Board")
        segmented(ui, "setup:game", first.cut_top(38, 14), GAME_TITLES, game.name, self._choose_game)
        heading(ui, first, "A click puts down")
        segmented(
            ui,
            "setup:brush",
            first.cut_top(38, 14),
            dict(enumerate(MARKS)),
            editor.brush,
            partial(setattr, editor, "brush"),
            STRONG,
        )
        heading(ui, first, "To move")
        segmented(
            ui,
            "setup:side",
            first.cut_top(38, 14),
            dict(enumerate(MARKS)),
            position.side,
            editor.set_side,
            STRONG,
        )
        clear, copy = second.cut_top(38, 8).columns(2, 8)
        button(ui, "setup:clear", clear, "Clear", partial(editor.show, Match(game)))
        button(
            ui,
            "setup:copy",
            copy,
            "Copy",
            partial(copy_text, self.home, "position", position_text(game, position)),
        )
        button(
            ui,
            "setup:current",
            second.cut_top(38),
            "Take it from my game",
            partial(editor.show, Match(host.game, host.sitting.match.position)),
        )
        analyse, play = second.cut_bottom(42).columns(2, 8)
        button(ui, "setup:analyse", analyse, "Analyse", partial(self._use, "review"))
        button(ui, "setup:play", play, "Play", partial(self._use, "play"), primary=True)

    def _choose_game(self, name: str) -> None:
        if name != self.editor.game.name:
            self.editor.show(Match(GAMES[name]))

    def _use(self, screen: str) -> None:
        try:
            match = self.editor.finished()
        except InputError as error:
            self.home.notices.refuse(error)
            return
        if screen == "play":
            self.home.host.take_up(Record(match), "The game goes on from your position.")
        else:
            self.home.under_review = Record(match)
        self.go(screen)
