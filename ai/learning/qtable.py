"""Q-learning: Q(s, a) += alpha * (reward + gamma * max Q(s', a') - Q(s, a)).

s' is the learner's next turn, and a' ranges over the moves that are legal there.
"""

import numpy as np
from numpy.random import Generator

from ai.choice import any_of, random_moves, row_max
from ai.learning.settings import Settings
from ai.learning.tabular import Ply, Record, TableLearner, distinct
from ai.models.tabular import MoveTable
from ai.rules import Array, Positions, Rules, legal_mask


class QTableLearner(TableLearner):
    batch = 8192
    cost = 0.4

    def __init__(self, rules: Rules, settings: Settings, rng: Generator) -> None:
        super().__init__(rules, settings, rng, MoveTable, width=len(rules.moves))

    def _q(self, ply: Ply, known: Array) -> tuple[Array, Array, Array]:
        """Q for each distinct row among the known decisions, minus infinity for an illegal move.

        Also the frame that each row is given in, and each decision's row.
        """
        rows, which = distinct(ply.rows[known])
        sample = np.empty(len(rows), np.int64)
        sample[which] = known
        frames = ply.frames[sample]
        entries = self.folding.columns.take(frames, axis=0) + (rows * len(self.rules.moves))[:, None]
        stored = self.table.values.take(entries).astype(np.float32, copy=False)
        return self.policy.ranked(stored, legal_mask(self.rules, ply.positions.take(sample))), frames, which

    def decide(self, positions: Positions, epsilon: float) -> Ply:
        keys, frames = self.folding.keys_and_frames(positions)
        # In a position that it has never met all moves are equal, so a random one is also the best.
        moves = random_moves(self.rules, positions, self.rng)
        ply = Ply(positions, moves, keys, self.table.find(keys), frames, np.zeros(positions.size, np.bool_))
        known = np.flatnonzero(ply.rows)
        if known.size:
            q, q_frames, which = self._q(ply, known)
            best, columns = row_max(q), self.folding.columns
            exploring = self.exploring(epsilon, ply.rows[known])
            greedy, row = known[~exploring], which[~exploring]
            chosen = any_of(q == best[:, None], self.rng, row)
            moves[greedy] = self.folding.moves[frames[greedy], columns[q_frames[row], chosen]]
            roaming = known[exploring]
            tried = self.table.values[ply.rows[roaming], columns[frames[roaming], moves[roaming]]]
            ply.slipped[roaming] = self.known(tried) < best[which[exploring]]
        return ply

    def update(self, record: Record) -> None:
        order = range(len(record.plies))
        rewards = [self.rewards(record, side) for side in (0, 1)]
        for number in reversed(order) if self.settings.update == "sweep" else order:
            ply = record.plies[number]
            if not ply.rows.any():
                continue
            # The game ends before the learner's next turn whether its own move ends it or the reply does.
            last = record.length[ply.games] <= number + 2
            best_next = self._best_values(record, number + 2)[ply.games]
            targets = np.where(last, rewards[ply.positions.side][ply.games], self.settings.gamma * best_next)
            # A game that was cut off has no next turn and no reward, and so no last target.
            wanted = (ply.rows != 0) & ~np.isnan(targets)
            if self.settings.discount_slips:
                wanted &= ~self._slips(record, number + 1)[ply.games]
            columns = self.folding.columns[ply.frames[wanted], ply.moves[wanted]]
            self.nudge(ply.rows[wanted], columns, targets[wanted])

    def _best_values(self, record: Record, number: int) -> Array:
        """By game, max Q at that ply; NaN where the learner did not move then."""
        best = np.full(len(record.length), np.nan, np.float32)
        for ply in record.plies[number : number + 1]:
            known = np.flatnonzero(ply.rows)
            best[ply.games] = self.settings.initial
            q, _, which = self._q(ply, known)
            best[ply.games[known]] = row_max(q)[which]
        return best

    def _slips(self, record: Record, number: int) -> Array:
        """By game, whether that ply was a slip of its own. Learning from those would teach it to hope."""
        slips = np.zeros(len(record.length), np.bool_)
        for ply in record.plies[number : number + 1]:
            slips[ply.games] = ply.slipped
        return slips
