"""Random events over the whole window."""

from tests import monkey


def test_a_monkey_breaks_nothing(tmp_path):
    assert monkey.run(tmp_path, 2000, seed=0).keys() >= {
        "play",
        "learn",
        "train",
        "agents",
        "settings",
    }
