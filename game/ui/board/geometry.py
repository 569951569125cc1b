"""Where the parts of a board are. A place is a column and a row, which may be fractions or off the board."""

from ...rules import GridRules, MovePath
from ..layout import Area, Spot, around


def place_of(rules: GridRules, cell: int) -> Spot:
    return cell % rules.size, cell // rules.size


def push_of(rules: GridRules, path: MovePath) -> tuple[int, int]:
    """The direction in which the row moves."""
    (x, y), (put_x, put_y) = place_of(rules, path.take), place_of(rules, path.put)
    return (x > put_x) - (x < put_x), (y > put_y) - (y < put_y)


def before_entry(rules: GridRules, path: MovePath, distance: float) -> Spot:
    """The place that far outside the cell where the cube goes in."""
    (x, y), (dx, dy) = place_of(rules, path.put), push_of(rules, path)
    return x - dx * distance, y - dy * distance


def quarter_turns(direction: tuple[int, int]) -> int:
    return ((1, 0), (0, 1), (-1, 0), (0, -1)).index(direction)


class Geometry:
    """Where a board's cubes, frame and arrows lie."""

    def __init__(self, rules: GridRules, area: Area, scale: float, margin: float | None = None) -> None:
        self.rules = rules
        # The margin is in cubes: as a rule there is room for one more on its way in.
        across = rules.size + 2 * (margin or (0.95 if rules.slides else 0.45))
        self.pixels = max(4, int(min(area.w, area.h) * scale / across))  # whole, so that the gaps are even
        self.pitch = self.pixels / scale
        self.cubes = around(area.center, self.pitch * rules.size)
        self.cubes.topleft = round(self.cubes.x * scale) / scale, round(self.cubes.y * scale) / scale
        self.rim = min(area.w, area.h) * 0.037
        self.frame = self.cubes.inset(-self.rim)
        self.room = (min(area.w, area.h) - self.frame.w) / 2  # round the frame
        self.arrow_size = self.rim * 1.8

    def spot(self, place: Spot) -> Spot:
        return self.cubes.x + (place[0] + 0.5) * self.pitch, self.cubes.y + (place[1] + 0.5) * self.pitch

    def place(self, spot: Spot) -> Spot:
        return (spot[0] - self.cubes.x) / self.pitch - 0.5, (spot[1] - self.cubes.y) / self.pitch - 0.5

    def centre(self, cell: int) -> Spot:
        return self.spot(place_of(self.rules, cell))

    def cell_at(self, spot: Spot) -> int | None:
        column, row = (round(part) for part in self.place(spot))
        size = self.rules.size
        return row * size + column if 0 <= column < size and 0 <= row < size else None

    def outside(self, path: MovePath, distance: float) -> Spot:
        """The spot that far beyond the edge at which the cube goes in."""
        return self.spot(before_entry(self.rules, path, 0.5 + distance / self.pitch))

    def arrow(self, move: int) -> Spot:
        return self.outside(self.rules.paths[move], self.rim + self.arrow_size * 0.68)
