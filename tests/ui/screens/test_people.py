"""A start with more than one player."""

from contextlib import closing

import pytest

from tests.app.play.races import RACE, win
from tests.driver import Program
from tests.window import Window


@pytest.fixture
def start(folder):
    """Ann has won a game of Quixo and has a Mini Quixo game going. Bea has not played."""
    with closing(Program(folder)) as program:
        program.profiles.rename(program.profiles.current, "Ann")
        program.profiles.named("Bea")
        win(program)
        program.challenge("quixo3", "balsa")
        program.move("a1-c1", "a3-c3")
    with closing(Window(folder, welcomed=False)) as window:
        yield window


def test_a_start_asks_who_is_playing_and_enter_keeps_the_last_player(start):
    assert "Who is playing? A Ann Has a game going B Bea" in start.text
    start.press("enter")
    assert (start.app.shell.showing, start.profiles.current.name) == ("play", "Ann")
    assert len(start.session_of("quixo").game.moves) == len(RACE) + 1


@pytest.mark.parametrize("by_keys", [False, True])
def test_another_player_gets_fresh_boards_but_for_a_game_that_is_going(start, by_keys):
    if by_keys:
        start.press("right", "enter")
    else:
        start.click(f"who:{start.profiles.all[1].id}")
    assert start.profiles.current.name == "Bea"
    assert (start.session_of("quixo").game.moves, len(start.moves)) == ([], 2)


def test_a_player_is_added_only_with_a_name_and_only_once(start):
    start.click("who:add", "name:done")
    assert "needs at least one letter" in start.text
    start.fill("name", " bea ")
    assert (start.profiles.current.name, len(start.profiles.all)) == ("Bea", 2)


def test_closing_the_dialog_adds_nobody(start):
    start.click("who:add")
    start.app.ui.controls.typed("Cy")
    start.click("close")
    assert (start.app.shell.showing, len(start.profiles.all)) == ("who", 2)
