"""What the tests of outputs share."""

import json
from pathlib import Path

TRAIN = "train --game tictactoe --games 20"


THEIRS = json.dumps({"-1" * 25 + "0": {"(4, 2);Move.LEFT": 0.5}})


def contents():
    """Return every file under the working folder, with its bytes."""
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}
