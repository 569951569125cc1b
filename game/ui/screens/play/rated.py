"""The sign that says whether a game is rated, and the question before help ends that."""

from functools import partial
from typing import Final

from ....app.play.session import Session
from ....app.play.stakes import Stake, minds_rating, stake_of
from ....app.services import Services
from ....players.spec import PlayerSpec
from ....text.translation import phrases, tr
from ...blocks import Block, line
from ...context import Ui
from ...controls import Action
from ...theme import SMALL
from ...widgets.dialogs import confirm
from .overlays import is_easy

_SIGNS: Final = phrases(
    {Stake.ALL: "Rated", Stake.LOSS: "Only a loss is rated", Stake.NONE: "Not rated"}
)


def rated_sign(ui: Ui, services: Services) -> Block | None:
    """Return the sign for a game that is going on."""
    session = services.sessions.current
    if session.game.outcome:
        return None
    words = tr(_SIGNS[stake_of(services.sessions, session)])
    if session.teaches and not session.eligibility.rated_against:
        words = tr("Teaching game")
    ui.announce("rated", words)
    return line(ui, words, SMALL, ui.theme.muted)


class HelpQuestion:
    """Stands before every kind of help, and asks at most until it has had one yes in a game."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._agreed: Session | None = None

    def before(self, ui: Ui, label: str, action: Action) -> None:
        """Run the action, at once or when the button with that label is chosen."""
        why = tr("With help, a win or a draw does not count for your rating.")
        self._ask(ui, why, label, action)

    def change_opponent(self, ui: Ui, player: PlayerSpec) -> None:
        """Seat that opponent. A game is rated only if one character makes all the moves."""
        session = self._services.sessions.current
        seat = session.seats.opponent
        change = partial(session.set_seat, seat.number, player)
        if seat.mover in (None, player):
            change()
            return
        why = tr("With another opponent, a win or a draw does not count for your rating.")
        name = self._services.sessions.describe(player)[0]
        self._ask(ui, why, tr("Play {name}", name=name), change)

    def _ask(self, ui: Ui, why: str, label: str, action: Action) -> None:
        session = self._services.sessions.current

        def agree() -> None:
            self._agreed = session
            action()

        if not self._is_due(session):
            action()
            return
        words = [why]
        if session.eligibility.rated_against:
            words.append(tr("A loss still counts."))
        confirm(ui, tr("This game is rated"), label, agree, " ".join(words))

    def _is_due(self, session: Session) -> bool:
        services = self._services
        if session is self._agreed or session.game.outcome:
            return False
        earlier = services.history.index.challenges[session.profile]
        rated = stake_of(services.sessions, session) is Stake.ALL
        return rated and minds_rating(earlier, is_easy(session))
