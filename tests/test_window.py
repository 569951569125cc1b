"""The window itself: its size, its rest, and the machines that it must survive."""

import ast
import errno
import os
import sys
import threading
import tracemalloc
from contextlib import closing
from functools import partial
from types import SimpleNamespace

import pygame
import pytest

from game import cli
from game.app.play.computers import Computers
from game.formats.schemas import Preferences
from game.installation import ROOT
from game.rules.notation import cell_name
from game.storage.atomic import write_file
from game.ui.app import App
from game.ui.display import Display
from game.ui.keys import read_key
from game.ui.paint import text
from game.ui.sound import Sounds, close_mixer
from game.ui.theme import WEIGHTS
from tests.driver import Program
from tests.examples import QUIXO, rng
from tests.window import Window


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


@pytest.mark.parametrize("size", [(800, 600), (1280, 800), (720, 1200), (3840, 2160)])
def test_every_control_of_every_screen_lies_in_the_window_and_tab_reaches_it(window, size):
    window.resize(*size)
    for screen in ("play", "learn", "train", "agents", "player", "settings"):
        window.click(f"tab:{screen}")
        controls = list(window.ui.controls.all.values())
        for control in controls:
            assert control.seen is not None or window.ui.area.inset(-1).contains(control.area), (
                control.id
            )
        if size == (800, 600):
            for control in controls:
                if control.tabbed:
                    window.tab_to(control.id)


@pytest.mark.parametrize("screen", ["play", "learn", "train", "agents", "player", "settings"])
def test_nothing_is_drawn_while_nothing_happens(window, screen):
    window.click(f"tab:{screen}")
    window.settle()
    window.until(lambda: not window.busy)
    assert not any(window.frame(1) for _ in range(5))
    assert pygame.display.get_allow_screensaver()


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


def test_a_damaged_settings_file_gets_a_message_and_play_goes_on(folder):
    folder.mkdir()
    (folder / "settings.json").write_text('{"version": 1, "sou')
    with closing(Window(folder)) as window:
        assert "settings.json could not be read" in window.text
        window.click("notice:0:close")
        window.play("e3-a3")
        assert "could not be read" not in window.text
        assert len(window.moves) == 2


def test_a_game_is_played_without_speakers(window, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "nonexistent")
    window.play("e3-a3")
    window.click("tab:settings")
    assert len(window.moves) == 2
    assert "No speakers were found" in window.text


@pytest.mark.parametrize("speakers", [[], ["Speakers"]])
def test_on_windows_the_mixer_is_only_opened_if_there_are_speakers(monkeypatch, speakers):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr("game.ui.sound.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr("game.ui.sound.audio.get_audio_device_names", lambda _: speakers)
    sounds = Sounds(Preferences())
    sounds.play("land0")
    opened = pygame.mixer.get_init()
    available = sounds.available
    close_mixer()
    assert available == bool(opened) == bool(speakers)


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


@pytest.mark.parametrize(
    ("system", "command"), [("darwin", pygame.KMOD_LGUI), ("win32", pygame.KMOD_LCTRL)]
)
@pytest.mark.parametrize("held", [pygame.KMOD_LGUI, pygame.KMOD_LCTRL])
def test_the_command_key_is_the_systems_own(monkeypatch, system, command, held):
    monkeypatch.setattr("game.ui.keys.sys", SimpleNamespace(platform=system))
    assert read_key(pygame.Event(pygame.KEYDOWN, key=pygame.K_z, mod=held)).command == (
        held == command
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


def test_the_help_names_the_house_rules_and_holds_the_keys_until_closed(window):
    window.press("f1", "page up")
    window.click("help:more")
    assert "House rules" in window.text
    window.press("esc")
    assert "House rules" not in window.text
    assert window.opponent == "balsa"


def test_every_character_of_the_interface_is_in_the_font():
    sources = [
        path.read_text("utf-8")
        for package in ("ai", "game")
        for path in (ROOT / package).rglob("*.py")
    ]
    strings = (
        node.value
        for source in sources
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Constant)
    )
    letters = "".join(
        {
            letter
            for words in strings
            if isinstance(words, str)
            for letter in words
            if letter.isprintable()
        }
    )
    for weight in WEIGHTS:
        font = text.font(text.Face(15, weight))
        shapes = {
            letter: pygame.image.tobytes(font.render(f"{letter} ", True, "white"), "RGBA")
            for letter in letters + "中文"
        }
        assert {letter for letter, shape in shapes.items() if shape == shapes["中"]} == {"中", "文"}


def test_with_no_console_an_error_reaches_the_log_and_the_window_carries_on(folder, monkeypatch):
    frame, said = App.frame, []

    def failing_once(app, seconds):
        if not (problems := Program.of(app).problems):
            program = Program.of(app)
            program.move(0)
            program.train("Pupil")
            raise ZeroDivisionError
        said.extend(problems)
        pygame.event.post(pygame.Event(pygame.QUIT))
        return frame(app, seconds)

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


def test_the_other_pygame_is_named_with_its_cure(monkeypatch, capsys):
    monkeypatch.delattr(pygame, "IS_CE")
    assert cli.main([]) == 2
    assert "pip uninstall pygame" in capsys.readouterr().err


def test_the_selftest_passes_and_fails_when_the_data_is_missing(monkeypatch, capsys, tmp_path):
    assert cli.main(["selftest"]) == 0
    monkeypatch.setattr("game.storage.policies.POLICIES", tmp_path)
    assert cli.main(["selftest"]) == 1
    assert "FAILED, data: Cannot read" in capsys.readouterr().out


def test_the_window_leaves_room_on_the_screen_for_its_frame_and_a_task_bar(folder, monkeypatch):
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1280, 800)])
    with closing(Window(folder)) as window:
        assert window.app.display.window.size == (1264, 704)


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


def test_text_is_taken_only_while_a_field_has_the_focus(window, monkeypatch):
    calls = []
    for name in ("start", "stop"):
        monkeypatch.setattr(pygame.key, f"{name}_text_input", partial(calls.append, name))
    window.click("tab:train", "train:name")
    window.press("enter")
    assert calls == ["start", "stop"]


def test_wrapping_a_long_text_keeps_all_of_it_in_little_memory(window):
    words = "wood " * 20_000
    tracemalloc.start()
    lines = text.wrapped(words, text.Face(14, "Regular"), 300)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (" ".join(lines).split(), peak < 5_000_000) == (words.split(), True)


def test_closing_on_a_full_disk_says_so_offers_a_copy_and_can_try_again(
    window, folder, monkeypatch
):
    def refuse(_):
        raise OSError(errno.ENOSPC, "No space left")

    copied = []
    monkeypatch.setattr("game.ui.clipboard.copy", copied.append)
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", refuse)
        window.play("e3-a3")
        window.post(pygame.QUIT)
        window.frame()
        window.click("unsaved:copy", "unsaved:retry")
        assert (window.app.running, "1. e3-a3" in copied[0]) == (True, True)
    window.click("unsaved:retry")
    assert (window.app.running, "e3-a3" in (folder / "games/quixo.json").read_text()) == (
        False,
        True,
    )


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
