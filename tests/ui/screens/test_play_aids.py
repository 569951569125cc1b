"""Hints, warnings, the lead bar and symmetric setups on the Play screen."""

from contextlib import closing

import pytest

from game.rules.notation import cell_name, position_text
from tests.examples import QUIXO, game_of
from tests.window import Window


def test_a_hint_is_shown_with_its_reason_and_goes_with_the_position(window):
    window.set_up(game_of(QUIXO, "XXXX./...../...../OO.../OO... X"))
    window.press("h")
    window.until(lambda: "Take the cube on e" in window.text)
    assert window.board.hand.suggested is None
    window.press("h")
    window.until(lambda: "wins now" in window.text)
    window.click(window.text.partition(" wins now")[0][-5:])
    assert window.game.outcome.winner == 0
    assert "wins now" not in window.text


@pytest.mark.parametrize(("name", "warned"), [("balsa", True), ("maple", False)])
def test_the_lowest_levels_warn_before_completing_the_other_line(window, name, warned):
    window.set_up(game_of(QUIXO, "XXXXO/OOOO./...../...../..... X"), ["person", name])
    window.click("e1", "e1-e5")
    assert (window.moves == []) == warned
    if warned:
        assert "That completes O's line on row 4" in window.text
        window.frame(1)
        window.click("e1-e5")
    assert window.game.outcome.winner == 1


def test_the_lead_bar_tells_a_proof_from_an_estimate(window):
    window.click("more", "menu:lead_bar")
    assert window.preferences.lead_bar
    window.until(lambda: "estimated" in window.text and not window.busy)
    window.challenge("quixo3", "person")
    window.until(lambda: "proven" in window.text)


def test_a_symmetric_setup_is_placed_by_turns_undone_and_saved(window, folder):
    window.click("new game", "new:game", "menu:variants")
    window.click("setup:2", "fill", "variants:done", "new:play", "c3")
    assert "The centre stays blank" in window.text
    window.play("a1")
    window.click("undo")
    assert window.session.setup.turns_left == 4
    window.play("b2")
    window.close()
    with closing(Window(folder)) as again:
        again.play(cell_name(QUIXO, min(again.open_cells)))
        rows, side = position_text(QUIXO, again.game.position).split()
        assert (rows.count("X"), side, rows[::-1].translate(str.maketrans("XO", "OX"))) == (
            4,
            "X",
            rows,
        )
        assert "Variant: fill" in again.record
        assert f"Start: {rows} X" in again.record


def test_two_people_keep_their_seats_and_their_moves(window):
    window.seat(1, "person")
    window.click("new game", "new:game", "menu:variants")
    window.click("setup:1", "variants:done", "new:play", "b2", "b4")
    window.play("e3-a3")
    window.press("page up", "ctrl+z", "ctrl+z", "ctrl+y")
    assert (window.moves, window.seats) == (["e3-a3"], ["person", "person"])
