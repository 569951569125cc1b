"""The card that proposes what to do next, at a start and after a game."""

from datetime import date
from functools import partial
from typing import Final, NamedTuple

from ....app.people.achievements import StarHunt
from ....app.people.matching import Challenge
from ....app.people.next_step import Daily, Mistakes, PlayerState, Step, next_step
from ....app.play.session import Session
from ....app.services import Services
from ....coach.ideas import Idea
from ....coach.puzzle_record import daily_waiting, streak
from ....players.spec import LADDER
from ....text.translation import tr, tr_n
from ...blocks import Block, column, line, padded, paragraph
from ...context import Ui
from ...controls import Action, Control
from ...faces import draw_face
from ...layout import Area
from ...metrics import Icon, Radius, Space
from ...routes import Go, Route
from ...theme import BODY, BUTTON, HEADING, Style
from .cards import backed, pictured

_PICTURE: Final = 56
_TITLE: Final = Style(20, "SemiBold")


class _Proposal(NamedTuple):
    title: str
    detail: str
    action: Action
    character: str | None = None  # whose face is its picture
    icon: str = ""  # which is, if there is none
    star: bool = False  # whether the detail is what a star asks for


class NextCard:
    """Chooses the step, and keeps it for as long as the card is in sight."""

    def __init__(self, services: Services, go: Go) -> None:
        self._services = services
        self._go = go
        self._greeted: tuple[str, Session] | None = None  # a player, and the game that they found

    def greet(self) -> None:
        """Note the game that a player finds on arriving, be it finished or not."""
        player = self._services.profiles.current.id
        if not self._greeted or self._greeted[0] != player:
            self._greeted = player, self._services.sessions.current

    def at_start(self, ui: Ui, wide: bool) -> Block | None:
        """Return the card if a returning player has not yet moved or begun a game."""
        session = self._services.sessions.current
        found = self._greeted and self._greeted[1] is session
        idle = found and session.untouched and session.people
        return self.block(ui, wide, lit=False) if idle and self._services.returning else None

    def block(self, ui: Ui, wide: bool, lit: bool) -> Block | None:
        """Return the card, or None while past games and mistakes are being read."""
        services = self._services
        session = services.sessions.current
        known = services.history.loading is None and services.notebooks.current.loaded
        if not (known and session.info.duel):
            return None
        # Mistakes are found in the background, and must not change a card that is being read.
        step = ui.keep(("next", session, services.profiles.current.id), self._step)
        return _card(ui, self._proposal(step), wide, lit)

    def _step(self) -> Step:
        services = self._services
        session = services.sessions.current
        profile = services.profiles.current
        index = services.history.index
        today = date.today()
        just_ended = session.game.outcome and session.profile == profile.id
        state = PlayerState(
            session.game.rules.name,
            index.achievements[profile.id],
            index.challenges[profile.id],
            ended=session.entry if just_ended else None,
            matched=services.sessions.new_games.choices.matched,
            chapters=profile.chapters,
            mistakes=services.notebooks.current.waiting(today),
            daily=Daily(streak(profile, today)) if daily_waiting(profile, today) else None,
            day=today.toordinal(),
        )
        return next_step(state)

    def _proposal(self, step: Step) -> _Proposal:
        sessions = self._services.sessions
        match step:
            case Idea():
                detail = tr("Chapter {number}", number=step.chapter)
                action = partial(self._go, Route.COURSE, step)
                return _Proposal(step.heading, detail, action, icon="learn")
            case Mistakes(count):
                detail = tr_n("One from your games", "{count} from your games", count)
                action = partial(self._go, Route.MISTAKES)
                return _Proposal(tr("Find the better move"), detail, action, icon="redo")
            case Daily(days):
                detail = tr_n("Streak: one day", "Streak: {count} days", days) if days else ""
                action = partial(self._go, Route.DAILY_PUZZLE)
                return _Proposal(tr("Puzzle of the day"), detail, action, icon="analyse")
            case StarHunt(challenge, goal):
                name = sessions.describe(LADDER[challenge.character])[0]
                title = tr("Play {name}", name=name)
                begin = partial(sessions.accept, challenge)
                return _Proposal(title, goal.words(), begin, challenge.character, star=True)
            case Challenge():
                begin = partial(sessions.accept, step)
                return _Proposal(tr("An even game"), step.words(), begin, step.character)


def _card(ui: Ui, proposal: _Proposal, wide: bool, lit: bool) -> Block:
    theme = ui.theme
    ink = theme.accent if lit else theme.text

    def draw_ground(area: Area) -> None:
        detail = proposal.detail
        if proposal.star:
            detail = tr("For a star: {goal}", goal=detail)
        name = ". ".join(filter(None, (tr("Up next"), proposal.title, detail)))
        hovered = ui.add(Control("next", area, proposal.action, name=name))
        ui.box(area, theme.hovered if hovered else theme.raised, Radius.BUTTON)
        if lit:
            ui.box(area, theme.accent, Radius.BUTTON, line=Space.HAIR)
        corner = area.right - Space.LARGE, area.y + Space.LARGE
        ui.icon("arrow", corner, Icon.NORMAL, ink)
        ui.focus_ring("next", area, Radius.BUTTON)

    def draw_picture(area: Area) -> None:
        if proposal.character:
            draw_face(ui, area, LADDER[proposal.character])
        else:
            ui.icon(proposal.icon, area.center, area.w - Space.LARGE, ink)

    def draw_star(area: Area) -> None:
        ui.icon("star", area.center, area.w, theme.accent)

    detail = paragraph(ui, proposal.detail, BODY, theme.muted)
    if proposal.star:
        detail = pictured(Icon.NORMAL, draw_star, detail, Space.TIGHT)
    parts = [
        line(ui, tr("Up next").upper(), HEADING, theme.muted),
        paragraph(ui, proposal.title, _TITLE if wide else BUTTON, ink),
        detail if proposal.detail else None,
    ]
    words = column(parts, 0)
    content = pictured(_PICTURE, draw_picture, words) if wide else words
    return backed(draw_ground, padded(content, Space.MEDIUM, Space.SMALL))
