"""Master's analysis: a look-up where there is a solution, and elsewhere a network's search."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Final

import numpy as np

from ..cancellation import CancelToken
from ..models.folding import pack
from ..models.network import NetworkPolicy
from ..rules import GOING, Array, Position, Positions, Rules, legal_moves
from ..turn import Turn
from .cache import Cache
from .draws import Draws
from .forced import exact_scores, forced_scores
from .scores import NO_MOVE, PROVEN, WIN
from .solver import Solution
from .tree import Tree
from .values import Analysis, Value

SURE_PLIES: Final = 5  # a thorough analysis misses no result that can be forced within this many
_ROOM: Final = 200_000  # positions in a tree: about 110 MB
_DRAWN_LINE: Final = 6  # plies that are shown of an exact draw
_KEPT_LINES: Final = 3
_LEAST_ROUND: Final = 24
_MOST_ROUND: Final = 2000
_PER_CHECK: Final = 112  # positions expanded between looks at the clock: a few milliseconds


def with_twins(rules: Rules, position: Position, scores: Array) -> Array:
    """Give the same score to all moves that lead to one position. A search scores only one."""
    after = pack(rules, Positions(*rules.after(position.mine, position.theirs, rules.moves), 0))
    filled: Array = np.where(after[:, None] == after, scores, NO_MOVE).max(axis=1)
    return filled


class Analyst:
    """Looks up a position that the solution covers, and searches any other under the network."""

    def __init__(
        self, rules: Rules, policy: NetworkPolicy | None, solution: Solution | None
    ) -> None:
        """It needs a policy, a whole solution, or a policy and a solution of the endings."""
        self._rules = rules
        self._network = policy and (Cache(policy.network.values), policy.gamma)
        self._solution = solution

    def knows(self, position: Position) -> bool:
        """Return whether its values for the position are exact."""
        packed = pack(self._rules, position.batch())
        return bool(self._solution and self._solution.covers(packed)[0])

    def analyse(
        self,
        turn: Turn,
        work: float,
        token: CancelToken,
        thorough: bool = True,
        contempt: float = 0,
        progress: Callable[[float], object] = id,
        lines: int = 1,
    ) -> Analysis:
        """Expand up to `work` positions. To play for a win, give a repeat a cost in `contempt`."""
        rules = self._rules
        exact = self.knows(turn.position)
        if self._network and not exact:
            search = _Search(rules, *self._network, self._solution, turn, token, contempt, progress)
            scores, line = search.run(work, SURE_PLIES if thorough else SURE_PLIES - 1)
            certain = turn.drawing_moves(rules)
            done = search.done
            followed = search.lines
        else:
            scores = self._exact_scores(turn, token)
            line = [int(scores.argmax())]
            certain = np.ones(len(scores), np.bool_)
            done = 0
            followed = {}
        ranked = np.argsort(-scores).tolist()
        rivals = [move for move in ranked if move != line[0] and scores[move] > NO_MOVE]
        scores = with_twins(rules, turn.position, scores)
        legal = legal_moves(rules, turn.position)
        values = {move: Value.of(scores[move], certain[move]) for move in legal}
        least = _DRAWN_LINE if exact and lines > 1 else 0
        main, *others = (
            self._played_out(turn, moves, values[moves[0]].plies or least, token)
            for moves in (line, *(followed.get(move, [move]) for move in rivals[: lines - 1]))
        )
        return Analysis(values, main, done, tuple(others), exact)

    def _exact_scores(self, turn: Turn, token: CancelToken) -> Array:
        assert self._solution
        rules = self._rules
        root = pack(rules, turn.position.batch())
        scores: Array = exact_scores(rules, self._solution, root, Draws(rules, turn), token)[0]
        return scores

    def _played_out(
        self, turn: Turn, line: list[int], plies: int, token: CancelToken
    ) -> tuple[int, ...]:
        """Return the line, carried on towards that length for as long as best play is certain."""
        rules = self._rules
        for move in line[:-1]:
            turn = turn.after(rules, move)
        while len(line) < plies and not token.cancelled:
            turn = turn.after(rules, line[-1])
            left = plies - len(line)
            if rules.verdict(turn.position.mine, turn.position.theirs) != GOING:
                break
            if self.knows(turn.position):
                scores = self._exact_scores(turn, token)
            elif left < SURE_PLIES:
                root = pack(rules, turn.position.batch())
                scores = forced_scores(rules, root, max(2, left), Draws(rules, turn), token)
            else:
                break
            line = [*line, int(scores.argmax())]
        return tuple(line)


@dataclass
class _Search:
    """One analysis under a network, which may grow several trees one after another."""

    rules: Rules
    cache: Cache
    gamma: float
    solution: Solution | None
    turn: Turn
    token: CancelToken
    contempt: float
    progress: Callable[[float], object]
    done: int = 0  # positions expanded
    lines: dict[int, list[int]] = field(default_factory=dict)  # by their first moves

    def run(self, work: float, sure_plies: int) -> tuple[Array, list[int]]:
        """Return the score of each move, and the main line."""
        root = pack(self.rules, self.turn.position.batch())
        draws = Draws(self.rules, self.turn)
        forced = forced_scores(self.rules, root, sure_plies, draws, self.token)[0]
        scores, line, size = self._grow(root, forced, work)
        # A full tree makes way for a new one, to which the cache hands on what it found.
        while size == _ROOM and scores.max() < PROVEN:
            settled = np.where(abs(scores) > PROVEN, scores, forced)
            later, later_line, size = self._grow(root, settled, work)
            if size > _ROOM // 4 or later.max() > PROVEN:
                scores = later
                line = later_line
        # Once a win is proven, some more work goes into finding a nearer one.
        work = min(work, 3 * self.done + 500)
        while PROVEN < scores.max() < WIN - sure_plies - 2:
            horizon = WIN - scores.max() - 2
            nearer, nearer_line, _ = self._grow(root, np.minimum(forced, 0), work, horizon)
            if nearer.max() <= scores.max():
                break
            scores = np.where(nearer > np.maximum(scores, PROVEN), nearer, scores)
            line = nearer_line
        return scores, line

    def _grow(
        self, root: Array, settled: Array, work: float, horizon: float = np.inf
    ) -> tuple[Array, list[int], int]:
        """Grow a new tree, and return the root's scores, the main line and the tree's size."""
        # Whoever plays to win must not let the other side begin to repeat, so one repeat counts.
        draws = Draws(self.rules, self.turn, early=bool(self.contempt))
        ends = partial(self._line_ends, draws, horizon)
        room = int(min(_ROOM, max(1, work - self.done)))
        tree = Tree(
            self.rules, self.cache, self.gamma, root, room, ends, self.solution, self.contempt
        )
        tree.settle(settled)
        edges = np.zeros(0, np.int64)
        while tree.size < tree.room and not self.token.cancelled:
            if not edges.size:
                edges = tree.select(min(max(_LEAST_ROUND, tree.size // 8), _MOST_ROUND))
            if not edges.size or tree.best[0] > PROVEN:
                break
            tree.expand(edges[:_PER_CHECK])
            edges = edges[_PER_CHECK:]
            self.progress((self.done + tree.size) / work)
        self.done += tree.size
        for move in np.argsort(-tree.scores[0])[:_KEPT_LINES].tolist():
            self.lines.setdefault(move, tree.line(move))
        if tree.size == _ROOM:
            self.cache.remember(tree.keys, tree.best.clip(-1, 1))
        return tree.scores[0].copy(), tree.line(), tree.size

    def _line_ends(
        self, draws: Draws, horizon: float, packed: Array, plies: Array
    ) -> tuple[Array, Array]:
        """Return where lines end in a draw or at the horizon, and the scores of the moves there.

        The root's side pays for either: its contempt for a draw, and all it can at the horizon.
        """
        beyond = plies >= horizon
        cost = np.where(beyond, 1, self.contempt)
        return draws(packed, plies) | beyond, np.where(plies % 2, -cost, cost)
