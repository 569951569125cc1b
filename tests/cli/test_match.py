"""Who takes part in a match, and under which name."""

import csv
import json
import shlex
import sys
from pathlib import Path

import pytest

from game import cli
from game.arena.entrants import distinct_names, entrants_in, left_out, named_apart

FIRST = "def move(game): return game.legal_moves[0]\n"
MATCH = ["match", "--game", "tictactoe", "--games", "2"]


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(*names, source=FIRST):
    for path in map(Path, names):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(source)


def test_namesakes_are_told_apart_in_the_csv_and_the_records():
    assert cli.main([*MATCH, "random", "random", "--csv", "s.csv", "--save", "games"]) == 0
    rows = list(csv.DictReader(Path("s.csv").read_text("utf-8-sig").splitlines()))
    assert {row["name"] for row in rows} == {"random", "random (2)"}
    assert [row[row["name"]] for row in rows] == ["", ""]
    assert "X: random (2)" in Path("games/game-0002.txt").read_text()


def test_a_numbered_name_never_takes_that_of_another():
    names = distinct_names(["a", "A", "a (2)", "score"], taken=["score"])
    assert names == ["a", "A (3)", "a (2)", "score (2)"]


def test_namesakes_from_two_folders_are_called_after_their_folders():
    write("monday/bot.py", "friday/bot.py", "friday/ann.py")
    entrants = named_apart([*entrants_in(Path("monday")), *entrants_in(Path("friday"))])
    assert [entrant.name for entrant in entrants] == ["monday/bot", "ann", "friday/bot"]


def test_whatever_looks_like_a_player_is_entered_or_named():
    write("UP.PY", "_shy.py", "bot.py.txt", "eve/src/MAIN.PY", "zoe.ipynb")
    write("game.py", "__init__.py", "notes.txt", ".hidden.py")
    entrants = entrants_in(Path())
    assert [entrant.name for entrant in entrants] == ["UP"]
    assert left_out(Path(), entrants).facts["names"] == "_shy.py, bot.py.txt, eve/, zoe.ipynb"


def test_an_entrant_that_cannot_load_earns_nobody_a_win(capsys):
    write("class/UP.PY")
    write("class/broken.py", source="def move(")
    assert cli.main([*MATCH, "class", "minimax", "--json"]) == 0
    out, error = capsys.readouterr()
    played = {
        row["name"]: row["wins"] + row["draws"] + row["losses"]
        for row in json.loads(out)["standings"]
    }
    assert played == {"UP": 2, "minimax": 2}
    assert "'broken' cannot play" in error
    assert "SyntaxError" in error


@pytest.mark.parametrize("others", [["random"], ["random", "minimax"]])
@pytest.mark.parametrize("name", ["py:broken.py", f"cmd:{shlex.quote(sys.executable)} broken.py"])
def test_a_named_player_that_cannot_start_stops_the_match(capsys, name, others):
    write("broken.py", source="def move(")
    assert cli.main([*MATCH, *others, name, "--csv", "s.csv"]) == 2
    out, error = capsys.readouterr()
    assert (out, Path("s.csv").exists()) == ("", False)
    assert "broken.py" in error.splitlines()[-1]


def test_a_forfeit_is_counted_against_the_player_at_fault_alone(capsys):
    write("faulty.py", source="def move(game): return 1 / 0")
    assert cli.main([*MATCH, "random", "py:faulty.py", "minimax", "--json"]) == 0
    out, error = capsys.readouterr()
    forfeits = {row["name"]: row["forfeits"] for row in json.loads(out)["standings"]}
    assert forfeits == {"random": 0, "py:faulty.py": 4, "minimax": 0}
    assert error.count("forfeits") == error.count("py:faulty.py forfeits") == 1


def test_for_four_there_are_no_opening_plies_against_random(capsys):
    assert cli.main(["match", "--game", "teams", "random", "random", "--games", "2"]) == 0
    assert "random opening plies: 0" in capsys.readouterr().out
