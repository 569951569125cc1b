"""Players with a style: what they like, what they overlook, and how far they search."""

from typing import Final

import numpy as np
from numpy.random import Generator

from ..choice import best_of
from ..models.network import NetworkPolicy
from ..repeats import DRAW_WORTH, MoveDraws
from ..rules import GOING, LOST, Array, Positions, Rules, children, pack
from ..search.analysis import Analyst
from ..search.best_first import Effort, search_cost
from ..search.scores import LOSES_TO_REPLY, NO_MOVE, PROVEN, WIN, verdict_scores
from ..search.solver import Solution, Solutions
from ..turn import Turns
from .base import Budget, Player
from .characters import CHARACTERS, PlayStyle
from .landmarks import landmarks_of
from .master import Master
from .taste import Noticed
from .traps import first_traps, sets_solved_trap

_FULL_WORK: Final = 50_000  # positions a move, for the character that is Master
_DIAGONAL_POWER: Final = 1.6  # raising a chance to this power makes a diagonal the harder to notice
_HOPELESS: Final = 3  # cubes behind, at which a player with no network welcomes a draw
_LOOKUP_COST: Final = 0.05  # microseconds for one position in a solution
_TRAP_CANDIDATES: Final = 16
_SURE_PLIES: Final = 4  # a character that searches misses no result within this many
_RESOLVE: Final = 100  # more than any taste, and less than a forced result


def make_character(
    name: str, rules: Rules, rng: Generator, policy: NetworkPolicy | None, solutions: Solutions
) -> Player:
    """Return the character's player. `policy` is Master's network, or None on a solved board."""
    style = dict(CHARACTERS)[name]
    if style is None:
        return Master(rules, rng, policy, solutions(rules), _FULL_WORK)
    solution = solutions(rules) if style.endgames or not policy else None
    kind = SearchingPlayer if style.work > 1 else StyledPlayer
    return kind(rules, rng, policy, solution, style)


class StyledPlayer(Player):
    """Looks at its own move and the reply, for a whole batch at once."""

    search_depth = 2

    def __init__(
        self,
        rules: Rules,
        rng: Generator,
        policy: NetworkPolicy | None,
        solution: Solution | None,
        style: PlayStyle,
    ) -> None:
        super().__init__(rules, rng)
        self._policy = policy
        self._whole_solution = None if policy else solution
        self._style = style
        self._landmarks = landmarks_of(rules)
        self.cost = 0.4 * len(rules.moves) + (policy.cost * style.work if policy else 0)

    def choose_many(self, turns: Turns) -> Array:
        noticed = self._notice(turns.size)
        scores = self._scores(turns.positions, noticed)
        return best_of(self._ranks(turns, scores, noticed), self.rng)

    def _notice(self, count: int) -> Noticed:
        power = np.where(self._landmarks.diagonals, _DIAGONAL_POWER, 1)
        mine, theirs = self.rng.random((2, count, len(power)))
        return Noticed(mine < self._style.sees_own**power, theirs < self._style.sees_theirs**power)

    def _scores(self, positions: Positions, noticed: Noticed) -> Array:
        """Return the score of each [position, move], as far as it notices wins and threats."""
        rules = self.rules
        legal, after = children(rules, positions)
        rows = legal.nonzero()[0]
        verdict = rules.verdict(after.mine, after.theirs)
        won = verdict == LOST
        going = verdict == GOING
        losing = going & rules.can_win(after.mine, after.theirs)
        if self._style.sees_own < 1:
            going[won] = self._overlooked(after.theirs[won], noticed.mine[rows[won]])
        if self._style.sees_theirs < 1 and losing.any():
            losing[losing] = self._sees_threat(after.take(losing), noticed.theirs[rows[losing]])
        scores = np.full(legal.shape, NO_MOVE)
        found = np.where(losing, LOSES_TO_REPLY, verdict_scores(verdict)).astype(scores.dtype)
        unclear = going & ~losing
        found[unclear] = self._estimates(positions, after.take(unclear), rows[unclear])
        scores[legal] = found
        if not self._whole_solution:
            return scores
        solved = self._whole_solution.move_scores(positions)
        return np.where(self._foreseen(solved), solved, scores)

    def _estimates(self, positions: Positions, after: Positions, rows: Array) -> Array:
        """Return what each child is worth to whoever moves into it. `rows` gives its parent."""
        if self._policy and self._style.work:
            # A quarter of the moves lead where another does.
            distinct, which = np.unique(pack(self.rules, after), return_inverse=True)
            return -self._policy.gamma * self._policy.network.values(distinct).take(which)
        # Taste tells the moves apart, so this only says whether playing on is better than a draw.
        behind = np.bitwise_count(positions.theirs) >= np.bitwise_count(positions.mine) + _HOPELESS
        return np.where(behind, -1, 1)[rows]

    def _overlooked(self, boards: Array, noticed: Array) -> Array:
        """Return a mask of the winning boards that win only by lines that are not noticed."""
        full = self._landmarks.counts(boards) == self._landmarks.size
        overlooked: Array = full.any(axis=1) & ~(full & noticed).any(axis=1)
        return overlooked

    def _sees_threat(self, positions: Positions, noticed: Array) -> Array:
        """Return a mask of the positions in which one of the opponent's wins in one is noticed."""
        legal, after = children(self.rules, positions)
        wins = self.rules.verdict(after.mine, after.theirs) == LOST
        rows = legal.nonzero()[0][wins]
        seen = np.zeros(positions.size, np.bool_)
        seen[rows[~self._overlooked(after.theirs[wins], noticed[rows])]] = True
        return seen

    def _foreseen(self, solved: Array) -> Array:
        """Return a mask of the forced results that are near enough to be seen on this turn."""
        moves = np.maximum((WIN - abs(solved) + 1) // 2, 0)
        near = self.rng.random((len(solved), 1)) < self._style.foresight**moves
        seen: Array = near & (abs(solved) > PROVEN)
        return seen

    def _ranks(self, turns: Turns, scores: Array, noticed: Noticed) -> Array:
        """Add taste and noise to the scores. They never outweigh a forced result or its length.

        Nor do they decide whether it wants a draw.
        """
        liking = self._style.taste.appeal(self.rules, turns.positions, noticed)
        if turns.quiet.any():
            draws = MoveDraws.of(self.rules, turns)
            scores = draws.valued(scores, DRAW_WORTH)
            ahead = scores.max(axis=1, keepdims=True) > DRAW_WORTH
            liking -= _RESOLVE * (ahead & (draws.drawing | draws.offering))
            liking += _RESOLVE * (~ahead & draws.drawing)
        liking += self._style.noise * self.rng.gumbel(size=scores.shape)
        ranks: Array = np.where(abs(scores) > PROVEN, scores * WIN, scores) + liking
        return ranks


class SearchingPlayer(StyledPlayer):
    """Applies its style to the values from Master's search."""

    def __init__(
        self,
        rules: Rules,
        rng: Generator,
        policy: NetworkPolicy | None,
        solution: Solution | None,
        style: PlayStyle,
    ) -> None:
        super().__init__(rules, rng, policy, solution, style)
        self._analyst = Analyst(rules, policy, solution)
        if policy:
            self.search_depth = Master.search_depth
            self.cost = search_cost(policy, style.work)
        elif style.traps:
            self.cost += _TRAP_CANDIDATES * _LOOKUP_COST * len(rules.moves)

    def choose_many(self, turns: Turns) -> Array:
        return self.choose_within(turns, Budget())

    def choose_within(self, turns: Turns, budget: Budget) -> Array:
        solution = self._whole_solution
        if solution:
            scores = solution.move_scores(turns.positions)
        else:
            effort = Effort(self._style.work, _SURE_PLIES, move_only=True)
            scores = self._analyst.scores(turns, effort, budget.limit)
        ranks = self._searched_ranks(turns, scores)
        if self._style.traps:
            rows, moves = self._trap_candidates(ranks)
            if solution:
                traps = sets_solved_trap(self.rules, solution, turns.positions.take(rows), moves)
            else:
                traps = first_traps(self.rules, turns, rows, moves, budget.limit)
            ranks[rows, moves] += self._style.traps * traps
        return np.asarray(ranks.argmax(axis=1))

    def _searched_ranks(self, turns: Turns, scores: Array) -> Array:
        if self._whole_solution:
            within_two_plies = abs(scores) >= WIN - 2
            scores = np.where(self._foreseen(scores) | within_two_plies, scores, 0)
        return self._ranks(turns, scores, self._notice(turns.size))

    def _trap_candidates(self, ranks: Array) -> tuple[Array, Array]:
        """Return the rows and moves that a trap could make the best, where no result is proven."""
        best = ranks.max(axis=1, keepdims=True)
        tempting = (ranks > best - self._style.traps) & (abs(best) < PROVEN)
        leading = np.argsort(-np.where(tempting, ranks, -np.inf), axis=1)[:, :_TRAP_CANDIDATES]
        rows, places = np.take_along_axis(tempting, leading, axis=1).nonzero()
        return rows, leading[rows, places]
