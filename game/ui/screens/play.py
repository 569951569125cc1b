"""The Play screen."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Final

from ai.errors import InputError
from ai.players.base import Turn
from ai.rules import is_small
from ai.search.analysis import Analysis, Value
from game.coach.reasons import advice
from game.home import Home
from game.reader import read_record
from game.rules import GAMES
from game.store.preferences import PACES
from game.training.insight import Insight, Values
from game.ui import clipboard
from game.ui.board.aids import draw_lead_bar, draw_threats
from game.ui.board.values import draw_values
from game.ui.board.view import BoardView
from game.ui.context import Ui
from game.ui.keys import Key
from game.ui.layout import Area
from game.ui.screens.extras import copy_game, draw_variants, extras, toggle_values
from game.ui.screens.moves import move_list
from game.ui.screens.screen import Screen, board_and_panel
from game.ui.screens.seats import LEVELS, level_control, level_name, seat_card
from game.ui.screens.status import draw_status, prompt
from game.ui.sound import Sounds
from game.ui.theme import SMALL
from game.ui.widgets.buttons import button, heading, segmented
from game.ui.widgets.popups import dropdown, open_menu

GAME_TITLES: Final = {name: game.title for name, game in GAMES.items()}
STARTERS: Final = {"me": "I start", "them": "They start", "alternate": "Alternate", "random": "Random"}


class PlayScreen(Screen):
    def __init__(self, home: Home, go: Callable[[str], None], sounds: Sounds) -> None:
        super().__init__(home, go)
        self.board = BoardView(home.host, home.preferences, sounds)
        self._insight = Insight(home.peeker)
        self._hinted: tuple[object, Turn] | None = None

    def update(self, seconds: float) -> bool:
        home, moving = self.home, self.board.update(seconds)
        sitting = home.host.sitting
        if self._hinted != (sitting, sitting.match.turn):
            self._hinted = None
        if (self._hinted or home.preferences.lead_bar) and not (sitting.match.outcome or sitting.to_place):
            home.advisor.want(sitting.match.game, [sitting.match.turn])
        return home.host.advance(seconds, not self.board.motion.busy) or moving

    def key(self, ui: Ui, key: Key) -> bool:
        home, host = self.home, self.home.host
        if key.command:
            actions = {"z": host.redo if key.shift else host.undo, "y": host.redo, "n": host.new_game}
            actions |= {"c": partial(copy_game, home), "v": self._paste}
        else:
            actions = {label: partial(host.set_level, level) for level, label in LEVELS.items()}
            if len(host.sitting.people) == 2:
                actions = {}  # a stray digit must not hand somebody's seat to the computer
            actions |= {"v": partial(toggle_values, home), "h": self._hint, "r": self._review}
            if host.sitting.computer_to_move:
                actions["p"] = partial(host.pause, not host.sitting.paused)
        if key.name not in actions:
            return self.board.key(ui, key)
        actions[key.name]()
        return True

    def draw(self, ui: Ui, area: Area) -> Area:
        home, sitting = self.home, self.home.host.sitting
        match = sitting.match
        area, line, inside = board_and_panel(ui, area)
        analysis = home.advisor.known(match.game, match.turn)
        hint = analysis if self._hinted == (sitting, match.turn) else None
        bar = area.cut_left(26, 4) if home.preferences.lead_bar else None
        self.board.draw(ui, area, hint.line[0] if hint else None)
        if bar:
            frame = self.board.geometry.frame
            bar.x = max(bar.x + 4, frame.x - self.board.geometry.room - 40)
            draw_lead_bar(ui, Area(bar.x, frame.y, 24, frame.h), self._lead(analysis))
        values = (
            None if self.board.motion.busy or match.outcome or sitting.to_place else self._draw_overlays(ui)
        )
        words = (
            f"Hint: {advice(match.game, match.turn, hint)}." if hint else prompt(ui, home, self.board, values)
        )
        self.board.draw_prompt(ui, line.move(0, 5 * (values is not None)), words, hint is not None)
        first, second = inside.columns(2, 24) if ui.upright else (inside, inside)
        self._draw_players(ui, first)
        return self._draw_progress(ui, second)

    def _hint(self) -> None:
        sitting = self.home.host.sitting
        if sitting.person_to_move and not sitting.to_place:
            self._hinted = sitting, sitting.match.turn
            self.home.host.note_help()

    def _review(self) -> None:
        if not self.home.host.sitting.to_place:
            self.home.host.note_help()
            record = self.home.host.record()
            self.home.under_review = replace(record, match=record.match.copy())
            self.go("review")

    def _paste(self) -> None:
        try:
            self.go(self.home.open_record(read_record(clipboard.paste(), self.home.host.game)))
        except InputError as error:
            self.home.notices.warn(f"Cannot paste that: {error}.")

    def _lead(self, analysis: Analysis | None) -> Value | None:
        match = self.home.host.sitting.match
        if outcome := match.outcome:
            return Value(0 if outcome.winner is None else 1 - 2 * outcome.winner, True)
        return analysis.best.for_x(match.position.side) if analysis else None

    def _draw_overlays(self, ui: Ui) -> Values | None:
        """Returns the values that it shows, if any."""
        home, sitting, geometry = self.home, self.home.host.sitting, self.board.geometry
        match, player = sitting.match, sitting.learned_player
        if home.preferences.show_threats and sitting.person_to_move and self.board.hand.aim is None:
            draw_threats(ui, geometry, match.position)
        if player and home.preferences.show_values and not self._hinted:
            fetch, age = (
                partial(home.host.seating.policy_of, player, match.game),
                home.trainer and home.trainer.progress.games,
            )
            if values := self._insight.of((player, sitting), fetch, match.position, age):
                draw_values(
                    ui, geometry, values, self.board.hand.moves or list(values.moves), values.favourites
                )
                return values
        return None

    def _draw_players(self, ui: Ui, area: Area) -> None:
        host, preferences, muted = self.home.host, self.home.preferences, ui.theme.muted
        sitting = host.sitting
        segmented(ui, "game", area.cut_top(38, 12), GAME_TITLES, preferences.game, host.switch)
        for seat in (0, 1):
            to_move = sitting.seat_of(sitting.match.position.side) == seat and not sitting.match.outcome
            seat_card(ui, self.home, seat, area.cut_top(58, 8), to_move)
        area.cut_top(6)
        ui.text(
            level_name(ui, "level", sitting.level), heading(ui, area, "Difficulty"), SMALL, muted, "right"
        )
        level_control(ui, "level", area.cut_top(36, 4), sitting.level, host.set_level)
        tally = self.home.archive.standing(preferences.game, sitting.level or 0)[0]
        if tally.games:
            words = "Your record here: {} won, {} drawn, {} lost".format(*tally)
            ui.text(words, area.cut_top(18).inset(2, 0), SMALL, muted)
        area.cut_top(10)

    def _draw_progress(self, ui: Ui, area: Area) -> Area:
        home, host, preferences = self.home, self.home.host, self.home.preferences
        sitting, over = host.sitting, host.sitting.match.outcome is not None
        lower, upper = area.cut_bottom(42, 8), area.cut_bottom(38, 10)
        pace = None if sitting.people else area.cut_bottom(34, 8)
        status = area.cut_bottom(62, 8)
        corner = Area(area)
        rule = "Filling the board wins" * (host.game.variant == "fill")
        ui.text(rule, heading(ui, area, "Moves"), SMALL, ui.theme.accent, "right")
        move_list(ui, host, area)
        draw_status(ui, host, status, not self.board.motion.busy)
        if pace:
            paces = {name: name.capitalize() for name in PACES}
            segmented(ui, "pace", pace, paces, preferences.pace, partial(setattr, preferences, "pace"))

        more, (undo, redo, coach) = upper.cut_right(38, 6), upper.columns(3, 6)
        button(
            ui,
            "undo",
            undo,
            "Undo",
            host.undo
            if sitting.undo_ply is not None or (sitting.placed and not sitting.match.moves)
            else None,
            icon="undo",
        )
        button(ui, "redo", redo, "Redo", None if sitting.redo_ply is None else host.redo, icon="redo")
        if over or not sitting.people:
            button(ui, "review", coach, "Review", self._review)
        else:
            button(
                ui,
                "hint",
                coach,
                "Hint",
                self._hint if sitting.person_to_move and not sitting.to_place else None,
            )
        button(
            ui,
            "more",
            more,
            "",
            lambda: open_menu(ui, "more", extras(home, self._review, self._paste), 310),
            icon="more",
        )

        dropdown(
            ui, "starts", lower.cut_left(lower.w * 0.41, 6), STARTERS, preferences.starts, host.set_starts
        )
        variants = None if is_small(host.game) else lower.cut_right(38, 2)
        button(ui, "new game", lower, "Rematch" if over else "New game", host.new_game, primary=over)
        if variants:
            button(ui, "variants", variants, "", partial(ui.open, partial(draw_variants, home), "setup"))
            varied = preferences.setup_cubes or preferences.fill_wins
            ui.icon("chevron", variants.center, 14, ui.theme.accent if varied else ui.theme.muted, 1)
        return corner
