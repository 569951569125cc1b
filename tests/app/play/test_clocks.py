"""The clocks around takebacks, animation and sleep."""

from contextlib import closing
from types import SimpleNamespace

import pytest

from game.rules.game import Ending
from tests.window import Window


@pytest.fixture
def timed(window):
    """Two people with a minute each and two seconds a move. X is to move, with 55 against 42."""
    window.choose(clock=(60, 60, 2))
    window.new_game(["person", "person"])
    for move, seconds in (("e3-a3", 10), ("a1-e1", 7), ("c5-c1", 12)):
        window.move(move)
        window.frame(seconds)
    window.move("e5-a5")
    return window


def left(window):
    return window.session.clock.left


def test_undo_restores_the_clocks_and_they_run(timed):
    assert left(timed) == (55, 42)
    timed.undo()
    assert left(timed) == (55, 52)
    timed.undo()
    assert left(timed) == (60, 52)
    timed.frame(3)
    assert left(timed) == (57, 52)


def test_redo_gives_back_the_clocks_as_they_were_left(timed):
    timed.frame(5)
    timed.undo()
    timed.frame(20)
    timed.redo()
    assert left(timed) == (50, 42)
    timed.frame(1)
    assert left(timed) == (49, 42)


@pytest.mark.parametrize("move", ["a1-e1", "a2-e2"], ids=["the same", "another"])
def test_the_clocks_run_on_after_a_move_in_place_of_one_taken_back(timed, move):
    for _ in range(3):
        timed.undo()
    timed.frame(10)
    timed.move(move)
    timed.frame(1)
    assert left(timed) == (59, 52)


def test_a_game_that_was_lost_on_time_is_taken_back_with_its_clocks(timed):
    timed.frame(100)
    assert timed.game.outcome.reason is Ending.TIME
    timed.undo()
    timed.frame(2)
    assert left(timed) == (55, 50)
    timed.redo()
    assert (left(timed), timed.game.outcome.reason) == ((0, 42), Ending.TIME)


def test_undo_restores_the_clocks_after_a_restart(timed, folder):
    timed.close()
    with closing(Window(folder)) as again:
        again.undo()
        again.undo()
        assert left(again) == (60, 52)


def test_your_clock_waits_for_the_computers_cube_to_land(window):
    window.choose(clock=(60, 60, 0))
    window.challenge("quixo", "balsa")
    window.move("e3-a3", "a1-e1")
    frames = 0
    while window.board.busy:
        window.frame(0.1)
        frames += 1
    assert (frames > 2, left(window)[0]) == (True, 60)
    window.frame(1)
    assert left(window)[0] == 59


@pytest.mark.parametrize("steady_clock_stops", [False, True])
def test_a_machine_that_sleeps_wakes_to_a_paused_game(timed, monkeypatch, steady_clock_stops):
    slept = []
    fake = SimpleNamespace(
        time=lambda: sum(slept),
        perf_counter=lambda: 0 if steady_clock_stops else sum(slept),
        sleep=lambda _: slept.append(100),
    )
    monkeypatch.setattr("game.ui.app.time", fake)
    monkeypatch.setattr("sys.setswitchinterval", lambda _: None)
    timed.app.run(lambda: setattr(timed.app, "running", len(slept) < 2))
    assert (left(timed), timed.game.outcome, "Paused" in timed.words) == ((55, 42), None, True)
