"""What the table learners share: playing and recording games, making room, and the update itself."""

from abc import abstractmethod
from dataclasses import dataclass, field
from typing import Final

import numpy as np
from numpy.random import Generator

from ai.batch import Games
from ai.learning.learner import Learner
from ai.learning.settings import Settings
from ai.models.folding import Folding
from ai.models.table import Table
from ai.models.tabular import TablePolicy
from ai.players.base import Player
from ai.rules import Array, Positions, Rules, is_small

# A game that wanders further than this from known ground adds nothing: on a large board its positions
# would never be met again.
NEW_POSITIONS_PER_GAME: Final = 8
# Natural decay halves the spare exploration once a position has been met this often.
FAMILIAR: Final = 50


@dataclass
class Ply:
    """The learner's decisions at one ply, across the games of a batch."""

    positions: Positions
    moves: Array
    keys: Array
    rows: Array  # in the table; 0 for a key that it does not hold
    frames: Array  # as in `Folding.keys_and_frames`
    slipped: Array  # true where exploration chose a move that it thought worse than its best
    games: Array = field(init=False)


@dataclass
class Record:
    plies: list[Ply]
    result: Array  # by game, as in `Games`
    length: Array  # by game: plies played if it finished, or else more than were


def distinct(numbers: Array) -> tuple[Array, Array]:
    """The different numbers in order, and the index of each given number among them."""
    if numbers.max(initial=0) > 8 * len(numbers):
        return np.unique(numbers, return_inverse=True)
    # Small numbers need no sorting.
    present = np.bincount(numbers) > 0
    return np.flatnonzero(present), np.cumsum(present).take(numbers) - 1


class TableLearner(Learner):
    def __init__(
        self, rules: Rules, settings: Settings, rng: Generator, kind: type[TablePolicy], width: int
    ) -> None:
        super().__init__(rules, settings, rng)
        self.folding = Folding(rules, settings.symmetry, seats=settings.draw_first != settings.draw_second)
        # Half precision doubles the rows that fit, and only wide rows on a large board need that.
        dtype = np.float32 if is_small(rules) or width == 1 else np.float16
        self.table = Table(width, dtype, settings.memory, most_keys=2 * 3**rules.cells)
        self._policy = kind(self.folding, self.table, settings.initial)
        self._batches = 0

    @property
    def policy(self) -> TablePolicy:
        return self._policy

    @property
    def full(self) -> bool:
        return self.table.full

    @abstractmethod
    def decide(self, positions: Positions, epsilon: float) -> Ply:
        """Choose a move in each position, exploring."""

    @abstractmethod
    def update(self, record: Record) -> None:
        """Learn from finished games."""

    def practise(self, count: int, opponent: Player | None, progress: float) -> None:
        self._batches += 1
        games = Games(self.rules, count, odd_seat=self._batches % 2)
        record = Record([], games.result, np.zeros(count, np.int64))
        while games.playing.size and games.ply < self.settings.cutoff:
            own, other = games.turns() if opponent else (slice(None), slice(0))
            ply = self.decide(games.positions.take(own), self.epsilon(progress))
            ply.games = games.playing[own]
            record.plies.append(ply)
            moves = np.empty(games.playing.size, np.int64)
            moves[own] = ply.moves
            if opponent and other.start < other.stop:
                moves[other] = opponent.choose_many(games.positions.take(other))
            record.length[games.playing] += 1
            games.play(moves)
        record.length[games.playing] = games.ply + 3
        self.learn(record)

    def learn(self, record: Record) -> None:
        with self.table.lock:
            self._make_rows(record)
            self.update(record)

    def exploring(self, epsilon: float, rows: Array) -> Array:
        """Which of the decisions are to be random. `rows` are the ones whose familiarity counts."""
        chance: float | Array = epsilon
        if self.settings.exploration == "natural":
            floor = self.settings.epsilon_end
            chance = floor + (epsilon - floor) * FAMILIAR / (FAMILIAR + self.table.visits.take(rows))
        return self.rng.random(len(rows)) < chance

    def rewards(self, record: Record, side: int) -> Array:
        """By game, what its end pays that side."""
        settings = self.settings
        draw = settings.draw_second if side else settings.draw_first
        pay: Array = np.array([settings.loss, draw, settings.win], np.float32)
        paid: Array = pay[record.result * (1 - 2 * side) + 1]
        return paid

    def nudge(self, rows: Array, columns: Array, targets: Array) -> Array:
        """Move each value a share `alpha` of the way to its target, and return the new values.

        Games of one batch that reach the same entry move it once, towards the mean of their targets.
        Adding their steps up instead would overshoot and diverge.
        """
        flat = self.table.values.reshape(-1)
        entries, which = distinct(rows * self.table.values.shape[1] + columns)
        values = self.known(flat.take(entries))
        values += self.settings.alpha * (np.bincount(which, targets) / np.bincount(which) - values)
        flat[entries] = values
        return values[which]

    def known(self, values: Array) -> Array:
        """Stored values, with the initial value where there is none."""
        return np.where(np.isnan(values), np.float32(self.settings.initial), values)

    def _make_rows(self, record: Record) -> None:
        plies, table = record.plies, self.table
        sizes = [len(ply.games) for ply in plies]
        rows = np.concatenate([ply.rows for ply in plies])
        keys = np.concatenate([ply.keys for ply in plies])
        new = np.flatnonzero(rows == 0)
        if not is_small(self.rules):
            seat = np.concatenate([2 * ply.games + ply.positions.side for ply in plies])[new]
            wanted = np.bincount(seat)[seat] <= NEW_POSITIONS_PER_GAME
            new = new[wanted]
        rows[new] = table.add(keys[new])
        np.add.at(table.visits, rows[rows != 0], np.uint32(1))
        for ply, part in zip(plies, np.split(rows, np.cumsum(sizes)[:-1]), strict=True):
            ply.rows = part
