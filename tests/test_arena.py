"""Matches, and other programs as players."""

import json
import os
import re
import shlex
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing
from pathlib import Path

import pytest

from ai.learning.evaluation import Tally
from ai.players.base import Budget
from game import cli
from game.formats.reader import read_file
from game.players import bot
from game.players.factory import player_named
from game.players.rating import elo, interval
from game.storage.folders import ROOT
from tests.driver import Program
from tests.examples import OPENING, QUIXO, SHUFFLE, game_of, rng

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


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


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
    assert 0.7 < interval(Tally(10, 0, 0))[0] < 0.8


def test_a_match_saves_games_that_replay_to_its_result(capsys):
    result, _ = match(capsys, "--game", "quixo3", "level:3", "random", "--games", "6", "--save", "games")
    records = [read_file(path, QUIXO) for path in sorted(Path("games").iterdir())]
    assert [record.players.index("level:3") for record in records] == [0, 1] * 3
    assert (
        sum(record.game.outcome.winner == record.players.index("level:3") for record in records)
        == result["wins"]
    )
    assert result["interval"][0] <= result["score"] <= result["interval"][1]


def test_a_round_robin_gives_a_cross_table(capsys):
    assert (
        cli.main(["match", "--game", "tictactoe", "master", "minimax", "--games", "4", "q", "--opening", "0"])
        == 0
    )
    assert [line.split() for line in capsys.readouterr().out.splitlines()[1:]] == [
        ["1", "master", ".", "0-4-0", "0-4-0", "50.0%"],
        ["2", "minimax", "0-4-0", ".", "0-4-0", "50.0%"],
        ["3", "q", "0-4-0", "0-4-0", ".", "50.0%"],
    ]


def test_the_bot_in_the_docs_plays_whole_games(capsys):
    (source,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/commands.md").read_text("utf-8"), re.DOTALL)
    assert len(source.splitlines()) <= 20
    result, error = match(capsys, player(source), "random", "--games", "10", "--seed", "1")
    assert result["wins"] + result["draws"] + result["losses"] == 10
    assert "forfeit" not in error


def test_a_bot_is_told_what_the_draw_rules_need():
    request = bot.request(QUIXO, game_of(QUIXO, moves=OPENING + SHUFFLE).turn, 250).split()
    assert request[:3] == ["XX.../...../...../...../...OO", "X", "250"]
    assert game_of(QUIXO, " ".join(request[:2]), [*request[3:], *SHUFFLE]).outcome.reason == "repetition"


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("raise SystemExit(3)", "stopped without answering"),
        ("input(); print('c3-a3', flush=True); input()", "Only a cube on the edge"),
        ("input(); print('error no idea', flush=True); input()", "It answered 'error no idea'"),
        ("print('x' * 10**6)", "is not a Quixo move"),
    ],
)
def test_a_faulty_bot_loses_each_game_with_the_reason(capsys, source, reason):
    result, error = match(capsys, player(source), "random", "--games", "2")
    assert (result["losses"], error.count(reason)) == (2, 2)


def test_a_bot_that_hangs_loses_and_leaves_no_process(capsys, monkeypatch):
    monkeypatch.setattr(bot, "START_SECONDS", 1)
    result, error = match(capsys, player(HANGS_WITH_A_CHILD), "random", "--games", "1", "--ms", "10")
    assert result["losses"] == 1
    assert "gave no answer within" in error
    assert_nothing_is_left()


def test_cancelling_stops_a_bot():
    budget = Budget()
    threading.Thread(target=lambda: (eventually(Path("pids").exists), budget.cancel())).start()
    player_named(player(HANGS_WITH_A_CHILD), QUIXO, rng()).choose(game_of(QUIXO).turn, budget)
    assert_nothing_is_left()


def test_terminating_a_match_stops_its_bot():
    with subprocess.Popen(
        [sys.executable, ROOT / "main.py", "match", player(HANGS_WITH_A_CHILD), "random"]
    ) as program:
        eventually(Path("pids").exists)
        program.send_signal(signal.SIGTERM)
    assert_nothing_is_left()


def test_in_the_window_a_crash_loses_the_game_and_the_seat_comes_back_as_a_person(window, folder):
    window.set_seat(1, player("raise SystemExit(3)"))
    window.play("e3-a3")
    assert "You win. O forfeits. It stopped without answering" in window.text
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
    )
    clean = {name: value for name, value in os.environ.items() if "THREADS" not in name}
    subprocess.run(
        [sys.executable, ROOT / "main.py", "match", bot, "random", "--games", "1"], env=clean, check=True
    )
    assert Path("seen").read_text() == "[]"
