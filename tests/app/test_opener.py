"""Opening a record in the window."""

import pytest

from game.formats.reader import read_record
from tests.examples import QUIXO

MISCOUNTED = "1. e3-a3 a1-e1\n2. c5-c1\n3. b1-b5 d1-d5"


def test_a_contradiction_opens_nothing_until_the_certain_part_is_chosen(window, tmp_path):
    (tmp_path / "game.txt").write_text(MISCOUNTED)
    window.drop(tmp_path / "game.txt")
    assert window.moves == []
    assert "line 3" in window.messages[-1]
    window.click("notice:0:act")
    assert window.moves[:2] == ["e3-a3", "a1-e1"]
    assert "c5-c1" not in window.moves


@pytest.mark.parametrize("text", ["hello there", "2. e3-a3"])
def test_nothing_is_offered_if_nothing_is_certain(window, tmp_path, text):
    (tmp_path / "game.txt").write_text(text)
    window.drop(tmp_path / "game.txt")
    assert "game.txt" in window.messages[-1]
    assert "Open what is certain" not in window.text


def test_a_game_with_only_a_mark_opens_for_analysis(window, tmp_path):
    (tmp_path / "game.txt").write_text("1. e3-a3 $1 a1-e1")
    window.drop(tmp_path / "game.txt")
    assert "Add a comment" in window.text


def test_the_move_list_shows_marks(window):
    window.set_up(read_record("1. e3-a3 $1 a1-e1??", QUIXO).game, ["person", "person"])
    window.settle()
    assert "e3-a3! a1-e1??" in window.text
