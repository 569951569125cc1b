"""What the run asks of a learner."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Final

from numpy.random import Generator

from ..batch import Games
from ..cancellation import NEVER
from ..errors import Message
from ..models.policy import Policy
from ..players.base import Player
from ..rules import Rules
from .evaluation import Tally
from .settings import Settings

_COST_OF_A_PLY: Final = 200  # for a whole batch, however small


class DivergedError(Message, Exception):
    """Learning has gone wrong. The learner's policy is still the last good one."""


@dataclass
class PracticeLog:
    """Sums over the practice since the log was last replaced."""

    errors: float = 0
    updates: int = 0
    chances: float = 0  # of exploring, where that varies with the position
    decisions: int = 0
    seats: tuple[Tally, Tally] = (Tally(), Tally())

    def add_games(self, games: Games, both_seats: bool) -> None:
        def tally(seat: int) -> Tally:
            results = games.result[games.finished & (both_seats | (games.seats == seat))]
            return self.seats[seat].plus(Tally.of_results(results * (1 - 2 * seat)))

        self.seats = tally(0), tally(1)


class Learner(ABC):
    """Practises in batches, and keeps a policy up to date."""

    batch: int  # the most games that should advance together
    least_batch = 1  # the fewest that it is worth cutting a run's steps down to, for the sake of frequent points
    least_step = 1  # the fewest games that are worth a point on the curve
    cost: float  # for each of its own moves in practice, learning included, as in `Player.cost`
    opponent_turns = 0.0  # how much of that an opponent's move costs it

    def __init__(
        self, rules: Rules, settings: Settings, rng: Generator, start: Policy | None = None
    ) -> None:
        """It goes on from `start`, if given, which it leaves unchanged."""
        self.rules = rules
        self.settings = settings
        self.rng = rng
        self.log = PracticeLog()
        self.token = NEVER  # once it is cancelled, `practise` soon raises CancelledError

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

    def cost_against(self, opponent: Player | None) -> float:
        moves = (
            (self.cost * (1 + self.opponent_turns) + opponent.cost) / 2 if opponent else self.cost
        )
        return moves + _COST_OF_A_PLY / self.batch

    def epsilon(self, progress: float) -> float:
        start = self.settings.epsilon
        end = self.settings.epsilon_end
        return (
            start + (end - start) * progress if self.settings.exploration == "schedule" else start
        )
