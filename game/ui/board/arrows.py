"""Moves as arrows across the board, from the cube that is taken to the end where it goes in."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from ..paint.canvas import Canvas
from ..theme import Colour
from .geometry import Geometry

RANK_COLOURS: Final = ((232, 146, 10), (22, 150, 110), (70, 110, 190))
_RANK_WEIGHTS: Final = (1, 0.75, 0.6)
_RANK_LANES: Final = (0, 0.28, -0.28)


def draw_move_arrow(
    canvas: Canvas,
    geometry: Geometry,
    move: int,
    colour: Colour,
    weight: float = 1,
    lane: float = 0,
) -> None:
    """Draw the move. `lane` shifts it sideways, in cubes, to part the arrows on one row."""
    path = geometry.rules.paths[move]
    pitch = geometry.pitch
    start = np.array(geometry.centre(path.take))
    end = np.array(geometry.centre(path.put))
    if path.take == path.put:
        canvas.disc(geometry.centre(move), pitch * 0.5 * weight, colour)
        return
    along = (end - start) / np.hypot(*(end - start)) * pitch
    across = abs(along[::-1])
    start = start + across * lane
    end = end + across * lane + along * 0.42
    neck = end - along * 0.4 * weight
    half = across * 0.07 * weight
    corners = (
        start + half,
        neck + half,
        neck + 3 * half,
        end,
        neck - 3 * half,
        neck - half,
        start - half,
    )
    canvas.shape([(x, y) for x, y in corners], colour, 0.88)
    canvas.disc((start[0], start[1]), pitch * 0.34 * weight, colour)


def draw_best_moves(canvas: Canvas, geometry: Geometry, moves: Sequence[int]) -> None:
    """Draw the first three moves, the best boldest and on top."""
    paths = [set(geometry.rules.paths[move]) for move in moves[: len(RANK_COLOURS)]]
    for rank in reversed(range(len(paths))):
        crowded = any(paths[rank] & better for better in paths[:rank])
        lane = _RANK_LANES[rank] if crowded else 0
        weight = _RANK_WEIGHTS[rank]
        draw_move_arrow(canvas, geometry, moves[rank], RANK_COLOURS[rank], weight, lane)
