"""Pictures of a board, for notebooks and for the environments."""

from functools import cache
from typing import Final

import numpy as np
from numpy.typing import NDArray

from ..bridge import Position
from ..rules.grid import GridRules
from ..rules.notation import board_rows, cell_name

_INKS: Final = {"X": "#b4322a", "O": "#1c569c"}
_CUBE_PIXELS: Final = 64


def board_svg(rules: GridRules, position: Position) -> str:
    """Return the board, with the names of its rows and columns, as SVG."""
    parts = []
    for cell, mark in enumerate("".join(board_rows(rules, position))):
        x = 22 + cell % rules.size * 44
        y = 6 + cell // rules.size * 44
        parts.append(f'<rect x="{x}" y="{y}" width="41" height="41" rx="6" fill="#efd8a8"/>')
        if ink := _INKS.get(mark):
            parts.append(
                f'<text x="{x + 20}" y="{y + 31}" font-size="30" fill="{ink}">{mark}</text>'
            )
    side = 28 + 44 * rules.size
    for index in range(rules.size):
        column, row = tuple(cell_name(rules, index * (rules.size + 1)))  # down the diagonal
        parts.append(f'<text x="{42 + 44 * index}" y="{side - 8}">{column}</text>')
        parts.append(f'<text x="11" y="{31 + 44 * index}">{row}</text>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}" fill="#efd8a8" '
        'font-family="sans-serif" font-size="13" text-anchor="middle">'
        f'<rect width="{side}" height="{side}" rx="10" fill="#5c3a21"/>{"".join(parts)}</svg>'
    )


def board_pixels(planes: NDArray[np.int8]) -> NDArray[np.uint8]:
    """Return an RGB picture of a board that is given as X's plane and O's."""
    rows: NDArray[np.uint8] = _cubes()[planes @ np.array([1, 2])]
    return rows.swapaxes(1, 2).reshape(-1, len(planes) * _CUBE_PIXELS, 3)


@cache
def _cubes() -> NDArray[np.uint8]:
    """Return pictures of a blank, an X and an O."""
    y, x = abs(np.mgrid[-1 : 1 : _CUBE_PIXELS * 1j, -1 : 1 : _CUBE_PIXELS * 1j])
    cubes = np.full((3, *x.shape, 3), (92, 58, 33), np.uint8)
    cubes[:, np.maximum(x, y) < 0.93] = 239, 216, 168
    cubes[1, (abs(x - y) < 0.16) & (x + y < 1.1)] = 180, 50, 42
    cubes[2, abs(np.hypot(x, y) - 0.48) < 0.11] = 28, 86, 156
    return cubes
