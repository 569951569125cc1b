"""What the run asks of a learner."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Final, NamedTuple

import numpy as np
from numpy.random import Generator

from ..batch import Games
from ..cancellation import NEVER, CancelToken
from ..errors import Message
from ..models.policy import Policy
from ..players.base import Player
from ..rules import Array, Position, Rules
from ..search.solver import Solution
from .evaluation import Tally
from .settings import Settings
from .updates import Update

_COST_OF_A_PLY: Final = 200  # for a whole batch, however small


class DivergedError(Message, Exception):
    """Learning has gone wrong. The learner's policy is still the last good one."""


def _nothing(packed: Array) -> Array:
    return np.zeros(packed.shape, np.bool_)


@dataclass(frozen=True)
class LearnerSetup:
    """What a learner is made from."""

    rules: Rules
    settings: Settings
    rng: Generator
    start: Policy | None = None  # to go on from, without changing it
    solution: Solution | None = None  # given if `settings.teacher` is on
    token: CancelToken = NEVER  # once it is cancelled, `practise` soon raises CancelledError
    # Gives a mask of the packed positions that belong to the exam. A learner that generalises
    # must not learn from those.
    held_out: Callable[[Array], Array] = _nothing


class TaughtGame(NamedTuple):
    """A finished game that was played elsewhere, for a learner to learn from."""

    plies: Sequence[tuple[Position, int]]  # each position, and the move that was played in it
    winner: int | None
    on_update: Callable[[Update], None] | None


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
            return self.seats[seat].plus(Tally.of_results(-results if seat else results))

        self.seats = tally(0), tally(1)


class Learner(ABC):
    """An algorithm that practises in batches of games, and keeps a policy up to date."""

    batch: int  # the most games that should advance together
    least_batch = 1  # the fewest games that a step is cut down to for the sake of frequent points
    least_step = 1  # the fewest games that are worth a point on the curve
    cost: float  # for each of its own moves in practice, learning included, as in `Player.cost`
    opponent_turns = 0.0  # how much of that an opponent's move costs it
    on_update: Callable[[Update], None] | None = None  # told of each update in a batch of one game

    def __init__(self, setup: LearnerSetup) -> None:
        self.rules = setup.rules
        self.settings = setup.settings
        self.rng = setup.rng
        self.token = setup.token
        self.log = PracticeLog()

    @property
    @abstractmethod
    def policy(self) -> Policy:
        """Return what has been learned. Other threads may play from it while learning goes on."""

    @abstractmethod
    def practise(self, count: int, opponent: Player | None, progress: float) -> None:
        """Play and learn from `count` games, against itself if there is no opponent.

        `progress` runs from 0 to 1 over the whole run.
        """

    @property
    def full(self) -> bool:
        """Return whether its memory has run out, so that it adds no more positions."""
        return False

    def cost_against(self, opponent: Player | None) -> float:
        """Return the mean cost of a ply against that opponent, or against itself."""
        moves = self.cost
        if opponent:
            moves = (self.cost * (1 + self.opponent_turns) + opponent.cost) / 2
        return moves + _COST_OF_A_PLY / self.batch

    def epsilon(self, progress: float) -> float:
        """Return the chance of exploring, when that share of the run is over."""
        settings = self.settings
        if settings.exploration != "schedule":
            return settings.epsilon
        return settings.epsilon + (settings.epsilon_end - settings.epsilon) * progress
