"""A command's output never replaces a file of another kind."""

import errno
import os
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from ai.learning.run import Run
from game import cli
from game.storage import atomic
from tests.cli.files import TRAIN, contents

pytestmark = pytest.mark.usefixtures("user_files")


WRITERS = {
    f"{TRAIN} --out {{}}": "agent.npz",
    f"{TRAIN} --out new.npz --csv {{}}": "curve.csv",
    "policy prune table.npz --top 1 --games 2 --out {}": "agent.npz",
    "policy import source.json --out {}": "agent.npz",
    "policy export table.npz --out {}": "theirs.json",
}


FILES = [
    "agent.npz",
    "curve.csv",
    "theirs.json",
    "thesis.docx",
    "arrays.npz",
    "marks.csv",
    "settings.json",
    "empty",
]


@pytest.mark.parametrize("line", WRITERS)
@pytest.mark.parametrize("name", FILES)
def test_an_output_replaces_only_an_empty_file_or_one_of_its_own_kind(line, name):
    before, allowed = contents(), name in (WRITERS[line], "empty")
    assert cli.main(line.format(name).split()) == (0 if allowed else 2)
    assert Path(name).stat().st_size if allowed else contents() == before


@pytest.mark.parametrize(
    "line",
    [
        "train --from agent.npz --games 20 --out agent.npz --csv agent.npz",
        f"{TRAIN} --out new --csv ./new",
        f"{TRAIN} --out new --csv new/curve.csv",
        "policy export table.npz --out table.npz",
        "policy import theirs.json --out theirs.json",
        f"{TRAIN} --out {'n' * 300}",
    ],
    ids=lambda line: line[-40:],
)
def test_outputs_that_cannot_work_are_refused_before_any_training(line, monkeypatch):
    monkeypatch.setattr(Run, "__iter__", None)
    before = contents()
    assert (cli.main(line.split()), contents()) == (2, before)


def test_a_file_that_a_scanner_holds_for_a_moment_is_still_replaced(monkeypatch):
    rename, tries = os.replace, []

    def held(*paths):
        tries.append(paths)
        if len(tries) < 3:
            raise PermissionError
        rename(*paths)

    monkeypatch.setattr(os, "replace", held)
    atomic.write_file(Path("empty"), "new")
    assert Path("empty").read_text() == "new"


def test_on_windows_a_closed_pipe_is_no_error_to_report(monkeypatch, folder):
    def closed(_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("game.cli.show.run", closed)
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr("game.cli.commands.one_blas_thread", ExitStack)
    with Path("out").open("w") as out, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", out)
        assert (cli.main(["show"]), folder.exists()) == (1, False)
