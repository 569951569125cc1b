"""A dialog that fails is told from one that is cancelled."""

import sys

import pytest

from ai import NEVER
from game.storage.dialogs import DialogFailedError, choose_file
from game.storage.folders import log_folder

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are shell scripts")

NO_DISPLAY = "echo 'cannot open display' >&2; exit 1"


@pytest.fixture
def install(tmp_path, monkeypatch):
    def script(name, body):
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path))
        monkeypatch.setattr("game.storage.dialogs.dialog_command", lambda _: [name])

    return script


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("zenity", "echo 'a warning about the theme' >&2; exit ${ZENITY_CANCEL:-1}"),
        ("zenity", "exit ${ZENITY_ESC:-1}"),
        ("kdialog", "exit 1"),
    ],
)
def test_cancel_is_no_failure(install, name, body):
    install(name, body)
    assert choose_file(None, NEVER) is None


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("zenity", NO_DISPLAY),
        ("osascript", "exit 1"),
        ("powershell", "exit 1"),
        ("kdialog", "exit 127"),
    ],
)
def test_a_failure_is_not_cancel(install, name, body):
    install(name, body)
    with pytest.raises(DialogFailedError):
        choose_file(None, NEVER)


def test_when_the_save_dialog_fails_the_game_is_saved_and_the_window_says_so(
    window, install, folder
):
    install("zenity", NO_DISPLAY)
    window.move("e3-a3")
    window.press("ctrl+s")
    window.until(lambda: "Saved as" in window.text)
    assert window.problems == ["The Save dialog failed, so the file goes to the exports folder."]
    assert ["e3-a3" in path.read_text() for path in (folder / "exports").iterdir()] == [True]
    assert "cannot open display" in (log_folder() / "cubeline.log").read_text()


def test_when_the_open_dialog_fails_the_window_says_so(window, install):
    install("zenity", NO_DISPLAY)
    window.press("ctrl+o")
    window.until(lambda: window.problems)
    assert window.problems == ["The Open dialog failed. Drop the file on the window instead."]
