"""Finished work survives a closed terminal, a kill and a full disk."""

import csv
import errno
import io
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from ai.errors import InputError
from game import cli
from game.cli.keeping import Keeper
from game.installation import ROOT
from game.storage import atomic
from tests.examples import eventually

MATCH = "match --game tictactoe random random --games 4 --csv out/s.csv --save out"
EXPERIMENT = "experiment --game tictactoe --games 10 --seeds 1 --csv out/s.csv --out out"
TRAIN = "train --game tictactoe --games 10 --csv out/s.csv --out out/agent.npz"


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "spare"))


@pytest.fixture
def full(monkeypatch):
    """The names of the folders that have no room."""
    names = set()
    move = atomic.move_file

    def move_if_there_is_room(source, target):
        if names.intersection(target.parts):
            raise OSError(errno.ENOSPC, "No space left")
        return move(source, target)

    monkeypatch.setattr(atomic, "move_file", move_if_there_is_room)
    return names


class HungUp(io.StringIO):
    def write(self, text):
        raise OSError(errno.EIO, "Input/output error")


def rows(path):
    return list(csv.DictReader(Path(path).read_text("utf-8-sig").splitlines()))


@pytest.mark.parametrize(("line", "files"), [(MATCH, 5), (f"{EXPERIMENT} --figure out/f.png", 3)])
def test_a_closed_terminal_loses_no_output(monkeypatch, line, files):
    monkeypatch.setattr(sys, "stdout", HungUp())
    cli.main(line.split())
    assert rows("out/s.csv")
    assert len(list(Path("out").iterdir())) == files


@pytest.mark.parametrize(
    "line",
    [
        "match --game tictactoe random random --games 10000000",
        "experiment --game tictactoe --vary games=10,900000000 --seeds 1",
    ],
)
def test_a_kill_leaves_what_had_finished(line):
    words = [sys.executable, ROOT / "main.py", *line.split(), "--csv", "s.csv"]
    with subprocess.Popen(words) as program:
        try:
            eventually(Path("s.csv").exists)
            assert program.poll() is None
        finally:
            program.kill()
    assert len(rows("s.csv")) >= 2


@pytest.mark.parametrize(("line", "files"), [(MATCH, 5), (EXPERIMENT, 2), (TRAIN, 2)])
def test_on_a_full_disk_the_work_goes_on_and_is_kept_elsewhere(full, capsys, line, files):
    full.add("out")
    assert cli.main(line.split()) == 2
    (spare,) = Path("spare").iterdir()
    assert len(list(spare.iterdir())) == files
    assert rows(spare / "s.csv")
    assert spare.name in capsys.readouterr().err.splitlines()[-1]


@pytest.mark.parametrize("folders", [{"out"}, {"out", "spare"}])
def test_what_failed_is_written_once_there_is_room(full, capsys, folders):
    with Keeper() as keeper:
        full.update(folders)
        keeper.add(Path("out/game.txt"), "one")
        keeper.add(Path("out/game.txt"), "two")
        full.clear()
    assert sorted(path.read_text() for path in Path("out").iterdir()) == ["one", "two"]
    assert not list(Path("spare").iterdir())
    assert capsys.readouterr().err.count("No space left") == 1


def test_with_no_room_anywhere_nothing_is_said_to_be_kept(full):
    full.update({"out", "spare"})
    with pytest.raises(InputError, match=r"No space left\.$"), Keeper() as keeper:
        keeper.add(Path("out/game.txt"), "one")


def test_a_summary_ends_up_to_date():
    with Keeper() as keeper:
        for count in range(50):
            keeper.refresh(Path("s.csv"), str(count).encode)
    assert Path("s.csv").read_text() == "49"


def test_no_progress_bar_goes_into_a_pipe(capsys):
    assert cli.main(TRAIN.split()) == 0
    assert capsys.readouterr().err == ""
