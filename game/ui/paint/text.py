"""Type, in pixels. Everything is cached: a frame mostly shows what the last one did."""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Final, NamedTuple

import fontpkg_fira_sans
import pygame

from ..theme import Colour

CAPITAL_HEIGHT: Final = 0.69  # of the font's size
_MOST_LETTERS: Final = 400  # on one line: more than fit, and few enough to measure quickly


class Face(NamedTuple):
    """A font at a size in pixels."""

    pixels: int
    weight: str


def font_path(weight: str) -> Path:
    return Path(fontpkg_fira_sans.ROOT) / "files" / f"FiraSans-{weight}.ttf"


@lru_cache(maxsize=96)
def font(face: Face) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(font_path(face.weight), max(1, face.pixels))


def _showable(text: str) -> str:
    if text.isprintable():
        return text[:_MOST_LETTERS]
    # Joiners and direction marks take no room.
    letters = (letter for letter in text[:_MOST_LETTERS] if unicodedata.category(letter) != "Cf")
    return "".join(letter if letter.isprintable() else " " for letter in letters)


@lru_cache(maxsize=4096)
def width(text: str, face: Face) -> int:
    return font(face).size(_showable(text))[0]


def _fitting(text: str, face: Face, room: int, tail: str = "") -> int:
    """Return how many letters of the text fit in the room, with `tail` after them."""
    counts = range(1, min(len(text), _MOST_LETTERS) + 1)
    return bisect_right(counts, room, key=lambda count: width(text[:count] + tail, face))


@lru_cache(maxsize=1024)
def shortened(text: str, face: Face, room: int) -> str:
    """Return the text, cut short with an ellipsis if it does not fit in the room."""
    if width(text, face) <= room:
        return text
    return text[: _fitting(text, face, room, "…")].rstrip() + "…"


@lru_cache(maxsize=256)
def wrapped(text: str, face: Face, room: int) -> tuple[str, ...]:
    def lines(paragraph: str) -> Iterator[str]:
        start = 0
        # Only a line's worth is measured and cached at a time, or the cost would be quadratic.
        while True:
            ahead = paragraph[start : start + _MOST_LETTERS]
            if width(ahead, face) <= room and len(ahead) < _MOST_LETTERS:
                break
            count = max(1, _fitting(ahead, face, room))
            space = ahead.rfind(" ", 1, count + 1)
            end = space if space > 0 else count
            yield ahead[:end]
            start += len(ahead) - len(ahead[end:].lstrip())
        yield ahead

    return tuple(line for paragraph in text.split("\n") for line in lines(paragraph))


@lru_cache(maxsize=768)
def picture(text: str, face: Face, colour: Colour) -> pygame.Surface:
    # SDL refuses to draw text that has no width.
    return font(face).render(_showable(text) if width(text, face) else " ", True, colour)
