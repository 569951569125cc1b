"""The Play screen."""

from dataclasses import replace
from functools import partial

from ....app.play.session import Ended, Session, SessionEvent
from ....app.services import Services
from ....app.study.analysis import Insight
from ....bridge import Analysis, InputError, Value
from ....coach.hints import Hint, hint_for
from ....coach.wording import cube_hint_text, hint_text
from ....formats.reader import read_records
from ....rules import Node, position_text
from ....storage.outputs import PICTURE_OUTPUT
from ....text.translation import explain, tr
from ....training.insight import policy_of
from ... import clipboard
from ...board.aids import draw_hint, draw_lead_bar, draw_threats
from ...board.typed_move import ask_for_move
from ...board.values import UNSEEN, draw_values
from ...board.view import BoardView
from ...context import Ui
from ...controls import Action
from ...keys import COMMAND_NAME, Key
from ...layout import Area
from ...routes import Go, Route
from ...sound import Sounds
from ...theme import BUTTON, PACES
from ...widgets.buttons import button, heading
from ...widgets.moves import move_list
from ...widgets.popups import Item, dropdown, open_menu
from ...widgets.toasts import toasts_height
from ..base import Screen, board_and_side
from .clocks import draw_clocks
from .menu import board_picture, game_items, is_easy, shows_threats, toggle_values, view_items
from .opponent import draw_players
from .result import draw_result
from .status import Aside, draw_status, threat_words


class PlayScreen(Screen):
    """Shows the current session."""

    margin = 0

    def __init__(self, services: Services, go: Go, sounds: Sounds) -> None:
        super().__init__(services, go)
        self.board = BoardView(services.sessions.current, services.preferences, sounds)
        self._insight = Insight(services.tasks)
        self._hinted: Node | None = None
        self._whole_hint = False
        services.sessions.listeners.append(self._heard)

    @property
    def _session(self) -> Session:
        return self.services.sessions.current

    def update(self, seconds: float) -> bool:
        services = self.services
        preferences = self.services.preferences
        session = self._session
        board = self.board
        easy = is_easy(session) or session.seats.between_friends
        board.hand.warns = {"on": True, "off": False, "auto": easy}[preferences.warning]
        board.cheers_for = session.people
        if self._hinted is not session.game.node or session.game.outcome:
            self._hinted = None
        if (self._hinted or preferences.lead_bar) and not (
            session.game.outcome or session.setup
        ):
            services.analyses.want(session.game.rules, [session.game.turn])
        moving = board.update(seconds, 1 if session.people else PACES[preferences.pace])
        return moving or services.computers.progress is not None

    def key(self, ui: Ui, key: Key) -> bool:
        session = self._session
        sessions = self.services.sessions
        actions: dict[str, Action]
        if key.command:
            actions = {
                "z": session.redo if key.shift else session.undo,
                "y": session.redo,
                "n": partial(self.go, Route.NEW_GAME),
            }
            actions |= {"c": self._copy, "v": self._paste, "s": self._save}
        else:
            actions = {
                "page up": partial(sessions.change_difficulty, 1),
                "page down": partial(sessions.change_difficulty, -1),
            }
            actions |= {
                "v": partial(toggle_values, self.services),
                "h": self._hint,
                "r": self._review,
            }
            actions["t"] = partial(ask_for_move, ui, self.board.hand)
            if session.computer_to_move or session.clock:
                actions["p"] = partial(session.pause, not session.paused)
        if key.name not in actions:
            return self.board.key(ui, key)
        actions[key.name]()
        return True

    def draw(self, ui: Ui, area: Area) -> Area:
        services = self.services
        session = self._session
        board = self.board
        game = session.game
        (place, side) = board_and_side(ui, area)
        analysis = services.analyses.known(game.rules, game.turn)
        hint = (
            hint_for(game.rules, game.turn, analysis)
            if analysis and self._hinted is game.node
            else None
        )
        labelled = services.preferences.show_values and session.learned_player and game.rules.slides
        board.swapped = session.seats.swapped
        board.draw(
            ui, place, hint.move if hint and self._whole_hint else None, 0.95 if labelled else 0
        )
        aside = (
            None
            if board.busy or game.outcome or session.setup
            else self._draw_overlays(ui, hint)
        )
        first, second = side.columns(2, 14) if ui.upright else (side, side)
        if board.ending_shown and game.outcome:
            self._draw_buttons(ui, second)
            draw_result(ui, services, second, self._review)  # first, so that the rest fits round it
            self._draw_players(ui, first)
        else:
            self._draw_players(ui, first)
            self._draw_buttons(ui, second)
            draw_status(ui, services, second, board, aside)
        if services.preferences.lead_bar and first.h > 44:
            draw_lead_bar(ui, first.cut_top(34, 10), self._lead(analysis), board.swapped)
        corner = Area(first)
        if (
            session.clock_running
        ):  # notices that need more room cover what is below, and not the clocks
            corner.h = min(max(corner.h, toasts_height(ui, corner.w)), area.bottom - corner.y)
        if first.h > 96 and game.moves:
            heading(ui, first, tr("Moves"))
            move_list(ui, game, session.go_to, first)
        board.draw_confetti(ui)
        return corner

    def _draw_players(self, ui: Ui, side: Area) -> None:
        draw_players(ui, self.services, side, self.board)
        if self._session.clock and side.h >= 50:
            draw_clocks(ui, self.services, side.cut_top(50, 10), self._session.clock)

    def _heard(self, event: SessionEvent) -> None:
        self.board.hand.model = self._session
        if isinstance(event, Ended):
            self.board.celebrate()

    def _draw_overlays(self, ui: Ui, hint: Hint | None) -> Aside | None:
        """Returns the words that go with them."""
        services = self.services
        session = self._session
        game = self._session.game
        hand = self.board.hand
        words = (
            self._draw_values(ui) if services.preferences.show_values and not self._hinted else ""
        )
        aside = Aside(words, ui.theme.muted) if words and hand.picked is None else None
        if ui.listening and session.person_to_move:
            ui.announce(
                "threat", threat_words(session, services.sessions.names(session)), game.node
            )
        threatened = shows_threats(services.preferences, session) and session.person_to_move
        if threatened and (words := threat_words(session, services.sessions.names(session))):
            aside = Aside(words, ui.theme.bad)
            if hand.aim is None and not hand.carried_to:
                draw_threats(ui, self.board.geometry, game.position)
        if not hint:
            return aside
        if hand.picked is None:
            draw_hint(ui, self.board.geometry, hint, self._whole_hint)
        words = (
            hint_text(game.rules, game.position, hint)
            if self._whole_hint
            else cube_hint_text(game.rules, hint)
        )
        return Aside(words, ui.theme.good)

    def _draw_values(self, ui: Ui) -> str:
        services = self.services
        game = self._session.game
        player = self._session.learned_player
        if not player:
            return ""
        try:
            make = services.computers.maker(player, game.rules)
        except InputError:  # it is told when that player is to move
            return ""
        age = services.lab.trainer and services.lab.trainer.progress
        if not (
            values := self._insight.of(
                (player, self._session), lambda: policy_of(make()), game.position, age
            )
        ):
            return ""
        draw_values(
            ui,
            self.board.geometry,
            values,
            self.board.hand.moves or list(values.moves),
            values.favourites,
        )
        sentences = [tr("{name}'s values.", name=services.sessions.describe(player)[0])]
        if game.rules.slides:
            sentences.append(tr("An arrow points to where the cube goes in."))
        if game.rules.slides and None in values.moves.values():
            sentences.append(tr("{sign} is pruned or never seen.", sign=UNSEEN))
        if values.ruled:
            sentences.append(tr("A star marks a value that the rules supply."))
        return " ".join(sentences)

    def _draw_buttons(self, ui: Ui, side: Area) -> None:
        session = self._session
        preferences = self.services.preferences
        lower = side.cut_bottom(48, 8)
        more = lower.cut_right(48, 8)
        upper = None if self.board.ending_shown else side.cut_bottom(48, 12)
        if upper and session.people:
            undo, hint = upper.columns(2, 8)
            button(
                ui,
                "undo",
                undo,
                tr("Undo"),
                session.undo if session.can_undo else None,
                style=BUTTON,
            )
            can_hint = not (session.refusal() or session.setup)
            button(ui, "hint", hint, tr("Hint"), self._hint if can_hint else None, style=BUTTON)
        elif upper:
            paces = {
                "slow": tr("Slow"),
                "normal": tr("Normal"),
                "fast": tr("Fast"),
                "fastest": tr("Fastest"),
            }
            dropdown(
                ui, "pace", upper, paces, preferences.pace, partial(setattr, preferences, "pace")
            )
        button(
            ui, "new game", lower, tr("New game"), partial(self.go, Route.NEW_GAME), style=BUTTON
        )
        button(
            ui, "more", more, "", lambda: open_menu(ui, "more", self._menu(ui), 310), icon="more"
        )

    def _menu(self, ui: Ui) -> list[Item | str]:
        game = self._session.game
        services = self.services
        position = partial(
            clipboard.copy_and_say, services.notices, position_text(game.rules, game.position)
        )
        return [
            *game_items(ui, services),
            Item("type", tr("Type a move"), partial(ask_for_move, ui, self.board.hand), "T"),
            Item("review", tr("Analyse this game"), self._review, "R"),
            tr("Files"),
            Item("open", tr("Open a game or an agent"), self.choose_file, f"{COMMAND_NAME}+O"),
            Item("save", tr("Save the game"), self._save, f"{COMMAND_NAME}+S"),
            Item("picture", tr("Save a picture of the board"), self._save_picture),
            Item("copy", tr("Copy the game"), self._copy, f"{COMMAND_NAME}+C"),
            Item("position", tr("Copy the position"), position),
            Item("paste", tr("Paste a game or position"), self._paste, f"{COMMAND_NAME}+V"),
            *view_items(services),
        ]

    def _hint(self) -> None:
        if not (self._session.refusal() or self._session.setup):
            game = self._session.game
            self._hinted, self._whole_hint = (
                game.node,
                self._hinted is game.node or not game.rules.slides,
            )
            self._session.note_help()

    def _review(self) -> None:
        if not self._session.setup:
            self._session.note_help()
            record = self.services.sessions.record(self._session)
            self.open_review(replace(record, game=record.game.copy(record.game.ply)))

    def _copy(self) -> None:
        clipboard.copy_and_say(
            self.services.notices, self.services.sessions.record(self._session).text()
        )

    def _paste(self) -> None:
        try:
            self.open_records(read_records(clipboard.paste(), self._session.game.rules))
        except InputError as error:
            cause = partial(explain, error)
            self.refuse_records(error, lambda: tr("Cannot paste that. {cause}", cause=cause()))

    def _save(self) -> None:
        self.save_record(self.services.sessions.record(self._session))

    def _save_picture(self) -> None:
        game = self._session.game
        self.services.transfers.save_as(
            game.rules.name,
            PICTURE_OUTPUT,
            board_picture(game.rules, game.position, self.board.swapped),
        )

    def _lead(self, analysis: Analysis | None) -> Value | None:
        game = self._session.game
        if outcome := game.outcome:
            return Value(0 if outcome.winner is None else 1 - 2 * outcome.winner, True)
        return analysis.best.for_x(game.position.side) if analysis else None
