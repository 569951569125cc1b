"""Each game's exam, and the mark to aim for."""

from functools import cache

import numpy as np

from ..bridge import Exam, PolicyPlayer
from ..players.factory import master_policy
from ..rules import GridRules
from ..storage.solutions import solution_of


@cache
def exam_of(rules: GridRules) -> Exam:
    return Exam(rules, solution_of(rules))


@cache
def master_share(rules: GridRules) -> float | None:
    """Return the share that Master's network gets right at a glance, or None if there is none."""
    policy = master_policy(rules)
    if policy is None:
        return None
    exam = exam_of(rules)
    return exam.sit(PolicyPlayer(policy, np.random.default_rng(0))) / exam.size
