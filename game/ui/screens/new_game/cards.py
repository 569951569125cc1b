"""The cards of the New game screen: one for each opponent."""

import math
from collections.abc import Callable
from functools import partial
from typing import Final

from ....app.services import Services
from ....coach.moods import Mood
from ....players.spec import PlayerSpec
from ....players.wording import thinking_label
from ....rules import CATALOGUE
from ....text.translation import tr
from ...blocks import line, place_bottom
from ...context import Ui
from ...controls import Control
from ...faces import draw_face, draw_stars
from ...layout import Area
from ...metrics import Icon, Radius, Space
from ...theme import SMALL, Style
from ...widgets.buttons import card
from ...widgets.scroll import scrolling
from ...widgets.slider import slider
from .selection import Selection, Tab

MOST_ACROSS: Final = 5
_WIDE_ACROSS: Final = 3  # for programs and agents, whose details are longer
_LOWEST_CARD: Final = 150
_HIGHEST_CARD: Final = 300
_ROOMY_CARD: Final = 200  # a card that is higher inside has a line for its rating
_ONE_LINE_WIDTH: Final = 190  # a card that is wider has its detail on one line
_LARGEST_FACE: Final = 140
_STARS_WIDTH: Final = 78
_THINKING: Final = (0, 10, 30, 100, 300, 1000, 2000, 5000)  # positions a move
_NAME: Final = Style(22, "SemiBold")


def _across(ui: Ui, page: Tab, count: int) -> int:
    if page is Tab.OPPONENTS:
        return min(count, MOST_ACROSS - 1 if ui.upright else MOST_ACROSS)
    fits_two_rows = count <= 2 * _WIDE_ACROSS
    return _WIDE_ACROSS if fits_two_rows or ui.upright else _WIDE_ACROSS + 1


def draw_opponents(
    ui: Ui, services: Services, area: Area, selection: Selection, pick: Callable[[PlayerSpec], None]
) -> None:
    """Draw a grid of the opponents on offer, of whom there must be at least one."""
    players = selection.offered()
    chosen = selection.opponent()
    across = _across(ui, selection.page, len(players))
    down = math.ceil(len(players) / across)
    share = (area.h - Space.MEDIUM * (down - 1)) / down
    height = max(_LOWEST_CARD, min(_HIGHEST_CARD, share))
    any_thinks = any(selection.thinking(player) is not None for player in players)
    with scrolling(ui, "new:cards", area) as rest:
        rows = [rest.cut_top(height, Space.MEDIUM if row < down - 1 else 0) for row in range(down)]
        places = (place for row in rows for place in row.columns(across, Space.MEDIUM))
        for player, place in zip(players, places, strict=False):
            name = f"pick:{player}"
            if not place.colliderect(area):  # out of sight, but the keyboard can reach it
                ui.add(Control(name, place, partial(pick, player)))
                continue
            hovered = card(ui, name, place, partial(pick, player), player == chosen)
            inside = place.inset(Space.SMALL, Space.MEDIUM)
            if player.character:
                profile = services.profiles.current.id
                stars = services.history.stars(profile, selection.game, player.character)
                _draw_rank(ui, inside, selection.game, player.character, stars)
            if any_thinks:  # every card leaves the room, so that the names are level
                strip = inside.cut_bottom(Icon.MEDIUM, Space.HAIR)
                if player == chosen:
                    _draw_thinking(ui, services, strip, player, selection.thinking(player))
            _draw_portrait(ui, inside, player, selection, Mood.PLEASED if hovered else Mood.CALM)


def _draw_rank(ui: Ui, area: Area, game: str, character: str, stars: int | None) -> None:
    """Draw a character's rating or number, and cut its stars off the bottom of the area."""
    info = CATALOGUE[game]
    number = info.rating_of(character) if info.rated else info.characters.index(character) + 1
    if info.rated and area.h > _ROOMY_CARD:
        top = area.cut_top(ui.leading(SMALL), Space.HAIR)
        ui.text(tr("Rating {rating:.0f}", rating=number), top, SMALL, ui.theme.muted, "centre")
    else:
        ui.text(str(number), Area(area).cut_top(ui.leading(SMALL)), SMALL, ui.theme.muted)
    row = area.cut_bottom(Icon.MEDIUM)
    draw_stars(ui, row.middle(_STARS_WIDTH, row.h), stars)


def _draw_thinking(
    ui: Ui, services: Services, area: Area, player: PlayerSpec, positions: int | None
) -> None:
    """Draw the slider that says how far an agent thinks ahead, if it can."""
    if player.agent_id and positions is not None:
        change = partial(services.sessions.new_games.choose_thinking, player.agent_id)
        track = area.inset(Space.MEDIUM, 0)
        ui.box(area, ui.theme.panel, Radius.INNER)  # a hovered card has the track's colour
        slider(ui, "new:thinking", track, _THINKING, positions, change, tr("Thinking ahead"))


def _draw_portrait(
    ui: Ui, area: Area, player: PlayerSpec, selection: Selection, mood: Mood
) -> None:
    name, detail = selection.describe(player)
    if (positions := selection.thinking(player)) is not None:
        detail = thinking_label(positions)
    # Every card leaves the same room for its detail, so that the names are level.
    lines = 1 if area.w > _ONE_LINE_WIDTH * ui.text_scale else 2
    below = area.cut_bottom(lines * ui.leading(SMALL))
    ui.paragraph(detail, below, SMALL, ui.theme.muted, "centre")
    place_bottom(area, line(ui, name, _NAME, align="centre"), Space.HAIR)
    size = min(area.h, area.w - 2 * Space.WIDE, _LARGEST_FACE)
    draw_face(ui, area.middle(size, size), player, mood, ui.controls.pointer)
