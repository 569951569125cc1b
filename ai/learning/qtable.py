"""Q-learning: Q(s, a) += alpha * (reward + gamma * max Q(s', a') - Q(s, a)).

s' is the learner's next turn, and a' ranges over the moves that are legal there.
"""

import numpy as np
from numpy.random import Generator

from ..choice import any_of, random_moves, row_max
from ..models.policy import Policy, only_legal
from ..models.tabular import MoveTable
from ..rules import Array, Positions, Rules, legal_mask
from .settings import Settings
from .tabular import Episodes, Ply, TableLearner, distinct


class QTableLearner(TableLearner):
    """Learns a value for each move in each position."""

    cost = 0.6

    def __init__(self, rules: Rules, settings: Settings, rng: Generator, start: Policy | None = None) -> None:
        super().__init__(rules, settings, rng, start, MoveTable, width=len(rules.moves))

    def _q(self, ply: Ply, known: Array) -> tuple[Array, Array, Array]:
        """Q for each distinct row among the known decisions, minus infinity for an illegal move.

        Also the frame that each row is given in, and each decision's row.
        """
        rows, which = distinct(ply.rows.take(known))
        sample = np.empty(len(rows), np.int64)
        sample[which] = known
        frames = ply.frames[sample]
        entries = self.folding.columns.take(frames, axis=0) + (rows * len(self.rules.moves))[:, None]
        values = self.known(self.table.values.take(entries))
        return only_legal(values, legal_mask(self.rules, ply.positions.take(sample))), frames, which

    def keys_and_frames(self, positions: Positions, moves: Array) -> tuple[Array, Array]:
        return self.folding.keys_and_frames(positions)

    def decide(self, positions: Positions, epsilon: float) -> Ply:
        keys, frames = self.folding.keys_and_frames(positions)
        # In a position that it has never met all moves are equal, so a random one is also the best.
        moves = random_moves(self.rules, positions, self.rng)
        ply = Ply(positions, moves, keys, self.table.find(keys), frames, np.zeros(positions.size, np.bool_))
        known = (ply.rows != 0).nonzero()[0]
        if known.size:
            q, q_frames, which = self._q(ply, known)
            best, folding = row_max(q), self.folding
            exploring = self.exploring(epsilon, ply.rows.take(known))
            # Indices select several times faster than an irregular mask does.
            roaming, greedy = exploring.nonzero()[0], (~exploring).nonzero()[0]
            at, row = known.take(greedy), which.take(greedy)
            chosen = folding.column_of(q_frames.take(row), any_of(q == best[:, None], self.rng, row))
            moves[at] = folding.move_of(frames.take(at), chosen)
            at = known.take(roaming)
            columns = folding.column_of(frames.take(at), moves.take(at))
            tried = self.table.values.take(ply.rows.take(at) * q.shape[1] + columns)
            ply.slipped[at] = self.known(tried) < best.take(which.take(roaming))
        return ply

    def update(self, episodes: Episodes) -> None:
        order = range(len(episodes.plies))
        rewards = [self.rewards(episodes, side) for side in (0, 1)]
        for number in reversed(order) if self.settings.update == "sweep" else order:
            ply = episodes.plies[number]
            if not ply.rows.any():
                continue
            held = (ply.rows != 0).nonzero()[0]
            games = ply.games.take(held)
            # The game ends before the learner's next turn whether its own move ends it or the reply does.
            last = episodes.length.take(games) <= number + 2
            best_next = self._best_values(episodes, number + 2).take(games)
            targets = np.where(last, rewards[ply.positions.side].take(games), best_next)
            # A game that was cut off has no next turn and no reward, and so no last target.
            wanted = ~np.isnan(targets)
            if self.settings.discount_slips:
                wanted &= ~self._slips(episodes, number + 1).take(games)
            at = held[wanted]
            columns = self.folding.column_of(ply.frames.take(at), ply.moves.take(at))
            self.nudge(ply, at, columns, targets[wanted], last[wanted])

    def _best_values(self, episodes: Episodes, number: int) -> Array:
        """By game, max Q at that ply; NaN where the learner did not move then."""
        best = np.full(len(episodes.length), np.nan, np.float32)
        for ply in episodes.plies[number : number + 1]:
            known = (ply.rows != 0).nonzero()[0]
            best[ply.games] = self.settings.initial
            if known.size:
                q, _, which = self._q(ply, known)
                best[ply.games.take(known)] = row_max(q).take(which)
        return best

    def _slips(self, episodes: Episodes, number: int) -> Array:
        """By game, whether that ply was a slip of its own. Learning from those would teach it to hope."""
        slips = np.zeros(len(episodes.length), np.bool_)
        for ply in episodes.plies[number : number + 1]:
            slips[ply.games] = ply.slipped
        return slips
