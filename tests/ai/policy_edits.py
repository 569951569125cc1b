"""Ways to damage a policy file."""

import io
import json
import zipfile

import numpy as np
import pytest

from ai import LEARNERS, OPTIONS, policy_file
from ai.errors import InputError
from ai.learning.run import make_learner
from ai.prune import Pruning, prune
from ai.rules import GOING
from game.rules.catalogue import GAMES, rules_named
from game.storage.policies import load_agent, save_agent
from tests.ai.learning.examples import WON, opening_values, taught, usual_run
from tests.examples import (
    MINI,
    TICTACTOE,
    batch_of,
    every_board,
    named,
    random_game,
    rng,
    small_agent,
)


def rewrite(path, name, change):
    """Change one member of the file; a change that gives None drops it."""
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    members[name] = change(members[name])
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            if content is not None:
                archive.writestr(name, content)


def in_header(**changes):
    return lambda raw: json.dumps(json.loads(raw) | changes)


def in_array(change):
    def changed(raw):
        stream = io.BytesIO()
        np.save(stream, change(np.load(io.BytesIO(raw))))
        return stream.getvalue()

    return changed


def refusal(path):
    with pytest.raises(InputError) as caught:
        load_agent(path)
    assert path.name in str(caught.value)
    assert "\n" not in str(caught.value)
    return str(caught.value)
