"""Where each cube is while the picture catches up. Slides come from moves, never from boards."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Final, NamedTuple

from ...bridge import Position
from ...rules import GridRules, MovePath, Node
from ..layout import Spot
from .geometry import before_entry, place_of, push_of

_SLIDE_SECONDS: Final = 1.0
_MARK_SECONDS: Final = 0.32
# When each part of a slide begins and ends, as shares of the whole.
_LIFT: Final = (0.0, 0.14)
_ROLL: Final = (0.12, 0.42)
_TRAVEL: Final = (0.26, 0.7)
_LOWER: Final = (0.56, 0.72)
_PUSH: Final = (0.7, 1.0)
_SWING: Final = 0.7  # how far the cube's way bends towards the middle, in cubes
# How far outside its new place the cube is put down: on the rim, and so still in sight.
ENTRY: Final = 0.55
HALF_TURN: Final = 2  # of a dot, in seats: from a seat to the partner opposite


class Step(NamedTuple):
    """One move for the picture to catch up with."""

    before: Position
    move: int
    backwards: bool = False


def steps_between(rules: GridRules, old: Node, new: Node) -> list[Step]:
    """Return the moves from one node to the other, or none if they are too far apart to show."""
    backwards = new.ply < old.ply
    steps = list[Step]()
    node, earlier = (old, new) if backwards else (new, old)
    while node is not earlier and node.parent and len(steps) < 2:
        steps.append(Step(node.parent.position, node.move, backwards))
        node = node.parent
    if node is not earlier:
        return []
    steps = [step for step in steps if step.move != rules.pass_move]
    return steps if backwards else steps[::-1]


@dataclass
class Piece:
    """One cube as it is drawn."""

    cube: int  # which one, so that it keeps its grain wherever it goes
    place: Spot
    owner: int | None
    lift: float = 0.0
    marked: float = 1.0  # how far it has turned to its mark, or its mark has been drawn
    dot: float | None = None  # the seat that its dot points at; a fraction as the dot turns


class HeadStart(NamedTuple):
    """How far a person's hand had got with a move when it was played."""

    place: Spot
    push: float
    marked: float


def _phase(time: float, span: tuple[float, float]) -> float:
    """Return how much of the span has passed, from 0 to 1, eased at both ends."""
    share = max(0.0, min(1.0, (time - span[0]) / (span[1] - span[0])))
    return share * share * (3 - 2 * share)


def push_row(rules: GridRules, pieces: list[Piece], path: MovePath, distance: float) -> None:
    dx, dy = push_of(rules, path)
    for cell in rules.pushed(path):
        x, y = pieces[cell].place
        pieces[cell].place = x + dx * distance, y + dy * distance


def _way_round(rules: GridRules, path: MovePath, start: Spot, share: float) -> Spot:
    """Return where the cube is, that share of the way from `start` to where it goes in."""
    end = before_entry(rules, path, ENTRY)
    along_row = push_of(rules, path)[1] == 0
    lane = end[1] if along_row else end[0]
    inwards = -_SWING if lane > (rules.size - 1) / 2 else _SWING
    # A cube that has been carried there already needs no detour.
    distance = abs(end[0] - start[0]) + abs(end[1] - start[1])
    bend = 3 * share * (1 - share) * inwards * min(1, distance / 2) ** 2
    x, y = (a + (b - a) * share for a, b in zip(start, end, strict=True))
    return (x, y + bend) if along_row else (x + bend, y)


class Motion:
    """Animates moves. `cue` is told the name of each sound as its moment comes."""

    def __init__(
        self, rules: GridRules, position: Position, cue: Callable[[str], None] = lambda _: None
    ) -> None:
        self.rules = rules
        self._position = position
        self._cue = cue
        self._cubes = list(range(rules.cells))
        self._steps: deque[Step] = deque()
        self._head_start: HeadStart | None = None
        self._time = 0.0

    @property
    def busy(self) -> bool:
        return bool(self._steps)

    def follow(
        self, steps: list[Step], position: Position, head_start: HeadStart | None = None
    ) -> None:
        """Cut short whatever is moving, and go through the steps to the position."""
        self.finish()
        self._position = position
        self._steps.extend(steps)
        self._head_start = head_start
        self._time = _LIFT[1] if head_start else 0.0

    def finish(self) -> None:
        while self._steps:
            self._end_step()

    def advance(self, seconds: float, slowness: float) -> None:
        if not self._steps:
            return
        backwards = self._steps[0].backwards
        slides = self.rules.slides
        pushed = len(self.rules.pushed(self.rules.paths[self._steps[0].move]))
        hurry = 0.5 if backwards or len(self._steps) > 1 else 1
        length = (_SLIDE_SECONDS if slides else _MARK_SECONDS) * slowness * hurry
        before = self._time
        self._time += seconds / length if length else 1
        if self._time >= 1:
            self._cue(f"land{pushed}")
            self._end_step()
            if not length:
                self.finish()
        elif slides and not backwards and before <= _PUSH[0] < self._time:
            self._cue(f"slide{pushed}")

    def pieces(self) -> list[Piece]:
        """Return a piece for each cell. During a move, each is listed where it began."""
        rules = self.rules
        step = self._steps[0] if self._steps else None
        position = step.before if step else self._position
        cubes = self._moved(step) if step and step.backwards else self._cubes
        pieces = [
            Piece(
                cubes[cell],
                place_of(rules, cell),
                rules.owner(position, cell),
                dot=rules.holder(position, cell) if rules.has_partners else None,
            )
            for cell in range(rules.cells)
        ]
        if step:
            self._pose(pieces, step, 1 - self._time if step.backwards else self._time)
        return pieces

    def _pose(self, pieces: list[Piece], step: Step, time: float) -> None:
        rules = self.rules
        head_start = self._head_start
        path = rules.paths[step.move]
        piece = pieces[path.take]
        if rules.has_partners:
            piece.dot = rules.seat(step.before)
        if rules.points_at_partner(step.move):
            turned = 1 if head_start else _phase(time, _TRAVEL)
            piece.dot = rules.seat(step.before) + HALF_TURN * turned
        if piece.owner is None:
            piece.owner = step.before.side
            piece.marked = _phase(time, _ROLL if rules.slides else (0, 1))
        if rules.slides:
            start, pushed, marked = head_start or (piece.place, 0.0, 0.0)
            push = _phase(time, _PUSH)
            piece.marked = max(piece.marked, marked)
            # The row gives way as the cube comes down, and then both slide home together.
            given_way = (1 - ENTRY) * _phase(time, _LOWER) + ENTRY * push
            push_row(rules, pieces, path, max(pushed, given_way))
            piece.lift = _phase(time, _LIFT) - _phase(time, _LOWER)
            travelled = _phase(time, (_LIFT[1], _TRAVEL[1]) if head_start else _TRAVEL)
            piece.place = (
                before_entry(rules, path, ENTRY * (1 - push))
                if push
                else _way_round(rules, path, start, travelled)
            )

    def _moved(self, step: Step) -> list[int]:
        """Return the cubes, by cell, at the other end of the step."""
        path = self.rules.paths[step.move]
        cells = [*self.rules.pushed(path), path.take]
        cubes = list(self._cubes)
        shift = 1 if step.backwards else -1
        for index, cell in enumerate(cells):
            cubes[cell] = self._cubes[cells[(index + shift) % len(cells)]]
        return cubes

    def _end_step(self) -> None:
        self._cubes = self._moved(self._steps.popleft())
        self._time = 0.0
