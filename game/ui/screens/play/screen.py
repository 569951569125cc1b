"""The Play screen."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Final

from ....app.analysis import Insight
from ....app.services import Services
from ....app.session import Ended, SessionEvent
from ....bridge import Analysis, InputError, Turn, Value
from ....coach.hints import hint_for
from ....coach.wording import hint_text
from ....formats.reader import read_records
from ....formats.schemas import Starter
from ....rules import CATALOGUE
from ....text.results import GAME_TITLES
from ....text.translation import explain, tr
from ....training.insight import Values, policy_of
from ... import clipboard
from ...board.aids import draw_lead_bar, draw_threats
from ...board.values import draw_values
from ...board.view import BoardView
from ...context import Ui
from ...keys import Key
from ...layout import Area
from ...sound import Sounds
from ...theme import PACES, SMALL
from ...widgets.buttons import button, heading, segmented
from ...widgets.moves import move_list
from ...widgets.popups import dropdown, open_menu
from ..base import Screen, board_and_panel
from .menu import copy_game, draw_variants, extras, toggle_values
from .seats import LEVEL_LABELS, level_control, level_name, seat_card
from .status import draw_status, prompt

STARTERS: Final[dict[Starter, str]] = {
    "me": "I start",
    "them": "They start",
    "alternate": "Alternate",
    "random": "Random",
}


class PlayScreen(Screen):
    """Shows the current session."""

    def __init__(self, services: Services, go: Callable[[str], None], sounds: Sounds) -> None:
        super().__init__(services, go)
        self.board = BoardView(services.sessions.current, services.preferences, sounds)
        self._sounds, self._just_ended = sounds, False
        services.sessions.listeners.append(self._heard)
        self._insight = Insight(services.tasks)
        self._hinted: tuple[object, Turn] | None = None

    def update(self, seconds: float) -> bool:
        services = self.services
        preferences, session = services.preferences, services.sessions.current
        gentle = session.opponent.level in (1, 2) or len(session.people) == 2
        self.board.hand.warns = {"on": True, "off": False, "auto": gentle}[preferences.warning]
        moving = self.board.update(seconds, 1 if session.people else PACES[preferences.pace])
        if self._just_ended and not self.board.busy and (outcome := session.game.outcome):
            self._just_ended, lost = False, session.you not in (None, outcome.winner)
            self._sounds.play("draw" if outcome.winner is None else "lose" if lost else "win")
        if self._hinted != (session, session.game.turn):
            self._hinted = None
        if (self._hinted or services.preferences.lead_bar) and not (session.game.outcome or session.to_place):
            services.analyses.want(session.game.rules, [session.game.turn])
        return moving

    def enter(self) -> None:
        self._just_ended = False

    def _heard(self, event: SessionEvent) -> None:
        self.board.hand.model = self.services.sessions.current
        self._just_ended |= isinstance(event, Ended)

    def key(self, ui: Ui, key: Key) -> bool:
        services, sessions = self.services, self.services.sessions
        if key.command:
            undo, redo = sessions.current.undo, sessions.current.redo
            actions = {"z": redo if key.shift else undo, "y": redo, "n": sessions.new_game}
            actions |= {"c": partial(copy_game, services), "v": self._paste}
        else:
            actions = {label: partial(sessions.set_level, level) for level, label in LEVEL_LABELS.items()}
            if len(sessions.current.people) == 2:
                actions = {}  # a stray digit must not hand somebody's seat to the computer
            actions |= {"v": partial(toggle_values, services), "h": self._hint, "r": self._review}
            if sessions.current.computer_to_move:
                actions["p"] = partial(sessions.current.pause, not sessions.current.paused)
        if key.name not in actions:
            return self.board.key(ui, key)
        actions[key.name]()
        return True

    def draw(self, ui: Ui, area: Area) -> Area:
        services, session = self.services, self.services.sessions.current
        game = session.game
        area, line, inside = board_and_panel(ui, area)
        analysis = services.analyses.known(game.rules, game.turn)
        hint = analysis if self._hinted == (session, game.turn) else None
        bar = area.cut_left(26, 4) if services.preferences.lead_bar else None
        self.board.draw(ui, area, hint.line[0] if hint else None)
        if bar:
            frame = self.board.geometry.frame
            bar.x = max(bar.x + 4, frame.x - self.board.geometry.room - 40)
            draw_lead_bar(ui, Area(bar.x, frame.y, 24, frame.h), self._lead(analysis))
        values = None if self.board.busy or game.outcome or session.to_place else self._draw_overlays(ui)
        advice = hint and hint_text(game.rules, game.position, hint_for(game.rules, game.turn, hint))
        words = tr("Hint: {hint}", hint=advice) if advice else prompt(ui, services, self.board, values)
        self.board.draw_prompt(ui, line.move(0, 5 * (values is not None)), words, hint is not None)
        first, second = inside.columns(2, 24) if ui.upright else (inside, inside)
        self._draw_players(ui, first)
        return self._draw_progress(ui, second)

    def _hint(self) -> None:
        session = self.services.sessions.current
        if session.person_to_move and not session.to_place:
            self._hinted = session, session.game.turn
            self.services.sessions.current.note_help()

    def _review(self) -> None:
        if not self.services.sessions.current.to_place:
            self.services.sessions.current.note_help()
            record = self.services.sessions.record(self.services.sessions.current)
            self.open_review(replace(record, game=record.game.copy(record.game.ply)))

    def _paste(self) -> None:
        try:
            self.open_records(read_records(clipboard.paste(), self.board.model.game.rules))
        except InputError as error:
            self.services.notices.warn(tr("Cannot paste that. {cause}", cause=explain(error)))

    def _lead(self, analysis: Analysis | None) -> Value | None:
        game = self.services.sessions.current.game
        if outcome := game.outcome:
            return Value(0 if outcome.winner is None else 1 - 2 * outcome.winner, True)
        return analysis.best.for_x(game.position.side) if analysis else None

    def _draw_overlays(self, ui: Ui) -> Values | None:
        """Returns the values that it shows, if any."""
        services, session, geometry = self.services, self.services.sessions.current, self.board.geometry
        game, player = session.game, session.learned_player
        if services.preferences.show_threats and session.person_to_move and self.board.hand.aim is None:
            draw_threats(ui, geometry, game.position)
        playable = player and (not player.agent_id or player.agent_id in services.library)
        if player and playable and services.preferences.show_values and not self._hinted:
            make, age = (
                services.computers.maker(player, game.rules),
                services.lab.trainer and services.lab.trainer.progress,
            )
            if values := self._insight.of((player, session), lambda: policy_of(make()), game.position, age):
                draw_values(
                    ui, geometry, values, self.board.hand.moves or list(values.moves), values.favourites
                )
                return values
        return None

    def _draw_players(self, ui: Ui, area: Area) -> None:
        sessions, preferences, muted = self.services.sessions, self.services.preferences, ui.theme.muted
        session = sessions.current
        segmented(ui, "game", area.cut_top(38, 12), GAME_TITLES, preferences.game, sessions.switch)
        for seat in (0, 1):
            to_move = session.seat_of(session.game.position.side) == seat and not session.game.outcome
            seat_card(ui, self.services, seat, area.cut_top(58, 8), to_move)
        area.cut_top(6)
        name = level_name(ui, "level", session.opponent.level)
        ui.text(name, heading(ui, area, "Difficulty"), SMALL, muted, "right")
        level_control(ui, "level", area.cut_top(36, 4), session.opponent.level, sessions.set_level)
        tally = self.services.history.standing(preferences.game, session.opponent.level or 0)[0]
        if tally.games:
            words = "Your record here: {} won, {} drawn, {} lost".format(*tally)
            ui.text(words, area.cut_top(18).inset(2, 0), SMALL, muted)
        area.cut_top(10)

    def _draw_progress(self, ui: Ui, area: Area) -> Area:
        services, sessions, preferences = self.services, self.services.sessions, self.services.preferences
        session, over = sessions.current, sessions.current.game.outcome is not None
        lower, upper = area.cut_bottom(42, 8), area.cut_bottom(38, 10)
        pace = None if session.people else area.cut_bottom(34, 8)
        status = area.cut_bottom(62, 8)
        corner = Area(area)
        rule = "Filling the board wins" if session.game.rules.variant == "fill" else ""
        ui.text(rule, heading(ui, area, "Moves"), SMALL, ui.theme.accent, "right")
        move_list(ui, session.game, session.go_to, area)
        draw_status(ui, sessions, status, not self.board.busy)
        if pace:
            paces = {name: name.capitalize() for name in PACES}
            segmented(ui, "pace", pace, paces, preferences.pace, partial(setattr, preferences, "pace"))

        more, (undo, redo, coach) = upper.cut_right(38, 6), upper.columns(3, 6)
        can_undo = session.undo_ply is not None or (session.placed and not session.game.moves)
        button(ui, "undo", undo, "Undo", session.undo if can_undo else None, icon="undo")
        button(
            ui, "redo", redo, "Redo", None if session.redo_ply is None else sessions.current.redo, icon="redo"
        )
        if over or not session.people:
            button(ui, "review", coach, "Review", self._review)
        else:
            possible = session.person_to_move and not session.to_place
            button(ui, "hint", coach, "Hint", self._hint if possible else None)
        items = partial(extras, services, self._review, self._paste)
        button(ui, "more", more, "", lambda: open_menu(ui, "more", items(), 310), icon="more")
        dropdown(
            ui, "starts", lower.cut_left(lower.w * 0.41, 6), STARTERS, preferences.starts, sessions.set_starts
        )
        variants = lower.cut_right(38, 2) if CATALOGUE[preferences.game].variants else None
        button(ui, "new game", lower, "Rematch" if over else "New game", sessions.new_game, primary=over)
        if variants:
            button(ui, "variants", variants, "", partial(ui.open, partial(draw_variants, services), "setup"))
            varied = preferences.setup_cubes or preferences.fill_wins
            ui.icon("chevron", variants.center, 14, ui.theme.accent if varied else ui.theme.muted, 1)
        return corner
