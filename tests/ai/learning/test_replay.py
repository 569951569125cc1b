"""The positions that a network learns from."""

import numpy as np

from ai.learning.replay import Replay
from tests.examples import rng


def test_it_gives_only_recent_positions_that_are_not_held_out():
    replay = Replay(held_out=lambda packed: packed % 3 == 0)
    keys = np.arange(30_000, dtype=np.uint64)
    replay.add(keys, keys / 30_000)
    packed, targets = replay.sample(5000, rng())
    assert (packed % 3 != 0).all()
    assert 15_000 <= packed.min() < 15_100
    assert np.allclose(targets, packed / 30_000)
