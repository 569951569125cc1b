"""A working folder with files in it, and a way to run commands there."""

import io
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

from game import cli
from game.storage.atomic import write_file
from game.storage.policies import save_agent
from game.training.curves import agents_csv
from tests.cli.files import THEIRS
from tests.examples import QUIXO, small_agent


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_agent(small_agent(), Path("agent.npz"))


@pytest.fixture
def user_files(workplace):
    """Add a file of each kind that an output could be aimed at."""
    save_agent(small_agent(QUIXO), Path("table.npz"))
    write_file(Path("curve.csv"), agents_csv([small_agent().info]))
    texts = {
        "theirs.json": THEIRS,
        "source.json": THEIRS,
        "marks.csv": "a,b",
        "settings.json": '{"version": 1}',
        "empty": "",
    }
    for name, text in texts.items():
        Path(name).write_text(text)
    np.savez("arrays.npz", numbers=np.arange(3))
    with zipfile.ZipFile("thesis.docx", "w") as archive:
        archive.writestr("word/document.xml", "years of work")


@pytest.fixture
def command(capsys, monkeypatch):
    """Return a function that runs a command, expects success and gives its output."""

    def run(line, *words, given=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(given))
        status = cli.main([*line.split(), *words])
        out, error = capsys.readouterr()
        assert status == 0, error
        return out

    return run
