"""Where the parts of a board are.

A place is a column and a row, which may be fractions or off the board. A spot is in layout units.
"""

from typing import Final

from ...rules import GridRules, MovePath
from ..layout import Area, Spot, around
from .art import Woods

_RIM: Final = 0.068  # of the board's width


def place_of(rules: GridRules, cell: int) -> Spot:
    return cell % rules.size, cell // rules.size


def _sign(steps: float) -> int:
    return max(-1, min(1, int(steps)))


def push_of(rules: GridRules, path: MovePath) -> tuple[int, int]:
    """Return the direction in which the row moves."""
    x, y = place_of(rules, path.take)
    put_x, put_y = place_of(rules, path.put)
    return _sign(x - put_x), _sign(y - put_y)


def before_entry(rules: GridRules, path: MovePath, distance: float) -> Spot:
    """Return the place that far outside the cell where the cube goes in."""
    x, y = place_of(rules, path.put)
    dx, dy = push_of(rules, path)
    return x - dx * distance, y - dy * distance


def quarter_turns(direction: tuple[int, int]) -> int:
    return ((1, 0), (0, 1), (-1, 0), (0, -1)).index(direction)


class Geometry:
    """Where a board's cubes, frame and arrows lie."""

    def __init__(
        self, rules: GridRules, area: Area, scale: float, margin: float = 0, swapped: bool = False
    ) -> None:
        """Leave `margin` cubes of room around the cubes, or else fill the area with the frame."""
        self.rules = rules
        self.swapped = swapped
        self.woods: Woods = (None, None)
        side = min(area.w, area.h)
        across = rules.size + 2 * margin if margin else rules.size / (1 - 2 * _RIM)
        self.pixels = max(4, int(side * scale / across))  # whole, so that the gaps are even
        self.pitch = self.pixels / scale
        self.cubes = around(area.center, self.pitch * rules.size)
        self.cubes.topleft = (
            round(self.cubes.x * scale) / scale,
            round(self.cubes.y * scale) / scale,
        )
        self.rim = side * 0.04 if margin else max(1, (side - self.cubes.w) / 2)
        self.frame = self.cubes.inset(-self.rim)
        self.room = (side - self.frame.w) / 2  # round the frame

    def spot(self, place: Spot) -> Spot:
        x = self.cubes.x + (place[0] + 0.5) * self.pitch
        y = self.cubes.y + (place[1] + 0.5) * self.pitch
        return x, y

    def place(self, spot: Spot) -> Spot:
        column = (spot[0] - self.cubes.x) / self.pitch - 0.5
        row = (spot[1] - self.cubes.y) / self.pitch - 0.5
        return column, row

    def centre(self, cell: int) -> Spot:
        return self.spot(place_of(self.rules, cell))

    def cell_at(self, spot: Spot) -> int | None:
        column, row = (round(part) for part in self.place(spot))
        size = self.rules.size
        return row * size + column if 0 <= column < size and 0 <= row < size else None

    def arrow(self, move: int) -> Spot:
        """Return the spot on the rim at which the move's cube goes in."""
        beyond_edge = self.rim * 0.56 / self.pitch
        return self.spot(before_entry(self.rules, self.rules.paths[move], 0.5 + beyond_edge))

    def on_arrow(self, spot: Spot, move: int) -> bool:
        """Return whether the spot is on the rim where the move goes in, or a little beyond."""
        entry = before_entry(self.rules, self.rules.paths[move], 1)
        return self.rules.slides and tuple(map(round, self.place(spot))) == entry
