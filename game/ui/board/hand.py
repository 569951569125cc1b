"""A person's hand on the board. It proposes moves; nothing here changes a position."""

import math
from collections.abc import Callable
from typing import Final

from ...bridge import InputError, Reason
from ...coach.facts import losing_line
from ...rules import MARKS, RulesProblem
from ...rules.teams import PASS, SLIDES
from ...text.results import line_name
from ...text.translation import explain
from ..keys import DIRECTIONS, Key
from ..layout import Spot
from ..problems import WindowProblem
from .geometry import Geometry, place_of, push_of
from .model import Placeable, Playable

_REACH: Final = 0.75  # how far off the board a cube can be carried, in pitches
_DRAG_BEGINS: Final = 0.2  # pitches from where the button went down
_DROP_REACH: Final = 0.8
_SECOND_THOUGHTS: Final = (
    0.6  # seconds after a warning in which a click is only the rest of a double click
)


class Hand:
    """Mouse and keyboard share one selection: the cube that is picked, and the move that is aimed at."""

    def __init__(self, model: Playable, cue: Callable[[str], None]) -> None:
        self.model = model
        self._cue = cue
        self.warns = False  # before a move that completes the other side's line
        self.cursor = 0
        self.picked: int | None = None
        self.aim: int | None = None
        self.to_partner = False  # in the game for four, where the dot of the cube in hand points
        self.carried_to: Spot | None = None  # a place, while the cube is dragged
        self.suggested: int | None = (
            None  # a move whose arrow is on show without its cube being picked
        )
        self.complaint = ""
        self._pressed_at: Spot | None = None
        self._was_picked = False
        self.warned: int | None = None  # a losing move that has been asked for once
        self._since_warning = 0.0

    @property
    def moves(self) -> list[int]:
        """Those of the cube in hand."""
        paths = enumerate(self.model.game.rules.paths)
        return [
            move
            for move, path in paths
            if path.take == self.picked and (move >= SLIDES) == self.to_partner
        ]

    def turn_dot(self) -> None:
        self.to_partner = not self.to_partner
        self.aim = None if self.aim is None else (self.aim + SLIDES) % PASS
        self._cue("lift")

    def choose(self, cell: int) -> None:
        """As a click on the cell does, for a screen reader."""
        if cell == self.picked:
            self._choose_again()
        else:
            self.take(cell)

    def _choose_again(self) -> None:
        if self.model.game.rules.seats > 2:
            self.turn_dot()
        else:
            self.let_go()

    def age(self, seconds: float) -> None:
        self._since_warning += seconds

    def let_go(self) -> None:
        self.warned = None
        self.to_partner = False
        self.picked = self.aim = self.suggested = self.carried_to = self._pressed_at = None
        self.complaint = ""
        self.cursor = min(self.cursor, self.model.game.rules.cells - 1)

    def hover(self, geometry: Geometry, spot: Spot | None) -> None:
        if self.carried_to is None:
            self.aim = None if spot is None else self._arrow_at(geometry, spot)

    def press(self, geometry: Geometry, spot: Spot) -> None:
        move = self._arrow_at(geometry, spot)
        cell = geometry.cell_at(spot)
        if move is not None:
            self.play(move)
        elif (
            self.picked is None
            and self.suggested is not None
            and geometry.on_arrow(spot, self.suggested)
        ):
            if reason := self.model.refusal():
                self._refuse(reason)
            else:
                self.play(self.suggested)
        elif cell is None:
            self.let_go()
        else:
            self._was_picked = cell == self.picked
            self.take(cell)
            self._pressed_at = geometry.place(spot) if cell == self.picked else None

    def drag(self, geometry: Geometry, spot: Spot) -> None:
        if self.picked is None or self._pressed_at is None:
            return
        rules = geometry.rules
        place = geometry.place(spot)
        if self.carried_to is None and math.dist(place, self._pressed_at) < _DRAG_BEGINS:
            return
        home = place_of(rules, self.picked)
        x, y = (
            max(-_REACH, min(rules.size - 1 + _REACH, at + to - start))
            for at, to, start in zip(home, place, self._pressed_at, strict=True)
        )
        self.carried_to = x, y

        def distance(move: int) -> float:
            ends = geometry.place(geometry.arrow(move)), place_of(rules, rules.paths[move].put)
            return min(math.dist(hand, end) for hand in (place, (x, y)) for end in ends)

        nearest = min(self.moves, key=distance)
        self.aim = (
            nearest if distance(nearest) < min(_DROP_REACH, math.dist((x, y), home)) else None
        )

    def release(self, geometry: Geometry, spot: Spot) -> None:
        self.drag(geometry, spot)
        if self.carried_to and self.aim is not None:
            self.play(self.aim)
        elif self.carried_to and geometry.cell_at(spot) != self.picked:
            self._refuse(WindowProblem.MISSED_ARROW)
        elif self._pressed_at and self._was_picked:
            self._choose_again()
        self.carried_to = self._pressed_at = None

    def key(self, key: Key) -> bool:
        if key.name in DIRECTIONS:
            self._steer(*DIRECTIONS[key.name])
        elif key.name == "space" and self.picked is not None and self.model.game.rules.seats > 2:
            self.turn_dot()
        elif key.activates and self.aim is not None:
            self.play(self.aim)
        elif self.picked is not None and (key.activates or key.name == "escape"):
            self.let_go()
        elif key.activates:
            self.take(self.cursor)
        else:
            return False
        return True

    def _steer(self, dx: int, dy: int) -> None:
        rules = self.model.game.rules
        self.complaint = ""
        if self.picked is None:
            x, y = place_of(rules, self.cursor)
            if 0 <= x + dx < rules.size and 0 <= y + dy < rules.size:
                self.cursor += dx + dy * rules.size
            return
        self.aim = next(
            (move for move in self.moves if push_of(rules, rules.paths[move]) == (-dx, -dy)), None
        )
        if self.aim is None:
            self._refuse(RulesProblem.SAME_PLACE)

    def _arrow_at(self, geometry: Geometry, spot: Spot) -> int | None:
        return next((move for move in self.moves if geometry.on_arrow(spot, move)), None)

    def take(self, cell: int) -> None:
        model = self.model
        rules = self.model.game.rules
        self.cursor = cell
        if isinstance(model, Placeable) and model.open_cells():
            try:
                model.place(cell)
                self._cue("land0")
            except InputError as error:
                self._refuse(error.reason)
        elif reason := model.refusal() or rules.refusal(model.game.position, cell):
            self._refuse(reason)
        else:
            self.picked = cell
            self.aim = None
            self.complaint = ""
            self.warned = None
            if rules.slides:
                self._cue("lift")
            else:
                self.play(self.moves[0])

    def play(self, move: int) -> None:
        rules = self.model.game.rules
        position = self.model.game.position
        meant = move == self.warned and self._since_warning >= _SECOND_THOUGHTS
        if self.warns and not meant and (line := losing_line(rules, position, move)):
            self.warned = move
            self._pressed_at = None
            self._since_warning = 0.0
            self._refuse(
                WindowProblem.LOSING_MOVE,
                other=MARKS[1 - position.side],
                line=line_name(rules, line),
            )
        else:
            node = self.model.game.node
            self.model.play(move)
            if self.model.game.node is node:  # a drill has turned the move down
                self.let_go()

    def _refuse(self, reason: Reason, **facts: object) -> None:
        self.complaint = explain(reason, **facts)
        self._cue("refuse")
