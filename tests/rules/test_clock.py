"""The clocks, in the window."""

from contextlib import closing

import pytest

from game.formats.reader import read_record
from game.rules.clock import Clock
from game.rules.game import Ending, Outcome
from tests.examples import QUIXO
from tests.window import Window


@pytest.fixture
def timed(window):
    window.click("new game", "new:friend", "new:clock", "clock:1")
    window.fill("clock:field:1", "0,5")
    window.click("clock:done", "new:play")
    return window


def test_the_clock_starts_with_the_first_move_runs_on_any_screen_and_running_out_loses(timed):
    timed.frame(100)
    timed.move("e3-a3")
    timed.frame(10)
    timed.move("a1-e1")
    assert timed.session.clock.left == (60, 22)
    timed.click("tab:settings")
    timed.frame(61)
    assert timed.session.game.outcome == Outcome(1, Ending.TIME)
    record = read_record(timed.record, QUIXO)
    assert (record.game.outcome, record.clock) == (
        timed.session.game.outcome,
        Clock((60, 30), 2, (0, 22)),
    )


@pytest.mark.parametrize("way_back", ["notice:0:act", "tab:play"])
def test_a_game_that_ends_behind_another_screen_says_so_until_you_go_back(timed, way_back):
    timed.move("e3-a3", "a1-e1")
    timed.click("tab:settings")
    timed.frame(61)
    assert [text.endswith("ran out of time.") for text in timed.messages] == [True]
    timed.click(way_back)
    timed.settle()
    assert (timed.messages, "ran out of time." in timed.text) == ([], True)


def test_a_game_that_ends_in_sight_needs_no_notice(timed):
    timed.move("e3-a3", "a1-e1")
    timed.frame(61)
    assert (timed.game.outcome, timed.messages) == (Outcome(1, Ending.TIME), [])


def test_the_clock_stops_while_paused_or_closed(timed, folder):
    timed.move("e3-a3")
    timed.frame(3)
    timed.press("p")
    timed.frame(100)
    timed.click("a1")
    assert "Paused" in timed.text and timed.board.hand.picked is None
    timed.press("p")
    timed.frame(1)
    timed.close()
    with closing(Window(folder)) as again:
        again.frame(100)
        assert again.session.clock.left == (60, 26)


def test_a_computer_moves_within_its_time(window):
    window.choose(clock=(600, 1, 0))
    window.challenge("quixo", "master")
    for _ in range(4):
        window.move(window.game.legal_moves[0])
        window.settle()
    assert len(window.moves) == 8 and window.session.clock.left[1] > 0
