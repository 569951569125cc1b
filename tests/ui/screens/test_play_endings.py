"""How games end on the Play screen: draws, resignations and the result card."""

from contextlib import closing

import pytest

from game.formats.reader import read_record
from game.rules.catalogue import ALL_GAMES
from game.rules.clock import Clock
from game.rules.game import Ending, Outcome
from game.ui.board import art
from tests.app.play.races import RACE, win
from tests.driver import Program
from tests.examples import QUIXO, TICTACTOE, game_of

ALMOST_WON = ["a1", "b1", "a2", "b2"]
TEAMS = ALL_GAMES["teams"]
ROUND = ["e3-a3", "a1-e1", "c5-c1", "e5-a5"]


def race(window):
    window.challenge("quixo", "balsa")
    window.move(*RACE)
    window.settle()


def test_a_win_and_a_loss_look_and_sound_different(window, monkeypatch):
    cues, cards = [], []
    monkeypatch.setattr(window.board._sounds, "play", cues.append)
    for moves in (["a3"], ["c3", "b3"]):
        window.set_up(game_of(TICTACTOE, moves=ALMOST_WON), ["person", "pine"])
        window.move(*moves)
        window.settle()
        cards.append(window.text)
    assert "You win!" in cards[0] and "Pine wins" in cards[1]
    assert [cue for cue in cues if cue in ("win", "lose")] == ["win", "lose"]
    window.press("r")
    assert window.app.shell.showing == "analyse"


def test_the_result_card_gives_the_stars_and_leads_to_the_next_opponent(window):
    win(window)
    window.settle()
    assert (window.words.count("New!"), "Play Cherry" in window.text) == (2, True)
    window.click("next")
    assert (window.opponent, window.moves) == ("cherry", [])


def test_with_reduced_motion_an_ending_is_shown_at_once_and_then_nothing_moves(window):
    window.preferences.animation = "off"
    win(window)
    for _ in range(3):
        window.save()  # a frame may start the search for mistakes, whose end draws another
        window.frame()
    assert ("You win!" in window.text, window.frame(0.016)) == (True, False)


def test_resigning_asks_first_and_comes_back_from_the_file_and_the_record(window, folder):
    window.move(*RACE[:4])
    window.click("more", "menu:resign", "confirm:no")
    assert not window.game.outcome
    window.click("more", "menu:resign", "confirm:yes")
    window.settle()
    assert "You resigned." in window.text
    window.close()
    with closing(Program(folder)) as again:
        assert (
            again.game.outcome
            == read_record(again.record, QUIXO).game.outcome
            == Outcome(1, Ending.RESIGNATION)
        )


@pytest.mark.parametrize(
    ("rules", "moves", "agreed"),
    [(TICTACTOE, ["b2", "a1"], True), (TICTACTOE, ["b2", "b1"], True), (QUIXO, RACE[:2], False)],
)
def test_a_computer_judges_a_draw_by_the_position(window, rules, moves, agreed):
    window.set_up(game_of(rules, moves=moves), ["person", "ebony"])
    window.click("more", "menu:draw")
    window.until(lambda: window.game.outcome or "would rather play on" in window.text)
    assert (
        read_record(window.record, rules).game.outcome == Outcome(None, Ending.AGREEMENT)
    ) == agreed


def test_a_computer_that_is_winning_refuses_a_draw(window):
    window.set_up(game_of(TICTACTOE, "O.X/.O./... X"), ["person", "ebony"])
    window.move("a1", "b1")
    window.click("more", "menu:draw")
    window.until(lambda: "Ebony would rather play on" in window.text)
    assert not window.game.outcome


def test_two_friends_keep_their_names_score_and_colours_and_take_turns_to_start(window, folder):
    window.click("new game", "new:friend", "new:game", "menu:tictactoe")
    window.add_friend(0, "Ann")
    window.add_friend(1, "Ben")
    window.click("new:play")
    for starter, ink in (("Ann", art.INKS[0]), ("Ben", art.INKS[1]), ("Ann", art.INKS[0])):
        assert f"{starter} to move" in window.text
        window.press("page up")
        window.play(*ALMOST_WON, "a3")
        x, y = window.spot("a1")
        assert (f"{starter} wins" in window.text, window.picture().get_at((x, y - 6))[:3]) == (
            True,
            ink,
        )
        window.click("rematch")
    assert "opponent" not in window.ui.controls.all
    window.close()
    with closing(Program(folder)) as again:
        again.save()
        assert again.past_games[2].players == ("Ben", "Ann")
        assert (again.seats, again.names[::-1], again.score) == (
            ["person"] * 2,
            ("Ann", "Ben"),
            (2, 1),
        )


def test_people_in_both_teams_are_asked_about_a_draw(window):
    window.set_up(game_of(TEAMS, moves=ROUND), ["person", "person", "balsa", "balsa"])
    window.click("more", "menu:draw")
    assert "Do you both agree" in window.text


def test_the_team_that_was_asked_is_the_one_that_resigns(window):
    window.set_up(game_of(TEAMS, moves=[*ROUND, "e2-a2"]), ["person"] * 4)
    window.click("more", "menu:resign")
    assert "Team O, give up" in window.text
    window.move("a1-e1")
    window.click("confirm:yes")
    assert window.game.outcome.winner == 0


def test_a_lost_game_for_four_is_listed_as_lost(window):
    window.set_up(game_of(TEAMS, moves=ROUND), ["person", "balsa"] * 2)
    window.click("more", "menu:resign", "confirm:yes")
    assert [entry.filters for entry in window.past_games] == [("all", "lost")]


def test_the_result_card_is_about_the_character_who_was_beaten(window):
    race(window)
    window.press("page up", "page up")
    window.play("e4-a4")
    assert "Play Pine" in window.text


def test_the_result_card_says_why_a_win_earned_no_star(window):
    window.challenge("quixo", "balsa")
    window.move(*RACE[:2])
    window.set_seat(1, "pine")
    window.move(*RACE[2:], "e4-a4")
    window.settle()
    assert "Stars need one opponent" in window.text


def test_nothing_is_drawn_under_the_result_card_of_a_small_window(window):
    window.resize(800, 600)
    race(window)
    window.session.clock = Clock.fresh((60, 60), 0)
    window.play("e4-a4")
    assert "You win!" in window.text and "clock:pause" not in window.ui.controls.all
