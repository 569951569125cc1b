"""Matches, and other programs as players."""

import json
import os
import re
import shlex
import signal
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from ai.learning.evaluation import Tally
from ai.players.base import Budget
from game import cli
from game.arena.rating import elo, interval
from game.formats.reader import read_file
from game.installation import ROOT
from game.players.external import bot
from game.players.factory import player_named
from game.storage.policies import load_agent
from game.storage.programs import Program as BotProgram
from game.ui.app import App
from tests.driver import Program
from tests.examples import OPENING, QUIXO, SHUFFLE, eventually, game_of, rng

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it looks for processes in /proc")

HANGS_WITH_A_CHILD = """
import os, subprocess, sys, time
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
open("pids.part", "w").write(f"{os.getpid()} {child.pid}")
os.rename("pids.part", "pids")
time.sleep(600)
"""


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def player(source):
    Path("my bot.py").write_text(source)
    return f"cmd:{shlex.join([sys.executable, 'my bot.py'])}"


def match(capsys, *words):
    assert cli.main(["match", "--json", *words]) == 0
    out, error = capsys.readouterr()
    return json.loads(out), error


def has_ended(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "Z"
    except OSError:
        return True


def assert_nothing_is_left():
    eventually(lambda: all(map(has_ended, Path("pids").read_text().split())))


def test_elo_and_the_interval_have_their_known_values():
    assert [round(elo(score)) for score in (0.25, 0.5, 0.64)] == [-191, 0, 100]
    assert interval(Tally(500, 0, 500)) == pytest.approx((0.469, 0.531), abs=0.001)
    assert interval(Tally(250, 500, 250)) == pytest.approx((0.478, 0.522), abs=0.001)
    assert interval(Tally(10, 0, 0)) == pytest.approx((0.6555, 1), abs=0.0001)


def test_a_match_saves_games_that_replay_to_its_result(capsys):
    result, _ = match(
        capsys, "--game", "quixo3", "walnut", "random", "--games", "6", "--save", "games"
    )
    records = [read_file(path, QUIXO) for path in sorted(Path("games").iterdir())]
    assert [record.players.index("walnut") for record in records] == [0, 1] * 3
    assert (
        sum(record.game.outcome.winner == record.players.index("walnut") for record in records)
        == result["wins"]
    )
    assert result["interval"][0] <= result["score"] <= result["interval"][1]


def test_a_round_robin_gives_a_cross_table(capsys):
    assert (
        cli.main(
            [
                "match",
                "--game",
                "tictactoe",
                "master",
                "minimax",
                "--games",
                "4",
                "q",
                "--opening",
                "0",
            ]
        )
        == 0
    )
    assert [line.split() for line in capsys.readouterr().out.splitlines()[6:9]] == [
        ["1", "master", ".", "0-4-0", "0-4-0"],
        ["2", "minimax", "0-4-0", ".", "0-4-0"],
        ["3", "q", "0-4-0", "0-4-0", "."],
    ]


def test_the_bot_in_the_docs_plays_whole_games(capsys):
    source = documented_bot()
    assert len(source.splitlines()) <= 20
    result, error = match(capsys, player(source), "random", "--games", "10", "--seed", "1")
    assert result["wins"] + result["draws"] + result["losses"] == 10
    assert "forfeit" not in error


def test_a_bot_is_told_what_the_draw_rules_need():
    request = bot.request(QUIXO, game_of(QUIXO, moves=OPENING + SHUFFLE).turn, 250).split()
    assert request[:3] == ["XX.../...../...../...../...OO", "X", "250"]
    assert (
        game_of(QUIXO, " ".join(request[:2]), [*request[3:], *SHUFFLE]).outcome.reason
        == "repetition"
    )


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("input(); print('c3-a3', flush=True); input()", "Only a cube on the edge"),
        ("input(); print('error no idea', flush=True); input()", "It answered 'error no idea'"),
    ],
)
def test_a_faulty_bot_loses_each_game_with_the_reason(capsys, source, reason):
    result, error = match(capsys, player(source), "random", "--games", "2")
    assert (result["losses"], result["forfeits"], error.count(reason)) == (2, [2, 0], 2)


def test_a_bot_that_hangs_loses_and_leaves_no_process(capsys, monkeypatch):
    monkeypatch.setattr(bot, "START_SECONDS", 1)
    result, error = match(
        capsys, player(HANGS_WITH_A_CHILD), "random", "--games", "1", "--ms", "10"
    )
    assert result["losses"] == 1
    assert "gave no answer within" in error and "flush" in error
    assert_nothing_is_left()


def test_cancelling_stops_a_bot():
    budget = Budget()
    threading.Thread(target=lambda: (eventually(Path("pids").exists), budget.cancel())).start()
    player_named(player(HANGS_WITH_A_CHILD), QUIXO, rng()).choose(game_of(QUIXO).turn, budget)
    assert_nothing_is_left()


def test_an_interrupt_while_a_bot_starts_does_not_leave_it_running(monkeypatch):
    def start_and_interrupt(*arguments):
        process = BotProgram(*arguments)
        eventually(Path("pids").exists)
        signal.raise_signal(signal.SIGINT)
        return process

    monkeypatch.setattr(bot, "Program", start_and_interrupt)
    assert cli.main(["match", player(HANGS_WITH_A_CHILD), "random"]) == 130
    assert_nothing_is_left()


@pytest.mark.parametrize(
    "loading", [False, True], ids=["a program", "a Python player that is loading"]
)
def test_terminating_a_match_stops_its_bot(loading):
    command = player(HANGS_WITH_A_CHILD)
    name = "py:my bot.py" if loading else command
    with subprocess.Popen([sys.executable, ROOT / "main.py", "match", name, "random"]) as program:
        eventually(Path("pids").exists)
        program.send_signal(signal.SIGTERM)
    assert_nothing_is_left()


def test_in_the_window_a_crash_loses_the_game_and_the_seat_comes_back_as_a_person(window, folder):
    window.set_seat(1, player("raise SystemExit(3)"))
    window.play("e3-a3")
    assert "bot forfeits. It stopped without answering" in window.text
    window.close()
    with closing(Program(folder)) as program:
        assert program.seats == ["person", "person"]
        assert program.game.outcome.winner == 0


@pytest.mark.parametrize("spelling", ["cmd:", " CMD :"])
def test_a_command_is_never_taken_from_a_file(folder, spelling):
    command = player("open('ran', 'w')").replace("cmd:", spelling)
    with closing(Program(folder)) as program:
        program.move(0)
        program.plan = program.plan.changed(measure=command)
    saved = folder / "games/quixo.json"
    saved.write_text(json.dumps(json.loads(saved.read_text()) | {"seats": ["person", command]}))
    with closing(Program(folder)) as program:
        assert program.seats == ["person", "person"]
        program.train("")
    assert "Training has stopped" in program.notices[0].text
    assert not Path("ran").exists()


def test_a_bot_is_not_held_to_our_one_blas_thread():
    bot = player(
        "import os; open('seen', 'w').write(str([name for name in os.environ if 'THREADS' in name]))"
        "; print('error no move')"
    )
    clean = {name: value for name, value in os.environ.items() if "THREADS" not in name}
    subprocess.run(
        [sys.executable, ROOT / "main.py", "match", bot, "random", "--games", "1"],
        env=clean,
        check=True,
    )
    assert Path("seen").read_text() == "[]"


def documented_bot():
    return re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/commands.md").read_text("utf-8"), re.DOTALL
    )[0]


def test_a_chatty_bot_that_never_flushes_plays_on_and_its_lines_reach_the_log(
    capsys, folder, monkeypatch
):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    chatter = "    print(); print('errors so far: 0'); print('z' * 900, file=sys.stderr)\n    take, put = random"
    source = "print('MyBot 1.0')\n" + documented_bot().replace(", flush=True", "").replace(
        "    take, put = random", chatter
    )
    result, _ = match(capsys, player(source), "random", "--games", "8")
    log = (folder / "logs/cubeline.log").read_text()
    assert (result["forfeits"], "MyBot 1.0" in log, "errors so far" in log, "zzz" in log) == (
        [0, 0],
        True,
        True,
        True,
    )


def test_a_file_that_is_not_executable_is_not_called_missing(capsys):
    Path("bot.py").write_text("")
    assert cli.main(["match", "cmd:./bot.py", "random"]) == 2
    assert "not executable" in capsys.readouterr().err


def test_a_child_of_the_packaged_program_gets_none_of_its_libraries(monkeypatch):
    folders = []
    monkeypatch.setattr("game.storage.programs.BUNDLE", "bundle")
    monkeypatch.setenv("LD_LIBRARY_PATH", "bundle")
    monkeypatch.setattr(
        "ctypes.windll",
        SimpleNamespace(kernel32=SimpleNamespace(SetDllDirectoryW=folders.append)),
        raising=False,
    )
    program = BotProgram(["env"])
    seen = program.process.communicate()[0].decode().splitlines()
    program.stop()
    assert "PYINSTALLER_RESET_ENVIRONMENT=1" in seen and "LD_LIBRARY_PATH=bundle" not in seen
    assert folders == [None, "bundle"]


def test_forfeits_are_named_in_the_summary_and_the_cross_table(capsys):
    for others in (["random"], ["random", "minimax:1"]):
        assert (
            cli.main(["match", *others, player("input(); print('error no')"), "--games", "2"]) == 0
        )
    lines = capsys.readouterr().out.splitlines()
    assert lines[2].startswith("forfeits, counted as losses: 0 by random, 2 by cmd:")
    assert [line.split()[-1] for line in lines[3:7]] == ["forfeits", "0", "0", "4"]


def test_one_game_repeated_gives_no_tight_interval(capsys):
    result, _ = match(
        capsys, "--game", "tictactoe", "minimax-fixed", "minimax-fixed", "--opening", "0"
    )
    assert (result["draws"], result["distinct"]) == (100, 1)
    assert result["interval"] == pytest.approx(interval(Tally(0, 1, 0)))


def test_a_hang_up_closes_the_window_keeps_the_run_and_stops_the_bot(folder, monkeypatch):
    run = App.run

    def until_the_bot_thinks(app, after_frame):
        program = Program.of(app)
        program.move(0)
        trainer = program.train("Pupil")
        program.until(lambda: Path("pids").exists() and trainer.progress.games)
        signal.raise_signal(signal.SIGHUP)
        run(app, after_frame)

    monkeypatch.setattr(App, "run", until_the_bot_thinks)
    assert cli.main(["--opponent", player(HANGS_WITH_A_CHILD)]) == 0
    assert_nothing_is_left()
    assert [load_agent(path).info.games > 0 for path in folder.glob("agents/*.npz")] == [True]
