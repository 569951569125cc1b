"""What the run asks of a learner."""

from abc import ABC, abstractmethod

from numpy.random import Generator

from ai.learning.settings import Settings
from ai.models.policy import Policy
from ai.players.base import Player
from ai.rules import Rules


class Learner(ABC):
    batch: int  # the most games that should advance together
    least_step = 1  # the fewest games that are worth a point on the curve
    cost: float  # for each of its own moves in practice, learning included, as in `Player.cost`

    def __init__(self, rules: Rules, settings: Settings, rng: Generator) -> None:
        self.rules = rules
        self.settings = settings
        self.rng = rng

    @property
    @abstractmethod
    def policy(self) -> Policy:
        """What it knows now. Other threads may play from this while it learns."""

    @abstractmethod
    def practise(self, count: int, opponent: Player | None, progress: float) -> None:
        """Play and learn from `count` games, against itself if there is no opponent.

        `progress` runs from 0 to 1 over the whole run.
        """

    @property
    def full(self) -> bool:
        return False

    def epsilon(self, progress: float) -> float:
        start, end = self.settings.epsilon, self.settings.epsilon_end
        return start + (end - start) * progress if self.settings.exploration == "schedule" else start
