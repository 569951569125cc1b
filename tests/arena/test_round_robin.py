"""Tournaments over a folder of entrants, in the command and in the window."""

import json
import shutil
import subprocess
import sys
from functools import partial
from itertools import combinations, cycle
from pathlib import Path
from types import SimpleNamespace

import pytest

from ai import NEVER
from game import cli
from game.arena import round_robin
from game.arena.entrants import entrants_in
from game.arena.journal import read_entries, stopped_in
from game.arena.match import PlayedGame
from game.arena.processes import Shares
from game.arena.round_robin import Batch, MatchRules, Standings, pairings, play_round_robin
from game.installation import ROOT
from game.storage.policies import shipped_path
from tests.examples import TICTACTOE, eventually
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
    window.until(lambda: window.opponent != "balsa")
    window.play("e3-a3")
    assert len(window.moves) == 2 and "ben" in window.text


@pytest.mark.parametrize("workers", [1, 2, 16])
def test_a_hundred_entrants_meet_once_each_with_few_starts_and_ten_running(workers):
    jobs = list(pairings(range(100)))
    shares = Shares(len(jobs), workers)
    running = [set() for _ in range(workers)]
    played = []
    starts = 0
    for worker in cycle([0, *range(workers)]):  # the first is twice as fast
        if (index := shares.take(worker)) is None:
            break
        pair, group = jobs[index]
        starts += len({*pair} - running[worker])
        running[worker] = running[worker] & {*group} | {*pair}
        assert len(running[worker]) <= 10
        played.append(pair)
    assert sorted(played) == list(combinations(range(100), 2))
    assert starts < 610 + 40 * workers


def test_a_worker_stops_the_players_that_its_next_games_do_not_need(monkeypatch):
    closed = []
    bots = {one: SimpleNamespace(close=partial(closed.append, one)) for one in (1, 5, 20)}
    monkeypatch.setattr(round_robin, "_bots", bots)
    job = round_robin._Job(MatchRules("tictactoe", 1, 0), (2, 21), ("random",) * 2, 0, range(9))
    assert len(round_robin._play(job, NEVER).games) == 1
    assert (closed, list(bots)) == ([20], [1, 5])


def test_a_killed_tournament_goes_on_to_the_results_of_an_unbroken_one(tmp_path, folder, capsys):
    (place := tmp_path / "class").mkdir()
    # It is made once to be checked and once for a batch. Then it holds the tournament up.
    (place / "ann.py").write_text(
        "import os, random, time\nclass A:\n    def __init__(self, depth):\n"
        "        made = open('made', 'ab', 0)\n        made.write(b'.')\n"
        "        time.sleep(60 * (made.tell() > 2 and not os.path.exists('go')))\n"
        "    def __call__(self, game): return random.choice(game.legal_moves)\n"
    )
    (place / "entrants.txt").write_text("ann.py:A(2)")
    words = ["match", "--game", "tictactoe", str(place), "random", "--games", "60", "--json"]
    with subprocess.Popen([sys.executable, ROOT / "main.py", *words]) as program:
        try:
            eventually(lambda: any(any(read_entries(one)) for one in folder.rglob("*.jsonl")))
        finally:
            program.kill()
    (stopped,) = stopped_in(folder / "tournaments")
    (place / "go").touch()
    assert cli.main(words) == 0
    resumed, said = capsys.readouterr()
    assert "A stopped tournament goes on" in said and "kept: 0" not in said
    assert not stopped_in(folder / "tournaments")
    assert cli.main([*words, "--seed", str(stopped.terms.seed)]) == 0
    assert capsys.readouterr() == (resumed, "")


def test_an_entrant_that_lacks_an_argument_is_told_its_line(tmp_path, capsys):
    (tmp_path / "ann.py").write_text("def move(game, depth): pass")
    assert cli.main(["match", str(tmp_path), "random"]) == 2
    assert "entrants.txt a line like this: ann.py:move(depth=...)" in capsys.readouterr().err
