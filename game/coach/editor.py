"""Setting up a position, cube by cube."""

from ..bridge import InputError, Position
from ..rules import MARKS, Game, GridRules
from ..text.results import line_name
from .reasons import CoachProblem
from .sandbox import Sandbox


class Editor(Sandbox):
    """A board on which a click marks or clears a cube."""

    brush = 0  # the side whose mark a click puts down

    def open_cells(self) -> list[int]:
        return list(range(self.game.rules.cells))

    def place(self, cell: int) -> None:
        rules = self.game.rules
        now = self.game.position
        boards = [board & ~(1 << cell) for board in (now.mine, now.theirs)]
        if self.brush != rules.owner(now, cell):
            boards[self.brush != now.side] |= 1 << cell
        self.show(rules, Position(boards[0], boards[1], now.side))

    def show(self, rules: GridRules, position: Position | None = None) -> None:
        self.game = Game(rules, position)

    def set_side(self, side: int) -> None:
        if side != (now := self.game.position).side:
            self.show(self.game.rules, Position(now.theirs, now.mine, side))

    def finished(self) -> Game:
        if (outcome := self.game.outcome) and outcome.winner is not None and outcome.lines:
            line = line_name(self.game.rules, outcome.lines[0])
            raise InputError(CoachProblem.ALREADY_WON, mark=MARKS[outcome.winner], line=line)
        if outcome:
            raise InputError(CoachProblem.ALREADY_FULL)
        return self.game.copy()
