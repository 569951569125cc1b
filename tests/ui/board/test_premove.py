"""Choosing a move while the computer thinks."""

import pytest

from game.rules.clock import Clock
from tests.examples import QUIXO, game_of

QUIET = "...../...../...../...../..... O"


@pytest.fixture
def waiting(window, monkeypatch):
    """Return what sets up a game on the clock, in which the test makes the computer's moves."""
    monkeypatch.setattr(window.app.services.computers, "tick", lambda *_: False)

    def set_up(position=QUIET, clock=True):
        window.set_up(game_of(QUIXO, position), ["person", "oak"])
        window.session.clock = Clock.fresh((60, 60), 0) if clock else None
        window.frame()

    return set_up


def reply(window, move):
    window.move(move)
    window.frame()
    window.frame()


@pytest.mark.parametrize("way", ["click", "drag", "keys", "typed"])
def test_a_move_that_is_chosen_ahead_is_shown_and_then_played_at_once(window, waiting, way):
    waiting()
    if way == "click":
        window.click("a5", "a5-e5")
    elif way == "drag":
        window.drag("a5", "a5-e5")
    elif way == "keys":
        window.press("enter", "enter", "right", "enter")
    else:
        window.press("t")
        window.fill("typed move", "a5-e5")
    assert (window.moves, "You will play a5-e5" in window.text) == ([], True)
    reply(window, "a1-e1")
    assert window.moves == ["a1-e1", "a5-e5"]


@pytest.mark.parametrize(
    "cancel",
    [
        lambda window: window.press("esc"),
        lambda window: window.click("c3"),
        lambda window: window.press("p", "p"),
        lambda window: window.click("tab:learn", "tab:play"),
    ],
)
def test_it_can_be_cancelled(window, waiting, cancel):
    waiting()
    window.click("a5", "a5-e5")
    cancel(window)
    reply(window, "a1-e1")
    assert window.moves == ["a1-e1"]


@pytest.mark.parametrize(
    ("position", "theirs", "why"),
    [
        (QUIET, "a1-a5", "has changed there"),  # the cube itself
        (QUIET, "c1-c5", "has changed there"),  # one that it would push
        ("..O../.O.../.O.../.O.../..... O", "b1-b5", "has changed there"),
        ("..O../.O.../.O.../.O.../..... O", "e1-a1", None),
        ("..O../.O.../.O.../.O.../O.... O", "e1-a1", "complete their line"),
    ],
)
def test_it_is_played_only_if_it_is_still_what_was_meant(window, waiting, position, theirs, why):
    waiting(position)
    window.click("a5", "a5-e5")
    reply(window, theirs)
    assert window.moves == ([theirs] if why else [theirs, "a5-e5"])
    assert not why or why in window.text


def test_a_cube_stays_in_hand_over_the_reply_and_a_losing_push_gets_a_warning(window, waiting):
    waiting("..O../.O.../.O.../.O.../O.... O")
    window.click("a5")
    reply(window, "e1-a1")
    window.click("a5-e5")
    assert (window.moves, "and loses" in window.text) == (["e1-a1"], True)


def test_with_no_clock_a_person_waits_for_their_turn(window, waiting):
    waiting(clock=False)
    window.click("a5")
    assert "It is the computer's turn." in window.text
