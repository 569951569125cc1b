"""Each game's exam."""

from functools import cache

import numpy as np

from ..bridge import Exam, PolicyPlayer
from ..players.factory import master_policy
from ..rules import GridRules
from ..storage.solutions import load_solution


@cache
def exam_of(rules: GridRules) -> Exam:
    policy = master_policy(rules)
    master = PolicyPlayer(policy, np.random.default_rng(0)) if policy else None
    # The exam keeps only its answers, so a run need not hold the 65 MB table of 5x5 endings.
    return Exam(rules, load_solution(rules), master)
