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
        """Give the cube the brush's mark, or clear it if it has that mark."""
        rules = self.game.rules
        position = self.game.position
        owners = {one: rules.owner(position, one) for one in self.open_cells()}
        owners[cell] = None if owners[cell] == self.brush else self.brush
        boards = [sum(1 << one for one in owners if owners[one] == side) for side in (0, 1)]
        self.show(rules, rules.position_of(boards, position.side))

    def show(self, rules: GridRules, position: Position | None = None) -> None:
        self.game = Game(rules, position)

    def set_side(self, side: int) -> None:
        if side != self.game.position.side:
            self.show(self.game.rules, self.game.rules.passed(self.game.position))

    def finished(self) -> Game:
        """Return a game that starts here, or raise InputError if the position is already over."""
        outcome = self.game.outcome
        if outcome and outcome.winner is not None and outcome.lines:
            line = line_name(self.game.rules, outcome.lines[0])
            raise InputError(CoachProblem.ALREADY_WON, mark=MARKS[outcome.winner], line=line)
        if outcome:
            raise InputError(CoachProblem.ALREADY_FULL)
        return self.game.copy()
