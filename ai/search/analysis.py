"""What Master makes of a position: a value for each move, a main line, and what is proven."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final, NamedTuple

import numpy as np

from ..cancellation import CancelToken
from ..models.folding import pack
from ..models.network import NetworkPolicy
from ..players.base import Turn
from ..rules import GOING, Array, Position, Positions, Rules, legal_moves
from .cache import Cache
from .draws import Draws
from .forced import exact_scores, forced_scores
from .solver import Solution, solve
from .tree import NO_MOVE, PROVEN, WIN, Tree

SURE_PLIES: Final = 5  # a thorough analysis misses no result that can be forced within this many
_ROOM: Final = 200_000  # positions in a tree: about 110 MB
_DRAWN_LINE: Final = 6  # plies that are shown of an exact draw
_LEAST_ROUND: Final = 24
_MOST_ROUND: Final = 2000
_PER_CHECK: Final = 112  # positions expanded between looks at the clock: a few milliseconds


class Value(NamedTuple):
    """Of a move, to the player who makes it."""

    worth: float  # from -1 to 1
    proven: bool = False  # if so, `worth` is 1, 0 or -1
    plies: int = 0  # within which a proven win or loss comes, this move included

    @property
    def wins(self) -> bool:
        return self.proven and self.worth > 0

    @property
    def loses(self) -> bool:
        return self.proven and self.worth < 0

    def for_x(self, side: int) -> "Value":
        """As the player who started sees it, if it is that side's."""
        return self._replace(worth=-self.worth) if side else self

    @property
    def rank(self) -> float:
        """Higher is better: a nearer win, a farther loss."""
        return self.worth * (WIN - self.plies) if self.proven else self.worth


@dataclass(frozen=True)
class Analysis:
    """The result of one search."""

    values: dict[int, Value]  # for every legal move
    line: tuple[int, ...]  # best play, as far as it was followed
    work: int  # positions expanded
    others: tuple[tuple[int, ...], ...] = ()  # the next best lines, if they were asked for
    exact: bool = False  # whether every value comes from a solution

    @property
    def best(self) -> Value:
        value = self.values[self.line[0]]
        # A draw that is on offer does not prove that there is nothing better.
        return (
            value
            if value.worth or all(other.proven for other in self.values.values())
            else Value(0.0)
        )


def _value(score: float, certain: bool) -> Value:
    if abs(score) > PROVEN:
        return Value(float(np.sign(score)), True, round(WIN - abs(score)))
    return Value(0.0, True) if certain else Value(float(score))


def with_twins(rules: Rules, position: Position, scores: Array) -> Array:
    """A search scores only one of the moves that lead to the same position. Give the others its score."""
    after = pack(rules, Positions(*rules.after(position.mine, position.theirs, rules.moves), 0))
    filled: Array = np.where(after[:, None] == after, scores, NO_MOVE).max(axis=1)
    return filled


class Analyst:
    """It looks up a position that is solved, and searches any other under the policy's network."""

    def __init__(self, rules: Rules, policy: NetworkPolicy | None, endgames: bool = True) -> None:
        """Without `endgames` a network does without the table of boards with one blank or none."""
        self._rules = rules
        self._network = policy and (Cache(policy.network.values), policy.gamma)
        self._table = solve(rules) if endgames or not policy else None

    def knows(self, position: Position) -> bool:
        """Whether its values there are exact."""
        return bool(self._table and self._table.covers(pack(self._rules, position.batch()))[0])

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
        """Expand up to `work` positions. With `contempt` it plays to win: a repeat costs it that much."""
        rules = self._rules
        followed = dict[int, list[int]]()
        if self._network and not self.knows(turn.position):
            search = _Search(rules, *self._network, self._table, turn, token, contempt, progress)
            scores, line = search.run(work, SURE_PLIES if thorough else SURE_PLIES - 1)
            drawn = turn.drawing_moves(rules)
            done = search.done
            followed = search.lines
        else:
            scores = exact_scores(
                rules, pack(rules, turn.position.batch()), Draws(rules, turn), token
            )[0]
            line = [int(scores.argmax())]
            drawn = np.ones(len(scores), np.bool_)
            done = 0
        rivals = [
            move
            for move in np.argsort(-scores).tolist()
            if move != line[0] and scores[move] > NO_MOVE
        ]
        scores = with_twins(rules, turn.position, scores)
        exact = self.knows(turn.position)
        values = {
            move: _value(scores[move], drawn[move]) for move in legal_moves(rules, turn.position)
        }
        least = _DRAWN_LINE if exact and lines > 1 else 0
        main, *others = (
            tuple(_played_out(rules, turn, one, values[one[0]].plies or least, token, self.knows))
            for one in (line, *(followed.get(move, [move]) for move in rivals[: lines - 1]))
        )
        return Analysis(values, main, done, tuple(others), exact)


def _played_out(
    rules: Rules,
    turn: Turn,
    line: list[int],
    plies: int,
    token: CancelToken,
    solved: Callable[[Position], bool],
) -> list[int]:
    """The line carried on to that length, if what is missing can be looked up or searched exhaustively."""
    for move in line[:-1]:
        turn = turn.after(rules, move)
    while len(line) < plies and not token.cancelled:
        turn = turn.after(rules, line[-1])
        if rules.verdict(*turn.position[:2]) != GOING:
            break
        root = pack(rules, turn.position.batch())
        draws = Draws(rules, turn)
        if solved(turn.position):
            scores = exact_scores(rules, root, draws, token)
        elif plies - len(line) < SURE_PLIES:
            scores = forced_scores(rules, root, max(2, plies - len(line)), draws, token)
        else:
            break
        line = [*line, int(scores.argmax())]
    return line


class _Search:
    def __init__(
        self,
        rules: Rules,
        cache: Cache,
        gamma: float,
        table: Solution | None,
        turn: Turn,
        token: CancelToken,
        contempt: float,
        progress: Callable[[float], object],
    ) -> None:
        self._rules = rules
        self._cache = cache
        self._gamma = gamma
        self._table = table
        self._token = token
        self._contempt = contempt
        self._progress = progress
        self._root = pack(rules, turn.position.batch())
        self._draws = Draws(rules, turn)
        # Whoever plays to win must not let the other side begin to repeat, so even a first repeat counts.
        self._avoided = Draws(rules, turn, early=bool(contempt))
        self.done = 0
        self.lines: dict[int, list[int]] = {}  # by their first moves

    def run(self, work: float, sure_plies: int) -> tuple[Array, list[int]]:
        forced = forced_scores(self._rules, self._root, sure_plies, self._draws, self._token)[0]
        scores, line, size = self._grow(forced, work)
        while size == _ROOM and scores.max() < PROVEN:
            # A full tree makes way for a new one, to which the cache hands on what it found.
            later, its_line, size = self._grow(np.where(abs(scores) > PROVEN, scores, forced), work)
            if size > _ROOM // 4 or later.max() > PROVEN:
                scores = later
                line = its_line
        work = min(work, 3 * self.done + 500)
        while scores.max() > PROVEN and (plies := WIN - scores.max()) > sure_plies + 2:
            nearer, its_line, _ = self._grow(np.minimum(forced, 0), work, horizon=plies - 2)
            if nearer.max() <= scores.max():
                break
            scores = np.where(nearer > np.maximum(scores, PROVEN), nearer, scores)
            line = its_line
        return scores, line

    def _grow(
        self, settled: Array, work: float, horizon: float = np.inf
    ) -> tuple[Array, list[int], int]:
        """The root's scores, the main line and the size of a new tree. Lines end at the horizon."""

        def drawn(packed: Array, plies: Array) -> tuple[Array, Array]:
            cost = np.where(plies >= horizon, 1, self._contempt)
            return self._avoided(packed, plies) | (plies >= horizon), np.where(
                plies % 2, -cost, cost
            )

        tree = Tree(
            self._rules,
            self._cache,
            self._gamma,
            self._root,
            int(min(_ROOM, max(1, work - self.done))),
            drawn,
            self._table,
            self._contempt,
        )
        tree.settle(settled)
        edges = np.zeros(0, np.int64)
        while tree.size < tree.room and not self._token.cancelled:
            if not edges.size:
                edges = tree.select(min(max(_LEAST_ROUND, tree.size // 8), _MOST_ROUND))
            if not edges.size or tree.best[0] > PROVEN:
                break
            tree.expand(edges[:_PER_CHECK])
            edges = edges[_PER_CHECK:]
            self._progress((self.done + tree.size) / work)
        self.done += tree.size
        self.lines = {
            move: tree.line(move) for move in np.argsort(-tree.scores[0])[:3].tolist()
        } | self.lines
        if tree.size == _ROOM:
            self._cache.remember(tree.keys, tree.best.clip(-1, 1))
        return tree.scores[0].copy(), tree.line(), tree.size
