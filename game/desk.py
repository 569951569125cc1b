"""A game that a board on the screen can show, and a person can move in."""

from collections.abc import Callable
from typing import NamedTuple

from ai.rules import Position
from game.match import Match
from game.rules.grid import GridGame
from game.sitting import PERSON, Sitting


class Step(NamedTuple):
    """One move for the picture to catch up with."""

    before: Position
    move: int
    backwards: bool = False


class Desk:
    def __init__(self, match: Match) -> None:
        self.sitting = Sitting(match, [PERSON, PERSON])
        self.locked = ""  # why no move may be made just now, if none may
        # Told of each change to the board: the steps that lead to it, or none if it should jump.
        self.on_change: Callable[[list[Step]], None] = lambda steps: None

    @property
    def game(self) -> GridGame:
        return self.sitting.match.game

    def refusal(self) -> str:
        """Why a person cannot move now, if that is so."""
        return self.locked or "the game is over" * bool(self.sitting.match.outcome)

    def choosable(self) -> set[int]:
        """The cells that a person may choose just now."""
        moves = [] if self.refusal() else self.sitting.match.legal_moves
        return {self.game.paths[move].take for move in moves}

    def warning(self, move: int) -> str:
        """What a person should be told before playing that move, if anything."""
        return ""

    def touch(self, cell: int) -> bool:
        """True if choosing that cell does something other than take its cube. May raise InputError."""
        return False

    def show(self, match: Match) -> None:
        self.sitting.match = match
        self._changed([])

    def play(self, move: int) -> None:
        match = self.sitting.match
        step = Step(match.position, move)
        match.play(move)
        self.sitting.paused = False
        self._changed([step])

    def go_to(self, ply: int | None) -> None:
        match = self.sitting.match
        if ply is None or (ply := max(0, min(ply, len(match.moves)))) == match.ply:
            return
        back = ply < match.ply
        plies = range(match.ply - 1, ply - 1, -1) if back else range(match.ply, ply)
        steps = [Step(match.positions[at], match.moves[at], back) for at in plies]
        self.sitting.go_to(ply)
        self._changed(steps if len(steps) <= 2 else [])

    def _changed(self, steps: list[Step]) -> None:
        self.on_change(steps)
