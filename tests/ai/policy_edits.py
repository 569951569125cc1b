"""Ways to damage a policy file."""

import io
import json
import zipfile

import numpy as np
import pytest

from ai.errors import InputError
from game.storage.policies import load_agent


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
