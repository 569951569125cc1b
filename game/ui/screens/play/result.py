"""The card that says how a game ended, what it earned, and what to do next."""

from functools import partial
from typing import Final

from ....app.people.achievements import Award, Star
from ....app.services import Services
from ....players.spec import Kind, PlayerSpec, neighbour
from ....text.results import ending
from ....text.translation import phrases, tr
from ...context import Ui
from ...controls import Action
from ...layout import Area
from ...theme import BUTTON, CREAM, DISPLAY, GOLD, INK, LARGE, STRONG, Style
from ...widgets.buttons import button

_STARS: Final = phrases(
    {Star.WIN: "A win", Star.UNAIDED: "A win with no help", Star.SECOND: "A win moving second"}
)
_SLATE: Final = (52, 70, 96)
_UNLIT: Final = (214, 150, 40)


def draw_result(ui: Ui, services: Services, side: Area, review: Action) -> None:
    """Cuts the card and its buttons off the bottom of the side."""
    session = services.sessions.current
    outcome = services.sessions.current.game.outcome
    assert outcome
    headline, why = ending(
        session.game.rules, outcome, session.you, services.sessions.names(session)
    )
    why = f"{why} {_award_note(services)}".strip()
    ui.announce("result", f"{headline} {why}")
    happy = outcome.winner in session.people
    rows = _button_rows(services, happy, review)
    places = [side.cut_bottom(48, 8) for _ in rows][::-1]
    earned = _earned(services) if happy else []
    wide = side.w > 290
    award = _award(services)
    change = award.rating_change if award else None
    height = (
        80
        + ui.paragraph_height(why, side.w - 32, LARGE)
        + 32 * len(earned)
        + (8 if earned else 0)
        + (0 if change is None else 28)
    )
    area = side.cut_bottom(height, 12)
    (fill, ink) = (GOLD, INK) if happy else (_SLATE, CREAM)
    ui.box(area, fill, 16)
    inside = area.inset(16, 14)
    ui.text(headline, inside.cut_top(48, 2), Style(40, "SemiBold") if happy else DISPLAY, ink)
    ui.paragraph(why, inside, LARGE, ink)
    inside.cut_top(8 if earned else 0)
    for star, has, new in earned:
        line = inside.cut_top(32)
        ui.icon("star", line.cut_left(28, 8).center, 30 if new else 24, INK if has else _UNLIT)
        if new and wide:
            ui.text(tr("New!"), line.cut_right(56), BUTTON, ink, "right")
        ui.text(tr(_STARS[star]), line, BUTTON if new else LARGE, ink)
    if award and change is not None:
        ui.text(
            tr("Rating {rating:.0f} ({change:+.0f})", rating=award.rating, change=change),
            inside.cut_bottom(24),
            STRONG,
            ink,
        )
    for index, ((name, label, click), place) in enumerate(zip(rows, places, strict=True)):
        button(ui, name, place, label, click, index == 0, style=BUTTON)


def _award(services: Services) -> Award | None:
    """Return what the game on show earned, or None if it does not count or the history is loading."""
    session = services.sessions.current
    return services.history.award(session.entry) if session.counts else None


def _award_note(services: Services) -> str:
    """Why the stars are not where they would be looked for."""
    session = services.sessions.current
    profiles = services.profiles
    if _award(services) and (owner := profiles.with_id(session.profile)) != profiles.current:
        return tr("It counts for {name}, who began it.", name=profiles.name_of(owner))
    if _award(services) and session.entry and session.entry.time_odds:
        return tr("With extra time, the game is not rated.")
    you = session.you
    outcome = session.game.outcome
    won = outcome and you is not None and outcome.winner == you and not session.for_four
    if won and session.opponent.character and PlayerSpec(Kind.SEVERAL) in [seat.mover for seat in session.seats]:
        return tr("Stars need one opponent throughout.")
    return ""


def _earned(services: Services) -> list[tuple[Star, bool, bool]]:
    """Each star, whether it is held, and whether this game brought it. None if the game does not count."""
    session = services.sessions.current
    award = _award(services)
    achievements = services.history.achievements(session.profile)
    if not (award and achievements):
        return []
    held = achievements.standings[session.game.rules.name, award.character].stars
    return [(star, star in held, star in award.stars) for star in Star]


def _button_rows(services: Services, won: bool, review: Action) -> list[tuple[str, str, Action]]:
    sessions = services.sessions
    session = services.sessions.current
    seated = session.opponent.character if session.people and not session.for_four else None
    game = session.game.rules.name
    award = _award(services)
    character = award.character if award else seated
    rows: list[tuple[str, str, Action]] = [("rematch", tr("Rematch"), sessions.rematch)]
    drawn = session.game.outcome and session.game.outcome.winner is None
    if character and (other := neighbour(character, game, 1 if won or drawn else -1)):
        label = tr(
            "Next: {name}" if won or drawn else "Try {name}", name=sessions.describe(other)[0]
        )
        rows.insert(
            0 if won else 1, ("next opponent", label, partial(sessions.challenge, game, other))
        )
    return [*rows, ("review", tr("See where it turned"), review)]
