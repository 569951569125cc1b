"""Setting up a position, cube by cube."""

from ai.errors import InputError
from ai.rules import Position
from game.desk import Desk
from game.match import Match
from game.rules.notation import MARKS
from game.wording import line_name


class Editor(Desk):
    brush = 0  # the side whose mark a click puts down

    def refusal(self) -> str:
        return ""

    def choosable(self) -> set[int]:
        return set(range(self.game.cells))

    def touch(self, cell: int) -> bool:
        now = self.sitting.match.position
        boards = [board & ~(1 << cell) for board in (now.mine, now.theirs)]
        if self.brush != self.game.owner(now, cell):
            boards[self.brush != now.side] |= 1 << cell
        self.show(Match(self.game, Position(boards[0], boards[1], now.side)))
        return True

    def set_side(self, side: int) -> None:
        now = self.sitting.match.position
        if side != now.side:
            self.show(Match(self.game, Position(now.theirs, now.mine, side)))

    def finished(self) -> Match:
        outcome = self.sitting.match.outcome
        if outcome and outcome.winner is not None and outcome.lines:
            where = line_name(self.game, outcome.lines[0])
            raise InputError(f"that position is already won: {MARKS[outcome.winner]} has a line on {where}")
        if outcome:
            raise InputError("that game is already over: the board is full")
        return self.sitting.match.copy()
