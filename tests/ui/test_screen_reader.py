"""The real window through AT-SPI, on a display and a bus of the test's own."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import accesskit
import pygame
import pytest

from tests.driver import Program

SYSTEM_PYTHON = "/usr/bin/python3"


def available():
    tools = all(map(shutil.which, ("xvfb-run", "dbus-run-session", SYSTEM_PYTHON)))
    return (
        tools
        and subprocess.run([SYSTEM_PYTHON, "-c", "import pyatspi"], capture_output=True).returncode
        == 0
    )


needs_a_bus = pytest.mark.skipif(
    not (os.environ.get("CI") or available()), reason="it needs Xvfb, D-Bus and pyatspi"
)


def play_to_the_end(tmp_path):
    root, private = (
        Path(__file__).parents[2],
        {"HOME": str(tmp_path), "XDG_RUNTIME_DIR": str(tmp_path)},
    )
    environment = {
        name: os.environ[name] for name in ("PATH", "LANG", "CUBELINE_HOME", "SDL_AUDIODRIVER")
    }
    player = [
        SYSTEM_PYTHON,
        str(root / "tests/ui/atspi_player.py"),
        sys.executable,
        str(root / "main.py"),
    ]
    done = subprocess.run(
        ["xvfb-run", "-a", "-s", "-screen 0 1400x1000x24", "dbus-run-session", *player],
        env=environment | private | {"GSETTINGS_BACKEND": "memory"},
        capture_output=True,
        text=True,
        timeout=90,
    )
    assert done.returncode == 0, done.stderr[-1500:]
    return json.loads(done.stdout.splitlines()[-1])


@needs_a_bus
def test_a_whole_game_is_played_from_the_accessibility_tree(folder, tmp_path):
    folder.mkdir()
    (folder / "settings.json").write_text(
        json.dumps({"version": 2, "animation": "off", "game": "quixo3"})
    )
    heard = play_to_the_end(tmp_path)
    assert heard["rows"][0] == "row 3: blank, blank, blank"
    assert any("O played" in line for line in heard["said"]) and "line" in heard["said"][-1]
    assert len(list((folder / "records").glob("*.txt"))) == 1


@needs_a_bus
def test_a_losing_move_is_announced_and_can_be_confirmed(folder, tmp_path):
    with closing(Program(folder)) as program:
        program.progress.welcomed = True
        program.switch("quixo3")
        program.move("a3-a1", "a2-c2", "a3-a1", "b1-a1", "a3-a1", "b3-b1")
    *_, warning, ending = (line for line in play_to_the_end(tmp_path)["said"] if "line" in line)
    assert "Choose it again" in warning and "Balsa wins" in ending


@pytest.mark.skipif(sys.platform != "linux", reason="only there does AccessKit call from a thread")
def test_accesskit_is_not_called_until_it_has_told_of_a_listener(window):
    reader = window.app.display.screen_reader
    reader._adapter = adapter = Mock()
    window.post(pygame.WINDOWFOCUSGAINED)
    window.click("tab:learn")
    assert adapter.mock_calls == []
    reader._requests.put(True)
    window.frame()
    adapter.update_window_focus_state.assert_called_once_with(True)
    adapter.update_if_active.assert_called()


def published(window):
    """Return the window's nodes by number, as they are handed to AccessKit."""
    reader = window.app.display.screen_reader
    reader._requests.put(True)
    window.frame()
    return dict(reader.tree(window.ui, window.ui.transcript).nodes)


def with_role(nodes, role):
    return [(number, node) for number, node in nodes.items() if node.role == role]


def test_what_is_chosen_is_described_so_and_can_still_be_invoked(window):
    window.board.hand.choose(0)
    nodes = published(window).values()
    chosen = [node for node in nodes if node.description == "Selected"]
    assert [node.role for node in chosen] == [accesskit.Role.BUTTON, accesskit.Role.CELL]
    assert all(node.supports_action(accesskit.Action.CLICK) for node in chosen)
    assert all(node.is_selected is None for node in nodes)


def test_the_root_covers_the_window(window):
    bounds = published(window)[0].bounds
    assert (bounds.x0, bounds.y0, bounds.x1, bounds.y1) == (0, 0, *window.ui.surface.size)


def test_a_slider_has_a_number_that_can_be_set(window):
    window.click("tab:settings")
    [(number, slider)] = with_role(published(window), accesskit.Role.SLIDER)
    assert slider.min_numeric_value < slider.numeric_value <= slider.max_numeric_value
    data = accesskit.ActionDataKind.NUMERIC_VALUE, slider.min_numeric_value
    request = SimpleNamespace(target=number, action=accesskit.Action.SET_VALUE, data=data)
    window.app.display.screen_reader._requests.put(request)
    window.frame()
    assert published(window)[number].numeric_value == slider.min_numeric_value


def test_a_field_has_its_text_in_a_run_and_shows_its_caret(window):
    window.press("t")
    window.post(pygame.TEXTINPUT, text="é3 a3")
    window.press("left")
    nodes = published(window)
    [(_, field)] = with_role(nodes, accesskit.Role.TEXT_INPUT)
    [run] = (nodes[number] for number in field.children)
    assert run.value == "é3 a3"
    assert list(run.character_lengths) == [2, 1, 1, 1, 1]
    assert list(run.word_lengths) == [3, 2]
    assert field.text_selection.focus.character_index == 4
