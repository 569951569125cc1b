"""The Play screen."""

from collections.abc import Callable
from functools import partial
from typing import Final

from game.home import Home
from game.rules import GAMES
from game.rules.notation import MARKS, move_name
from game.store.preferences import PACES
from game.training.insight import Insight, Values
from game.ui.board.values import UNSEEN, draw_values
from game.ui.board.view import BOARD, BoardView
from game.ui.context import Ui
from game.ui.keys import DIRECTIONS, Key
from game.ui.layout import Area
from game.ui.screens.extras import extras, toggle_values
from game.ui.screens.moves import move_list
from game.ui.screens.screen import Screen, panel
from game.ui.screens.seats import LEVELS, level_control, level_name, seat_card
from game.ui.sound import Sounds
from game.ui.theme import BODY, SMALL, STRONG, TITLE
from game.ui.widgets.buttons import button, heading, segmented
from game.ui.widgets.popups import dropdown, open_menu
from game.wording import ending

GAME_TITLES: Final = {name: game.title for name, game in GAMES.items()}
STARTERS: Final = {"me": "I start", "them": "They start", "alternate": "Alternate", "random": "Random"}


class PlayScreen(Screen):
    def __init__(self, home: Home, go: Callable[[str], None], sounds: Sounds) -> None:
        super().__init__(home, go)
        self.board = BoardView(home.host, home.preferences, sounds)
        self._insight = Insight(home.peeker)

    def update(self, seconds: float) -> bool:
        moving = self.board.update(seconds)
        return self.home.host.advance(seconds, not self.board.motion.busy) or moving

    def key(self, ui: Ui, key: Key) -> bool:
        host = self.home.host
        if key.command:
            actions = {"z": host.redo if key.shift else host.undo, "y": host.redo, "n": host.new_game}
        else:
            actions = {label: partial(host.set_level, level) for level, label in LEVELS.items()}
            actions["v"] = partial(toggle_values, self.home)
            if host.sitting.computer_to_move:
                actions["p"] = partial(host.pause, not host.sitting.paused)
        if key.name in actions:
            actions[key.name]()
        elif key.name in DIRECTIONS or key.activates:
            ui.controls.focus(BOARD)
            ui.controls.by_keyboard = True
        else:
            return self.board.hand.key(key)
        return True

    def draw(self, ui: Ui, area: Area) -> Area:
        side = area.cut_bottom(300, 4) if ui.upright else area.cut_right(min(372, area.w * 0.36), 8)
        # The board takes the window's margin too: it has one of its own.
        area = area.inset(0, -14)
        prompt = area.cut_bottom(32, -4) if not ui.upright else area.cut_bottom(52, -4).cut_top(32)
        self.board.draw(ui, area)
        if values := self._values():
            moves = self.board.hand.moves or list(values.moves)
            draw_values(
                ui,
                self.board.geometry,
                values,
                moves,
                values.best if len(values.best) < len(values.moves) else (),
            )
        complaint = self.board.hand.complaint
        style, colour = (STRONG, ui.theme.bad) if complaint else (BODY, ui.theme.muted)
        ui.text(complaint or self._prompt(ui), prompt, style, colour, "centre")
        inside = panel(ui, side)
        first, second = inside.columns(2, 24) if ui.upright else (inside, inside)
        self._draw_players(ui, first)
        return self._draw_progress(ui, second)

    def _values(self) -> Values | None:
        home, sitting = self.home, self.home.host.sitting
        match, player = sitting.match, sitting.learned_player
        if not (player and home.preferences.show_values) or match.outcome or self.board.motion.busy:
            return None
        fetch, age = (
            partial(home.host.policy_of, player, match.game),
            home.trainer and home.trainer.progress.games,
        )
        return self._insight.of((player, sitting), fetch, match.position, age)

    def _prompt(self, ui: Ui) -> str:
        sitting, hand = self.home.host.sitting, self.board.hand
        match, by_keys = sitting.match, ui.has_focus(BOARD)
        if match.outcome and not self.board.motion.busy:
            return "{}. {}".format(*ending(match.game, match.outcome, sitting.you))
        if self.home.preferences.show_values and sitting.learned_player and hand.picked is None:
            name = self.home.host.describe(sitting.learned_player)[0]
            key = (
                f" Arrows point to the end where the cube goes in; {UNSEEN} is never seen."
                * match.game.slides
            )
            return f"The values of {name}.{key}"
        if not sitting.person_to_move:
            return ""
        if not match.game.slides:
            return (
                "Arrow keys move; Enter marks the square."
                if by_keys
                else "Click an empty square. Three in a line wins."
            )
        if hand.picked is not None:
            if by_keys:
                return "Arrow keys choose an end; Enter pushes it in. Esc puts it back."
            return "Click an arrow, or drag the cube there. Esc puts it back."
        if by_keys:
            return "Arrow keys move; Enter takes the cube."
        goal = "Five" if match.game.size == 5 else "Three"
        return f"Take a bright cube from the edge. {goal} {MARKS[match.position.side]}s in a line win."

    def _draw_players(self, ui: Ui, area: Area) -> None:
        host, preferences = self.home.host, self.home.preferences
        sitting = host.sitting
        segmented(ui, "game", area.cut_top(38, 12), GAME_TITLES, preferences.game, host.switch)
        for seat in (0, 1):
            to_move = sitting.seat_of(sitting.match.position.side) == seat and not sitting.match.outcome
            seat_card(ui, self.home, seat, area.cut_top(58, 8), to_move)
        area.cut_top(6)
        ui.text(
            level_name(ui, "level", sitting.level),
            heading(ui, area, "Difficulty"),
            SMALL,
            ui.theme.muted,
            "right",
        )
        level_control(ui, "level", area.cut_top(36, 14), sitting.level, host.set_level)

    def _draw_progress(self, ui: Ui, area: Area) -> Area:
        host, preferences = self.home.host, self.home.preferences
        sitting = host.sitting
        starts, new_game = area.cut_bottom(42, 8).columns([5, 6], 8)
        line = area.cut_bottom(38, 10)
        more, (undo, redo) = line.cut_right(42, 8), line.columns(2, 8)
        pace = None if sitting.people else area.cut_bottom(34, 8)
        status = area.cut_bottom(62, 8)
        corner = Area(area)
        heading(ui, area, "Moves")
        move_list(ui, host, area)
        self._draw_status(ui, status)
        if pace:
            paces = {name: name.capitalize() for name in PACES}
            segmented(ui, "pace", pace, paces, preferences.pace, partial(setattr, preferences, "pace"))
        button(ui, "undo", undo, "Undo", None if sitting.undo_ply is None else host.undo, icon="undo")
        button(ui, "redo", redo, "Redo", None if sitting.redo_ply is None else host.redo, icon="redo")
        button(ui, "more", more, "", lambda: open_menu(ui, "more", extras(self.home), 290), icon="more")
        dropdown(ui, "starts", starts, STARTERS, preferences.starts, host.set_starts)
        over = sitting.match.outcome is not None
        button(ui, "new game", new_game, "Rematch" if over else "New game", host.new_game, primary=over)
        return corner

    def _draw_status(self, ui: Ui, area: Area) -> None:
        host, theme = self.home.host, ui.theme
        sitting, match = host.sitting, host.sitting.match
        ui.box(area, theme.back, 10)
        inside = area.inset(14, 9)
        if sitting.computer_to_move and (sitting.paused or not sitting.people):
            label, icon = ("Go on", "play") if sitting.paused else ("Pause", "pause")
            place = inside.cut_right(88, 6).move(4, 0)
            button(
                ui,
                "pause",
                Area(place).inset(0, 4),
                label,
                partial(host.pause, not sitting.paused),
                sitting.paused,
                icon,
            )
        headline, detail = self._status()
        ended = match.outcome and not self.board.motion.busy
        ui.text(
            headline, inside.cut_top(23), TITLE if ended else STRONG, theme.accent if ended else theme.text
        )
        ui.text(detail, inside, SMALL, theme.text if ended else theme.muted)

    def _status(self) -> tuple[str, str]:
        host = self.home.host
        sitting, match = host.sitting, host.sitting.match
        side, outcome = match.position.side, match.outcome
        if outcome and not self.board.motion.busy:
            return ending(match.game, outcome, sitting.you)
        mover = "You" if sitting.you == 1 - side else MARKS[1 - side]
        last = (
            f"{mover} played {move_name(match.game, match.moves[match.ply - 1])}."
            if match.ply
            else "A new game."
        )
        if outcome:
            return "", last
        if sitting.person_to_move:
            return "Your move" if sitting.you == side else f"{MARKS[side]} to move", last
        if sitting.paused:
            return "Paused", last
        return (
            f"{host.describe(sitting.player(side))[0]} is thinking"
            if sitting.people
            else f"{MARKS[side]} to move",
            last,
        )
