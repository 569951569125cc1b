"""The Analyse screen."""

import pygame
import pytest

from game.rules.notation import move_name
from tests.examples import TICTACTOE, game_of


@pytest.fixture
def study(window):
    window.set_up(
        game_of(TICTACTOE, moves=["b2", "b1", "a1", "c3", "a3", "a2", "c1"]), ["person", "person"]
    )
    window.click("tab:analyse")
    window.until(lambda: "accuracy" in window.text)
    return window


def test_a_side_line_is_made_commented_promoted_deleted_and_kept_and_the_game_is_untouched(
    study, folder
):
    study.click("move:1")
    study.play("a1")
    study.fill("analyse:comment", "Better")
    study.click("analyse:game")
    assert study.game.ply == 1
    study.press("right", "down")
    study.click("analyse:more", "menu:promote")
    assert study.moves == ["b2", "a1"] and study.session.game.ply == 7
    study.press("delete")
    assert study.game.moves == study.session.game.moves
    study.click("notice:0:act")
    study.close()
    (path,) = (folder / "analyses").iterdir()
    assert "a1 {Better} (1... b1" in path.read_text()


def test_a_resignation_survives_promoting_and_can_be_analysed_beyond(window, tmp_path):
    (tmp_path / "one.txt").write_text("Game: tictactoe\nResigned: O\n1. b2 a1 (1... b1) 2. c3")
    window.drop(tmp_path / "one.txt")
    resignation = window.game.result
    for _ in range(2):
        window.press("home", "right", "right", "down")
        window.click("analyse:more", "menu:promote")
    assert window.game.result == resignation is not None
    window.press("end")
    window.until(lambda: "line:1:1" in window.ui.controls.all)
    window.play("a3")
    assert (window.game.ply, window.game.result) == (4, None)
    window.press("delete")
    assert window.game.result == resignation
    window.press("ctrl+z")
    assert window.game.ply == 4


def test_arrow_keys_and_the_wheel_step_even_after_a_click_on_the_board(study):
    study.press("home", "right")
    study.click("b2")
    study.press("right")
    study.post(pygame.MOUSEWHEEL, y=-2)
    study.frame()
    assert study.game.ply == 4


def test_a_line_can_be_clicked_through_and_a_proof_names_the_winner(study):
    study.click("move:2")
    study.until(lambda: "X wins in 3" in study.text)
    study.click("line:1:3")
    assert study.game.ply == 5


def test_a_mistake_is_put_right_before_the_answer_is_shown(study):
    study.click("analyse:drill")
    assert "O played b1 here" in study.text and "line:1:1" not in study.ui.controls.all
    study.play("a2")
    assert "no better" in study.text and study.game.ply == 1
    study.play("a3")
    assert "that is better than b1" in study.text


def test_show_the_move_draws_the_move_that_it_names_and_no_other(study, monkeypatch):
    drawn = set()
    for module in ("screens.analyse.analysis_board", "board.arrows"):
        monkeypatch.setattr(
            f"game.ui.{module}.draw_move_arrow", lambda _, __, move, *rest: drawn.add(move)
        )
    study.click("analyse:drill", "analyse:show")
    study.settle()
    study.until(lambda: study.app.services.studies.analysis)
    drawn.clear()
    study.point("analyse:next")
    (move,) = drawn
    assert f"{move_name(TICTACTOE, move)} was better" in study.text
    assert "line:1:1" not in study.ui.controls.all


def test_a_records_marks_stand_apart_from_the_reviews(study):
    study.game.main_line[1].mark = "!"
    study.game.main_line[2].mark = "!?"
    study.press("home")
    assert "1. b2! b1!? ?? 2. a1" in study.text


def test_the_comment_before_the_first_move_is_in_the_tree(study):
    study.game.root.comment = "A lesson on corners"
    study.press("left")
    assert "A lesson on corners 1. b2" in study.text


def test_a_review_leads_to_the_turning_point_and_trying_again_plays_on_from_it(window):
    window.switch("tictactoe")
    window.seat(1, "person")
    window.play("b2", "b1", "a1", "c3", "a3", "a2", "c1")
    window.click("review")
    window.until(lambda: "b1 is a blunder" in window.text)
    assert "b1 ??" in window.text
    window.click("lead graph")
    assert len(window.moves) in (3, 4)
    assert window.session.game.outcome
    window.click("move:1", "analyse:more", "menu:play")
    assert (window.app.shell.showing, window.moves, window.session.eligibility.practice) == (
        "play",
        ["b2"],
        True,
    )
