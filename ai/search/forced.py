"""Every forced win and loss within a few plies, by trying everything."""

from typing import Final, NamedTuple

import numpy as np

from ..cancellation import CancelToken
from ..choice import row_max
from ..rules import GOING, Array, Positions, Rules, legal_mask, pack, unpack
from ..turn import Turns
from .draws import Draws
from .scores import LOSES_TO_REPLY, NO_MOVE, WIN, one_ply_earlier, verdict_scores
from .solver import Solution
from .tree import distinct_children

_ROWS_PER_PASS: Final = 800  # a few milliseconds
# A forced result is followed for this many plies, to see whether a draw by rule spoils it.
_LONGEST_WIN: Final = 40
_MOST_DOUBTFUL: Final = 12_000  # positions; past this many the solution is taken at its word


def forced_scores(rules: Rules, turns: Turns, depth: int, token: CancelToken) -> Array:
    """Return the score of each [turn, move], or 0 if nothing is forced within `depth` plies.

    `depth` is 2 or more. Of moves that lead to the same position, all but one score NO_MOVE.
    Once cancelled it may miss a result, but never claims a false one.
    """
    packed = pack(rules, turns.positions)
    return _in_passes(rules, turns, np.arange(turns.size), packed, 0, depth, token)


def forced_replies(
    rules: Rules, turns: Turns, rows: Array, moves: Array, depth: int, token: CancelToken
) -> Array:
    """Return the `forced_scores` of the position after each move. `rows` gives the move's turn."""
    now = turns.positions.take(rows)
    packed = pack(rules, Positions(*rules.after(now.mine, now.theirs, moves), 0))
    return _in_passes(rules, turns, rows, packed, 1, depth, token)


def _in_passes(
    rules: Rules,
    turns: Turns,
    rows: Array,
    packed: Array,
    plies: int,
    depth: int,
    token: CancelToken,
) -> Array:
    """Search positions that lie that many plies below the turns in `rows`."""
    scores = np.empty((len(rows), len(rules.moves)), np.float32)
    for start in range(0, len(rows), _ROWS_PER_PASS):
        part = slice(start, start + _ROWS_PER_PASS)
        used, roots = np.unique(rows[part], return_inverse=True)
        search = _Exhaustive(rules, Draws(rules, turns.take(used)), plies + depth, token)
        scores[part] = search.scores(packed[part], roots, plies + 1)
    return scores


class _Exhaustive(NamedTuple):
    """One search. Its methods take packed positions, and the root that each lies below."""

    rules: Rules
    draws: Draws
    depth: int
    token: CancelToken

    def scores(self, packed: Array, roots: Array, ply: int) -> Array:
        """Return the score of each [position, move]. The moves are that ply of the search."""
        rules = self.rules
        at, keys = distinct_children(rules, packed)
        roots = roots.take(at // len(rules.moves))
        after = unpack(rules, keys)
        verdict = rules.verdict(after.mine, after.theirs)
        found = verdict_scores(verdict)
        going = (verdict == GOING) & ~self.draws(keys, ply, roots)
        losing = going & rules.can_win(after.mine, after.theirs)
        found[losing] = LOSES_TO_REPLY
        if ply + 1 < self.depth:
            unsettled = (going & ~losing).nonzero()[0]
            if ply + 2 == self.depth:
                # Only a position in which every move loses is left to be found.
                unsettled = unsettled[~_first_move_holds(rules, after.take(unsettled))]
            best = self._best(keys.take(unsettled), roots.take(unsettled), ply + 1)
            found[unsettled] = one_ply_earlier(best)
        return _by_move(rules, len(packed), at, found)

    def _best(self, packed: Array, roots: Array, ply: int) -> Array:
        """Return each position's score. One that comes up twice below a root is searched once."""
        bits = 2 * self.rules.cells
        rest, which = np.unique(packed | roots.astype(np.uint64) << bits, return_inverse=True)
        packed = rest & (1 << bits) - 1
        roots = (rest >> bits).view(np.int64)
        best = np.zeros(len(rest), np.float32)
        step = _ROWS_PER_PASS if ply + 1 == self.depth else _ROWS_PER_PASS // 2
        for start in range(0, len(rest), step):
            if not self.token.cancelled:
                part = slice(start, start + step)
                best[part] = row_max(self.scores(packed[part], roots[part], ply))
        return best.take(which)


def _first_move_holds(rules: Rules, positions: Positions) -> Array:
    """Return a mask of the positions whose first legal move leaves no win in one."""
    moves = legal_mask(rules, positions).argmax(axis=1)
    mine, theirs = rules.after(positions.mine, positions.theirs, moves)
    holds: Array = (rules.verdict(mine, theirs) == GOING) & ~rules.can_win(mine, theirs)
    return holds


def exact_scores(
    rules: Rules,
    solution: Solution,
    packed: Array,
    draws: Draws,
    token: CancelToken,
    ply: int = 1,
    room: int = _MOST_DOUBTFUL,
) -> Array:
    """Return the solution's scores below one root, corrected for the draw rules.

    They have the form of `forced_scores`.
    """
    at, keys = distinct_children(rules, packed)
    after = unpack(rules, keys)
    best = solution.scores(after)
    going = rules.verdict(after.mine, after.theirs) == GOING
    drawn = going & draws(keys, ply)
    # A draw by rule can only spoil a forced result. It never makes one.
    doubtful = going & ~drawn & (best != 0) & draws.may_matter(keys, _LONGEST_WIN)
    too_late = going & draws.comes_too_late(keys, ply + WIN - abs(best))
    best[drawn | too_late] = 0
    rest, which = np.unique(keys[doubtful], return_inverse=True)
    affordable = len(rest) <= min(room, 2 * _ROWS_PER_PASS) and ply < _LONGEST_WIN
    if rest.size and affordable and not token.cancelled:
        replies = exact_scores(rules, solution, rest, draws, token, ply + 1, room - len(rest))
        best[doubtful] = row_max(replies).take(which)
    return _by_move(rules, len(packed), at, one_ply_earlier(best))


def _by_move(rules: Rules, count: int, at: Array, found: Array) -> Array:
    scores = np.full((count, len(rules.moves)), NO_MOVE, np.float32)
    scores.put(at, found)
    return scores
