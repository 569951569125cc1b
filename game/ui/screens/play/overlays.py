"""What the Play screen draws over the board: hints, threats and an agent's values."""

from typing import Final, NamedTuple

from ....app.play.session import Session
from ....app.services import Services
from ....app.study.analysis import Insight
from ....bridge import InputError
from ....coach.facts import threats
from ....coach.hints import Hint, hint_for
from ....coach.ideas import Idea
from ....coach.wording import cube_hint_text, hint_text, moves_to_end
from ....formats.schemas import Preferences, When
from ....players.spec import LADDER
from ....rules import Node
from ....text.translation import tr, tr_n
from ....training.insight import policy_of
from ...board.aids import draw_hint, draw_threats
from ...board.values import UNSEEN, draw_values
from ...board.view import BoardView
from ...context import Ui
from ...theme import Colour

_EASY: Final = list(LADDER)[:3]


class Aside(NamedTuple):
    """A line under the headline, from the coach or about an overlay."""

    words: str
    colour: Colour
    idea: Idea | None = None  # whose chapter is offered


def _is_on(when: When, easy: bool) -> bool:
    return easy if when == "auto" else when == "on"


def is_easy(session: Session) -> bool:
    """Return whether the game is against one of the first characters, or is a teaching game."""
    return session.opponent.character in _EASY or session.teaches


def shows_threats(preferences: Preferences, session: Session) -> bool:
    return _is_on(preferences.threats, is_easy(session))


def shows_lead(preferences: Preferences, session: Session) -> bool:
    """Return whether to show who leads. That is help, so a game for stars or a rating waits."""
    unaided = session.counts and not (session.eligibility.helped or session.game.outcome)
    return preferences.lead_bar and not (unaided and session.can_teach)


def warns(preferences: Preferences, session: Session) -> bool:
    """Return whether to ask before a move that completes the other side's line."""
    easy = is_easy(session) or session.seats.between_friends
    return _is_on(preferences.warning, easy)


def can_hint(session: Session) -> bool:
    return not (session.refusal() or session.setup)


class Overlays:
    """Draws on one board, and knows whether a hint has been asked for."""

    def __init__(self, services: Services, board: BoardView) -> None:
        self._services = services
        self._board = board
        self._insight = Insight(services.tasks)
        self._hinted: Node | None = None
        self.whole_hint = False  # whether the hint shows the move, and not just its cube

    @property
    def _session(self) -> Session:
        return self._services.sessions.current

    def ask_for_hint(self) -> None:
        """Show the cube to take, or at the second asking the whole move."""
        game = self._session.game
        if can_hint(self._session):
            self.whole_hint = self._hinted is game.node or not game.rules.slides
            self._hinted = game.node
            self._session.note_help()

    def update(self) -> None:
        """Forget a hint that is out of date, and ask for the analysis that is needed."""
        game = self._session.game
        if self._hinted is not game.node or game.outcome:
            self._hinted = None
        wanted = self._hinted or shows_lead(self._services.preferences, self._session)
        if wanted and not (game.outcome or self._session.setup):
            self._services.analyses.want(game.rules, [game.turn])

    def hint(self) -> Hint | None:
        """Return the hint that was asked for, once it has been worked out."""
        game = self._session.game
        analysis = self._services.analyses.known(game.rules, game.turn)
        if analysis and self._hinted is game.node:
            return hint_for(game.rules, game.turn, analysis)
        return None

    def draw(self, ui: Ui, hint: Hint | None) -> Aside | None:
        """Draw the overlays, and return the most urgent of the words that go with them."""
        if self._board.busy or self._session.game.outcome or self._session.setup:
            return None
        values = self._draw_values(ui)
        threat = self._draw_threats(ui)
        return self._draw_hint(ui, hint) if hint else self._win(ui) or threat or values

    def _draw_hint(self, ui: Ui, hint: Hint) -> Aside:
        game = self._session.game
        if self._board.hand.picked is None:
            draw_hint(ui, self._board.geometry, hint, self.whole_hint)
        if self.whole_hint:
            words = hint_text(game.rules, game.position, hint)
        else:
            words = cube_hint_text(game.rules, hint)
        ui.announce("hint", words)
        return Aside(words, ui.theme.good, hint.idea if self.whole_hint else None)

    def _win(self, ui: Ui) -> Aside | None:
        """Return the news of a win in a teaching game, which does not say where it is."""
        win = self._services.teacher.win()
        if not win:
            return None
        words = tr_n(
            "You can win with this move. Can you see how?",
            "You can win within {count} moves. Can you see how?",
            moves_to_end(win),
        )
        ui.announce("win", words, self._session.game.node)
        return Aside(words, ui.theme.good)

    def _draw_threats(self, ui: Ui) -> Aside | None:
        session = self._session
        shown = shows_threats(self._services.preferences, session)
        if not (session.person_to_move and (shown or ui.listening)):
            return None
        words = self._threat_words()
        ui.announce("threat", words, session.game.node)
        if not (shown and words):
            return None
        hand = self._board.hand
        if hand.aim is None and not hand.carried_to:
            draw_threats(ui, self._board.geometry, session.game.position)
        return Aside(words, ui.theme.bad)

    def _threat_words(self) -> str:
        game = self._session.game
        lines = set(threats(game.rules, game.position).values())
        if not lines:
            return ""
        name = self._services.sessions.naming.side(self._session, 1 - game.position.side)
        if 0 in lines:  # a win that needs no line
            return tr("Careful! {name} can turn the last blank.", name=name)
        return tr_n(
            "Careful! {name} can finish the red line.",
            "Careful! {name} can finish either red line.",
            len(lines),
            name=name,
        )

    def _draw_values(self, ui: Ui) -> Aside | None:
        services = self._services
        game = self._session.game
        hand = self._board.hand
        player = self._session.learned_player
        if self._hinted or not (player and services.preferences.show_values):
            return None
        try:
            make = services.computers.maker(player, game.rules)
        except InputError:  # the user is told when that player is to move
            return None
        age = services.lab.trainer and services.lab.trainer.progress
        subject = player, self._session
        values = self._insight.of(subject, lambda: policy_of(make()), game.position, age)
        if not values:
            return None
        moves = hand.moves or list(values.moves)
        draw_values(ui, self._board.geometry, values, moves, values.favourites)
        sentences = [tr("{name}'s values.", name=services.sessions.describe(player)[0])]
        if game.rules.slides:
            sentences.append(tr("An arrow points to where the cube goes in."))
        if game.rules.slides and None in values.moves.values():
            sentences.append(tr("{sign} is pruned or never seen.", sign=UNSEEN))
        if values.ruled:
            sentences.append(tr("A star marks a value that the rules supply."))
        return Aside(" ".join(sentences), ui.theme.muted) if hand.picked is None else None
