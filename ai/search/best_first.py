"""Master's search under a network, of one turn or of many at once."""

from collections.abc import Callable
from functools import partial
from typing import Final, NamedTuple

import numpy as np

from ..cancellation import CancelToken
from ..choice import row_max
from ..models.network import NetworkPolicy
from ..rules import Array, Rules, pack
from ..turn import Turns
from .cache import Cache
from .draws import Draws
from .forced import forced_scores
from .scores import PROVEN, WIN
from .solver import Solution
from .tree import Tree

_ROOM: Final = 200_000  # positions in a tree: about 110 MB
_SHARED_ROOM: Final = 16_000  # positions in a tree of several turns
_MOST_TURNS: Final = 256
_KEPT_LINES: Final = 3
_LEAST_ROUND: Final = 24
_MOST_ROUND: Final = 2000
_PER_CHECK: Final = 112  # positions expanded between looks at the clock: a few milliseconds
_COST_OF_A_TURN: Final = 1500  # mostly the exhaustive search
_COST_OF_A_POSITION: Final = 14  # besides the network's
_UNCACHED: Final = 0.15  # of a glance's cost, for the children that the network is asked about


def search_cost(policy: NetworkPolicy, work: float) -> float:
    """Return roughly what each move of a batch costs, as in `Player.cost`."""
    return _COST_OF_A_TURN + work * (_COST_OF_A_POSITION + _UNCACHED * policy.cost)


class Effort(NamedTuple):
    """How each turn is searched."""

    work: float  # positions to expand
    sure_plies: int  # no result is missed that can be forced within this many
    contempt: float = 0  # what a draw costs the side to move, if it is playing for a win
    move_only: bool = False  # stop as soon as every move but one is proven to lose

    @property
    def turns_at_once(self) -> int:
        return int(np.clip(_SHARED_ROOM / self.work, 1, _MOST_TURNS))


class Knowledge(NamedTuple):
    """What a search judges positions by."""

    rules: Rules
    cache: Cache  # of a network
    gamma: float
    solution: Solution | None


class Search:
    """Finds `scores`, by [turn, move], for at most `effort.turns_at_once` turns.

    Of moves that lead to the same position, all but one score NO_MOVE.
    """

    def __init__(
        self,
        knowledge: Knowledge,
        turns: Turns,
        effort: Effort,
        token: CancelToken,
        progress: Callable[[float], object] = id,
    ) -> None:
        self._knowledge = knowledge
        self._turns = turns
        self._effort = effort
        self._token = token
        self._progress = progress
        self.scores = np.zeros((turns.size, len(knowledge.rules.moves)), np.float32)
        self.done = np.zeros(turns.size, np.int64)  # positions expanded
        self.lines: dict[int, list[int]] = {}  # of the first turn, by their first moves

    def run(self) -> None:
        turns = self._turns
        effort = self._effort
        forced = forced_scores(self._knowledge.rules, turns, effort.sure_plies, self._token)
        every = np.arange(turns.size)
        tree = self._grow(every, forced, effort.work)
        self._adopt(every, tree)
        # A full tree makes way for a new one, to which the cache hands on what it found.
        while tree.sizes[0] == _ROOM and self.scores.max() < PROVEN:
            self._knowledge.cache.remember(tree.keys, tree.best.clip(-1, 1))
            del tree  # or two would be in memory at once
            settled = np.where(abs(self.scores) > PROVEN, self.scores, forced)
            tree = self._grow(every, settled, effort.work)
            if tree.size > _ROOM // 4 or tree.best[0] > PROVEN:
                self._adopt(every, tree)
        self._find_nearer_wins(np.minimum(forced, 0))

    def _find_nearer_wins(self, losses: Array) -> None:
        """Where a win is proven, put some more work into finding a nearer one."""
        work = np.minimum(self._effort.work, 3 * self.done + 500)
        improving = np.ones(self._turns.size, np.bool_)
        while True:
            best = row_max(self.scores)
            distant = (best > PROVEN) & (best < WIN - self._effort.sure_plies - 2)
            which = (improving & distant).nonzero()[0]
            if not which.size:
                return
            tree = self._grow(which, losses[which], work[which], WIN - best[which] - 2)
            nearer = tree.scores[: len(which)] > best[which, None]
            improving[which] = nearer.any(axis=1)
            self._adopt(which, tree, nearer)

    def _adopt(self, which: Array, tree: Tree, moves: Array | bool = True) -> None:
        """Take the tree's scores for those turns, or only for a mask of their moves."""
        scores = tree.scores[: len(which)]
        self.scores[which] = np.where(moves, scores, self.scores[which])
        if self._turns.size == 1:
            for move in np.argsort(-scores[0], kind="stable")[:_KEPT_LINES].tolist():
                if scores[0, move] == self.scores[0, move]:
                    self.lines[move] = tree.line(move)

    def _grow(
        self, which: Array, settled: Array, work: Array | float, horizons: Array | None = None
    ) -> Tree:
        """Grow a new tree from those turns, until each has had `work` in all."""
        rules, cache, gamma, solution = self._knowledge
        contempt = self._effort.contempt
        turns = self._turns.take(which)
        # Whoever plays to win must not let the other side begin to repeat, so one repeat counts.
        ends = partial(self._line_ends, Draws(rules, turns, early=bool(contempt)), horizons)
        shares = (work - self.done[which]).clip(1, _ROOM).astype(np.int64)
        roots = pack(rules, turns.positions)
        room = turns.size * int(shares.max())
        tree = Tree(rules, cache, gamma, roots, room, ends, solution, contempt)
        tree.settle(settled)
        edges = np.zeros(0, np.int64)
        while not self._token.cancelled and (undecided := self._undecided(tree)).any():
            if not edges.size:
                counts = (tree.sizes // 8).clip(_LEAST_ROUND, _MOST_ROUND)
                edges = tree.select(np.minimum(counts, shares - tree.sizes) * undecided)
            if not edges.size:
                break
            tree.expand(edges[:_PER_CHECK])
            edges = edges[_PER_CHECK:]
            self._progress(float(self.done[0] + tree.sizes[0]) / self._effort.work)
        self.done[which] += tree.sizes
        return tree

    def _undecided(self, tree: Tree) -> Array:
        """Return a mask of the roots at which more search could be of use."""
        count = len(tree.sizes)
        undecided: Array = tree.best[:count] < PROVEN
        if self._effort.move_only:
            undecided &= (tree.scores[:count] > -PROVEN).sum(axis=1) > 1
        return undecided

    def _line_ends(
        self, draws: Draws, horizons: Array | None, packed: Array, plies: Array, roots: Array
    ) -> tuple[Array, Array]:
        """Return where lines end in a draw or at the horizon, and the scores of the moves there.

        The root's side pays for either: its contempt for a draw, and all it can at the horizon.
        """
        beyond = horizons is not None and plies >= horizons.take(roots)
        cost = np.where(beyond, 1, self._effort.contempt)
        return draws(packed, plies, roots) | beyond, np.where(plies & 1, -cost, cost)
