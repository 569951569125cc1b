"""The exam: exactly solved positions in which it is not trivial to keep the result.

No random generator has a part in choosing them, so they are the same on every machine.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Final

import numpy as np

from ..choice import row_max
from ..models.folding import images
from ..players.base import Player
from ..rules import GOING, Array, Position, Positions, Rules, children, is_listable, pack, unpack
from ..search.scores import LOSES_TO_REPLY, NO_MOVE, WINS_AT_ONCE
from ..search.solver import Solution
from ..turn import Turns

_PER_SIDE: Final = 750  # positions with X to move, and as many with O
_CANDIDATES: Final = 10 * _PER_SIDE
# Early positions are left out, because a network needs to practise every one of those.
_BLANKS_IF_WHOLE: Final = (2, 3, 4)
_BLANKS_IN_ENDINGS: Final = (0, 1, 1)


class Exam:
    """A board's positions, in one batch for each side, and the right moves in each."""

    def __init__(self, rules: Rules, solution: Solution, master: Player | None = None) -> None:
        """Set the exam. `master` is Master's network at a glance, on a board where it has one."""
        self.rules = rules
        self._master = master
        self.batches: list[Positions] = []
        self._right: list[Array] = []
        chances = []
        for side in (0, 1):
            boards = _reachable(rules, side) if is_listable(rules) else _late(rules, solution, side)
            scores = solution.move_scores(boards)
            best = row_max(scores)
            legal = scores != NO_MOVE
            right = legal & (np.sign(scores) == np.sign(best)[:, None])
            subtle_mistakes = ~right & (scores > LOSES_TO_REPLY)
            asked = np.flatnonzero((best < WINS_AT_ONCE) & subtle_mistakes.any(axis=1))[:_PER_SIDE]
            self.batches.append(boards.take(asked))
            self._right.append(right[asked])
            chances.append(right[asked].sum(axis=1) / legal[asked].sum(axis=1))
        self.size = sum(batch.size for batch in self.batches)
        self.chance = float(np.concatenate(chances).sum()) / max(1, self.size)  # of a random move

    @cached_property
    def master_share(self) -> float | None:
        return self.sit(self._master) / self.size if self._master else None

    def mark(self, choose: Callable[[Positions], Array]) -> int:
        """Return in how many positions the move that `choose` gives keeps the result."""
        return sum(
            int(right[np.arange(batch.size), choose(batch)].sum())
            for batch, right in zip(self.batches, self._right, strict=True)
            if batch.size
        )

    def sit(self, player: Player) -> int:
        """Return how many positions a player who can answer in batches gets right."""
        return self.mark(lambda batch: player.choose_many(Turns.of(batch)))

    def held_out(self, packed: Array) -> Array:
        """Return a mask of the packed positions that no network may learn from.

        They are the exam's, those that its moves lead to, and their symmetric images. On 3x3 that
        would be most of the game, so there nothing is held out.
        """
        if is_listable(self.rules):
            return np.zeros(packed.shape, np.bool_)
        found: Array = self._secret.take(self._secret.searchsorted(packed), mode="clip") == packed
        return found

    @cached_property
    def _secret(self) -> Array:
        after = [children(self.rules, batch)[1] for batch in self.batches]
        packed = np.concatenate([pack(self.rules, batch) for batch in self.batches + after])
        return np.sort(images(self.rules, packed), axis=None)


def _scrambled(numbers: Array) -> Array:
    """Return a hash of each number, by the mixing steps of SplitMix64."""
    mixed = numbers.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ mixed >> 30) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> 27) * np.uint64(0x94D049BB133111EB)
    hashed: Array = mixed ^ mixed >> 31
    return hashed


def _unfinished(rules: Rules, positions: Positions) -> Positions:
    return positions.take(rules.verdict(positions.mine, positions.theirs) == GOING)


def _reachable(rules: Rules, side: int) -> Positions:
    """Return every unfinished position that play reaches with that side to move, shuffled."""
    newest = Position().batch()
    met = [pack(rules, newest), np.zeros(0, np.uint64)]
    while newest.size:
        after = _unfinished(rules, children(rules, newest)[1])
        fresh = np.setdiff1d(pack(rules, after), met[after.side])
        met[after.side] = np.concatenate([met[after.side], fresh])
        newest = unpack(rules, fresh, after.side)
    return unpack(rules, met[side][_scrambled(met[side]).argsort()], side)


def _late(rules: Rules, solution: Solution, side: int) -> Positions:
    """Return nearly full boards on which neither side has more than one cube over the other."""
    numbers = np.arange(_CANDIDATES) + side * _CANDIDATES
    blanks = np.resize(_BLANKS_IF_WHOLE if solution.whole else _BLANKS_IN_ENDINGS, _CANDIDATES)
    marks = rules.cells - blanks[:, None]
    own = (marks + numbers[:, None] % 2) // 2
    # Each row is a shuffle of the cells. The mover gets the first, and the other side the next.
    places = _scrambled(numbers[:, None] * rules.cells + np.arange(rules.cells)).argsort(axis=1)
    bits = 1 << np.arange(rules.cells)
    mine = (places < own) @ bits
    theirs = (places < marks) @ bits - mine
    boards = _unfinished(rules, Positions(mine.astype(np.uint32), theirs.astype(np.uint32), side))
    _, first = np.unique(images(rules, pack(rules, boards)).min(axis=0), return_index=True)
    return boards.take(np.sort(first))
