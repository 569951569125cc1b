"""The card that says how a game ended, what it earned, and what to do next."""

from functools import partial
from typing import Final

from ....app.people.achievements import Award, Star
from ....app.play.session import SEVERAL
from ....app.services import Services
from ....players.spec import neighbour
from ....text.results import ending
from ....text.translation import phrases, tr
from ...blocks import Block, boxed, column, fixed, line, paragraph
from ...context import Ui
from ...controls import Action
from ...layout import Area
from ...metrics import Height, Icon, Space
from ...theme import BUTTON, CREAM, DISPLAY, GOLD, INK, LARGE, STRONG, Style
from ...widgets.forms import button_block

_STARS: Final = phrases(
    {Star.WIN: "A win", Star.UNAIDED: "A win with no help", Star.SECOND: "A win moving second"}
)
_SLATE: Final = (52, 70, 96)
_UNLIT: Final = (214, 150, 40)
_TRIUMPH: Final = Style(40, "SemiBold")


def result_block(ui: Ui, services: Services, wide: bool, review: Action) -> Block:
    """Return the card and its buttons. The current game must be over."""
    session = services.sessions.current
    outcome = session.game.outcome
    assert outcome
    names = services.sessions.names(session)
    headline, why = ending(session.game.rules, outcome, session.you, names)
    award = services.history.award(session.entry) if session.counts else None
    why = f"{why} {_award_note(services, award)}".strip()
    ui.announce("result", f"{headline} {why}")
    won = outcome.winner in session.people
    ink = INK if won else CREAM
    rating = award.rating_words() if award else ""
    content = [
        line(ui, headline, _TRIUMPH if won and wide and not ui.upright else DISPLAY, ink),
        paragraph(ui, why, LARGE, ink),
        _stars(ui, services, award, wide) if won and award else None,
        line(ui, rating, STRONG, ink) if rating else None,
    ]
    card = boxed(ui, column(content, Space.TIGHT), GOLD if won else _SLATE)
    steps = _next_steps(services, award, outcome.winner)
    buttons = (
        button_block(ui, name, label, click, primary=index == 0, height=Height.BUTTON)
        for index, (name, label, click) in enumerate(
            [*steps, ("review", tr("See where it turned"), review)]
        )
    )
    return column([card, *buttons])


def _award_note(services: Services, award: Award | None) -> str:
    """Return why the stars or the rating are not where they would be looked for, if so."""
    session = services.sessions.current
    profiles = services.profiles
    owner = profiles.with_id(session.profile)
    if award and owner != profiles.current:
        return tr("It counts for {name}, who began it.", name=profiles.name_of(owner))
    if award and session.entry and session.entry.time_odds:
        return tr("With extra time, the game is not rated.")
    outcome = session.game.outcome
    you_won = outcome and session.you is not None and outcome.winner == session.you
    if you_won and session.character and any(seat.mover == SEVERAL for seat in session.seats):
        return tr("Stars need one opponent throughout.")
    return ""


def _stars(ui: Ui, services: Services, award: Award, wide: bool) -> Block | None:
    """Return a row for each star, which shows whether it is held and whether it is new."""
    session = services.sessions.current
    achievements = services.history.achievements(session.profile)
    if not achievements:
        return None
    held = achievements.standings[session.game.rules.name, award.character].stars

    def draw(star: Star, area: Area) -> None:
        new = star in award.stars
        centre = area.cut_left(Icon.LARGE, Space.SMALL).center
        ui.icon("star", centre, Icon.LARGE if new else Icon.MEDIUM, INK if star in held else _UNLIT)
        if new and wide:
            area.cut_right(ui.text(tr("New!"), area, BUTTON, INK, "right"), Space.SMALL)
        ui.text(tr(_STARS[star]), area, BUTTON if new else LARGE, INK)

    return column((fixed(Height.ROW, partial(draw, star)) for star in Star), 0)


def _next_steps(
    services: Services, award: Award | None, winner: int | None
) -> list[tuple[str, str, Action]]:
    """Return the name, label and action of each game on offer, the likeliest first."""
    sessions = services.sessions
    session = sessions.current
    game = session.game.rules.name
    rematch = "rematch", tr("Rematch"), sessions.rematch
    character = award.character if award else session.character
    won = winner in session.people
    harder = won or winner is None
    other = neighbour(character, game, 1 if harder else -1) if character else None
    if not (other and session.people):
        return [rematch]
    label = tr("Next: {name}" if harder else "Try {name}", name=sessions.describe(other)[0])
    challenge = "next opponent", label, partial(sessions.challenge, game, other)
    return [challenge, rematch] if won else [rematch, challenge]
