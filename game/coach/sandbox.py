"""A board with no seats."""

from ..bridge import Reason
from ..rules import Game, RulesProblem


class Sandbox:
    """A game in which a person moves for either side, unless it is locked."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.locked: Reason | None = None

    def refusal(self) -> Reason | None:
        return self.locked or (RulesProblem.GAME_OVER if self.game.outcome else None)

    def play(self, move: int) -> None:
        self.game.play(move)
