"""The Play screen."""

from dataclasses import replace
from functools import partial
from typing import Final

from ....app.play.session import Ended, Session, SessionEvent
from ....app.services import Services
from ....bridge import Value
from ....players.spec import neighbour
from ....rules import position_text
from ....storage.outputs import PICTURE_OUTPUT
from ....text.translation import phrases, tr
from ... import clipboard
from ...blocks import Block, column, fixed, place_bottom
from ...board.aids import draw_lead_bar
from ...board.view import BoardView
from ...context import Ui
from ...controls import Action
from ...keys import COMMAND_NAME, Key
from ...layout import Area
from ...metrics import Height, Space
from ...routes import Go, Route
from ...theme import BUTTON, PACES
from ...widgets.buttons import button, heading
from ...widgets.chapter import chapter_link
from ...widgets.forms import button_block, button_row
from ...widgets.moves import move_list
from ...widgets.popups import Item, dropdown, open_menu
from ...widgets.toasts import toasts_height
from ..base import Screen
from ..pages import board_and_side
from ..typed_move import ask_for_move
from .cards import is_wide, place_if_room
from .clocks import draw_clocks
from .correction import CorrectionView
from .menu import game_items, toggle_values, view_items
from .next_card import NextCard
from .opponent import draw_players
from .overlays import Aside, Overlays, can_hint, shows_lead, warns
from .picture import board_picture
from .rated import HelpQuestion
from .result import is_beginners_loss, result_block
from .stars import seated_woods
from .status import status_block

_PACE_NAMES: Final = phrases(
    {"slow": "Slow", "normal": "Normal", "fast": "Fast", "fastest": "Fastest"}
)
_MENU_WIDTH: Final = 310
_LEAST_MOVE_LIST: Final = 96  # the height below which the list is left out
_LABEL_MARGIN: Final = 0.95  # in cubes, round the board, for the values of slides


class PlayScreen(Screen):
    """Shows the current session."""

    margin = 0

    def __init__(self, services: Services, go: Go) -> None:
        super().__init__(services, go)
        self.board = BoardView(services.sessions.current, services.preferences, self.sounds)
        self._overlays = Overlays(services, self.board)
        self._next = NextCard(services, go)
        self._help = HelpQuestion(services)
        self._correction = CorrectionView(services, go, self.board)
        self._review_due = False  # a look back has found no move to show
        services.sessions.listeners.append(self._heard)

    @property
    def _session(self) -> Session:
        return self.services.sessions.current

    def _heard(self, event: SessionEvent) -> None:
        self._correction.follow()
        if isinstance(event, Ended):
            self.board.celebrate()

    def enter(self, route: Route, agent_id: str) -> None:
        self._review_due = False
        if self.board.hand.premove is not None:  # its turn may have come long ago
            self.board.hand.let_go()

    def update(self, seconds: float) -> bool:
        preferences = self.services.preferences
        session = self._session
        self.board.hand.warns = warns(preferences, session)
        self.board.cheers_for = self.services.sessions.cheered
        self._overlays.update()
        moving = self.board.update(seconds, 1 if session.people else PACES[preferences.pace])
        moving |= self._correction.update(seconds)
        if self._review_due:  # here, so that nobody is called away from another screen
            self._review()
        return moving or self.services.computers.progress is not None

    def key(self, ui: Ui, key: Key) -> bool:
        actions = self._shortcuts(ui, key) if key.command else self._plain_keys(ui)
        if key.name not in actions:
            return self.board.key(ui, key)
        actions[key.name]()
        return True

    def _shortcuts(self, ui: Ui, key: Key) -> dict[str, Action]:
        return {
            "z": self._session.redo if key.shift else partial(self._undo, ui),
            "y": self._session.redo,
            "n": partial(self.go, Route.NEW_GAME),
            "c": self._copy,
            "v": self._paste,
            "s": self._save,
        }

    def _plain_keys(self, ui: Ui) -> dict[str, Action]:
        actions: dict[str, Action] = {
            "page up": partial(self._change_difficulty, ui, 1),
            "page down": partial(self._change_difficulty, ui, -1),
            "v": partial(toggle_values, self.services),
            "h": partial(self._hint, ui),
            "r": partial(self._analyse, ui),
            "t": partial(ask_for_move, ui, self.board.hand),
        }
        if self._session.computer_to_move or self._session.clock:
            actions["p"] = self._session.toggle_pause
        return actions

    def draw(self, ui: Ui, area: Area) -> Area:
        session = self._session
        place, side = board_and_side(ui, area)
        self._correction.follow()
        self._next.greet()
        aside = self._draw_board(ui, place)
        upper, lower = side.columns(2, Space.MEDIUM) if ui.upright else (side, side)
        if shown := self._correction.shown:
            self._correction.draw_words(ui, upper, shown)
            buttons = self._correction.buttons(ui, shown, self._review)
            place_bottom(lower, column([buttons, self._last_row(ui)]), Space.MEDIUM)
            return upper
        if self.board.ending_shown and session.game.outcome:
            # The result goes first, so that the players get the room that it leaves.
            result = result_block(ui, self.services, is_wide(lower), self._look_back, self._next)
            place_bottom(lower, column([result, self._last_row(ui)]), Space.MEDIUM)
            self._draw_players(ui, upper)
        else:
            self._draw_players(ui, upper)
            place_bottom(lower, column([self._first_row(ui), self._last_row(ui)]), Space.MEDIUM)
            hurry = partial(self._help.before, ui, tr("Move now"), self.services.computers.move_now)
            status = status_block(ui, self.services, is_wide(lower), self.board, aside, hurry)
            link = chapter_link(ui, self.go, aside.idea if aside else None)
            place_bottom(lower, column([status, link]), Space.MEDIUM)
            if proposal := self._next.at_start(ui, is_wide(upper)):
                place_if_room(upper, proposal)
        if shows_lead(self.services.preferences, session):
            place_if_room(upper, fixed(Height.ROW, partial(self._draw_lead, ui)))
        corner = Area(upper)
        # Notices that need more room cover what is below, and not a running clock.
        if session.clock_running:
            corner.h = min(max(corner.h, toasts_height(ui, corner.w)), area.bottom - corner.y)
        if upper.h > _LEAST_MOVE_LIST and session.game.moves:
            heading(ui, upper, tr("Moves"))
            move_list(ui, session.game, session.go_to, upper)
        self.board.draw_confetti(ui)
        return corner

    def _draw_board(self, ui: Ui, area: Area) -> Aside | None:
        """Draw the board with its overlays, and return the words that go with those."""
        session = self._session
        hint = self._overlays.hint()
        hinted_move = hint.move if hint and self._overlays.whole_hint else None
        has_values = self.services.preferences.show_values and session.learned_player
        margin = _LABEL_MARGIN if has_values and session.game.rules.slides else 0
        self.board.swapped = session.seats.swapped
        self.board.hand.consent = partial(self._move, ui)
        self.board.woods = seated_woods(self.services)
        self.board.draw(ui, area, hinted_move, margin)
        if shown := self._correction.shown:
            self._correction.draw_picture(ui, shown)
            return None
        return self._overlays.draw(ui, hint)

    def _draw_players(self, ui: Ui, side: Area) -> None:
        # The clocks are on top, where a character's remarks do not move them or crowd them out.
        if self._session.clock:
            clocks = partial(draw_clocks, ui, self._session, self._session.clock)
            place_if_room(side, fixed(Height.BUTTON, clocks))
        draw_players(ui, self.services, side, self.board, partial(self._help.change_opponent, ui))

    def _draw_lead(self, ui: Ui, area: Area) -> None:
        game = self._session.game
        lead = None
        if game.outcome:
            lead = Value({0: 1, 1: -1, None: 0}[game.outcome.winner], True)
        elif analysis := self.services.analyses.known(game.rules, game.turn):
            lead = analysis.best.for_x(game.position.side)
        draw_lead_bar(ui, area, lead, self.board.swapped)

    def _first_row(self, ui: Ui) -> Block:
        """Return Undo and Hint, or else two computers' pace, or the means to send a move."""
        session = self._session
        preferences = self.services.preferences
        if not session.people:
            paces = {pace: tr(name) for pace, name in _PACE_NAMES.items()}
            change = partial(setattr, preferences, "pace")
            return fixed(
                Height.BUTTON,
                lambda area: dropdown(ui, "pace", area, paces, preferences.pace, change),
            )
        if session.to_move.remote:
            return button_row(
                button_block(ui, "copy", tr("Copy"), self._copy, height=Height.BUTTON),
                button_block(ui, "paste", tr("Paste"), self._paste, height=Height.BUTTON),
            )
        undo = partial(self._undo, ui) if session.can_undo else None
        hint = partial(self._hint, ui) if can_hint(session) else None
        return button_row(
            button_block(ui, "undo", tr("Undo"), undo, height=Height.BUTTON),
            button_block(ui, "hint", tr("Hint"), hint, height=Height.BUTTON),
        )

    def _last_row(self, ui: Ui) -> Block:
        def draw(area: Area) -> None:
            more = area.cut_right(Height.BUTTON, Space.SMALL)
            new_game = partial(self.go, Route.NEW_GAME)
            button(ui, "new game", area, tr("New game"), new_game, style=BUTTON)
            button(ui, "more", more, "", partial(self._open_menu, ui), icon="more")

        return fixed(Height.BUTTON, draw)

    def _open_menu(self, ui: Ui) -> None:
        services = self.services
        choose_file = services.opener.choose_file
        items: list[Item | str] = [
            *game_items(ui, services),
            Item("type", tr("Type a move"), partial(ask_for_move, ui, self.board.hand), "T"),
            Item("review", tr("Analyse this game"), partial(self._analyse, ui), "R"),
            tr("Files"),
            Item("open", tr("Open a game or an agent"), choose_file, f"{COMMAND_NAME}+O"),
            Item("save", tr("Save the game"), self._save, f"{COMMAND_NAME}+S"),
            Item("picture", tr("Save a picture of the board"), self._save_picture),
            Item("copy", tr("Copy the game"), self._copy, f"{COMMAND_NAME}+C"),
            Item("position", tr("Copy the position"), self._copy_position),
            Item("paste", tr("Paste a game or position"), self._paste, f"{COMMAND_NAME}+V"),
            *view_items(ui, services, self._help),
        ]
        open_menu(ui, "more", items, _MENU_WIDTH)

    def _change_difficulty(self, ui: Ui, step: int) -> None:
        """Seat the next harder (1) or easier (-1) character. Any other opponent keeps its seat."""
        character = self._session.character
        if character and (other := neighbour(character, self._session.game.rules.name, step)):
            self._help.change_opponent(ui, other)

    def _hint(self, ui: Ui) -> None:
        if can_hint(self._session):
            self._help.before(ui, tr("Hint"), self._overlays.ask_for_hint)

    def _undo(self, ui: Ui) -> None:
        if self._session.can_undo:
            self._help.before(ui, tr("Undo"), self._session.undo)

    def _analyse(self, ui: Ui) -> None:
        self._help.before(ui, tr("Analyse"), self._review)

    def _move(self, ui: Ui, play: Action) -> None:
        """Play a move. In an earlier position that takes the later moves back, which is help."""
        if self._session.game.node.children:
            self._help.before(ui, tr("Play from here"), play)
        else:
            play()

    def _look_back(self) -> None:
        """Show a beginner who lost on the board one picture, and anyone else the analysis."""
        session = self._session
        if is_beginners_loss(session) and session.you is not None:
            otherwise = partial(setattr, self, "_review_due", True)
            self.services.teacher.look_back(session.you, otherwise)
        else:
            self._review()

    def _review(self, ply: int | None = None) -> None:
        """Open the analysis after that many plies, or else at the game's end."""
        if not self._session.setup:
            self._session.note_help()
            record = self.services.sessions.record(self._session)
            shown = record.game.ply if ply is None else ply
            self.services.opener.analyse(replace(record, game=record.game.copy(shown)))

    def _copy(self) -> None:
        clipboard.copy_and_say(self.services.notices, self.services.messages.outgoing())

    def _copy_position(self) -> None:
        game = self._session.game
        clipboard.copy_and_say(self.services.notices, position_text(game.rules, game.position))

    def _paste(self) -> None:
        before = self._session
        self.services.opener.paste(clipboard.paste())
        if self._session is not before and self._session.seats.remote:
            self.board.show_last_move()

    def _save(self) -> None:
        self.services.transfers.save_record(self.services.sessions.record(self._session))

    def _save_picture(self) -> None:
        game = self._session.game
        picture = board_picture(game.rules, game.position, self.board.swapped)
        self.services.transfers.save_as(game.rules.name, PICTURE_OUTPUT, picture)
