"""Handicaps: the weaker side plays X, starts with some cubes already turned, and moves first."""

from typing import Final

from ..bridge import Position

# Each pattern adds a cube to the last, and no line holds more than two, which slows a quick win.
# Records name a handicap by its number alone, so a pattern may never change.
_PATTERNS: Final = """
    ..... ..... ..... ..X.. ..X.. ..X.. ..X.. ..X..
    ..... ..... ..... ..... ..... ...X. ...X. .X.X.
    X.... X...X X...X X...X X...X X...X X...X X...X
    ..... ..... ..... ..... .X... .X... .X.X. .X.X.
    ..... ..... ..X.. ..X.. ..X.. ..X.. ..X.. ..X..
"""


def _start(rows: tuple[str, ...]) -> Position:
    return Position(sum(1 << cell for cell, mark in enumerate("".join(rows)) if mark == "X"))


# The starts on 5x5, from one cube upwards.
HANDICAP_STARTS: Final = tuple(
    map(_start, zip(*map(str.split, _PATTERNS.strip().splitlines()), strict=True))
)
MOST_HANDICAP: Final = len(HANDICAP_STARTS)
