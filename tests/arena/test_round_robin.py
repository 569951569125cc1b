"""Tournaments over a folder of entrants, in the command and in the window."""

import json
import shutil
import sys
from pathlib import Path

import pytest

from ai import NEVER
from game import cli
from game.arena.entrants import entrants_in
from game.arena.match import PlayedGame
from game.arena.round_robin import Batch, MatchRules, Standings, play_round_robin
from game.storage.policies import shipped_path
from tests.examples import TICTACTOE
from tests.players.bots import FIRST, RANDOM


@pytest.fixture
def entrants(tmp_path):
    (place := tmp_path / "class").mkdir()
    for name, source in {
        "=ann.py": RANDOM,
        "ben.py": "import helper\n" + RANDOM,
        "helper.py": "",
        "broken.py": "1 / 0",
    }.items():
        (place / name).write_text(source)
    shutil.copy(shipped_path(TICTACTOE, "q"), place / "table.npz")
    return place


def test_what_a_folder_does_not_enter_is_named(entrants, window):
    (entrants / "eve").mkdir()
    (entrants / "eve/main.py").write_text(RANDOM)
    window.drop(entrants)
    assert "Not entered: eve/, helper.py." in window.notices[0].text


def test_a_folder_is_a_tournament_that_a_broken_entrant_does_not_stop(entrants, tmp_path, capsys):
    words = ["match", "--game", "tictactoe", str(entrants), "--games", "6", "--seed", "1", "--json"]
    assert (
        cli.main([*words, "--csv", str(tmp_path / "s.csv"), "--save", str(tmp_path / "games")]) == 0
    )
    standings = json.loads(capsys.readouterr().out)["standings"]
    assert (standings[0]["name"], standings[0]["losses"]) == ("table", 0)
    assert "broken" not in [row["name"] for row in standings]
    assert "'=ann" in (tmp_path / "s.csv").read_text()
    assert not any("py:" in path.read_text() for path in (tmp_path / "games").iterdir())


def test_a_tournament_does_not_depend_on_the_number_of_workers(entrants):
    players, terms = entrants_in(entrants)[:2], MatchRules("tictactoe", 20, 1)
    one, two = (sorted(play_round_robin(players, terms, NEVER, workers)) for workers in (1, 2))
    assert one == two and one[0].games != one[1].games


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_no_python_player_outlives_a_tournament(tmp_path):
    lingering = (
        "import os, threading, time\nthreading.Thread(target=time.sleep, args=[60]).start()\n"
    )
    for name in "ab":
        (tmp_path / f"{name}.py").write_text(
            f"{lingering}open(f'{{os.getpid()}}.pid', 'w')\n{FIRST}"
        )
    list(play_round_robin(entrants_in(tmp_path), MatchRules("tictactoe", 2, 1), NEVER))
    pids = [path.stem for path in tmp_path.glob("*.pid")]
    assert len(pids) >= 2 and not [pid for pid in pids if Path("/proc", pid).exists()]


def test_ratings_fit_the_scores():
    standings = Standings(["a", "b"])
    standings.add(
        Batch(
            (0, 1),
            0,
            0,
            [PlayedGame(number.to_bytes(2), 0, int(number % 4 == 0), "") for number in range(4000)],
        )
    )
    assert [round(row.rating) for row in standings.table()] == [95, -95]


def test_the_window_runs_a_tournament_and_no_stored_file_names_the_code(window, entrants, folder):
    window.drop(entrants)
    window.click("tournament:game", "menu:tictactoe", "tournament:start")
    window.until(lambda: not window.busy)
    assert "1  table" in window.text
    window.click("standing:1", "pair:watch:1")
    window.until(lambda: window.game.outcome)
    window.click("tab:agents", "agents:tournament", "pair:seat")
    window.until(lambda: window.session.game.outcome)
    window.close()
    assert not [
        path
        for path in folder.rglob("*.*")
        if path.parent.name != "logs" and b".py" in path.read_bytes()
    ]


def test_a_dropped_python_file_runs_only_when_asked(window, entrants):
    window.drop(entrants / "ben.py")
    assert "runs the code" in window.text and window.opponent == "balsa"
    window.click("notice:0:act")
    window.play("e3-a3")
    assert len(window.moves) == 2 and "ben" in window.text
