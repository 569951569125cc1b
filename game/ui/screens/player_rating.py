"""The graph of a player's rating, game by game."""

from typing import Final

import numpy as np

from ...app.people.achievements import GAMES_TO_A_RATING, Achievements, games_to_go_words
from ...arena.glicko import CHARACTER_RATINGS, Rating
from ...players.spec import LADDER
from ...text.translation import local, tr, tr_n
from ...training.axis import GamesAxis
from ..blocks import column, line, paragraph, place_bottom, place_middle
from ..context import Ui
from ..faces import draw_face
from ..layout import Area, around
from ..metrics import Space
from ..theme import BODY, SMALL, TITLE
from ..widgets.axes import Axes, round_levels

_MOST_POINTS: Final = 120
_MARGIN: Final = 60  # rating points above and below the curve
_LEVEL_SPACING: Final = 40
_TICK_SPACING: Final = 70
_LABEL_WIDTH: Final = 40
_FACE: Final = 26
_CURVE_WIDTH: Final = 3
_LAST_POINT: Final = 11


def draw_rating(ui: Ui, area: Area, achievements: Achievements) -> None:
    """Draw how the rating has gone, or what it takes to get one."""
    muted = ui.theme.muted
    ratings = achievements.ratings
    if achievements.games_to_go:
        rule = tr("Games of Quixo against the computer count, if you take no hint or undo.")
        words = [
            paragraph(ui, games_to_go_words(achievements.games_to_go), TITLE, align="centre"),
            paragraph(ui, rule, BODY, muted, "centre"),
        ]
        place_middle(area, column(words), area.w - Space.SECTION)
        return
    caption = tr_n(
        "After one game, give or take {margin:.0f}",
        "After {count:,} games, give or take {margin:.0f}",
        len(ratings) - 1,
        margin=2 * ratings[-1].deviation,
    )
    place_bottom(area, line(ui, caption, BODY, muted, "centre"), Space.TIGHT)
    _draw_curve(ui, area, ratings)


def _draw_curve(ui: Ui, area: Area, ratings: list[Rating]) -> None:
    """Draw the ratings that were shown, with the face of each character that is in their range."""
    last = len(ratings) - 1
    games = np.unique(np.linspace(GAMES_TO_A_RATING, last, _MOST_POINTS).round().astype(int))
    values = np.array([ratings[game].value for game in games])
    ticks = area.cut_bottom(ui.leading(SMALL), Space.SMALL)
    labels = area.cut_left(_LABEL_WIDTH, Space.SMALL)
    faces = area.cut_right(_FACE, Space.MEDIUM)
    plot = area.inset(0, Space.SMALL)
    steps = max(2, int(plot.h // _LEVEL_SPACING))
    levels = round_levels(values.min() - _MARGIN, values.max() + _MARGIN, steps)
    axes = Axes(plot, GamesAxis(last), levels[0], levels[-1])
    for level in levels:
        place = Area(labels.x, axes.draw_grid_line(ui, level), labels.w, 0)
        ui.text(f"{level:.0f}", place, SMALL, ui.theme.muted, "right")
    for game in axes.games.ticks(max(2, int(plot.w // _TICK_SPACING))):
        place = around((float(axes.x(game)), ticks.centery), _TICK_SPACING, ticks.h)
        ui.text(local(f"{game:,}"), place, SMALL, ui.theme.muted, "centre")
    _draw_faces(ui, faces, axes)
    spots = axes.spots(games, values)
    if len(spots) > 1:
        ui.line(spots, ui.theme.accent, _CURVE_WIDTH)
    ui.disc(spots[-1], _LAST_POINT, ui.theme.accent)


def _draw_faces(ui: Ui, area: Area, axes: Axes) -> None:
    """Draw each face at its rating, and leave out one that would cover the last."""
    free = area.bottom + _FACE
    for name, rating in CHARACTER_RATINGS.items():
        y = float(axes.y(rating.value))
        if axes.low <= rating.value <= axes.high and y <= free:
            draw_face(ui, around((area.centerx, y), _FACE), LADDER[name])
            free = y - _FACE
