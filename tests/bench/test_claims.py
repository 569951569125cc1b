"""The check of the lessons' claims."""

from ai.learning.settings import Stage
from game.bench.claims import CLAIMS, Trained
from game.training.presets import PRESETS


def test_every_preset_has_its_claim_checked_and_a_false_one_fails():
    assert PRESETS.keys() <= CLAIMS.keys()
    assert not CLAIMS["cure"](
        Trained(PRESETS["cure"].plan().changed(stages=(Stage("minimuddled", 50),)))
    )
