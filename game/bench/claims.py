"""Checks what the lessons' captions and the manual say will happen, on ten seeds each."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Final

import numpy as np

from ..arena.processes import in_processes
from ..bridge import LEARNERS, NEVER, CancelToken, InputError, Reason, worst_result
from ..formats.curves import RunCurve
from ..rules.catalogue import GAMES
from ..training.axis import climb_width
from ..training.comparison import METRICS, area_under, series
from ..training.experiment import lesson_trials, run_trials
from ..training.loop import plain_run
from ..training.plan import Plan
from ..training.presets import PRESETS
from .figure import Figure

_SEEDS: Final = 10
_NEEDED: Final = 9

Runs = dict[str, RunCurve]  # a lesson's, with one seed


class ClaimProblem(Reason):
    """Why the check fails."""

    BROKEN = "These claims hold on too few seeds: {names}"


def _at(curve: RunCurve, metric: str, games: float = np.inf) -> float:
    """Return the curve's height after that many games, or at its end."""
    return float(np.interp(games, *series(curve, METRICS[metric].read)))


def _area(curve: RunCurve) -> float:
    return area_under(series(curve, METRICS["score"].read), curve.games)


def _opponents(runs: Runs) -> bool:
    gambler, one_line, traps, cure = (
        runs[name].report for name in ("gambler", "one-line", "traps", "cure")
    )
    return (
        gambler["random"].score > 0.95
        and gambler["minimax"].lost > 0
        and one_line["minimax-fixed"].lost == 0 < one_line["minimax"].lost
        and traps["minimax"].lost == 0 < traps["random"].lost
        and not any(tally.lost for tally in cure.values())
    )


def _exploration(runs: Runs) -> bool:
    greedy = runs["greedy"]
    others = [curve for curve in runs.values() if curve is not greedy]
    return (
        _at(greedy, "positions") < 400
        and all(_at(curve, "positions") > 550 for curve in others)
        and all(_at(curve, "score") > _at(greedy, "score") for curve in others)
        and min(others, key=_area) is runs["optimism"]
    )


def _sarsa(runs: Runs) -> bool:
    sarsa = runs["sarsa"]
    q = runs["q-learning"]
    strong = min(_at(sarsa, "score"), _at(q, "score")) > 0.9
    return strong and _at(sarsa, "opening") < _at(q, "opening") - 0.1


def _symmetry(runs: Runs) -> bool:
    folded = runs["symmetry-on"]
    plain = runs["symmetry-off"]
    larger = round(_at(plain, "positions") / _at(folded, "positions"))
    return larger == 7 and _at(folded, "lost") == 0 < _at(plain, "lost")


def _classics(runs: Runs) -> bool:
    values = runs["classic-values"]
    q = runs["classic-q"]
    return _at(values, "score", 2000) > _at(q, "score", 2000) and _at(values, "lost") > 0


def _inputs(runs: Runs) -> bool:
    return _at(runs["line-inputs"], "score") > _at(runs["bare-cells"], "score") + 0.2


def _generalising(runs: Runs) -> bool:
    table = runs["four-stages"].report
    network = runs["network"].report
    return (
        table["random"].shares[0] > 0.85
        and table["minimax:1"].shares[2] > 0.85
        and network["minimax:1"].shares[2] < 0.5
    )


# By lesson. Each says in code what the caption says in words, of the curves that the lesson draws.
CLAIMS: Final[dict[str, Callable[[Runs], bool]]] = {
    "opponents": _opponents,
    "exploration": _exploration,
    "sarsa": _sarsa,
    "traces": lambda runs: _area(runs["traces"]) > _area(runs["no-traces"]),
    "symmetry": _symmetry,
    "classics": _classics,
    "inputs": _inputs,
    "generalising": _generalising,
}
# The runs of which the manual says that they end unbeatable.
_UNBEATABLE: Final[dict[str, Callable[[], Plan]]] = {
    "the default Q-table": lambda: Plan.usual(GAMES["tictactoe"], "qtable"),
    "the default values": lambda: Plan.usual(GAMES["tictactoe"], "values"),
    "classic-q with --initial 1": lambda: PRESETS["classic-q"].plan().changed(initial=1.0),
}


def lesson_runs(name: str, seeds: int = _SEEDS) -> list[Runs]:
    """Run a lesson as the window does, and return its runs for each seed."""
    by_seed: dict[int, Runs] = defaultdict(dict)
    for _, (curve, *_) in run_trials(lesson_trials(name, seeds), NEVER):
        by_seed[curve.fact("seed")][curve.fact("agent")] = curve
    return list(by_seed.values())


def _ends_unbeatable(job: tuple[str, int], _token: CancelToken) -> bool:
    name, seed = job
    plan = _UNBEATABLE[name]().changed(seed=seed)
    policy = plain_run(plan.rules, plan.settings).finish().learner.policy
    return min(worst_result(policy, seat) for seat in (0, 1)) >= 0


def _seeds_that_hold(name: str) -> int:
    if name in CLAIMS:
        return sum(map(CLAIMS[name], lesson_runs(name)))
    jobs = [(name, seed) for seed in range(_SEEDS)]
    return sum(held for _, held in in_processes(_ends_unbeatable, jobs, NEVER))


def claims(names: Iterable[str] = (*CLAIMS, *_UNBEATABLE)) -> Iterator[Figure]:
    broken = []
    for name in names:
        held = _seeds_that_hold(name)
        claim = "its caption holds" if name in CLAIMS else "it ends unbeatable"
        yield Figure(f"{name}, seeds on which {claim}", held, f"of {_SEEDS}")
        if held < _NEEDED:
            broken.append(name)
    if broken:
        raise InputError(ClaimProblem.BROKEN, names=", ".join(broken))


def _climb(job: tuple[str, str], _token: CancelToken) -> float:
    game, learner = job
    plan = Plan.usual(GAMES[game], learner)
    return climb_width(plain_run(plan.rules, plan.settings).finish().training)


def climbs() -> Iterator[Figure]:
    jobs = [(game, learner) for game in GAMES for learner in LEARNERS]
    for index, width in in_processes(_climb, jobs, NEVER):
        name = " ".join(jobs[index])
        yield Figure(f"{name} at its defaults, width of the climb", 100 * width, "%")
