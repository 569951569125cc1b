"""The check of the lessons' claims."""

from game.bench.claims import CLAIMS, lesson_runs
from game.training.presets import LESSONS


def test_every_lesson_has_its_caption_checked_and_a_false_one_fails():
    assert LESSONS.keys() == CLAIMS.keys()
    (runs,) = lesson_runs("symmetry", seeds=1)
    assert CLAIMS["symmetry"](runs)
    assert not CLAIMS["symmetry"](dict(zip(runs, reversed(runs.values()), strict=True)))
