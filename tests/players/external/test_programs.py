"""Other programs as players, in matches and in the window."""

import json
import os
import re
import signal
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest

from ai.players.base import Budget
from game import cli
from game.installation import ROOT
from game.players.external import bot
from game.players.factory import player_named
from game.storage.policies import load_agent
from game.storage.programs import Program as BotProgram
from game.ui.app import App
from tests.driver import Program
from tests.examples import OPENING, QUIXO, SHUFFLE, eventually, game_of, rng
from tests.players.bots import has_ended, match, player

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it looks for processes in /proc")


HANGS_WITH_A_CHILD = """
import os, subprocess, sys, time
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
open("pids.part", "w").write(f"{os.getpid()} {child.pid}")
os.rename("pids.part", "pids")
time.sleep(600)
"""


def assert_nothing_is_left():
    eventually(lambda: all(map(has_ended, Path("pids").read_text().split())))


def documented_bot():
    return re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/commands.md").read_text("utf-8"), re.DOTALL
    )[0]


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
    window.set_seat(1, player("input(); print('a1-e1'); input(); raise SystemExit(3)"))
    window.play("e3-a3")
    window.play("e5-a5")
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
        program.plan = program.plan.changed(measure="pine")
    form = folder / "training.json"
    assert '"pine"' in form.read_text()
    form.write_text(form.read_text().replace('"pine"', json.dumps(command)))
    saved = folder / "games/quixo.json"
    saved.write_text(json.dumps(json.loads(saved.read_text()) | {"seats": ["person", command]}))
    with closing(Program(folder)) as program:
        assert program.seats == ["person", "person"]
        assert program.plan.settings.measure == "birch"
        trainer = program.train("")
        program.until(lambda: trainer.progress.games)  # by then the test opponent has played
    assert not Path("ran").exists()


def test_a_bot_is_not_held_to_our_one_blas_thread():
    bot = player(
        "import os\n"
        "open('seen', 'w').write(str([name for name in os.environ if 'THREADS' in name]))"
        "; print('error no move')"
    )
    clean = {name: value for name, value in os.environ.items() if "THREADS" not in name}
    subprocess.run(
        [sys.executable, ROOT / "main.py", "match", bot, "random", "--games", "1"],
        env=clean,
        check=True,
    )
    assert Path("seen").read_text() == "[]"


def test_a_chatty_bot_that_never_flushes_plays_on_and_its_lines_reach_the_log(
    capsys, folder, monkeypatch
):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    chatter = (
        "    print(); print('errors so far: 0'); print('z' * 900, file=sys.stderr)\n"
        "    take, put = random"
    )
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
