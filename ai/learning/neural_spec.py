"""The entry for the neural learner, which practises with a search or without one."""

from typing import Final

from ..models.network import NetworkPolicy
from .learner import LearnerSetup
from .neural import NeuralLearner
from .searched import SearchedLearner
from .settings import SELF, Stage
from .spec import LearnerSpec


def _make(setup: LearnerSetup) -> NeuralLearner:
    return SearchedLearner(setup) if setup.settings.search else NeuralLearner(setup)


SPEC: Final = LearnerSpec(
    "neural",
    "Neural",
    "Neural: a network that also judges positions it has never met.",
    "A network guesses what a position is worth. It is corrected, again and again, towards the "
    "worth of the best move there, and what it learns carries over to positions that it has never "
    "met.",
    make=_make,
    model=NetworkPolicy,
    settings=("symmetry", "cutoff", "width", "inputs", "search", "teacher"),
    small_board={
        "stages": (Stage(SELF, 30_000),),
        "alpha": 0.003,
        "gamma": 0.97,
        "epsilon": 0.6,
        "epsilon_end": 0.4,
        "cutoff": 100,
    },
    large_board={
        "stages": (Stage(SELF, 20_000),),
        "measure": "minimuddled:0.1:1",  # it soon beats Random every time
        "alpha": 0.004,
        "gamma": 0.99,
        "epsilon": 0.1,
        "epsilon_end": 0.04,
        "cutoff": 50,
        "inputs": "lines",
    },
    long_run={"stages": (Stage(SELF, 360_000),), "width": 192, "search": 1, "alpha": 0.003},
    rates=(0.0001, 0.0003, 0.001, 0.002, 0.003, 0.004, 0.006, 0.01, 0.03, 0.1),
    trial_rates=(0.0003, 0.003, 0.03),
    rate_decays=True,
    generalises=True,
)
