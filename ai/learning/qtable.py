"""Q-learning: Q(s, a) += alpha * (reward + gamma * max Q(s', a') - Q(s, a)).

s' is the learner's next turn, and a' ranges over the moves that are legal there. SARSA takes the a'
that was played, in place of the max. An eligibility trace is applied as the lambda-return, which is
the same thing for updates that are made after the game.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, Final

import numpy as np

from ..choice import any_of, random_moves, row_max
from ..models.policy import only_legal
from ..models.tabular import MoveTable
from ..rules import Array, Positions, legal_mask
from .learner import LearnerSetup
from .settings import SELF, Stage
from .spec import LearnerSpec
from .tabular import TABLE_SETTINGS, Episodes, Ply, TableLearner, distinct, table_lesson
from .updates import Skip, Update


class QTableLearner(TableLearner):
    """A learner of a value for each move in each position."""

    cost = 0.6

    def __init__(self, setup: LearnerSetup) -> None:
        super().__init__(setup, MoveTable)

    def _q(self, ply: Ply, known: Array) -> tuple[Array, Array, Array]:
        """Return Q for each distinct row among the known decisions; an illegal move has -inf.

        With it come the frame that each row is given in, and each decision's row.
        """
        rows, which = distinct(ply.rows.take(known))
        sample = np.empty(len(rows), np.int64)
        sample[which] = known
        frames = ply.frames[sample]
        entries = (
            self.folding.columns.take(frames, axis=0) + (rows * len(self.rules.moves))[:, None]
        )
        values = self.known(self.table.values.take(entries))
        return only_legal(values, legal_mask(self.rules, ply.positions.take(sample))), frames, which

    def keys_and_frames(self, positions: Positions, moves: Array) -> tuple[Array, Array]:
        return self.folding.keys_and_frames(positions)

    def decide(self, positions: Positions, epsilon: float) -> Ply:
        keys, frames = self.folding.keys_and_frames(positions)
        # In a position that it has never met all moves are equal, so a random one is the best.
        moves = random_moves(self.rules, positions, self.rng)
        slipped, explored = np.zeros((2, positions.size), np.bool_)
        ply = Ply(positions, moves, keys, self.table.find(keys), frames, slipped, explored)
        known = (ply.rows != 0).nonzero()[0]
        if known.size:
            q, q_frames, which = self._q(ply, known)
            best = row_max(q)
            exploring = self.exploring(epsilon, ply.rows.take(known))
            # Indices select several times faster than an irregular mask does.
            random = exploring.nonzero()[0]
            greedy = (~exploring).nonzero()[0]
            at = known.take(greedy)
            row = which.take(greedy)
            chosen = self.folding.column_of(
                q_frames.take(row), any_of(q == best[:, None], self.rng, row)
            )
            moves[at] = self.folding.move_of(frames.take(at), chosen)
            at = known.take(random)
            explored[at] = True
            columns = self.folding.column_of(frames.take(at), moves.take(at))
            tried = self.table.values.take(ply.rows.take(at) * q.shape[1] + columns)
            ply.slipped[at] = self.known(tried) < best.take(which.take(random))
        return ply

    def update(self, episodes: Episodes) -> None:
        sweeping = self.settings.update == "sweep"
        order = range(len(episodes.plies))
        rewards = [self.rewards(episodes, side) for side in (0, 1)]
        targets: dict[int, Array] = {}  # by ply and game
        if self.settings.trace and not sweeping:
            for number in reversed(order):
                targets[number] = self._targets(episodes, number, rewards, targets.get(number + 2))
        for number in reversed(order) if sweeping else order:
            ply = episodes.plies[number]
            if not (ply.rows.any() or (self.on_update and ply.games.size)):
                continue
            targets[number] = self._targets(episodes, number, rewards, targets.get(number + 2))
            own = targets[number].take(ply.games)
            at = ((ply.rows != 0) & ~np.isnan(own)).nonzero()[0]
            columns = self.folding.column_of(ply.frames.take(at), ply.moves.take(at))
            apply = partial(self.nudge, ply.rows.take(at), columns, own.take(at))
            if self.on_update:
                self.on_update(self._explained(episodes, number, float(own[0]), apply))
            else:
                apply()

    def _targets(
        self, episodes: Episodes, number: int, rewards: list[Array], later: Array | None
    ) -> Array:
        """Return each game's target, or NaN for no update. `later` has those of the next turn."""
        settings = self.settings
        sarsa = self.settings.algorithm == "sarsa"
        ahead = (self._played_values if sarsa else self._best_values)(episodes, number + 2)
        if settings.trace and later is not None:
            surprise = np.nan_to_num(later - ahead)
            if not sarsa:  # what followed a slip says nothing about best play
                surprise *= ~self._slips(episodes, number + 2)
            ahead += settings.trace * surprise
        # The game ends before the learner's next turn, by its own move or by the reply.
        last = episodes.length <= number + 2
        side = episodes.plies[number].positions.side
        targets: Array = np.where(last, rewards[side], settings.gamma * ahead)
        if settings.discount_slips:  # learning from a bad reply would teach it to count on one
            targets[self._slips(episodes, number + 1)] = np.nan
        return targets

    def _explained(
        self, episodes: Episodes, number: int, target: float, apply: Callable[[], Array]
    ) -> Update:
        """Apply the update of a batch of one game, and return what it was made from."""
        ply = episodes.plies[number]
        facts = dict[str, Any]()
        if episodes.length[0] <= number + 2:
            facts["reward"] = float(self.rewards(episodes, ply.positions.side)[0])
        elif turn := episodes.next_turn(number):
            scores = self.policy.scores(turn.positions)[0]
            move = int(turn.moves[0] if self.settings.algorithm == "sarsa" else scores.argmax())
            facts = {
                "next_position": turn.positions.one(0),
                "next_move": move,
                "next_value": float(scores[move]),
            }
        if self.settings.discount_slips and self._slips(episodes, number + 1)[0]:
            facts["skipped"] = Skip.SLIPPED_REPLY
        options = self.options(ply)
        apply()
        return self.described(ply, options, target)._replace(**facts)

    def _best_values(self, episodes: Episodes, number: int) -> Array:
        """Return each game's max Q at that ply, or NaN if the learner did not move then."""
        best = np.full(len(episodes.length), np.nan, np.float32)
        for ply in episodes.plies[number : number + 1]:
            known = (ply.rows != 0).nonzero()[0]
            best[ply.games] = self.settings.initial
            if known.size:
                q, _, which = self._q(ply, known)
                best[ply.games.take(known)] = row_max(q).take(which)
        return best

    def _played_values(self, episodes: Episodes, number: int) -> Array:
        """Return each game's Q of the move played at that ply, or NaN if there was none."""
        played = np.full(len(episodes.length), np.nan, np.float32)
        for ply in episodes.plies[number : number + 1]:
            played[ply.games] = self.known(
                self.table.values[ply.rows, self.folding.column_of(ply.frames, ply.moves)]
            )
        return played

    def _slips(self, episodes: Episodes, number: int) -> Array:
        """Return, for each game, whether the learner explored a worse move at that ply."""
        slips = np.zeros(len(episodes.length), np.bool_)
        for ply in episodes.plies[number : number + 1]:
            slips[ply.games] = ply.slipped
        return slips


SPEC: Final = LearnerSpec(
    "qtable",
    "Q-table",
    "Q-table: a value for each move in each position that it has met.",
    "It keeps a value, Q, for each move in each position. After a game, each move's Q goes a "
    "little way towards the reward, or towards the best Q at its next turn.",
    make=QTableLearner,
    model=MoveTable,
    settings=(*TABLE_SETTINGS, "algorithm", "trace", "update"),
    small_board={"stages": (Stage(SELF, 1_000_000),)},
    large_board={
        "stages": (Stage("random", 2_000_000),),
        "epsilon": 0.3,
        "epsilon_end": 0.02,
        "batch": 20_000,
    },
    has_table=True,
    has_move_values=True,
    shows_updates=True,
    learn_lesson=partial(table_lesson, QTableLearner),
)
