"""The loop: how it starts, and the errors and odd events that it must survive."""

import sys
import threading
from contextlib import closing
from types import SimpleNamespace

import pygame
import pytest

from game import cli
from game.app.play.computers import Computers
from game.storage.atomic import write_file
from game.ui.app import App
from tests.driver import Program
from tests.window import Window


def test_a_damaged_settings_file_gets_a_message_and_play_goes_on(folder):
    folder.mkdir()
    (folder / "settings.json").write_text('{"version": 1, "sou')
    with closing(Window(folder)) as window:
        assert "settings.json could not be read" in window.text
        window.click("notice:0:close")
        window.play("e3-a3")
        assert "could not be read" not in window.text
        assert len(window.moves) == 2


def test_with_no_console_a_bad_file_is_reported_in_the_window(monkeypatch, tmp_path):
    said = []
    (tmp_path / "notes.txt").write_text("e3-a3 c3-c5")
    monkeypatch.setattr(App, "run", lambda app, _: said.extend(Program.of(app).messages))
    monkeypatch.setattr(sys, "__stderr__", None)
    assert cli.main([str(tmp_path / "notes.txt")]) == 0
    assert "c3-c5" in said[0]


def test_with_no_console_a_failure_to_start_is_shown_in_a_box(monkeypatch, folder):
    boxes = []
    monkeypatch.setattr(App, "run", lambda app, _: 1 / 0)
    monkeypatch.setattr(pygame.display, "message_box", lambda title, text, **_: boxes.append(text))
    monkeypatch.setattr(sys, "__stderr__", None)
    assert cli.main([]) == 1
    assert cli.main(["--opponent", "nobody"]) == 2
    assert cli.main(["show", "zz"]) == 2
    assert (
        len(boxes) == 2 and str(folder / "logs/cubeline.log") in boxes[0] and "nobody" in boxes[1]
    )


def test_a_click_straight_after_a_drop_meets_the_board_that_was_dropped(window, tmp_path):
    (tmp_path / "game.txt").write_text("Game: tictactoe\nX: person\nO: person\na1")
    middle = window.spot("c3")
    window.post(pygame.DROPFILE, file=str(tmp_path / "game.txt"))
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        window.post(kind, pos=middle, button=1)
    window.frame()
    assert window.moves == ["a1", "b2"]


def test_a_board_that_changes_is_redrawn_with_no_other_news(window):
    window.settle()
    window.save()
    window.switch("tictactoe")
    window.frame()
    assert window.board.geometry.rules.name == "tictactoe"


def test_with_no_console_an_error_reaches_the_log_and_the_window_carries_on(folder, monkeypatch):
    frame, said = App.frame, []

    def failing_once(app, *times):
        if not (problems := Program.of(app).problems):
            program = Program.of(app)
            program.move(0)
            program.train("Pupil")
            raise ZeroDivisionError
        said.extend(problems)
        pygame.event.post(pygame.Event(pygame.QUIT))
        return frame(app, *times)

    monkeypatch.setattr(App, "frame", failing_once)
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert cli.main([]) == 0
    assert str(folder / "logs/cubeline.log") in said[0]
    assert "a5-e5" in (folder / "games/quixo.json").read_text() and list(
        folder.glob("agents/*.npz")
    )
    assert "ZeroDivisionError" in (folder / "logs/cubeline.log").read_text()


def test_the_flags_choose_what_it_opens_on(folder, monkeypatch):
    monkeypatch.setattr(App, "run", lambda app, _: app.frame(0))
    assert cli.main(["--game", "tictactoe", "--opponent", "minimuddled:0.5"]) == 0
    with closing(Window(folder)) as window:
        assert (window.game.rules.name, window.seats[1]) == ("tictactoe", "minimuddled:0.5")


@pytest.mark.parametrize("terminal", [False, True])
def test_a_failure_to_start_is_shown_in_a_box_unless_there_is_a_terminal(monkeypatch, terminal):
    boxes = []
    monkeypatch.setattr(pygame.display, "message_box", lambda title, text, **_: boxes.append(text))
    for name in ("__stdin__", "__stdout__", "__stderr__"):
        monkeypatch.setattr(sys, name, SimpleNamespace(isatty=lambda: terminal))
    assert (cli.main(["missing.txt"]), len(boxes)) == (2, 0 if terminal else 1)


def test_an_event_that_cannot_be_decoded_gets_a_message_and_the_next_still_counts(
    window, monkeypatch
):
    poll, faults = pygame.event.poll, [SystemError()]

    def faulty():
        if faults:
            raise faults.pop()
        return poll()

    monkeypatch.setattr(pygame.event, "poll", faulty)
    window.click("e3")
    assert ("not valid Unicode" in window.messages[0], len(window.board.hand.moves)) == (True, 3)


def test_the_list_of_games_says_that_it_is_loading_and_closing_does_not_wait_for_it(
    folder, monkeypatch
):
    read, release = [], threading.Event()
    for number in range(50):
        write_file(folder / f"records/{number}.txt", "b2")
    monkeypatch.setattr(
        "game.app.people.history_cache.read_all",
        lambda *_: (release.wait(60), read.append(1), [])[2],
    )
    with closing(Window(folder)) as window:
        window.click("tab:learn", "learn:games")
        assert "Loading" in window.text
        monkeypatch.setattr(Computers, "close", lambda _: release.set())
    assert len(read) <= 1
