"""The window itself: its size, its pixels, and what it learns from the system."""

import sys
from contextlib import closing
from functools import partial

import pygame
import pytest

from game import cli
from game.rules.notation import cell_name
from game.ui.display import Display, system_language
from tests.examples import QUIXO, rng
from tests.window import Window


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have a setting of their own")
@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANGUAGE": "fr", "LC_ALL": "de_DE", "LC_MESSAGES": "it_IT", "LANG": "es_ES"}, "fr"),
        ({"LANGUAGE": "", "LC_ALL": "de_DE.UTF-8", "LC_MESSAGES": "it_IT", "LANG": "es_ES"}, "de"),
        ({"LC_MESSAGES": "it_IT@euro", "LANG": "es_ES"}, "it"),
        ({"LANG": "es_MX.UTF-8"}, "es"),
        ({"LANGUAGE": "pt_BR:es:en", "LANG": "de_DE"}, "es"),
        ({"LANGUAGE": "en_GB:fr", "LANG": "fr_FR"}, "en"),
        ({"LC_ALL": "C.UTF-8", "LANG": "de_DE"}, "en"),
        ({"LC_MESSAGES": "ja_JP", "LANG": "de_DE"}, "en"),
        ({}, "en"),
    ],
)
def test_the_first_language_variable_that_is_set_decides(monkeypatch, variables, expected):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert system_language() == expected


def assert_every_cell_is_hit(window):
    for cell in range(QUIXO.cells):
        window.click(cell_name(QUIXO, cell))
        assert window.board.hand.cursor == cell


def test_fifty_resizes_in_mid_slide_keep_the_window_and_its_clicks(window):
    window.seat(1, "person")
    window.click("e3", "e3-a3")
    first = window.app.display.window.id
    for size in [*rng().integers(300, 900, (49, 2)).tolist(), (600, 1000)]:
        window.resize(*size)
        window.frame(0.01)
    assert window.board.motion.busy
    assert (window.app.display.window.id, window.ui.upright) == (first, True)
    assert_every_cell_is_hit(window)
    assert window.moves == ["e3-a3"]


def test_every_cell_is_hit_on_a_surface_twice_the_windows_size(window, monkeypatch):
    window.resize(800, 600)
    monkeypatch.setattr(Display, "surface", pygame.Surface((1600, 1200)))
    window.point("board")
    assert window.ui.surface.size == (1600, 1200)
    assert_every_cell_is_hit(window)


def test_game_settings_and_size_come_back(window, folder):
    window.switch("quixo3")
    window.play("a1-c1")
    window.click("tab:settings", "text_size:large", "sound", "animation:fast")
    window.resize(900, 650)
    moves = window.moves
    window.close()
    with closing(Window(folder)) as again:
        assert (again.moves, again.preferences.text_size) == (moves, "large")
        assert (again.preferences.sound, again.preferences.animation) == (False, "fast")
        assert again.app.display.window.size == (900, 650)


def test_the_other_pygame_is_named_with_its_cure(monkeypatch, capsys):
    monkeypatch.delattr(pygame, "IS_CE")
    assert cli.main([]) == 2
    assert "pip uninstall pygame" in capsys.readouterr().err


def test_the_window_leaves_room_on_the_screen_for_its_frame_and_a_task_bar(folder, monkeypatch):
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1280, 800)])
    with closing(Window(folder)) as window:
        assert window.app.display.window.size == (1264, 704)


def test_text_is_taken_only_while_a_field_has_the_focus(window, monkeypatch):
    calls = []
    for name in ("start", "stop"):
        monkeypatch.setattr(pygame.key, f"{name}_text_input", partial(calls.append, name))
    window.click("tab:train", "train:name")
    window.press("enter")
    assert calls == ["start", "stop"]
