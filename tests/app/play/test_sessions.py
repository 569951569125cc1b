"""What it costs to leave a rated game."""

from contextlib import closing

import pytest

from game.players.spec import LADDER
from tests.app.play.races import RACE
from tests.driver import Program


def rating(program):
    program.save()
    return program.achievements.ratings[-1].value


@pytest.fixture
def after_a_loss(tmp_path):
    with closing(Program(tmp_path / "other")) as program:
        program.move(*RACE)
        program.session.resign(0)
        return rating(program)


@pytest.fixture
def rated(window):
    window.move(*RACE)
    window.settle()
    return window


def test_new_game_asks_first_and_then_costs_what_a_loss_costs(rated, after_a_loss, folder):
    before = rating(rated)
    rated.click("new game", "new:play")
    assert "counts as a loss" in rated.text
    rated.press("esc")
    assert (rated.moves, rating(rated)) == (RACE, before)
    rated.click("new game", "new:play", "leave:yes")
    assert (rated.moves, rating(rated)) == ([], after_a_loss)
    rated.close()
    with closing(Program(folder)) as again:
        assert rating(again) == after_a_loss < before


def test_opening_another_game_asks_too(rated, after_a_loss, tmp_path):
    (tmp_path / "game.txt").write_text("1. e3-a3 a1-e1")
    rated.drop(tmp_path / "game.txt")
    rated.click("leave:yes")
    assert (rated.moves, rating(rated)) == (["e3-a3", "a1-e1"], after_a_loss)


def test_another_opponent_from_the_command_line_asks_too(rated, after_a_loss):
    rated.app.services.sessions.face(LADDER["oak"])
    rated.press("f2")
    rated.click("leave:yes")
    assert (rated.opponent, rating(rated)) == ("oak", after_a_loss)


def test_going_back_to_the_game_takes_the_loss_back_and_the_game_is_still_rated(rated):
    before = rating(rated)
    rated.click("new game", "new:play", "leave:yes", "notice:0:act")
    assert (rated.moves, rating(rated)) == (RACE, before)
    rated.move("e4-a4")
    assert rating(rated) > before


@pytest.mark.parametrize(
    ("plies", "helped"), [(4, False), (8, True)], ids=["barely begun", "unrated"]
)
def test_some_games_are_free_to_leave(window, plies, helped):
    before = rating(window)
    window.session.eligibility.helped = helped
    window.move(*RACE[:plies])
    window.click("new game", "new:play")
    assert (window.moves, rating(window)) == ([], before)


def change_opponent(program):
    program.set_opponent("pine")
    program.move("a2-e2", "a5-e5")


@pytest.mark.parametrize(
    "end", [Program.new_game, lambda one: one.session.resign(0)], ids=["left", "lost"]
)
@pytest.mark.parametrize(
    "dodge",
    [lambda one: one.session.note_help(), lambda one: one.go_to(0), change_opponent],
    ids=["hint", "undo", "opponent"],
)
def test_no_late_step_wipes_out_a_loss_even_over_a_restart(folder, after_a_loss, dodge, end):
    with closing(Program(folder)) as program:
        program.move(*RACE)
        dodge(program)
    with closing(Program(folder)) as program:
        end(program)
    with closing(Program(folder)) as program:
        assert (rating(program), len(program.past_games)) == (after_a_loss, 1)


def test_a_win_with_late_help_is_unrated(rated):
    before = rating(rated)
    rated.press("h")
    rated.move("e4-a4")
    rated.new_game()
    assert rating(rated) == before


def test_a_draw_that_is_agreed_after_a_takeback_counts_as_helped(rated):
    rated.undo()
    rated.session.agree_draw()
    assert [entry.helped for entry in rated.past_games] == [True]
