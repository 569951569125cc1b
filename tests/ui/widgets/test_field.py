"""A field's text goes, whole, to what it was typed for."""

from functools import partial

import pygame
import pytest

from game.formats.annotations import MOST_COMMENT
from game.formats.record import Record
from game.ui.routes import Route
from game.ui.screens.new_game.clock import draw_clock_choices
from tests.examples import TICTACTOE, game_of, named, small_agent

COMMENT = "analyse:comment"
LOST_AT_THE_SECOND_PLY = ["b2", "b1", "a1", "c3", "a3", "a2", "c1"]


@pytest.fixture
def study(window):
    window.set_up(game_of(TICTACTOE, moves=LOST_AT_THE_SECOND_PLY), ["person", "person"])
    window.click("tab:analyse", "move:4")
    return window


def type_in(window, control, text):
    window.click(control)
    window.post(pygame.TEXTINPUT, text=text)
    window.frame()


def comments(game):
    return {node.ply: node.comment for node in game.main_line if node.comment}


ROUTES = {
    "wheel": lambda window: window.post(pygame.MOUSEWHEEL, y=1),
    "click": lambda window: window.click("move:2"),
    "graph": lambda window: window.click("lead graph"),
    "screen reader": lambda window: window.ui.controls.activate(
        window.ui.controls.all["move:2"].click
    ),
    "other screen": lambda window: window.app.shell.go(Route.LEARN),
    "other game": lambda window: window.app.services.opener.analyse(Record(game_of(TICTACTOE))),
}


@pytest.mark.parametrize("route", ROUTES)
def test_a_comment_goes_to_its_own_move_however_that_is_left(study, folder, route):
    game = study.game
    game.main_line[3].comment = "Older"
    type_in(study, COMMENT, "Typed")
    ROUTES[route](study)
    study.frame(1)
    study.post(pygame.MOUSEMOTION, pos=(1, 1))
    study.frame()
    assert study.ui.controls.focused != COMMENT
    study.close()
    assert comments(game) == {3: "Older", 4: "Typed"}
    (path,) = (folder / "analyses").iterdir()
    assert "c3 {Typed}" in path.read_text()


def test_the_review_does_not_jump_away_from_a_move_that_is_being_commented(window, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("game.app.study.analysis.Analyses.want", lambda *_: None)
        window.app.services.opener.analyse(Record(game_of(TICTACTOE, moves=LOST_AT_THE_SECOND_PLY)))
        window.post(pygame.MOUSEMOTION, pos=(1, 1))
        window.frame()
        type_in(window, COMMENT, "The end")
    window.until(lambda: "accuracy" in window.text)
    window.press("enter")
    assert (window.game.ply, comments(window.game)) == (7, {7: "The end"})


def test_a_name_goes_to_its_own_agent_when_a_newer_one_arrives(window):
    window.library.save("1", named(small_agent(), "First"))
    window.click("tab:agents")
    type_in(window, "agent:name", "Renamed")
    window.library.save("2", named(small_agent(), "Second"))
    window.press("enter")
    window.save()
    assert [listing.info.name for listing in window.library.listings()] == ["Second", "Renamed"]


@pytest.mark.parametrize(
    "text", ["Mº  ½\u00a0!", "می\u200cخواهم 👩\u200d🔬", "n" * MOST_COMMENT], ids=len
)
def test_pasted_text_is_taken_as_it_is(study, monkeypatch, text):
    monkeypatch.setattr("game.ui.clipboard.paste", lambda: text + "\r\n")
    study.click(COMMENT)
    study.press("ctrl+v", "enter")
    assert study.game.node.comment == text


def test_a_field_counts_near_its_limit_and_refuses_a_paste_past_it(study, monkeypatch):
    monkeypatch.setattr("game.ui.clipboard.paste", lambda: "p" * 200)
    type_in(study, COMMENT, "n" * 900)
    assert "900/1000" in study.words
    study.press("ctrl+v", "enter")
    assert study.messages == ["That would make 1,100 characters, and this field holds 1,000."]
    assert study.game.node.comment == "n" * 900


def test_a_refused_move_is_explained_in_its_dialog_and_can_be_typed_again(window):
    window.press("t")
    window.fill("typed move", "c3-c1")
    assert (window.ui.controls.focused, window.messages) == ("typed move", [])
    assert "edge" in window.text
    window.post(pygame.TEXTINPUT, text="e3-a3")
    window.press("enter")
    assert (window.moves[0], window.ui.popup) == ("e3-a3", None)


def test_closing_the_dialog_does_not_play_what_was_typed(window):
    window.press("t")
    type_in(window, "typed move", "e3-a3")
    window.click("close")
    assert (window.moves, window.ui.popup) == ([], None)


def test_a_value_that_is_refused_as_its_dialog_closes_is_still_explained(window):
    window.ui.open(partial(draw_clock_choices, window.app.services.sessions.new_games))
    window.post(pygame.MOUSEMOTION, pos=(1, 1))
    window.frame()
    type_in(window, "clock:field:0", "soon")
    window.click("clock:done")
    assert window.ui.popup is None
    assert "'soon'" in window.messages[0]
