"""The sign of a rated game, and the question before help."""

import pytest

from tests.app.play.races import RACE, win


def begin(window, opponent, plies=2):
    window.challenge("quixo", opponent)
    window.move(*RACE[:plies])
    window.settle()


@pytest.mark.parametrize("key", ["h", "ctrl+z", "r"])
def test_help_waits_for_a_yes_in_a_rated_game(window, key):
    begin(window, "oak")
    window.press(key)
    window.click("confirm:no")
    assert (window.moves, "Rated" in window.words) == (RACE[:2], True)


@pytest.mark.parametrize(("plies", "sign"), [(2, "Not rated"), (6, "Only a loss is rated")])
def test_after_a_yes_the_sign_changes_and_nothing_more_is_asked(window, plies, sign):
    begin(window, "oak", plies)
    window.click("hint")
    assert ("A loss still counts" in window.text) == (plies == 6)
    window.click("confirm:yes", "undo")
    assert (sign in window.words, len(window.moves)) == (True, plies - 2)


def test_a_move_in_an_earlier_position_is_help(window):
    begin(window, "oak")
    window.go_to(0)
    window.settle()
    window.click("a5", "a5-e5", "confirm:no")
    assert (len(window.game.moves), "Rated" in window.words) == (2, True)


@pytest.mark.parametrize(
    ("opponent", "earlier", "asked"),
    [
        ("pine", [], False),
        ("pine", [False, True, False], False),
        ("pine", [False] * 3, True),
        ("oak", [True] * 3, False),
    ],
)
def test_who_is_asked_depends_on_the_opponent_and_on_habit(window, opponent, earlier, asked):
    window.save()
    for helped in earlier:
        win(window, helped=helped)
    begin(window, opponent)
    window.press("h")
    assert ("confirm:yes" in window.ui.controls.all) == asked
