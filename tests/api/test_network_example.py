"""The network learner in examples/."""

import runpy
import sys

import game as cubeline
from game.installation import ROOT


def test_it_learns_to_beat_cherry(monkeypatch):
    monkeypatch.setitem(sys.modules, "cubeline", cubeline)
    train = runpy.run_path(str(ROOT / "examples/network.py"))["train"]
    before, after = (
        cubeline.match(train(steps, seed=1), "cherry", games=40, seed=1).score for steps in (0, 150)
    )
    assert before < 0.3 and after > 0.7
