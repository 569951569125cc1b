"""The Next card in the window."""

from contextlib import closing

from game.coach.ideas import Idea
from tests.app.play.races import RACE, win
from tests.window import Window


def shown(window):
    window.save()
    window.settle()
    window.point("c3")  # so that a frame is drawn
    return "next" in window.ui.controls.all


def test_it_comes_at_the_second_start_and_goes_with_the_first_move(window, folder):
    assert not shown(window)
    window.close()
    with closing(Window(folder)) as again:
        assert shown(again) and Idea.RULES.heading in again.text
        again.click("next")
        assert again.app.shell.showing == "course"
        again.click("tab:play")
        again.play("e3-a3")
        assert not shown(again)


def test_it_keeps_out_of_a_game_that_is_going_on_or_has_just_been_chosen(window, folder):
    window.move(*RACE[:2])
    window.close()
    with closing(Window(folder)) as again:
        assert not shown(again)
        again.new_game()
        assert not shown(again)


def test_it_keeps_out_of_a_game_chosen_after_a_start_with_a_finished_one(window, folder):
    win(window)
    window.close()
    with closing(Window(folder)) as again:
        assert shown(again)
        again.new_game()
        assert not shown(again)


def test_a_click_begins_the_very_game_that_a_missing_star_needs(window):
    window.save()
    win(window, "cherry")
    win(window, "pine")
    assert shown(window) and "moving second" in window.ui.controls.all["next"].name
    window.click("next")
    assert window.players == ["pine", "person"]


def test_two_people_get_the_card_below_their_rematch(window):
    window.new_game(["person", "person"])
    window.move(*RACE, "e4-a4")
    assert shown(window)
    assert window.spot("rematch")[1] < window.spot("next")[1]
