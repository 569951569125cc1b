"""The chapters of the course, as cards."""

from collections.abc import Callable
from functools import partial
from typing import Final

from ....coach.chapters import CHAPTERS
from ....coach.ideas import Idea, next_chapter
from ....formats.schemas import Profile
from ....rules import DEFAULT_GAME, GAMES, parse_position
from ....text.translation import tr
from ...blocks import column, fixed, line, paragraph, place_middle, row
from ...board import painter
from ...context import Ui
from ...layout import Area
from ...metrics import Icon, Space
from ...theme import BODY, HEADLINE, STRONG, TITLE
from ...widgets.buttons import card

_ACROSS: Final = 3
_HIGHEST_CARD: Final = 220
_BOARD_SHARE: Final = 0.4  # of a card's width
_ROOMY_WORDS: Final = 190  # from this width a heading is in larger type


def draw_chapter_list(
    ui: Ui, area: Area, profile: Profile, choose: Callable[[Idea], object]
) -> None:
    across = 1 if ui.upright else _ACROSS
    height = min(_HIGHEST_CARD, (area.h + Space.MEDIUM) * across / len(Idea) - Space.MEDIUM)
    cards = [fixed(height, partial(_draw_card, ui, profile, choose, idea)) for idea in Idea]
    starts = range(0, len(cards), across)
    rows = [row(cards[start : start + across], gap=Space.MEDIUM) for start in starts]
    column(rows, Space.MEDIUM).draw(area)


def _draw_card(
    ui: Ui, profile: Profile, choose: Callable[[Idea], object], idea: Idea, area: Area
) -> None:
    rules = GAMES[DEFAULT_GAME]
    card(ui, f"chapter:{idea}", area, partial(choose, idea), idea is next_chapter(profile))
    inside = area.inset(Space.MEDIUM)
    picture = inside.cut_left(min(inside.h, inside.w * _BOARD_SHARE), Space.MEDIUM)
    painter.draw_small_board(ui, picture, rules, parse_position(rules, CHAPTERS[idea][0].position))
    words = [
        line(ui, tr("Chapter {number}", number=idea.chapter), BODY, ui.theme.muted),
        paragraph(ui, idea.heading, HEADLINE if inside.w >= _ROOMY_WORDS else TITLE),
    ]
    if idea in profile.chapters:
        words.append(fixed(ui.leading(STRONG), partial(_draw_finished, ui)))
    place_middle(inside, column(words, Space.HAIR), inside.w)


def _draw_finished(ui: Ui, area: Area) -> None:
    ui.icon("tick", area.cut_left(Icon.NORMAL, Space.TIGHT).center, Icon.NORMAL, ui.theme.good)
    ui.text(tr("Finished"), area, STRONG, ui.theme.good)
