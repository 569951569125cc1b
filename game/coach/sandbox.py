"""A board on which one person moves for every side."""

from dataclasses import dataclass

from ..bridge import Reason
from ..rules import Game, RulesProblem


@dataclass(eq=False)
class Sandbox:
    """A game in which a person moves for either side, unless it is locked."""

    game: Game
    locked: Reason | None = None

    def refusal(self) -> Reason | None:
        return self.locked or (RulesProblem.GAME_OVER if self.game.outcome else None)

    def play(self, move: int) -> None:
        self.game.play(move)
