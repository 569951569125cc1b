"""Checks what the lessons and the manual say will happen, on ten seeds each."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Final

import numpy as np

from ..arena.match import play_batched
from ..arena.processes import in_processes
from ..bridge import (
    LEARNERS,
    NEVER,
    CancelToken,
    InputError,
    PolicyPlayer,
    Position,
    Reason,
    Tally,
    is_listable,
    worst_result,
)
from ..players.factory import practice_opponents
from ..rules.catalogue import GAMES
from ..training.axis import climb_width
from ..training.loop import plain_run
from ..training.plan import Plan
from ..training.presets import PRESETS
from .figure import Figure

_SEEDS: Final = 10
_NEEDED: Final = 9
_TESTS: Final = 10_000
_LEAST_CLIMB: Final = 1 / 3  # of the graph's width


class ClaimProblem(Reason):
    """Why the check fails."""

    BROKEN = "These claims hold on too few seeds: {names}"


class Trained:
    """A finished run, and the questions that claims ask of it."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        run = plain_run(plan.rules, plan.settings).finish()
        self.policy = run.learner.policy
        self.run = run.training

    def but(self, **changes: Any) -> "Trained":
        return Trained(self._plan.changed(**changes))

    def against(self, name: str) -> Tally:
        rng = np.random.default_rng(0)
        opponent = practice_opponents(self._plan.rules)(name, rng)
        return play_batched(
            PolicyPlayer(self.policy, rng),
            opponent,
            _TESTS if is_listable(opponent.rules) else 1000,
        )

    def won(self, name: str) -> float:
        return self.against(name).shares[0]

    def lost(self, name: str) -> float:
        return self.against(name).shares[2]

    def at(self, games: int) -> Tally:
        return [point for point in self.run.curve if point.games <= games][-1].tally

    @property
    def unbeatable(self) -> bool:
        return min(worst_result(self.policy, seat) for seat in (0, 1)) >= 0

    @property
    def opening_value(self) -> float:
        return float(self.policy.scores(Position().batch()).max())

    @property
    def mean_score(self) -> float:
        return float(np.mean([point.tally.score for point in self.run.curve]))


def _optimism(one: Trained) -> bool:
    other = one.but(initial=0.0)
    meets_more = other.policy.size < 400 and one.policy.size > 600
    return meets_more and one.won("random") > other.won("random")


# By preset. Each says in code what the preset's sentence says in words.
CLAIMS: Final[dict[str, Callable[[Trained], bool]]] = {
    "quick-tictactoe": lambda one: (
        one.unbeatable
        and not any(point.tally.lost for point in one.run.curve if point.games > one.run.games / 10)
    ),
    "quick-quixo3": lambda one: one.won("minimax") == 0.5,
    "quick-quixo": lambda one: one.at(0).shares[2] > 0.5 and one.at(5000).score > 0.5,
    "classic-q": lambda one: one.at(2000).shares[2] > 0.1 and one.but(initial=1.0).unbeatable,
    "classic-values": lambda one: one.at(20_000).shares[0] > 0.8 and not one.unbeatable,
    "four-stages": lambda one: one.won("random") > 0.85 and one.lost("minimax:1") > 0.85,
    "gambler": lambda one: one.won("random") > 0.94 and one.lost("minimax") > 0,
    "one-line": lambda one: one.lost("minimax-fixed") == 0 and one.lost("minimax") > 0.5,
    "traps": lambda one: one.lost("minimax") == 0 and one.lost("random") > 0.1,
    "cure": lambda one: one.unbeatable,
    "symmetry-on": lambda one: one.lost("random") == 0,
    "symmetry-off": lambda one: (
        one.lost("random") > 0 and round(one.policy.size / one.but(symmetry=True).policy.size) == 7
    ),
    "sarsa": lambda one: one.opening_value < one.but(algorithm="q-learning").opening_value,
    "traces": lambda one: one.mean_score > one.but(trace=0.0).mean_score,
    "natural-decay": lambda one: (
        one.run.diagnostics[-1].epsilon < 0.2 and one.lost("random") < 0.01
    ),
    "optimism": _optimism,
    # The manual's, of a game's and a learner's defaults.
    "tictactoe values": lambda one: one.unbeatable,
}


def _plan(name: str) -> Plan:
    if name in PRESETS:
        return PRESETS[name].plan()
    game, learner = name.split()
    return Plan.usual(GAMES[game], learner)


def _check(job: tuple[str, int], _token: CancelToken) -> tuple[bool, float]:
    name, seed = job
    trained = Trained(_plan(name).changed(seed=seed))
    return name not in CLAIMS or CLAIMS[name](trained), climb_width(trained.run)


def claims(names: Iterable[str] = CLAIMS) -> Iterator[Figure]:
    broken = []
    for name in names:
        jobs = [(name, seed) for seed in range(_SEEDS)]
        held, widths = np.array([result for _, result in in_processes(_check, jobs, NEVER)]).T
        yield Figure(f"{name}, seeds on which its claim holds", int(held.sum()), f"of {_SEEDS}")
        yield Figure(
            f"{name}, seeds on which the climb is wide",
            int((widths >= _LEAST_CLIMB).sum()),
            f"of {_SEEDS}",
        )
        if held.sum() < _NEEDED:
            broken.append(name)
    if broken:
        raise InputError(ClaimProblem.BROKEN, names=", ".join(broken))


def climbs() -> Iterator[Figure]:
    jobs = [(f"{game} {learner}", 0) for game in GAMES for learner in LEARNERS]
    for index, (_, width) in in_processes(_check, jobs, NEVER):
        yield Figure(f"{jobs[index][0]} at its defaults, width of the climb", 100 * width, "%")
