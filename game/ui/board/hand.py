"""A person's hand on the board. It proposes moves; nothing here changes a position."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Final

from ...bridge import InputError, Position, Reason
from ...coach.facts import losing_line
from ...rules import MARKS, GridRules, Node, RulesProblem
from ...text.results import line_name
from ...text.translation import explain
from ..keys import DIRECTIONS, Key
from ..layout import Spot
from ..problems import WindowProblem
from .geometry import Geometry, place_of, push_of
from .model import Placeable, Playable, is_early, own_position, refusal
from .premove import obstacle, unchanged

_REACH: Final = 0.75  # how far off the board a cube can be carried, in pitches
_DRAG_BEGINS: Final = 0.2  # pitches from where the button went down
_DROP_REACH: Final = 0.8
_DOUBLE_CLICK_SECONDS: Final = 0.6  # so soon after a warning, a click does not overrule it


@dataclass(eq=False)
class Hand:
    """The selection that mouse and keyboard share: a picked cube, and the move that is aimed at."""

    model: Playable
    _cue: Callable[[str], None]  # plays the sound of that name
    warns: bool = False  # before a move that completes the other side's line
    cursor: int = 0
    picked: int | None = None
    aim: int | None = None
    to_partner: bool = False  # where the dot of the cube in hand points
    carried_to: Spot | None = None  # a place, while the cube is dragged
    suggested: int | None = None  # a move whose arrow shows without its cube being picked
    complaint: str = ""
    warned: int | None = None  # a losing move that has been asked for once
    premove: int | None = None  # chosen while the other side thinks
    # Is handed the playing of each move, and may ask the person first.
    consent: Callable[[Callable[[], None]], None] = field(default=lambda play: play())
    _early_at: Node | None = None  # where the cube was taken, if that was ahead of its turn
    _since_warning: float = 0.0
    _pressed_at: Spot | None = None
    _was_picked: bool = False

    @property
    def rules(self) -> GridRules:
        return self.model.game.rules

    @property
    def moves(self) -> list[int]:
        """Return the moves of the cube in hand."""
        return [
            move
            for move, path in enumerate(self.rules.paths)
            if path.take == self.picked and self.rules.points_at_partner(move) == self.to_partner
        ]

    @property
    def chosen(self) -> bool:
        """Return whether a cube is in hand, or a move is waiting for its turn."""
        return self.picked is not None or self.premove is not None

    def turn_dot(self) -> None:
        self.to_partner = not self.to_partner
        self.aim = None if self.aim is None else self.rules.with_other_dot(self.aim)
        self._cue("lift")

    def choose(self, cell: int) -> None:
        """Act as a click on the cell does. A screen reader calls this."""
        if cell == self.picked:
            self._choose_again()
        else:
            self.take(cell)

    def _choose_again(self) -> None:
        if self.rules.has_partners:
            self.turn_dot()
        else:
            self.let_go()

    def age(self, seconds: float) -> None:
        self._since_warning += seconds

    def let_go(self) -> None:
        self._pick(None)
        self.to_partner = False
        self.suggested = None
        self.carried_to = None
        self._pressed_at = None
        self.cursor = min(self.cursor, self.rules.cells - 1)

    def play_premove(self) -> None:
        """Play the move that was chosen ahead, if its turn has come and nothing is in its way."""
        if self.premove is not None and self._before_reply() and not self._obstacle():
            self.model.play(self.premove)

    def follow(self) -> None:
        """Let go, as the game has moved on. A cube that a reply has left alone stays in hand."""
        before = self._before_reply()
        reason = self._obstacle()
        now = self.model.game.position
        if before and self.picked is not None and unchanged(self.rules, before, now, [self.picked]):
            return
        self.let_go()
        if reason:
            self._refuse(reason)

    def _before_reply(self) -> Position | None:
        """Return the position in which a cube was taken early, if the reply has just been made."""
        replied = self._early_at is self.model.game.node.parent and not self.model.refusal()
        return self._early_at.position if self._early_at and replied else None

    def _obstacle(self) -> Reason | None:
        before = self._before_reply()
        if self.premove is None or not before:
            return None
        return obstacle(self.rules, before, self.model.game.position, self.premove)

    def _pick(self, cell: int | None) -> None:
        self.picked = cell
        self.premove = None
        self._early_at = self.model.game.node if is_early(self.model) else None
        self.aim = None
        self.warned = None
        self.complaint = ""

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
        place = geometry.place(spot)
        if self.carried_to is None and math.dist(place, self._pressed_at) < _DRAG_BEGINS:
            return
        home = place_of(self.rules, self.picked)
        x, y = (
            max(-_REACH, min(self.rules.size - 1 + _REACH, at + to - start))
            for at, to, start in zip(home, place, self._pressed_at, strict=True)
        )
        self.carried_to = x, y

        def distance(move: int) -> float:
            ends = (
                geometry.place(geometry.arrow(move)),
                place_of(self.rules, self.rules.paths[move].put),
            )
            return min(math.dist(hand, end) for hand in (place, (x, y)) for end in ends)

        nearest = min(self.moves, key=distance)
        reach = min(_DROP_REACH, math.dist((x, y), home))
        self.aim = nearest if distance(nearest) < reach else None

    def release(self, geometry: Geometry, spot: Spot) -> None:
        self.drag(geometry, spot)
        if self.carried_to and self.aim is not None:
            self.play(self.aim)
        elif self.carried_to and geometry.cell_at(spot) != self.picked:
            self._refuse(WindowProblem.MISSED_ARROW)
        elif self._pressed_at and self._was_picked:
            self._choose_again()
        self.carried_to = None
        self._pressed_at = None

    def key(self, key: Key) -> bool:
        """Act on the key, and return whether it was used."""
        if key.name in DIRECTIONS:
            self._steer(*DIRECTIONS[key.name])
        elif key.name == "space" and self.picked is not None and self.rules.has_partners:
            self.turn_dot()
        elif key.activates and self.aim is not None:
            self.play(self.aim)
        elif (self.chosen and key.name == "escape") or (self.picked is not None and key.activates):
            self.let_go()
        elif key.activates:
            self.take(self.cursor)
        else:
            return False
        return True

    def _steer(self, dx: int, dy: int) -> None:
        self.complaint = ""
        if self.picked is None:
            x, y = place_of(self.rules, self.cursor)
            if 0 <= x + dx < self.rules.size and 0 <= y + dy < self.rules.size:
                self.cursor += dx + dy * self.rules.size
            return
        # The cube is carried one way, and then pushes its row the other.
        by_push = {push_of(self.rules, self.rules.paths[move]): move for move in self.moves}
        self.aim = by_push.get((-dx, -dy))
        if self.aim is None:
            self._refuse(RulesProblem.SAME_PLACE)

    def _arrow_at(self, geometry: Geometry, spot: Spot) -> int | None:
        return next((move for move in self.moves if geometry.on_arrow(spot, move)), None)

    def take(self, cell: int) -> None:
        """Pick the cube up, mark the cell or place a cube there, as the game requires."""
        model = self.model
        self.cursor = cell
        self.premove = None
        if isinstance(model, Placeable) and model.open_cells():
            try:
                model.place(cell)
                self._cue("land0")
            except InputError as error:
                self._refuse(error.reason)
        elif reason := refusal(model) or self.rules.refusal(own_position(model), cell):
            self._refuse(reason)
        else:
            self._pick(cell)
            if self.rules.slides:
                self._cue("lift")
            else:
                self.play(self.moves[0])

    def play(self, move: int) -> None:
        position = self.model.game.position
        meant = move == self.warned and self._since_warning >= _DOUBLE_CLICK_SECONDS
        line = losing_line(self.rules, position, move)
        # Someone who took the cube early may not have seen the reply.
        if line and (self.warns or self._early_at) and not (meant or is_early(self.model)):
            self.warned = move
            self._pressed_at = None
            self._since_warning = 0.0
            self._refuse(
                WindowProblem.LOSING_MOVE,
                other=MARKS[1 - position.side],
                line=line_name(self.rules, line),
            )
        else:
            self.submit(move)

    def submit(self, move: int) -> None:
        """Play the move with no warning, or keep it until its turn."""
        node = self.model.game.node
        if is_early(self.model):
            self.let_go()
            self.premove = move
            return
        self.consent(partial(self.model.play, move))
        if self.model.game.node is node:  # a drill has turned the move down, or a question is open
            self.let_go()

    def _refuse(self, reason: Reason, **facts: object) -> None:
        self.complaint = explain(reason, **facts)
        self._cue("refuse")
