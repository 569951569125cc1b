"""Copying, pasting, saving and opening from the Play screen."""

import sys

import pygame
import pytest

from game.formats.reader import read_file
from tests.app.play.races import RACE, win
from tests.examples import QUIXO


@pytest.fixture
def answer(monkeypatch):
    """Stands in for the system's dialog, with a program that prints a path."""

    def set_answer(path):
        script = "import sys; sys.stdout.buffer.write(sys.argv[1].encode() + b'\\n')"
        monkeypatch.setattr(
            "game.storage.dialogs.dialog_command",
            lambda _: [sys.executable, "-c", script, str(path)],
        )

    return set_answer


def test_a_game_that_counted_is_not_copied_as_practice(window):
    win(window)
    assert "Practice" not in window.record
    window.undo()
    window.move("a5-e5")
    assert "Practice: yes" in window.record


@pytest.mark.parametrize("then", ["new game", "good paste"])
def test_a_paste_error_goes_when_the_board_moves_on(window, monkeypatch, then):
    texts = ["e3-a3", "zz9"]
    monkeypatch.setattr("game.ui.clipboard.paste", texts.pop)
    window.press("ctrl+v")
    assert "Cannot paste" in window.text
    window.press(*["ctrl+n", "enter"] if then == "new game" else ["ctrl+v"])
    assert "Cannot paste" not in window.text


def test_a_game_and_a_picture_are_saved_and_opened_through_dialogs(window, answer, tmp_path):
    window.move(*RACE[:4])
    answer(tmp_path / "моя игра")
    window.press("ctrl+s")
    window.save()
    window.click("more", "menu:picture")
    window.save()
    assert pygame.image.load(tmp_path / "моя игра.png").size == (1000, 1000)
    window.new_game()
    answer(tmp_path / "моя игра.txt")
    window.press("ctrl+o")
    window.until(lambda: window.moves == RACE[:4])


def test_a_cancelled_dialog_saves_nothing_and_another_kind_of_file_is_not_replaced(
    window, answer, tmp_path, folder
):
    (tmp_path / "thesis.txt").write_text("years of work")
    for path in ("", tmp_path / "thesis.txt"):
        answer(path)
        window.press("ctrl+s")
        window.save()
    assert ((tmp_path / "thesis.txt").read_text(), (folder / "exports").exists()) == (
        "years of work",
        False,
    )
    assert len(window.problems) == 1


def test_with_no_dialog_a_game_goes_to_the_exports_folder(window, folder):
    window.move("e3-a3")
    window.press("ctrl+s")
    window.save()
    assert [read_file(path, QUIXO).game.ply for path in (folder / "exports").iterdir()] == [1]
