"""The card that says how a game ended, what it earned, and what to do next."""

from functools import partial
from typing import Final

from ....app.people.achievements import Award
from ....app.people.entries import Entry
from ....app.people.stars import goals_of
from ....app.play.session import SEVERAL, Session
from ....app.services import Services
from ....arena.handicaps import MOST_RATED
from ....players.spec import LADDER
from ....text.results import ending
from ....text.translation import tr
from ... import clipboard
from ...blocks import Block, boxed, column, fixed, line, paragraph, row
from ...context import Ui
from ...controls import Action
from ...faces import draw_stars
from ...metrics import Height, Icon, Space
from ...theme import CREAM, DISPLAY, GOLD, HEADLINE, INK, LARGE, STRONG, Style
from ...widgets.forms import button_block
from .next_card import NextCard
from .overlays import is_easy
from .stars import goal_block

_SLATE: Final = (52, 70, 96)
_UNLIT: Final = (214, 150, 40)
_BUTTON_SHARES: Final = (2, 3)
_TRIUMPH: Final = Style(40, "SemiBold")


def is_beginners_loss(session: Session) -> bool:
    """Return whether a person has lost on the board to one of the first characters."""
    outcome = session.game.node.outcome
    lost = outcome and outcome.winner not in (None, session.you)
    return bool(lost and session.can_teach and is_easy(session))


def result_block(
    ui: Ui, services: Services, wide: bool, review: Action, next_card: NextCard
) -> Block:
    """Return the card and its buttons. The current game must be over."""
    session = services.sessions.current
    outcome = session.game.outcome
    assert outcome
    names = services.sessions.names(session)
    headline, why = ending(session.game.rules, outcome, session.you, names)
    award = services.sessions.award
    if award and award.held:
        headline = tr("A fine draw!")
        praise = tr("You held {name} to a draw.", name=_name(services, award))
        why = f"{praise} {why}" if wide else praise
    why = f"{why} {_award_note(services, award)}".strip()
    ui.announce("result", f"{headline} {why}")
    won = outcome.winner in services.sessions.cheered
    ink = INK if won else CREAM
    rating = award.rating_words() if award else ""
    title = line(ui, headline, _TRIUMPH if won and wide and not ui.upright else DISPLAY, ink)
    if session.you is None and not wide:  # a person's name may be long
        title = paragraph(ui, headline, HEADLINE, ink)
    content = [
        title,
        paragraph(ui, why, LARGE, ink),
        _stars(ui, services, award, wide) if won and award else None,
        line(ui, rating, STRONG, ink) if rating else None,
    ]
    card = boxed(ui, column(content, Space.TIGHT), GOLD if won else _SLATE)
    return column([card, _choices(ui, services, wide, review, next_card)])


def _choices(ui: Ui, services: Services, wide: bool, review: Action, next_card: NextCard) -> Block:
    """Return what can be done now. Only the first of these is lit."""
    session = services.sessions.current
    rematch = partial(button_block, ui, "rematch", tr("Rematch"), services.sessions.rematch)
    look_back = partial(button_block, ui, "review", tr("See where it turned"), review)
    if is_beginners_loss(session):
        lit = look_back(primary=True, height=Height.BUTTON)
        return column([lit, next_card.block(ui, wide, lit=False), rematch()])
    first = None
    if session.seats.remote:
        first = _sending(ui, services)
    elif session.you is not None:
        first = next_card.block(ui, wide, lit=True)
    if not first:
        proposal = next_card.block(ui, wide, lit=False) if session.people else None
        return column([rematch(primary=True, height=Height.BUTTON), proposal, look_back()])
    others = [rematch(), look_back()]
    return column([first, row(others, _BUTTON_SHARES) if wide else column(others)])


def _sending(ui: Ui, services: Services) -> Block | None:
    """Return the button that copies the ending, unless it was the other person's move."""
    session = services.sessions.current
    if session.moved_last == session.seats.remote and not session.game.declared:
        return None

    def copy() -> None:
        clipboard.copy_and_say(services.notices, services.messages.outgoing())

    return button_block(ui, "copy", tr("Copy the game"), copy, True, height=Height.BUTTON)


def _name(services: Services, award: Award) -> str:
    return services.sessions.describe(LADDER[award.character])[0]


def _award_note(services: Services, award: Award | None) -> str:
    """Return why the stars or the rating are not where they would be looked for, if so."""
    session = services.sessions.current
    if award and session.entry:
        return _note_on_terms(services, award, session.entry)
    outcome = session.game.outcome
    you_won = outcome and session.you is not None and outcome.winner == session.you
    if you_won and session.character and any(seat.mover == SEVERAL for seat in session.seats):
        return tr("Stars need one opponent throughout.")
    return ""


def _note_on_terms(services: Services, award: Award, entry: Entry) -> str:
    if award.wood:
        return tr("You have won {name}'s wood!", name=_name(services, award))
    if entry.time_odds:
        return tr("With extra time, the game is not rated.")
    if entry.cubes > MOST_RATED:
        return tr("With so many cubes, the game is not rated.")
    if award.capped and award.rating is not None:
        return tr("Only a level game can lift your rating further.")
    if entry.agreed and any(goal.draw for goal in goals_of(entry.game, award.character).values()):
        return tr("An agreed draw earns no star.")
    return ""


def _stars(ui: Ui, services: Services, award: Award, wide: bool) -> Block | None:
    """Return a row for each star, if this game could earn one. A narrow card has fewer."""
    session = services.sessions.current
    game = session.game.rules.name
    achievements = services.history.achievements(session.profile)
    goals = goals_of(game, award.character)
    if not (achievements and session.entry):
        return None
    if not any(goal.met_by(session.entry) for goal in goals.values()):
        return None
    held = achievements.standings[game, award.character].stars
    if not wide and (len(award.stars) > 1 or award.wood):  # there is no room for their words
        draw = partial(draw_stars, ui, earned=len(held), lit=INK, unlit=_UNLIT)
        return fixed(Icon.LARGE, draw)
    rows = (
        goal_block(ui, goal, INK if star in held else _UNLIT, INK, star in award.stars, wide)
        for star, goal in goals.items()
        if wide or star in award.stars
    )
    return column(rows, 0)
