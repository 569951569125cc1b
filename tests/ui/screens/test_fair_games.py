"""Handicaps, Match me, stars and woods, in the window."""

from contextlib import closing

import pytest

from game.app.people.matching import Challenge
from game.arena.glicko import CHARACTER_RATINGS
from game.ui.faces import wood_of
from tests.app.play.races import RACE, win
from tests.window import Window

DRAWN = ["b2", "a1", "a2", "c2", "b1", "b3", "c1", "a3", "c3"]


@pytest.fixture(autouse=True)
def loaded(window):
    window.preferences.animation = "off"
    window.save()


@pytest.mark.parametrize(("size", "words"), [((1280, 800), "Rating {}"), ((800, 600), "{}")])
def test_cards_show_ratings(window, size, words):
    window.resize(*size)
    window.click("new game")
    assert all(words.format(one.shown) in window.words for one in CHARACTER_RATINGS.values())


@pytest.mark.parametrize(("seat", "label"), [(0, "You: +3 cubes"), (1, "Oak: +3 cubes")])
def test_a_handicap_is_chosen_either_way_and_lapses_with_its_opponent(window, seat, label):
    window.click("new game", "pick:oak", "starts", "menu:handicap")
    window.click("handicap:3", f"handicap:seat:{seat}", "handicap:done", "new:play")
    assert (window.game.handicap, window.players.index("person")) == (3, seat)
    window.click("new game")
    assert label in window.words
    window.click("pick:pine", "new:play")
    assert (window.opponent, window.game.handicap) == ("pine", 0)


def test_a_handicap_is_left_out_on_a_small_board_and_by_choosing_who_starts(window):
    window.click("new game", "starts", "menu:handicap", "handicap:8")
    assert "not rated" in window.text
    window.click("handicap:done", "new:game", "menu:quixo4")
    assert "You start" in window.words
    window.click("new:game", "menu:quixo", "starts", "menu:me", "new:play")
    assert window.game.handicap == 0


def test_the_second_of_two_people_can_have_the_handicap(window):
    window.click("new game", "new:friend", "new:handicap", "handicap:seat:1", "handicap:5")
    window.click("handicap:done", "new:play")
    assert (window.session.handicap, window.session.to_move.number) == (-5, 1)


def test_match_me_stays_on_and_follows_the_results_until_a_card_is_picked(window):
    window.choose(fill_wins=True, setup_cubes=1)
    window.click("new game", "new:match")
    assert "An even game for you: Pine." in window.text
    window.click("new:play")
    window.move("a1-a5")
    window.session.resign(0)
    window.settle()
    easier = window.achievements.match("quixo")
    window.click("new game", "new:play")
    assert (window.opponent, window.session.handicap) == ("balsa", easier.handicap)
    window.click("new game", "pick:oak", "new:play")
    assert (window.opponent, window.game.handicap, window.choices.matched) == ("oak", 0, False)


@pytest.mark.parametrize(("character", "cue"), [("ebony", "win"), ("balsa", "draw")])
def test_a_draw_is_celebrated_only_with_a_stronger_character(window, monkeypatch, character, cue):
    cues = []
    monkeypatch.setattr(window.board._sounds, "play", cues.append)
    window.accept(Challenge("tictactoe", character))
    window.move(*DRAWN)
    window.settle()
    assert cue in cues
    assert ("You held Ebony to a draw." in window.text) == (cue == "win")


def test_a_missing_star_says_what_it_asks_and_begins_its_game(window):
    window.click("tab:player", "player:stars:rosewood")
    assert "A win with 2 extra cubes and no help" in window.text
    window.click("stars:2")
    assert (window.app.shell.showing, window.opponent) == ("play", "rosewood")
    assert window.session.handicap == 2


def test_three_stars_win_a_wood_that_is_kept_for_that_player_alone(window, folder):
    def wood_on_board(shown):
        shown.picture()
        return shown.board.geometry.woods

    win(window, "walnut", second=True)
    window.settle()
    assert "You have won Walnut's wood!" in window.text
    window.close()
    with closing(Window(folder)) as again:
        again.save()
        assert wood_on_board(again) == (None, wood_of("walnut"))
        again.click("tab:player", "player:stars:walnut", "stars:wood", "close", "tab:play")
        assert wood_on_board(again) == (None, None)
        again.choose(wood="walnut")
        again.click("tab:player", "player:add", "tab:play")
        again.challenge("quixo", "pine")
        assert wood_on_board(again) == (None, None)


def test_three_stars_at_once_fit_a_small_window_with_the_largest_text(window, monkeypatch):
    window.resize(800, 600)
    window.preferences.text_size = "larger"
    window.accept(Challenge("quixo", "rosewood", 1))
    window.move(*RACE, "e4-a4")
    window.settle()
    tops = {}
    monkeypatch.setattr(window.ui, "shown", lambda words, area, _: tops.update({words: area.y}))
    window.picture()
    assert window.achievements.woods() == {"rosewood"}
    assert tops["You win!"] > 0
