"""The difficulty ladder: deeper search and fewer slips at each step."""

from typing import Final, NamedTuple

from numpy.random import Generator

from ai.choice import best_of
from ai.players.minimuddled import Minimuddled
from ai.rules import Array, Positions, Rules, is_small
from ai.search.lookahead import PROVEN, move_scores


class Rung(NamedTuple):
    name: str
    depth: int
    slips: float


LADDER: Final = (
    Rung("Beginner", 1, 0.7),
    Rung("Easy", 1, 0.35),
    Rung("Casual", 2, 0.25),
    Rung("Club", 2, 0.08),
    Rung("Strong", 3, 0.03),
    Rung("Expert", 4, 0.0),
    Rung("Champion", 5, 0.0),
)


class Level(Minimuddled):
    def __init__(self, rules: Rules, rng: Generator, number: int) -> None:
        rung = LADDER[number - 1]
        perfect = number == len(LADDER) and is_small(rules)
        super().__init__(rules, rng, rung.slips, None if perfect else rung.depth)

    def _slip(self, positions: Positions) -> Array:
        """Careless, as a person is, but never a move that completes the opponent's line if another exists."""
        return best_of(move_scores(self.rules, positions, 1).clip(max=-PROVEN), self.rng)
