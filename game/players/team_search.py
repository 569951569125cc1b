"""The computer in Quixo for four: a narrow minimax, judged by the two-player network."""

import math
from collections.abc import Sequence
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.random import Generator

from ..bridge import (
    GOING,
    LOSES_TO_REPLY,
    LOST,
    NO_MOVE,
    PROVEN,
    WIN,
    WINS_AT_ONCE,
    WON,
    Analysis,
    Array,
    Budget,
    InputError,
    MoveDraws,
    NetworkPolicy,
    Player,
    Positions,
    RandomPlayer,
    Turn,
    Turns,
    Value,
    draw_test,
    marked,
    one_ply_earlier,
    pack,
)
from ..rules import GridRules, RulesProblem
from ..rules.teams import TeamRules, barred, is_far, team_position
from .problems import PlayerProblem
from .spec import LADDER, Kind, PlayerSpec

_MOBILITY: Final = 0.06  # worth of the square root of the cubes that a seat can take
_CONTEMPT: Final = 0.3


class TeamLevel(NamedTuple):
    """How a character plays for four."""

    widths: tuple[int, ...]  # how many moves are followed further, at each ply but the last
    noise: float
    careful: float = 1  # the chance, each turn, that it sees what the next seat could win with


TEAM_LEVELS: Final = {
    "balsa": TeamLevel((), 0.6, 0.1),
    "cherry": TeamLevel((), 0.2, 0.6),
    "oak": TeamLevel((), 0.04),
    "ebony": TeamLevel((20, 6, 6), 0.002),
}


class _Boards(NamedTuple):
    mine: Array
    theirs: Array
    far: Array
    seat: int

    def take(self, which: Any) -> "_Boards":
        return _Boards(self.mine[which], self.theirs[which], self.far[which], self.seat)


def _times_seen(turn: Turn, boards: _Boards) -> Array:
    """Return how often each board has come up before the turn."""
    times = np.zeros(boards.mine.shape, np.int64)
    for seen in map(team_position, turn.earlier):
        if seen.seat == boards.seat:
            times += (
                (boards.mine == seen.mine)
                & (boards.theirs == seen.theirs)
                & (boards.far == seen.far)
            )
    return times


class TeamSearch:
    """Scores moves on the scale that all searches share."""

    def __init__(self, rules: GridRules, policy: NetworkPolicy | None) -> None:
        """Search with the network of Master for `rules.plain`."""
        assert isinstance(rules, TeamRules)
        assert policy
        self._rules = rules
        self._plain = rules.plain
        self._network = policy.network
        self._takes, self._puts = (1 << np.array(rules.plain.paths, np.uint32)).T

    def scores(
        self, turn: Turn, widths: Sequence[int], budget: Budget, careful: bool = True
    ) -> Array:
        """Return a score for every move, from the deepest search that there is time for."""
        now = team_position(turn.position)
        mine, theirs, far = np.array([[now.mine], [now.theirs], [now.far]], np.uint32)
        root = _Boards(mine, theirs, far, now.seat)
        scores: Array = self._scores(root, (), careful, budget)[0]
        for depth in range(1, len(widths) + 1):
            deeper = self._scores(root, widths[:depth], careful, budget)[0]
            if budget.limit.cancelled:
                break
            scores = deeper
        return self._draws(turn, root).valued(scores, -_CONTEMPT) if turn.earlier else scores

    def _draws(self, turn: Turn, root: _Boards) -> MoveDraws:
        """Return which of the root's moves draw, let the next seat draw, or repeat a position."""
        legal, after = self._children(root)
        after = after.take(0)
        legal_replies, replies = self._children(after)
        going = legal[0] & (self._plain.verdict(after.mine, after.theirs) == GOING)
        offering = (legal_replies & self._drawn(turn, replies, 2)).any(axis=1)
        repeating = _times_seen(turn, after) > 0
        return MoveDraws(going & self._drawn(turn, after, 1), going & offering, repeating)

    def _drawn(self, turn: Turn, boards: _Boards, plies: int) -> Array:
        """Return a mask of the boards that are drawn by rule, that many plies after the turn."""
        now = turn.position
        quiet = marked(boards.mine, boards.theirs) == marked(now.mine, now.theirs)
        quiet_plies = quiet * (len(turn.earlier) + plies)
        test = draw_test(self._rules, _times_seen(turn, boards) + 1, quiet_plies)
        drawn: Array = test.drawn & (self._plain.verdict(boards.mine, boards.theirs) == GOING)
        return drawn

    def _children(self, boards: _Boards) -> tuple[Array, _Boards]:
        """Return, for each [board, move], whether the move is legal and what it leads to."""
        plain = self._plain
        mine, theirs, far = (part[:, None] for part in boards[:3])
        legal = self._rules.blocked_for(mine, theirs, far, boards.seat) & self._takes == 0
        must_pass = ~legal.any(axis=1, keepdims=True)
        next_mine, next_theirs = plain.after(mine, theirs, plain.moves)
        to_near = plain.after(np.zeros_like(far), far, plain.moves)[0]
        to_far = to_near | self._puts
        dots = (to_far, to_near) if is_far(boards.seat) else (to_near, to_far)
        # The columns are the moves: each slide with its two dots, and then the pass.
        children = _Boards(
            np.hstack([next_mine, next_mine, theirs]),
            np.hstack([next_theirs, next_theirs, mine]),
            np.hstack([*dots, far]),
            (boards.seat + 1) % self._rules.seats,
        )
        return np.hstack([legal, legal, must_pass]), children

    def _estimates(self, boards: _Boards) -> Array:
        """Return the network's values, with a little more for each cube that a seat can take."""
        packed = pack(self._plain, Positions(boards.mine, boards.theirs, 0))
        keys, which = np.unique(packed, return_inverse=True)
        worth: Array = self._network.values(keys)[which]
        edge = np.uint32(self._plain.starts)
        for seat in self._rules.seats_of(0):  # a near seat and a far one
            for sign, own, other in (
                (1, boards.mine, boards.theirs),
                (-1, boards.theirs, boards.mine),
            ):
                free = np.bitwise_count(edge & ~barred(own, other, boards.far, seat))
                worth += sign * _MOBILITY * np.sqrt(free.astype(np.float32))
        return worth.clip(-0.99, 0.99)

    def _scores(
        self, boards: _Boards, widths: Sequence[int], careful: bool, budget: Budget
    ) -> Array:
        """Return the scores by [board, move]. The best `widths[0]` moves are searched further."""
        legal, every = self._children(boards)
        after = every.take(legal)
        verdict = self._plain.verdict(after.mine, after.theirs)
        found = np.select([verdict == LOST, verdict == WON], [WINS_AT_ONCE, -WINS_AT_ONCE], 0.0)
        going = verdict == GOING
        if careful:
            blocked = self._rules.blocked_for(*after)
            losing = going & self._plain.can_win_without(after.mine, after.theirs, blocked)
            found[losing] = LOSES_TO_REPLY
            going = going ^ losing
        found[going] = -self._estimates(after.take(going))
        scores = np.full(legal.shape, NO_MOVE)
        scores[legal] = found
        if widths and not budget.limit.cancelled:
            followed = np.zeros(legal.shape, np.bool_)
            np.put_along_axis(followed, np.argsort(-scores, axis=1)[:, : widths[0]], True, axis=1)
            followed &= (abs(scores) < PROVEN) & (scores.max(axis=1, keepdims=True) < PROVEN)
            if followed.any():
                best = self._scores(every.take(followed), widths[1:], True, budget).max(axis=1)
                scores[followed] = one_ply_earlier(best)
                # A skipped move must not outrank those that were searched, unless they lose.
                playable = followed & (scores > -PROVEN)
                worst = np.where(playable, scores, 1).min(axis=1, keepdims=True)
                skipped = ~followed & (abs(scores) < PROVEN)
                scores = np.where(skipped, np.minimum(scores, worst - 0.01).clip(-1), scores)
        return scores

    def analysis(self, turn: Turn, budget: Budget) -> Analysis:
        scores = self.scores(turn, TEAM_LEVELS["ebony"].widths, budget).tolist()
        values = {move: Value.of(score) for move, score in enumerate(scores) if score > NO_MOVE}
        # Each slide is listed once, with its better dot.
        paths = self._rules.paths
        slides = {paths[move]: move for move in sorted(values, key=scores.__getitem__)}
        best, *others = sorted(slides.values(), key=scores.__getitem__, reverse=True)[:3]
        return Analysis(values, (best,), 0, tuple((move,) for move in others))


class TeamPlayer(Player):
    """Takes whichever seat is to move."""

    search_depth = 99

    def __init__(
        self, rules: GridRules, rng: Generator, search: TeamSearch, level: TeamLevel
    ) -> None:
        super().__init__(rules, rng)
        self._search = search
        self._level = level
        self.cost = 300 + 80 * math.prod(level.widths)

    def choose_many(self, turns: Turns) -> Array:
        raise InputError(RulesProblem.FOR_TWO)

    def choose(self, turn: Turn, budget: Budget) -> int:
        widths, noise, careful = self._level
        scores = self._search.scores(turn, widths, budget, self.rng.random() < careful)
        # Magnified, proven results are beyond the reach of the noise.
        scores = np.where(abs(scores) > PROVEN, scores * WIN, scores)
        return int((scores + noise * self.rng.gumbel(size=len(scores))).argmax())


class _RandomTeamPlayer(RandomPlayer):
    """Plays any legal move, where the dots decide what is legal."""

    rules: GridRules

    def choose(self, turn: Turn, budget: Budget) -> int:
        return int(self.rng.choice(self.rules.legal(turn.position)))


def team_player(
    spec: PlayerSpec, rules: GridRules, rng: Generator, policy: NetworkPolicy | None
) -> Player:
    """Return the player. A character with no level of its own plays as the nearest below it."""
    if spec.kind is Kind.RANDOM:
        return _RandomTeamPlayer(rules, rng)
    if spec.kind not in (Kind.CHARACTER, Kind.MASTER):
        raise InputError(PlayerProblem.NOT_FOR_FOUR, name=spec)
    names = list(LADDER)
    below = names[: names.index(spec.character or names[-1]) + 1]
    level = next(TEAM_LEVELS[name] for name in reversed(below) if name in TEAM_LEVELS)
    return TeamPlayer(rules, rng, TeamSearch(rules, policy), level)
