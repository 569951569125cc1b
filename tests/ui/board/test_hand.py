"""Dots, passes and the lessons that teach them."""

from contextlib import closing

from game.rules.catalogue import ALL_GAMES
from tests.examples import game_of
from tests.window import Window

TEAMS = ALL_GAMES["teams"]


def test_a_click_or_space_turns_the_dot_and_the_game_is_undone_and_resumed(window, folder):
    window.click("new game", "new:teams", "new:play", "e3", "e3", "e3-a3p")
    window.settle()
    window.click("c1")
    window.press("space", "up", "enter")
    window.settle()
    assert window.moves[::2] == ["e3-a3p", "c1-c5p"]
    window.click("undo")
    window.press("h", "h")
    window.until(lambda: window.board.hand.suggested is not None)
    window.close()
    with closing(Window(folder)) as again:
        assert (len(again.moves), "Player 3 to move" in again.text) == (2, True)
        again.press("r")
        again.until(lambda: "accuracy" in again.text)


def test_a_forced_pass_is_announced(window):
    window.set_up(game_of(TEAMS, "22223/2...3/4...3/4...3/34422 1"), ["person"] * 4)
    window.settle()
    assert window.moves == ["pass"] and "Player 1 can take no cube, and passes." in window.messages


def test_the_lesson_teaches_the_dot(window):
    window.click("new game", "new:teams", "new:lesson")
    window.play("a3-e3")
    window.click("course:next")
    window.play("c5-c1")
    assert "That dot points at you" in window.text
    window.click("c5", "c5", "c5-c1p")
    window.settle()
    assert "only your partner" in window.text
