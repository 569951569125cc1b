"""The sign of a rated game, and the question before help."""

import pytest

from game.ui.paint import text
from tests.app.play.races import RACE, win


def begin(window, opponent, plies=2):
    window.challenge("quixo", opponent)
    window.move(*RACE[:plies])
    window.settle()


@pytest.mark.parametrize("key", ["h", "ctrl+z", "r", "page up"])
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


def test_another_opponent_waits_for_a_yes_once_the_first_has_moved(window):
    begin(window, "oak", plies=0)
    window.click("opponent", "menu:birch")
    window.move(*RACE[:2])
    window.click("opponent", "menu:pine")
    assert (window.opponent, "With another opponent" in window.text) == ("birch", True)
    window.click("confirm:yes")
    assert window.opponent == "pine"


def test_who_leads_is_help_and_is_not_carried_into_the_next_rated_game(window):
    begin(window, "oak")
    window.click("more", "menu:lead_bar", "confirm:yes")
    window.until(lambda: "estimated" in window.text)
    assert "Not rated" in window.words
    begin(window, "oak")
    window.until(lambda: not window.busy)
    assert ("Rated" in window.words, "estimated" in window.text) == (True, False)


def test_the_opponents_card_is_whole_in_large_german(window, monkeypatch):
    drawn = []
    shorten = text.shortened
    monkeypatch.setattr(
        text, "shortened", lambda *given: drawn.append(shorten(*given)) or drawn[-1]
    )
    window.preferences.language = "de"
    window.preferences.text_size = "larger"
    window.resize(800, 600)
    assert "400 · spielt O" in drawn


def test_a_characters_remark_does_not_move_the_clocks(window):
    window.choose(clock=(60, 60, 0))
    begin(window, "oak", plies=0)
    assert window.speech
    place = window.spot("clock:pause")
    window.preferences.chatter = False
    window.move(*RACE[:2])
    window.settle()
    assert (window.speech, window.spot("clock:pause")) == ("", place)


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
