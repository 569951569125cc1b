"""The characters: cubes of wood with faces. Lengths are in cube widths, from the middle."""

import math
from functools import lru_cache
from typing import Any, Final, NamedTuple

import numpy as np
import pygame

from ..app.people.stars import Star
from ..bridge import Array
from ..coach.moods import Mood
from ..players.spec import PlayerSpec
from .board import art
from .layout import Area, Spot
from .paint import shapes
from .paint.canvas import Canvas
from .theme import CREAM, GOLD, INK, Colour

Paths = list[list[Spot]]


class Look(NamedTuple):
    """How a character looks when it is calm."""

    wood: Colour
    eyes: str = "open"
    mouth: str = "smile"
    brows: str = ""
    rosy: bool = False


_LOOKS: Final = {
    "balsa": Look((242, 229, 204), "sleepy", "small", rosy=True),
    "pine": Look((240, 213, 146), "open", "wide", rosy=True),
    "cherry": Look((216, 134, 98), "open", "grin", rosy=True),
    "walnut": Look((146, 102, 72)),
    "birch": Look((232, 216, 188), "wide", "round"),
    "oak": Look((202, 160, 94), brows="level"),
    "maple": Look((232, 186, 130), "wink", "grin"),
    "hickory": Look((178, 126, 78), "open", "smirk", "raised"),
    "rosewood": Look((128, 60, 54), "sleepy", "smile", "level"),
    "ebony": Look((58, 50, 48), "open", "flat", "keen"),
}
_MACHINE: Final = Look((150, 168, 176), "square", "flat")  # for every other computer player
_MOODS: Final[dict[Mood, dict[str, Any]]] = {
    Mood.CALM: {},
    Mood.THINKING: {"mouth": "aside", "brows": "raised"},
    Mood.WORRIED: {"eyes": "wide", "mouth": "round", "brows": "worried"},
    Mood.PLEASED: {"mouth": "wide"},
    Mood.CHEERING: {"eyes": "happy", "mouth": "grin", "brows": "", "rosy": True},
    Mood.BEATEN: {"eyes": "closed", "mouth": "small", "brows": "worried"},
}
_EYES: Final = (-0.165, 0.165)
_FEATURES: Final = (-0.4, -0.37, 0.4, 0.3)  # their left, top, right and bottom
_EYE_HEIGHT: Final = -0.1


def _arc(x: float, y: float, width: float, sag: float) -> list[Spot]:
    return [(x + width * step / 8, y + sag * (1 - (step / 4) ** 2)) for step in range(-4, 5)]


_MOUTHS: Final[dict[str, Paths]] = {
    "smile": [_arc(0, 0.14, 0.23, 0.045)],
    "small": [_arc(0, 0.15, 0.13, 0.028)],
    "wide": [_arc(0, 0.1, 0.32, 0.095)],
    "smirk": [[(-0.1, 0.17), (-0.02, 0.178), (0.06, 0.158), (0.13, 0.11)]],
    "flat": [[(-0.11, 0.16), (0.11, 0.16)]],
    "aside": [[(0.0, 0.175), (0.13, 0.155)]],
    "round": [
        [
            (0.036 * math.cos(k * math.pi / 6), 0.165 + 0.046 * math.sin(k * math.pi / 6))
            for k in range(13)
        ]
    ],
    "grin": [[*_arc(0, 0.09, 0.32, 0.15), (-0.16, 0.09)]],
}
_BROWS: Final[dict[str, Paths]] = {
    "": [],
    "level": [[(x - 0.07, -0.255), (x + 0.07, -0.255)] for x in _EYES],
    "raised": [[(-0.25, -0.25), (-0.09, -0.22)], [(0.09, -0.28), (0.25, -0.3)]],
    "keen": [[(side * 0.26, -0.27), (side * 0.08, -0.21)] for side in (-1, 1)],
    "worried": [[(side * 0.25, -0.25), (side * 0.1, -0.31)] for side in (-1, 1)],
}


@lru_cache(maxsize=96)
def _picture(look: Look, pixels: int, gaze: tuple[int, int]) -> pygame.Surface:
    picture = art.block(pixels, sum(look.wood) % art.GRAINS, look.wood).copy()
    # Only the part that features can reach is computed, which halves the work.
    left, top, right, bottom = (round((0.5 + edge) * pixels) for edge in _FEATURES)
    xs, ys = shapes.grid(pixels, pixels)
    x = xs[:, left:right] / pixels
    y = ys[top:bottom] / pixels
    ink = INK if sum(look.wood) > 330 else CREAM

    def paint(colour: Colour, distance: Array, opacity: float = 1) -> None:
        picture.blit(shapes.sprite(colour, shapes.cover(distance * pixels) * opacity), (left, top))

    lines = [*_MOUTHS[look.mouth], *_BROWS[look.brows]]
    for at in _EYES:
        across = x - at
        down = y - _EYE_HEIGHT
        if look.rosy:
            paint((236, 110, 100), shapes.length(x - at * 1.8, y - 0.07) - 0.06, 0.42)
        if look.eyes in ("happy", "closed") or (look.eyes == "wink" and at > 0):
            sag = 0.045 if look.eyes == "closed" else -0.06
            lines.append(_arc(at, _EYE_HEIGHT - sag / 2, 0.14, sag))
            continue
        radius = 0.105 if look.eyes == "wide" else 0.088
        white = shapes.rounded(
            across, down, 2 * radius, 2 * radius, 0.03 if look.eyes == "square" else radius
        )
        lowered = 0.015 if look.eyes == "sleepy" else 0
        pupil = shapes.length(across - 0.017 * gaze[0], down - 0.015 * gaze[1] - lowered) - 0.046
        if look.eyes == "sleepy":
            droop = math.copysign(0.3, at)  # the lids sink outwards, or they would look sly
            white, pupil = (
                np.maximum(part, droop * across - down - 0.008) for part in (white, pupil)
            )
            lines.append([(at + end, _EYE_HEIGHT - 0.01 + droop * end) for end in (-0.085, 0.085)])
        paint((255, 255, 255), white)
        paint(INK, pupil)
    if look.mouth == "grin":
        paint((112, 40, 32), shapes.polygon(x, y, _MOUTHS["grin"][0]))
    paint(ink, shapes.strokes(x, y, lines) - 0.019)
    return picture


def wood_of(character: str) -> Colour | None:
    """Return the colour of a character's wood, or None if there is no such character."""
    return _LOOKS[character].wood if character in _LOOKS else None


def draw_face(
    ui: Canvas, area: Area, player: PlayerSpec, mood: Mood = Mood.CALM, watching: Spot | None = None
) -> None:
    """Draw a player's face, with eyes that follow the spot `watching`."""
    look = _LOOKS.get(player.character or "", _MACHINE)._replace(**_MOODS[mood])
    gaze = (0, 0)
    if mood is Mood.THINKING:
        gaze = 1, -2
    elif watching and math.dist(watching, area.center) > area.w / 2:
        far = math.dist(watching, area.center)
        gaze = (
            round(2 * (watching[0] - area.centerx) / far),
            round(2 * (watching[1] - area.centery) / far),
        )
    ui.stamp(_picture(look, ui.pixels(min(area.w, area.h)), gaze), area.center)


def draw_stars(
    ui: Canvas, area: Area, earned: int | None, lit: Colour = GOLD, unlit: Colour | None = None
) -> None:
    """Draw the stars, or nothing while the number is unknown: unlit stars would mean none."""
    if earned is None:
        return
    for index, place in enumerate(area.columns(len(Star))):
        ui.icon("star", place.center, area.h, lit if index < earned else unlit or ui.theme.chosen)
