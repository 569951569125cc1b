"""A command's output never destroys another file, and an interruption loses nothing."""

import errno
import json
import os
import signal
import subprocess
import sys
import tempfile
import zipfile
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from ai import CancelToken
from ai.agent import Agent
from ai.learning.run import Run
from ai.learning.settings import Stage
from game import cli
from game.formats.curves import curves_csv
from game.formats.json_policy.exporting import Export
from game.installation import ROOT
from game.players.factory import practice_depth, practice_opponents
from game.storage import atomic
from game.storage.atomic import write_file
from game.storage.policies import load_agent, save_agent
from game.training.defaults import default_settings
from tests.examples import QUIXO, eventually, run_of, small_agent

TRAIN = "train --game tictactoe --games 20"
THEIRS = json.dumps({"-1" * 25 + "0": {"(4, 2);Move.LEFT": 0.5}})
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
posix_only = pytest.mark.skipif(os.name != "posix", reason="it sends signals")


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_agent(small_agent(), Path("agent.npz"))
    save_agent(small_agent(QUIXO), Path("table.npz"))
    write_file(Path("curve.csv"), curves_csv([small_agent().info], practice_depth))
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


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def started(*words, **settings):
    return subprocess.Popen(
        [sys.executable, ROOT / "main.py", *words], stdout=subprocess.PIPE, text=True, **settings
    )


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


def test_a_zipped_json_policy_is_imported_and_cannot_be_played_as_it_is(capsys, window):
    with zipfile.ZipFile("policy.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("policy.json", THEIRS)
        archive.writestr("__MACOSX/._policy.json", "junk")
    assert cli.main(["policy", "import", "policy.zip", "--out", "new.npz"]) == 0
    window.drop(Path("policy.zip"))
    assert load_agent(Path("new.npz")).info.size == window.library.listings()[0].info.size == 1
    for name in ("policy.zip", "theirs.json"):
        assert cli.main(["match", f"policy:{name}", "random"]) == 2
        assert "policy import" in capsys.readouterr().err


def test_a_tic_tac_toe_table_is_told_what_can_be_imported(capsys):
    Path("small.json").write_text('{"X-O------": {"4": 0.5}}')
    assert cli.main(["policy", "import", "small.json", "--out", "new.npz"]) == 2
    assert "Only 5x5 Quixo tables" in capsys.readouterr().err


@pytest.mark.parametrize(
    "method",
    [zipfile.ZIP_LZMA, zipfile.ZIP_BZIP2, getattr(zipfile, "ZIP_ZSTANDARD", zipfile.ZIP_DEFLATED)],
)
@pytest.mark.parametrize("member", ["header.json", "policy.json"])
def test_damage_under_any_compression_is_refused(method, member):
    with zipfile.ZipFile("bad.zip", "w", method) as archive:
        archive.writestr(member, THEIRS * 20)
    raw = Path("bad.zip").read_bytes()
    Path("bad.zip").write_bytes(raw[:48] + bytes(byte ^ 0xFF for byte in raw[48:70]) + raw[70:])
    assert [
        cli.main(["policy", *words])
        for words in (["info", "bad.zip"], ["import", "bad.zip", "--out", "x"])
    ] == [2, 2]


def test_stored_text_cannot_steer_the_terminal(capsys):
    odd, agent = "\x9b2J\x1b]0;x\x07", small_agent()
    run = replace(
        agent.info.runs[0],
        settings=replace(agent.info.runs[0].settings, measure=odd, stages=(Stage(odd, 9),)),
    )
    save_agent(
        Agent(replace(agent.info, name=odd, notes=(odd,) * 3, runs=(run,)), agent.policy),
        Path("odd.npz"),
    )
    Path("odd.txt").write_text("Forfeit: \x9b2J\x7f\ne3-a3", "utf-8")
    assert cli.main(["policy", "info", "odd.npz"]) == cli.main(["show", "--file", "odd.txt"]) == 0
    out = capsys.readouterr().out
    assert (out.replace("\n", "").isprintable(), len(out) < 12_000) == (True, True)


def test_on_windows_a_closed_pipe_is_no_error_to_report(monkeypatch, folder):
    def closed(_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("game.cli.show.run", closed)
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr("game.cli.one_blas_thread", ExitStack)
    with Path("out").open("w") as out, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", out)
        assert (cli.main(["show"]), folder.exists()) == (1, False)
