"""The hand that shows a move: it taps the cube, glides to the arrow, and taps that."""

from typing import Final

from pygame.math import Vector2, clamp

from ..context import Ui
from ..metrics import Space
from ..theme import GOLD
from . import art, painter
from .geometry import Geometry

_SHOW_SECONDS: Final = 3.0
_SHOWINGS: Final = 3  # after which the hand rests on the cube, and so does the processor
POINTING_SECONDS: Final = _SHOW_SECONDS * _SHOWINGS
# Moments and durations in one showing, which lasts from 0 to 1.
_TAPS: Final = (0.08, 0.7)
_TAP_LENGTH: Final = 0.2
_ARROW_APPEARS: Final = 0.2
_GLIDE_START: Final = 0.3
_GLIDE_LENGTH: Final = 0.35
_ON_ARROW: Final = 0.8
# In cubes.
_HAND_SIZE: Final = 0.8
_RIPPLE_START: Final = 0.2
_RIPPLE_GROWTH: Final = 0.4


def draw_pointing(
    ui: Ui, geometry: Geometry, move: int, picked: int | None, seconds: float
) -> None:
    """Draw the hand, that long after it began. `picked` is the cube that the person has taken."""
    take = geometry.rules.paths[move].take
    showings = min(seconds / _SHOW_SECONDS, _SHOWINGS)
    moment = _ON_ARROW if picked == take else showings % 1
    glide = (moment - _GLIDE_START) / _GLIDE_LENGTH
    start = Vector2(geometry.centre(take))
    x, y = start.smoothstep(geometry.arrow(move), clamp(glide, 0, 1))
    if picked is None and moment > _ARROW_APPEARS:
        painter.draw_arrow(ui, geometry, move)
    for tap in _TAPS:
        age = (moment - tap) / _TAP_LENGTH
        if picked is None and 0 < age < 1:
            size = round(_RIPPLE_START + _RIPPLE_GROWTH * age, 1)
            ui.disc((x, y), geometry.pitch * size, GOLD, line=Space.TIGHT)
    ui.stamp(art.pointing_hand(ui.pixels(geometry.pitch * _HAND_SIZE)), (x, y))
