"""Long work that is stopped, or whose disk fails, loses nothing."""

import errno
import json
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from ai import CancelToken
from ai.learning.run import Run
from game import cli
from game.formats.json_policy.exporting import Export
from game.installation import ROOT
from game.players.factory import practice_opponents
from game.storage.policies import load_agent, save_agent
from game.training.defaults import default_settings
from tests.cli.files import TRAIN, contents
from tests.examples import QUIXO, eventually, run_of

pytestmark = pytest.mark.usefixtures("user_files")


posix_only = pytest.mark.skipif(os.name != "posix", reason="it sends signals")


def started(*words, **settings):
    return subprocess.Popen(
        [sys.executable, ROOT / "main.py", *words], stdout=subprocess.PIPE, text=True, **settings
    )


def failing_disk(monkeypatch, fails):
    sync, calls = os.fsync, []

    def maybe(descriptor):
        calls.append(descriptor)
        if fails(len(calls)):
            raise OSError(errno.ENOSPC, "No space left")
        sync(descriptor)

    monkeypatch.setattr(os, "fsync", maybe)


def test_failed_checkpoints_get_one_warning_and_the_run_goes_on(monkeypatch, capsys):
    monkeypatch.setattr("game.training.loop.CHECKPOINT_SECONDS", -1)
    failing_disk(monkeypatch, lambda call: call < 4)
    assert cli.main([*TRAIN.split(), "--out", "new.npz"]) == 0
    assert (
        capsys.readouterr().err.count("No space left"),
        load_agent(Path("new.npz")).info.games,
    ) == (1, 20)


def test_an_agent_that_cannot_be_saved_where_it_should_be_is_saved_elsewhere(
    monkeypatch, capsys, tmp_path
):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "spare"))
    failing_disk(monkeypatch, lambda call: call % 2)
    assert cli.main([*TRAIN.split(), "--out", "new.npz"]) == 2
    (rescued,) = Path("spare").glob("*/new.npz")
    assert (rescued.parent.name in capsys.readouterr().err, load_agent(rescued).info.games) == (
        True,
        20,
    )


@pytest.mark.parametrize(
    "settings",
    [
        {"learner": "neural", "search": 64},
        {"learner": "neural"},
        {"learner": "values"},
        {"against": "minimax:2"},
    ],
    ids=str,
)
def test_a_run_stops_in_the_middle_of_a_batch_and_its_agent_can_be_saved(settings):
    run, asked = run_of(QUIXO, 10**6, **settings), []
    steps = iter(run)
    next(steps)

    class FourthTime(CancelToken):
        @property
        def cancelled(self):
            asked.append(1)
            return len(asked) > 3

    run.learner.token = FourthTime()
    assert (list(steps), run.games) == ([], 0)
    save_agent(run.agent("Stopped"), Path("new.npz"))
    assert load_agent(Path("new.npz")).info.name == "Stopped"


def test_a_run_that_is_stopped_before_its_first_test_still_gives_an_agent():
    token = CancelToken()
    token.cancel()
    run = Run(QUIXO, default_settings(QUIXO), practice_opponents(QUIXO), token=token)
    assert (list(run), [point.games for point in run.agent("").info.runs[0].curve]) == ([], [0])


@posix_only
def test_an_interrupted_match_prints_its_tally():
    with started(
        "match", "random", "random", "--games", "1000000", "--save", "games", "--json"
    ) as program:
        eventually(Path("games/game-0003.txt").exists)
        program.send_signal(signal.SIGTERM)
        result = json.loads(program.stdout.read())
    assert (program.returncode, result["wins"] + result["draws"] + result["losses"] >= 3) == (
        130,
        True,
    )


def test_two_matches_that_save_to_one_folder_keep_all_their_games():
    programs = [
        started(
            "match", "--game", "tictactoe", "random", "random", "--games", "300", "--save", "games"
        )
        for _ in range(2)
    ]
    for program in programs:
        program.communicate()
    assert [bool(path.stat().st_size) for path in Path("games").iterdir()] == [True] * 600


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_an_interrupted_export_leaves_nothing_behind(monkeypatch, name):
    before = contents()
    monkeypatch.setattr(Export, "write", lambda *_: signal.raise_signal(getattr(signal, name)))
    assert (cli.main(["policy", "export", "table.npz", "--out", "new.json"]), contents()) == (
        130,
        before,
    )
