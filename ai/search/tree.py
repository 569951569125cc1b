"""Best-first minimax in batches.

Each move costs more the further it falls short of its position's best, and a line costs the sum of
its moves. Every round expands the cheapest unexplored lines, so forced play is followed far.
"""

from collections.abc import Callable
from typing import Final

import numpy as np

from ..choice import row_max
from ..rules import GOING, Array, Positions, Rules, after_every_move, legal_mask, pack, unpack
from .scores import LOSES_TO_REPLY, NO_MOVE, PROVEN, one_ply_earlier, verdict_scores
from .solver import Solution

_TOLERANCE: Final = 0.1  # a move this far short of the best is a quarter as likely to be followed
_PLY_COST: Final = 0.15  # even a forced line does not go on for ever
_MOVE_BITS: Final = 6
_HIGHEST_COST: Final = np.finfo(np.float32).max

# Takes packed positions, and returns their estimates for the side to move.
Evaluate = Callable[[Array], Array]
# Takes packed positions, their plies from the root, and the numbers of their roots. It returns a
# mask of those that are drawn, and the score that a draw would have at each.
FindDraws = Callable[[Array, Array, Array], tuple[Array, Array]]


def distinct_children(rules: Rules, packed: Array) -> tuple[Array, Array]:
    """Return one move for each different child, as a flat [position, move] index, and the child."""
    now = unpack(rules, packed)
    width = len(rules.moves)
    after = after_every_move(rules, now)
    # An illegal move's child becomes 0, the empty board, to which no move leads. Each child carries
    # its move in its low bits, so one sort brings equal children together and keeps their moves.
    tagged = pack(rules, after) * legal_mask(rules, now) << _MOVE_BITS
    tagged |= rules.moves.astype(np.uint64)
    tagged.sort(axis=1)
    keys = tagged >> _MOVE_BITS
    first = keys != 0
    first[:, 1:] &= keys[:, 1:] != keys[:, :-1]
    at = first.ravel().nonzero()[0]
    moves = (tagged.take(at) & (1 << _MOVE_BITS) - 1).view(np.int64)
    return at // width * width + moves, keys.take(at)


class Tree:
    """Search trees in arrays, with a row for each expanded position and the roots first.

    An edge is one move from one position, numbered `row * width + move`. It is open until it has
    been expanded or its score is known. Each root grows just as it would alone.
    """

    def __init__(
        self,
        rules: Rules,
        evaluate: Evaluate,
        gamma: float,
        roots: Array,
        room: int,
        draws: FindDraws | None = None,
        table: Solution | None = None,
        hope: float = 0,
    ) -> None:
        """Each root has an equal share of `room`, which counts positions.

        `hope` is the score, for the root's side, of a position that is drawn in the table.
        """
        self._table = table
        self._hope = hope
        self._rules = rules
        self._evaluate = evaluate
        self._gamma = np.float32(gamma)
        self._draws = draws
        self._width = len(rules.moves)
        self._roots = len(roots)
        self.share = room // len(roots)
        self.size = 0
        self.sizes = np.zeros(len(roots), np.int64)  # the rows of each root
        self._rows = np.zeros((len(roots), self.share), np.int64)  # by [root, place]
        self.roots = np.empty(room, np.int64)  # the one that each row lies below
        self.keys = np.empty(room, np.uint64)
        self.edges = np.empty(room, np.int64)  # the one that leads to each row
        self.plies = np.empty(room, np.int64)
        self.best = np.empty(room, np.float32)
        # A move scores NO_MOVE if it is illegal, or leads to the same position as another.
        self.scores = np.empty((room, self._width), np.float32)
        self._costs = np.empty_like(self.scores)
        self._closed = np.empty_like(self.scores)  # 0 for an open edge, and otherwise infinite
        self._cheapest = np.empty(room, np.float32)  # the least cost of each row's open edges
        numbers = np.arange(len(roots))
        own_edges = numbers * self._width  # a root is its own parent
        self._price(self._add(roots, own_edges, np.zeros_like(numbers), numbers))

    def select(self, counts: Array) -> Array:
        """Return for each root in turn at most that many of its cheapest open edges."""
        counts = np.minimum(counts, self.share - self.sizes)
        roots = (counts > 0).nonzero()[0]
        if not roots.size:
            return roots
        counts = counts.take(roots)
        size = self.size
        width = self._width
        cost = self._costs.take(self.edges[:size])
        ancestors = self.edges[:size] // width
        cost[: self._roots] = 0
        # Each pass doubles the stretch of its line that a row has summed.
        for _ in range(int(self.plies[:size].max() - 1).bit_length()):
            cost += cost.take(ancestors)
            ancestors = ancestors.take(ancestors)
        sizes = self.sizes.take(roots)[:, None]
        rows = self._rows[roots, : sizes.max()]
        cheapest = (cost + self._cheapest[:size]).take(rows)
        cheapest[np.arange(rows.shape[1]) >= sizes] = np.inf
        # The cheapest edges lie in at most as many rows, so only those rows are looked into.
        which, places = _least(cheapest, counts)
        rows = rows[which, places]
        open_costs = self._costs.take(rows, axis=0) + self._closed.take(rows, axis=0)
        ranks = _ranks(which)
        totals = np.full((len(roots), ranks.max(initial=0) + 1, width), np.inf, np.float32)
        totals[which, ranks] = open_costs + cost.take(rows)[:, None]
        chosen, places = _least(totals.reshape(len(roots), -1), counts)
        rows = rows.take(which.searchsorted(chosen) + places // width)
        edges: Array = rows * width + places % width
        return edges

    def expand(self, edges: Array) -> None:
        """Add the positions that selected edges lead to, and carry their scores to the roots."""
        rules = self._rules
        parents = edges // self._width
        before = unpack(rules, self.keys.take(parents))
        after = Positions(*rules.after(before.mine, before.theirs, edges % self._width), 0)
        self._closed.put(edges, np.inf)
        plies = self.plies.take(parents) + 1
        rows = self._add(pack(rules, after), edges, plies, self.roots.take(parents))
        changed = np.zeros(self.size, np.bool_)
        changed[rows] = True
        while rows.size:
            edges = self.edges.take(rows)
            self.scores.put(edges, one_ply_earlier(self.best.take(rows), self._gamma))
            rows = edges // self._width
            changed[rows] = True
            best = row_max(self.scores.take(rows, axis=0))
            moved = rows[(best != self.best.take(rows)) & (rows >= self._roots)]
            self.best[rows] = best
            rows = np.unique(moved) if len(moved) > 1 else moved
        self._price(changed.nonzero()[0])

    def fill(self) -> None:
        """Expand until each root has used its share, or has no open edge."""
        while (edges := self.select(np.maximum(1, self.sizes // 2))).size:
            self.expand(edges)

    def settle(self, scores: Array) -> None:
        """Give each [root, move] its score, if that is proven."""
        np.copyto(self.scores[: self._roots], scores, where=abs(scores) > PROVEN)
        self.best[: self._roots] = row_max(self.scores[: self._roots])
        self._price(np.arange(self._roots))

    def line(self, first: int) -> list[int]:
        """Return the best play found from the first root that begins with that move."""
        moves = [first]
        row = 0
        while True:
            start = max(row + 1, self._roots)  # a child is always added after its parent
            found = np.flatnonzero(self.edges[start : self.size] == row * self._width + moves[-1])
            if not found.size:
                return moves
            row = start + int(found[0])
            moves.append(int(self.scores[row].argmax()))

    def _add(self, packed: Array, edges: Array, plies: Array, roots: Array) -> Array:
        """Add a row for each position, with a score for each move, and return the rows."""
        new = slice(self.size, self.size + len(packed))
        at, keys = distinct_children(self._rules, packed)
        parents = at // self._width
        found, unsettled = self._score_children(keys, plies.take(parents) + 1, roots.take(parents))
        self.scores[new] = NO_MOVE
        self._closed[new] = np.inf
        self.scores[new].put(at, found)
        self._closed[new].put(at.take(unsettled), 0)
        self.keys[new] = packed
        self.edges[new] = edges
        self.plies[new] = plies
        self.best[new] = row_max(self.scores[new])
        self.roots[new] = roots
        rows = np.arange(new.start, new.stop)
        self._rows[roots, self.sizes.take(roots) + _ranks(roots)] = rows
        self.sizes += np.bincount(roots, minlength=self._roots)
        self.size = new.stop
        return rows

    def _score_children(self, keys: Array, plies: Array, roots: Array) -> tuple[Array, Array]:
        """Return the scores of the moves that lead to the positions, and which are estimates."""
        rules = self._rules
        after = unpack(rules, keys)
        verdict = rules.verdict(after.mine, after.theirs)
        found = verdict_scores(verdict)
        going = verdict == GOING
        if self._draws:
            drawn, worth = self._draws(keys, plies, roots)
            found[drawn & going] = worth[drawn & going]
            going &= ~drawn
        if self._table:
            known = (going & self._table.covers(keys)).nonzero()[0]
            if known.size:
                exact = one_ply_earlier(self._table.scores(after.take(known)))
                hope = np.where(plies.take(known) % 2, self._hope, -self._hope)
                found[known] = np.where(exact == 0, hope, exact)
                going[known] = False
        losing = going & rules.can_win(after.mine, after.theirs)
        found[losing] = LOSES_TO_REPLY
        unsettled = (going & ~losing).nonzero()[0]
        found[unsettled] = -self._gamma * self._evaluate(keys.take(unsettled))
        return found, unsettled

    def _price(self, rows: Array) -> None:
        """Work out the cost of each move from the rows. A move with a proven score is not followed.

        But for `_PLY_COST`, a cost is minus the logarithm of the move's share of its row's weight.
        """
        scores = self.scores.take(rows, axis=0)
        best = row_max(scores)[:, None]
        live = (abs(scores) < PROVEN) & (best < PROVEN)
        shortfall = np.log1p((best - scores) / np.float32(_TOLERANCE)) * np.float32(2)
        spread = np.log(np.maximum((np.exp(-shortfall) * live).sum(axis=1, keepdims=True), 1))
        costs = np.where(live, shortfall + (spread + np.float32(_PLY_COST)), np.float32(np.inf))
        self._costs[rows] = costs
        self._cheapest[rows] = -row_max(-(costs + self._closed.take(rows, axis=0)))


def _least(costs: Array, counts: Array) -> tuple[Array, Array]:
    """Return the rows and columns of each row's lowest finite costs, at most `counts` of them."""
    last = np.minimum(counts, costs.shape[1]) - 1
    limits = np.sort(costs, axis=1)[np.arange(len(costs)), last].clip(max=_HIGHEST_COST)
    rows, columns = np.divmod((costs <= limits[:, None]).ravel().nonzero()[0], costs.shape[1])
    kept = _ranks(rows) < counts.take(rows)
    return rows[kept], columns[kept]


def _ranks(groups: Array) -> Array:
    """Return how many equal numbers come before each, in an ascending array."""
    return np.arange(len(groups)) - groups.searchsorted(groups)
