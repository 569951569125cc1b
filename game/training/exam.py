"""Each game's exam."""

from functools import cache

import numpy as np

from ..bridge import Exam, PolicyPlayer
from ..players.factory import master_policy
from ..rules import GridRules
from ..storage.solutions import solution_of


@cache
def exam_of(rules: GridRules) -> Exam:
    policy = master_policy(rules)
    master = PolicyPlayer(policy, np.random.default_rng(0)) if policy else None
    return Exam(rules, solution_of(rules), master)
