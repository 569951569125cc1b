"""The agent library, through pygame events."""

import csv
import json
from contextlib import closing

import pytest

from game.storage.policies import load_agent, save_agent
from game.ui.board.values import label
from tests.examples import game_of, named, small_agent
from tests.window import Window

THEIRS = json.dumps({"-1" * 25 + "0": {"(4, 2);Move.LEFT": 0.5, "(2, 2);Move.TOP": 1}})


@pytest.fixture
def shelf(window, tmp_path):
    save_agent(small_agent(), tmp_path / "pupil.npz")
    window.drop(tmp_path / "pupil.npz")
    assert window.app.shell.showing == "agents"
    return window


def rest(window):
    window.until(lambda: not window.busy)


def infos(folder):
    return [load_agent(path).info for path in sorted((folder / "agents").glob("*.npz"))]


def test_an_agents_page_says_what_it_is(shelf):
    for words in (
        "Tic-tac-toe · Q-table",
        " kB",
        "It practised 300 games against itself",
        "0.2 Learning rate",
    ):
        assert words in shelf.text


@pytest.mark.parametrize("name", ["../x", "CON", "=1+1", "🙂", "é" * 100])
def test_any_name_stays_a_name_and_never_a_path_or_a_formula(shelf, folder, name):
    shelf.fill("agent:name", name)
    rest(shelf)
    for kind in ("file", "csv"):
        shelf.click("agent:export", f"menu:{kind}")
        rest(shelf)
    assert [info.name for info in infos(folder)] == [name]
    table, copy = sorted((folder / "exports").iterdir(), key=lambda path: path.suffix)
    assert (table.name[:17], load_agent(copy).info.name) == ("tictactoe-qtable-", name)
    rows = list(csv.DictReader(table.read_text("utf-8-sig").splitlines()))
    assert rows[0]["agent"] == "'" * name.startswith("=") + name
    assert [
        tuple(int(row[key]) for key in ("games_practised", "won", "drawn", "lost")) for row in rows
    ] == [(games, *tally) for games, tally in small_agent().info.runs[0].curve]


def test_two_names_that_differ_only_in_case_are_two_agents(shelf, folder, tmp_path):
    save_agent(named(small_agent(), "PUPIL"), tmp_path / "other.npz")
    shelf.drop(tmp_path / "other.npz")
    assert [info.name for info in infos(folder)] == ["Pupil", "PUPIL"]


def test_a_delete_is_undone(shelf, folder):
    shelf.click("agent:delete")
    rest(shelf)
    assert infos(folder) == []
    shelf.click("notice:0:act")
    rest(shelf)
    assert infos(folder) == [small_agent().info]


def test_training_further_makes_a_new_agent_and_keeps_the_old(shelf, folder):
    shelf.click("agent:further", "train:start", "train:pace:False")
    rest(shelf)
    assert [(info.name, info.games) for info in infos(folder)] == [("Pupil", 300), ("Pupil 2", 600)]


def test_json_is_imported_from_the_folder_and_exported_with_its_size_first(window, folder):
    window.click("tab:agents")
    (folder / "import").mkdir(parents=True)
    (folder / "import/theirs.json").write_text(THEIRS)
    window.until(lambda: "left out, moves that Quixo does not have: 1" in window.text)
    assert list((folder / "import").rglob("*.json")) == [folder / "import/done/theirs.json"]
    window.click("notice:0:close", "agent:export", "menu:json")
    window.until(lambda: "will take about 0.1 kB" in window.text)
    assert not (folder / "exports").exists()
    window.click("notice:0:act")
    rest(window)
    assert "(4, 2);Move.LEFT" in next((folder / "exports").iterdir()).read_text()


def test_json_export_says_why_not(shelf):
    shelf.click("agent:export", "menu:json")
    assert "only 5x5 Quixo" in shelf.text


@pytest.mark.parametrize("learns", [True, False])
def test_an_agent_learns_from_our_games_only_when_asked_to(shelf, folder, learns):
    shelf.click(*["agent:learns"] * learns, "agent:play")
    while not shelf.game.outcome:
        shelf.play(
            ["a3", "b3", "c3", "a2", "b2", "c2", "a1", "b1", "c1"][shelf.game.legal_moves[0]]
        )
    shelf.close()
    with closing(Window(folder)) as again:
        assert again.library.listings()[0].info.lessons == learns


def test_the_play_screen_shows_its_values_and_what_it_has_never_seen(shelf):
    shelf.click("agent:play")
    shelf.press("v")
    shelf.until(lambda: any(word[:3] in ("+0.", "-0.") for word in shelf.words))
    shelf.set_up(game_of(shelf.game.rules, "XX./.../... X"), shelf.seats)
    shelf.until(lambda: shelf.words.count("never seen") == 7)


def test_never_seen_is_explained_only_where_a_move_is(window):
    window.set_seat(1, "neural")
    window.press("v")
    window.until(lambda: any(word[:2] in ("+0", "-0") for word in window.words))
    assert "never seen" not in window.text
    window.set_seat(1, "q")
    window.until(lambda: "pruned or never seen" in window.text)


def test_a_small_value_keeps_its_sign_and_first_digit():
    assert [label(value) for value in (0, 0.5, -0.003, 1e-18)] == ["0", "+0.50", "-.003", "+1e-18"]
