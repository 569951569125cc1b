"""Best-first minimax in batches.

Each move costs more the further it falls short of its position's best, and a line costs the sum of
its moves. Every round expands the cheapest unexplored lines, so forced play is followed far.
"""

from collections.abc import Callable
from typing import Final

import numpy as np

from ..choice import row_max
from ..models.folding import pack, unpack
from ..rules import GOING, Array, Positions, Rules, legal_mask
from .scores import LOSES_TO_REPLY, NO_MOVE, PROVEN, one_ply_earlier, verdict_scores
from .solver import Solution

_TOLERANCE: Final = 0.1  # a move this far short of the best is a quarter as likely to be followed
_PLY_COST: Final = 0.15  # even a forced line does not go on for ever
_MOVE_BITS: Final = 6

# Takes packed positions, and returns their estimates for the side to move.
Evaluate = Callable[[Array], Array]
# Takes packed positions and their plies from the root. It returns a mask of those that are drawn,
# and the score that a draw would have at each.
FindDraws = Callable[[Array, Array], tuple[Array, Array]]


def distinct_children(rules: Rules, packed: Array) -> tuple[Array, Array]:
    """Return one move for each different child, as a flat [position, move] index, and the child."""
    now = unpack(rules, packed)
    width = len(rules.moves)
    after = Positions(*rules.after(now.mine[:, None], now.theirs[:, None], rules.moves), 0)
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
    """A search tree in arrays, with a row for each expanded position and the roots first.

    An edge is one move from one position, numbered `row * width + move`. It is open until it has
    been expanded or its score is known.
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
        """`hope` is the score, for the root's side, of a position that is drawn in the table."""
        self._table = table
        self._hope = hope
        self._rules = rules
        self._evaluate = evaluate
        self._gamma = np.float32(gamma)
        self._draws = draws
        self._width = len(rules.moves)
        self._roots = len(roots)
        self.room = room
        self.size = 0
        self.keys = np.empty(room, np.uint64)
        self.edges = np.empty(room, np.int64)  # the one that leads to each row
        self.plies = np.empty(room, np.int64)
        self.best = np.empty(room, np.float32)
        # A move scores NO_MOVE if it is illegal, or leads to the same position as another.
        self.scores = np.empty((room, self._width), np.float32)
        self._costs = np.empty_like(self.scores)
        self._closed = np.empty_like(self.scores)  # 0 for an open edge, and otherwise infinite
        self._cheapest = np.empty(room, np.float32)  # the least cost of each row's open edges
        own_edges = np.arange(len(roots)) * self._width  # a root is its own parent
        self._price(self._add(roots, own_edges, np.zeros(len(roots), np.int64)))

    def select(self, count: int) -> Array:
        """Return at most that many of the cheapest open edges."""
        size = self.size
        width = self._width
        cost = self._costs.take(self.edges[:size])
        ancestors = self.edges[:size] // width
        cost[: self._roots] = 0
        # Each pass doubles the stretch of its line that a row has summed.
        for _ in range(int(self.plies[:size].max() - 1).bit_length()):
            cost += cost.take(ancestors)
            ancestors = ancestors.take(ancestors)
        rows = _least(cost + self._cheapest[:size], count)
        open_costs = self._costs.take(rows, axis=0) + self._closed.take(rows, axis=0)
        totals = open_costs + cost.take(rows)[:, None]
        chosen = _least(totals.ravel(), min(count, self.room - size))
        edges: Array = rows.take(chosen // width) * width + chosen % width
        return edges

    def expand(self, edges: Array) -> None:
        """Add the positions that the edges lead to, and carry their scores up to the roots."""
        rules = self._rules
        parents = edges // self._width
        before = unpack(rules, self.keys.take(parents))
        after = Positions(*rules.after(before.mine, before.theirs, edges % self._width), 0)
        self._closed.put(edges, np.inf)
        rows = self._add(pack(rules, after), edges, self.plies.take(parents) + 1)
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
        """Expand until the room, which all the roots share, is used up or no edge is open."""
        while self.size < self.room:
            edges = self.select(max(self._roots, self.size // 2))
            if not edges.size:
                break
            self.expand(edges)

    def settle(self, scores: Array) -> None:
        """Give the first root's moves those of the scores that are proven."""
        proven = abs(scores) > PROVEN
        self.scores[0, proven] = scores[proven]
        self.best[0] = self.scores[0].max()
        self._price(np.zeros(1, np.int64))

    def line(self, first: int | None = None) -> list[int]:
        """Return the best play found from the first root, or the best that begins with `first`."""
        moves = [int(self.scores[0].argmax()) if first is None else first]
        row = 0
        while True:
            start = max(row + 1, self._roots)  # a child is always added after its parent
            found = np.flatnonzero(self.edges[start : self.size] == row * self._width + moves[-1])
            if not found.size:
                return moves
            row = start + int(found[0])
            moves.append(int(self.scores[row].argmax()))

    def _add(self, packed: Array, edges: Array, plies: Array) -> Array:
        """Add a row for each position, with a score for each move, and return the rows."""
        new = slice(self.size, self.size + len(packed))
        at, keys = distinct_children(self._rules, packed)
        found, unsettled = self._score_children(keys, plies.take(at // self._width) + 1)
        self.scores[new] = NO_MOVE
        self._closed[new] = np.inf
        self.scores[new].put(at, found)
        self._closed[new].put(at.take(unsettled), 0)
        self.keys[new] = packed
        self.edges[new] = edges
        self.plies[new] = plies
        self.best[new] = row_max(self.scores[new])
        self.size = new.stop
        return np.arange(new.start, new.stop)

    def _score_children(self, keys: Array, plies: Array) -> tuple[Array, Array]:
        """Return the scores of the moves that lead to the positions, and which are estimates."""
        rules = self._rules
        after = unpack(rules, keys)
        verdict = rules.verdict(after.mine, after.theirs)
        found = verdict_scores(verdict)
        going = verdict == GOING
        if self._draws:
            drawn, worth = self._draws(keys, plies)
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


def _least(costs: Array, count: int) -> Array:
    """Return the indices of the lowest finite costs, at most `count` of them."""
    limit = np.partition(costs, count - 1)[count - 1] if 0 < count < len(costs) else np.inf
    return ((costs <= limit) & (costs < np.inf)).nonzero()[0][:count]
