"""What the table learners share: playing and recording games, making rows, and updating them."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Final

import numpy as np

from ..batch import Games
from ..choice import random_moves
from ..errors import InputError, LearningProblem
from ..models.entries import Entries
from ..models.folding import Folding
from ..models.table import Table
from ..models.tabular import TablePolicy, table_of
from ..players.base import Player
from ..rules import Array, Positions, is_listable
from .learner import Learner, LearnerSetup, TaughtGame
from .updates import Decision, Skip, Update

# A game that wanders further than this from known ground adds nothing: on a large board its
# positions would never be met again.
NEW_POSITIONS_PER_GAME: Final = 8
# Natural decay halves the spare exploration once a position has been met this often.
FAMILIAR: Final = 50
TABLE_SETTINGS: Final = (
    *("initial", "win", "loss", "draw_first", "draw_second"),
    *("discount_slips", "symmetry", "cutoff", "batch", "memory"),
)
_NONE: Final = np.zeros(0, np.int64)


@dataclass
class Ply:
    """The learner's decisions at one ply, across the games of a batch."""

    positions: Positions
    moves: Array
    keys: Array
    rows: Array  # in the table; 0 for a key that it does not hold
    frames: Array  # as in `Folding.keys_and_frames`
    slipped: Array  # true where exploration chose a move that it thought worse than its best
    explored: Array  # true where it chose at random, whatever came of that
    # The highest value on offer, if the learner needs it.
    best: Array = field(default_factory=lambda: _NONE)
    games: Array = field(default_factory=lambda: _NONE)  # the number of each in its batch


@dataclass
class Episodes:
    """A batch of games, as they were played."""

    plies: list[Ply]
    result: Array  # by game, as in `Games`
    length: Array  # by game: plies played if it finished, or else more than were
    finished: Array

    def next_turn(self, number: int) -> Ply | None:
        """Return the same side's next ply in a batch of one game, or None if there is none."""
        return next((ply for ply in self.plies[number + 2 : number + 3] if ply.games.size), None)


def distinct(numbers: Array) -> tuple[Array, Array]:
    """Return the different numbers in order, and the index of each given number among them."""
    limit = int(numbers.max(initial=0)) + 1
    if limit > 64 * len(numbers):
        return np.unique(numbers, return_inverse=True)
    # Small numbers need no sorting.
    present = np.zeros(limit, np.bool_)
    index = np.empty(limit, np.int64)
    present[numbers] = True
    different = present.nonzero()[0]
    index[different] = np.arange(len(different))
    return different, index.take(numbers)


class TableLearner(Learner):
    """A learner that plays a batch of games, records them, and then updates a table."""

    large_board_step = 500  # there, fewer games make no difference that a curve could show

    def __init__(self, setup: LearnerSetup, kind: type[TablePolicy]) -> None:
        super().__init__(setup)
        rules = setup.rules
        settings = setup.settings
        start = table_of(setup.start) if setup.start else None
        self.folding = Folding(
            rules, settings.symmetry, seats=settings.draw_first != settings.draw_second
        )
        if start:
            lacks_seats = self.folding.seats and not start.folding.seats
            if start.folding.symmetry != settings.symmetry or lacks_seats:
                raise InputError(LearningProblem.OTHER_FOLDING)
            self.folding = start.folding
        width = kind.width(rules)
        # Half precision doubles the rows that fit, and only wide rows on a large board need that.
        # An imported table's values may be far too small for it.
        fine = start and start.entries.values.itemsize > 2
        dtype = np.float32 if is_listable(rules) or width == 1 or fine else np.float16
        self.table = Table(width, dtype, settings.memory, most_keys=2 * 3**rules.cells)
        self._policy = kind(self.folding, self.table, settings.initial)
        self._policy.pay_draws((settings.draw_first, settings.draw_second), settings.gamma)
        if start:
            self.table.fill(start.entries)
        self._batches = 0
        self.batch = settings.batch
        self.least_step = 1 if is_listable(rules) else min(self.large_board_step, self.batch)

    @property
    def policy(self) -> TablePolicy:
        return self._policy

    @property
    def full(self) -> bool:
        return self.table.full

    @abstractmethod
    def keys_and_frames(self, positions: Positions, moves: Array) -> tuple[Array, Array]:
        """Return where the table keeps what it knows of those moves."""

    @abstractmethod
    def decide(self, positions: Positions, epsilon: float) -> Ply:
        """Choose a move in each position, exploring."""

    @abstractmethod
    def update(self, episodes: Episodes) -> None:
        """Learn from finished games."""

    def practise(self, count: int, opponent: Player | None, progress: float) -> None:
        self._batches += 1
        games = Games(self.rules, count, odd_seat=self._batches % 2)
        plies = self._explore(games, opponent, self.epsilon(progress))
        while self._going(games):
            self._play(games, opponent)
        self.log.add_games(games, both_seats=opponent is None)
        # A game that was cut off counts as longer than any ply's next turn.
        length = np.where(games.finished, games.length, games.ply + 3)
        self.learn(Episodes(plies, games.result, length, games.finished))

    def learn(self, episodes: Episodes) -> None:
        with self.table.lock:
            self._make_rows(episodes)
            self.update(episodes)

    def exploring(self, epsilon: float, rows: Array) -> Array:
        """Return which decisions are to be random. `rows` are those whose familiarity counts."""
        chance: float | Array = epsilon
        if self.settings.exploration == "natural":
            floor = self.settings.epsilon_end
            chance = floor + (epsilon - floor) * FAMILIAR / (
                FAMILIAR + self.table.visits.take(rows)
            )
            self.log.chances += float(np.sum(chance))
            self.log.decisions += len(rows)
        return self.rng.random(len(rows)) < chance

    def rewards(self, episodes: Episodes, side: int) -> Array:
        """Return what the end of each game pays that side."""
        settings = self.settings
        draw = settings.draw_second if side else settings.draw_first
        pay = np.array([settings.loss, draw, settings.win], np.float32)
        return pay.take(1 - episodes.result if side else 1 + episodes.result)

    def nudge(self, rows: Array, columns: Array, targets: Array) -> Array:
        """Move those values a share `alpha` of the way to their targets, and return them.

        Games of one batch that reach the same entry move it once, towards the mean of their
        targets. Adding their steps up instead would overshoot and diverge.
        """
        flat = self.table.values.reshape(-1)
        entries, which = distinct(rows * self.table.values.shape[1] + columns)
        before = self.known(flat.take(entries))
        steps = self.settings.alpha * (np.bincount(which, targets) / np.bincount(which) - before)
        values = (before + steps).astype(np.float32)
        flat[entries] = values
        self.log.errors += float(abs(targets - before.take(which)).sum())
        self.log.updates += len(targets)
        return values[which]

    def options(self, ply: Ply) -> Array:
        """Return the value of each move in the ply's first game."""
        values: Array = self._policy.values(ply.positions)[0]
        return values

    def described(self, ply: Ply, options: Array, target: float) -> Update:
        """Return the update just made in a batch of one game. `options` are from before it."""
        move = int(ply.moves[0])
        before, after = self.known(np.array([options[move], self.options(ply)[move]])).tolist()
        decision = Decision(ply.positions.one(0), move, bool(ply.explored[0]))
        cut_off = Skip.CUT_OFF if np.isnan(target) else None
        skipped = cut_off if ply.rows[0] else Skip.NO_ROW
        return Update(
            decision, options, before, after, target, self.settings.alpha, skipped=skipped
        )

    def known(self, values: Array) -> Array:
        """Return stored values, with the initial value where there is none."""
        if values.dtype == np.float16:
            return self._known_halves.take(values.view(np.uint16), mode="clip")
        return np.where(np.isnan(values), np.float32(self.settings.initial), values)

    @cached_property
    def _known_halves(self) -> Array:
        """Return `known` for every half-precision number, as NumPy is slow to convert those."""
        halves = np.arange(1 << 16, dtype=np.uint16).view(np.float16)
        return np.where(np.isnan(halves), np.float32(self.settings.initial), halves)

    def _going(self, games: Games) -> bool:
        self.token.check()
        return games.playing.size > 0 and games.ply < self.settings.cutoff

    def _explore(self, games: Games, opponent: Player | None, epsilon: float) -> list[Ply]:
        """Play and record plies, until every seat of the learner has strayed from known ground."""
        plies = []
        # [side, game] is how many more new positions it may meet; negative once it has strayed.
        leeway = np.full((2, len(games.seats)), NEW_POSITIONS_PER_GAME, np.int8)
        if opponent:
            leeway[1 - games.seats, np.arange(len(games.seats))] = -1
        while self._going(games):
            near = leeway.take(games.playing, axis=1, mode="clip") >= 0
            if not near.any():
                break
            side = games.positions.side
            deciding = near[side].nonzero()[0]
            ply = self.decide(games.positions.take(deciding), epsilon)
            ply.games = games.playing[deciding]
            plies.append(ply)
            if not is_listable(self.rules):
                leeway[side][ply.games] -= ply.rows == 0
            self._play(games, opponent, deciding, ply.moves)
        return plies

    def _play(
        self, games: Games, opponent: Player | None, decided: Array = _NONE, chosen: Array = _NONE
    ) -> None:
        """Play one ply. A seat that has strayed plays at random, as it does in any new position."""
        everywhere = slice(0, games.playing.size)
        own, other = games.turns() if opponent else (everywhere, slice(0, 0))
        moves = np.empty(games.playing.size, np.int64)
        if len(decided) < own.stop - own.start:
            moves[own] = random_moves(self.rules, games.positions.take(own), self.rng)
        moves[decided] = chosen
        if opponent and other.start < other.stop:
            moves[other] = opponent.choose_many(games.take(other))
        games.play(moves)

    def _make_rows(self, episodes: Episodes) -> None:
        """Add the new positions to the table, and count the visits."""
        plies = episodes.plies
        sizes = [len(ply.games) for ply in plies]
        rows = np.concatenate([ply.rows for ply in plies])
        keys = np.concatenate([ply.keys for ply in plies])
        new = np.flatnonzero(rows == 0)
        if not is_listable(self.rules):
            # One number for each side of each game.
            seat = np.concatenate([2 * ply.games + ply.positions.side for ply in plies])[new]
            new = new[np.bincount(seat)[seat] <= NEW_POSITIONS_PER_GAME]
        rows[new] = self.table.add(keys[new])
        np.add.at(self.table.visits, rows[rows != 0], np.uint32(1))
        for ply, part in zip(plies, np.split(rows, np.cumsum(sizes)[:-1]), strict=True):
            ply.rows = part


def table_lesson(
    make: Callable[[LearnerSetup], TableLearner], setup: LearnerSetup, lesson: TaughtGame
) -> TablePolicy:
    """Return the table in `setup.start` as it is after learning from both sides of one game."""
    assert setup.start
    policy = table_of(setup.start)
    entries = policy.entries
    # The learner gets only the game's own rows, as a large table takes seconds to load into one.
    empty = replace(policy, store=entries.take(_NONE))
    learner = make(replace(setup, settings=replace(setup.settings, memory=1), start=empty))
    learner.on_update = lesson.on_update
    turns = [(position.batch(), np.array([move])) for position, move in lesson.plies]
    found = [learner.keys_and_frames(*turn) for turn in turns]
    keys = np.unique([key for key, _ in found])
    rows = entries.find(keys)
    learner.table.fill(entries.take(rows[rows >= 0]))
    learner.table.add(keys[rows < 0])

    never = np.zeros(1, np.bool_)
    only_game = np.zeros(1, np.int64)
    plies = [
        Ply(*turn, key, learner.table.find(key), frame, never, never, np.zeros(1), only_game)
        for turn, (key, frame) in zip(turns, found, strict=True)
    ]
    result = {0: 1, 1: -1, None: 0}[lesson.winner]
    learner.learn(Episodes(plies, np.array([result]), np.array([len(plies)]), np.ones(1, np.bool_)))
    return replace(learner.policy, store=Entries.merged([entries, learner.table.entries()]))
