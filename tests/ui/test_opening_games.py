"""Games that are pasted, dropped or named on the command line."""

from contextlib import closing

import pygame
import pytest

from game import cli
from game.ui import clipboard
from game.ui.app import App
from tests.window import Window


def test_several_annotated_games_keep_their_notes(window, folder, tmp_path):
    (tmp_path / "two.txt").write_text(
        "1. e3-a3 {Note} a1-e1 (1... a5-e5) *\n\n1. e1-a1 {Note} e5-a5 (1... b1-b5) *"
    )
    window.drop(tmp_path / "two.txt")
    window.close()
    texts = [path.read_text() for path in (folder / "records").glob("*.txt")]
    assert ["{Note}" in text and "(1..." in text for text in texts] == [True, True]


@pytest.fixture
def copied(monkeypatch):
    held = [""]
    monkeypatch.setattr(clipboard, "copy", lambda text: held.append(text))
    monkeypatch.setattr(clipboard, "paste", lambda: held[-1])
    return held


def test_a_game_is_copied_and_pasted_and_a_bad_paste_touches_nothing(window, copied):
    window.play("e3-a3")
    moves = window.moves
    window.press("ctrl+c", "ctrl+n", "enter", "ctrl+v")
    assert window.moves == moves
    for text, cause in (("a1-a5\r\nzz", "line 2. 'zz'"), ("", "It is empty")):
        copied.append(text)
        window.press("ctrl+v")
        assert (window.moves, cause in window.text) == (moves, True)


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("моя игра.txt", "b2"),
        ("missing", "No such file"),
        (".", "two or more entrants"),
        ("a.png", "not a text"),
    ],
)
def test_a_dropped_file_loads_or_gets_a_message(window, tmp_path, name, said):
    (tmp_path / "моя игра.txt").write_bytes(b"b2\r\n")
    pygame.image.save(window.ui.surface.subsurface(0, 0, 9, 9), tmp_path / "a.png")
    window.drop(tmp_path / name)
    assert said in " ".join([*window.messages, *window.moves])


def test_the_window_opens_on_a_file(folder, tmp_path, monkeypatch):
    (tmp_path / "game.txt").write_text("a1-c1 a3-c3")
    monkeypatch.setattr(App, "run", lambda app, _: None)
    assert cli.main([str(tmp_path / "game.txt")]) == 0
    with closing(Window(folder)) as window:
        assert window.moves == ["a1-c1", "a3-c3"]
