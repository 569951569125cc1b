"""Best-first minimax in batches.

Each move costs more the further it falls short of its position's best, and a line costs the sum of its
moves. Every round expands the cheapest unexplored lines, so forced play is followed far and wide play is not.
"""

from collections.abc import Callable
from typing import Final

import numpy as np

from ..choice import row_max
from ..models.folding import pack, unpack
from ..rules import GOING, WORTH_TO_MOVER, Array, Positions, Rules, legal_mask
from . import lookahead
from .solver import Solution

# An estimate lies between -1 and 1. A win in n plies scores WIN - n, and a loss n - WIN.
WIN: Final = 1000.0
PROVEN: Final = 500.0
NO_MOVE: Final = -2000.0

_TOLERANCE: Final = 0.1  # a move this far short of the best is a quarter as likely to be followed
_PLY_COST: Final = 0.15  # even a forced line does not go on for ever
_MOVE_BITS: Final = 6

Evaluate = Callable[[Array], Array]  # packed positions, to their worth to the side to move
# Packed positions and how many plies from the root each is, to a mask of the drawn and what a draw is worth.
Draws = Callable[[Array, Array], tuple[Array, Array]]


def rescaled(solved: Array) -> Array:
    """A solution's scores, as `Tree` would give them."""
    scores = np.sign(solved) * (WIN - (lookahead.WIN - abs(solved)))
    return np.where(solved == lookahead.ILLEGAL, NO_MOVE, scores).astype(np.float32)


def distinct_children(rules: Rules, packed: Array) -> tuple[Array, Array]:
    """Moves that lead to different positions, as indices into [position, move], and those positions."""
    now = unpack(rules, packed)
    width = len(rules.moves)
    after = Positions(*rules.after(now.mine[:, None], now.theirs[:, None], rules.moves), 0)
    tagged = pack(rules, after) * legal_mask(rules, now) << _MOVE_BITS | rules.moves.astype(
        np.uint64
    )
    tagged.sort(axis=1)
    keys = tagged >> _MOVE_BITS
    first = keys != 0
    first[:, 1:] &= keys[:, 1:] != keys[:, :-1]
    at = first.ravel().nonzero()[0]
    moves = (tagged.take(at) & (1 << _MOVE_BITS) - 1).view(np.int64)
    return at // width * width + moves, keys.take(at)


class Tree:
    """Row n of each array is one expanded position; the roots come first. An edge is row * width + move."""

    def __init__(
        self,
        rules: Rules,
        evaluate: Evaluate,
        gamma: float,
        roots: Array,
        room: int,
        draws: Draws | None = None,
        table: Solution | None = None,
        hope: float = 0,
    ) -> None:
        """`hope` is what a drawn position of the table is worth to the root's side, which cannot lose it."""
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
        self.edges = np.empty(room, np.int64)  # that lead to each
        self.plies = np.empty(room, np.int64)
        self.best = np.empty(room, np.float32)
        self.scores = np.empty(
            (room, self._width), np.float32
        )  # NO_MOVE if illegal, or another's twin
        self._costs = np.empty((room, self._width), np.float32)
        self._closed = np.empty(
            (room, self._width), np.float32
        )  # infinite once expanded or settled, else 0
        self._cheapest = np.empty(room, np.float32)  # of each row's open moves
        self._price(
            self._add(roots, np.arange(len(roots)) * self._width, np.zeros(len(roots), np.int64))
        )

    def select(self, count: int) -> Array:
        """At most that many of the cheapest open edges; none if all is settled."""
        size = self.size
        width = self._width
        cost = self._costs.take(self.edges[:size])
        up = self.edges[:size] // width
        cost[: self._roots] = 0
        # Each pass doubles the stretch of its line that a row has summed.
        for _ in range(int(self.plies[:size].max() - 1).bit_length()):
            cost += cost.take(up)
            up = up.take(up)
        rows = _least(cost + self._cheapest[:size], count)
        totals = (
            self._costs.take(rows, axis=0)
            + self._closed.take(rows, axis=0)
            + cost.take(rows)[:, None]
        )
        chosen = _least(totals.ravel(), min(count, self.room - size))
        edges: Array = rows.take(chosen // width) * width + chosen % width
        return edges

    def expand(self, edges: Array) -> None:
        rules = self._rules
        parents = edges // self._width
        before = unpack(rules, self.keys.take(parents))
        after = Positions(*rules.after(before.mine, before.theirs, edges % self._width), 0)
        self._closed.put(edges, np.inf)
        rows = self._add(pack(rules, after), edges, self.plies.take(parents) + 1)
        changed = np.zeros(self.size, np.bool_)
        changed[rows] = changed[parents] = True
        while rows.size:
            edges = self.edges.take(rows)
            self.scores.put(edges, self._one_ply_earlier(self.best.take(rows)))
            rows = edges // self._width
            changed[rows] = True
            best = row_max(self.scores.take(rows, axis=0))
            moved = rows[(best != self.best.take(rows)) & (rows >= self._roots)]
            self.best[rows] = best
            rows = np.unique(moved) if len(moved) > 1 else moved
        self._price(changed.nonzero()[0])

    def fill(self) -> None:
        """Use up its room, which many roots share."""
        while (
            self.size < self.room and (edges := self.select(max(self._roots, self.size // 2))).size
        ):
            self.expand(edges)

    def settle(self, scores: Array) -> None:
        """Take over those of the first root's scores that are proven."""
        proven = abs(scores) > PROVEN
        self.scores[0, proven] = scores[proven]
        self.best[0] = self.scores[0].max()
        self._price(np.zeros(1, np.int64))

    def line(self, first: int | None = None) -> list[int]:
        """The best play that it has found from the first root, or that begins with that move."""
        moves = list[int]()
        found = np.zeros(1, np.int64)
        while found.size:
            moves.append(int(self.scores[found[0]].argmax()) if moves or first is None else first)
            later = slice(max(found[0] + 1, self._roots), self.size)
            found = later.start + np.flatnonzero(
                self.edges[later] == found[0] * self._width + moves[-1]
            )
        return moves

    def _one_ply_earlier(self, scores: Array) -> Array:
        return np.where(abs(scores) > PROVEN, np.sign(scores) - scores, -self._gamma * scores)

    def _add(self, packed: Array, edges: Array, plies: Array) -> Array:
        rules = self._rules
        new = slice(self.size, self.size + len(packed))
        at, keys = distinct_children(rules, packed)
        after = unpack(rules, keys)
        verdict = rules.verdict(after.mine, after.theirs)
        found = WORTH_TO_MOVER[verdict].astype(np.float32) * (WIN - 1)
        going = verdict == GOING
        if self._draws:
            drawn, worth = self._draws(keys, plies.take(at // self._width) + 1)
            found[drawn & going] = worth[drawn & going]
            going &= ~drawn
        if self._table and (known := (going & self._table.covers(keys)).nonzero()[0]).size:
            exact = self._one_ply_earlier(rescaled(self._table.scores(after.take(known))))
            hope = np.where(plies.take(at[known] // self._width) % 2, -self._hope, self._hope)
            found[known] = np.where(exact == 0, hope, exact)
            going[known] = False
        losing = going & rules.can_win(after.mine, after.theirs)
        found[losing] = 2 - WIN
        unsettled = (going ^ losing).nonzero()[0]
        found[unsettled] = -self._gamma * self._evaluate(keys.take(unsettled))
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

    def _price(self, rows: Array) -> None:
        scores = self.scores.take(rows, axis=0)
        best = row_max(scores)[:, None]
        live = (abs(scores) < PROVEN) & (best < PROVEN)
        shortfall = np.log1p((best - scores) / np.float32(_TOLERANCE)) * np.float32(2)
        spread = np.log(np.maximum((np.exp(-shortfall) * live).sum(axis=1, keepdims=True), 1))
        self._costs[rows] = costs = np.where(
            live, shortfall + (spread + np.float32(_PLY_COST)), np.float32(np.inf)
        )
        self._cheapest[rows] = -row_max(-(costs + self._closed.take(rows, axis=0)))


def _least(costs: Array, count: int) -> Array:
    """The indices of the lowest finite costs, at most `count` of them."""
    limit = np.partition(costs, count - 1)[count - 1] if 0 < count < len(costs) else np.inf
    return ((costs <= limit) & (costs < np.inf)).nonzero()[0][:count]
