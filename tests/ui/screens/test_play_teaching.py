"""The teaching game, and what a beginner sees after a loss."""

import threading
from contextlib import closing

import pytest

from game.coach.teaching import Patience
from game.rules.clock import Clock
from game.ui.routes import Route
from tests.examples import QUIXO, game_of
from tests.window import Window

THREATENED = "...../...../OOOO./...../XX... X"
WINNING = "XXXX./...../...../OO.../OO... X"


def stopped(window, start=THREATENED, clock=None):
    window.set_up(game_of(QUIXO, start), ["person", "maple"])
    window.session.teach(Patience())
    window.session.clock = clock
    window.click("c1", "c1-e1")
    window.until(lambda: "Wait a moment!" in window.text)


def test_a_teaching_game_is_chosen_for_new_games_and_counts_as_helped(window):
    window.click("new game", "starts", "menu:teaching", "new:play")
    assert window.session.teaches
    assert "Help:" in window.record
    assert "Teaching game" in window.text


def test_the_character_stops_shows_its_reply_and_offers_the_move_again(window):
    stopped(window)
    assert "I can finish my line on row 3" in window.text
    assert window.moves == ["c1-e1"]
    window.click("try again")
    assert (window.moves, "Your move" in window.text) == ([], True)
    window.play("b1-b5")
    assert len(window.moves) == 2


def test_a_move_that_is_kept_is_punished(window):
    stopped(window)
    window.click("play on")
    window.settle()
    assert window.game.outcome.winner == 1


def test_a_win_is_announced_and_its_loss_is_stopped_without_showing_it(window):
    window.set_up(game_of(QUIXO, WINNING))
    window.session.teach(Patience())
    window.until(lambda: "You can win with this move" in window.text)
    stopped(window, WINNING)
    assert "You could have won here" in window.text
    assert "e5" not in window.text


@pytest.mark.parametrize(("key", "clicks"), [("ctrl+z", []), ("ctrl+n", ["new:play"])])
def test_a_stop_goes_with_its_position(window, key, clicks):
    stopped(window)
    window.press(key)
    window.click(*clicks)
    window.settle()
    assert "Wait a moment!" not in window.text
    assert window.game is window.session.game


def test_a_stop_comes_back_with_the_window(window, folder):
    stopped(window)
    window.close()
    with closing(Window(folder)) as again:
        again.until(lambda: "Wait a moment!" in again.text)
        assert again.moves == ["c1-e1"]


def test_no_clock_runs_during_a_stop(window):
    stopped(window, clock=Clock.fresh((60, 60), 0))
    window.frame(3)
    window.frame(3)
    assert window.session.clock.left == (60, 60)


def lost_to(window, name):
    window.set_up(game_of(QUIXO, THREATENED), ["person", name])
    window.move("c1-e1", "e3-a3")
    window.settle()
    window.click("review")


def test_a_beginner_gets_one_picture_and_another_try(window):
    lost_to(window, "pine")
    window.until(lambda: "It went wrong here" in window.text)
    assert "Stop their line" in window.text
    window.click("try again")
    assert (window.moves, window.session.teaches, window.session.counts) == ([], True, False)


def test_the_analysis_is_one_click_further_at_the_same_move(window):
    lost_to(window, "pine")
    window.until(lambda: "It went wrong here" in window.text)
    window.click("correction:analyse")
    window.until(lambda: "It does not stop O's line on row 3." in window.text)
    window.click("analyse:why")
    window.until(lambda: window.game.outcome)
    assert window.game.outcome.winner == 1


@pytest.mark.parametrize("leaves", [False, True])
def test_with_no_move_to_show_the_analysis_opens_unless_they_have_left(window, monkeypatch, leaves):
    may_answer = threading.Event()
    monkeypatch.setattr("game.app.play.teacher.last_chance", lambda *_: may_answer.wait(5) and None)
    lost_to(window, "pine")
    if leaves:
        window.app.shell.go(Route.LEARN)
    may_answer.set()
    window.app.services.tasks.wait("thinking")
    window.frame()
    if leaves:
        assert window.app.shell.showing is Route.LEARN
        window.app.shell.go(Route.PLAY)
        window.frame()
    assert window.app.shell.showing is (Route.PLAY if leaves else Route.ANALYSE)


def test_a_keen_player_gets_the_analysis_at_once(window):
    lost_to(window, "maple")
    assert window.app.shell.showing is Route.ANALYSE


def test_a_hint_links_to_its_chapter(window):
    window.set_up(game_of(QUIXO, WINNING))
    window.press("h", "h")
    window.until(lambda: "Chapter 2: Make a line" in window.text)
    window.click("chapter")
    assert window.app.shell.showing is Route.COURSE
