"""Side lines and comments, the Analyse screen, and the record of puzzles."""

from datetime import date, timedelta

import hypothesis
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ai.errors import InputError
from ai.rules import Position
from ai.search.analysis import Analysis, Value
from ai.search.solver import solve
from game.coach.puzzle_record import mark_of, note_try, puzzle_rating, streak
from game.coach.puzzles import PLIES, daily_puzzle, puzzles
from game.coach.wording import standing_text
from game.formats.reader import read_record, read_records
from game.formats.schemas import Profile
from game.rules.catalogue import GAMES
from game.rules.notation import move_name, parse_position
from tests.examples import QUIXO, TICTACTOE, game_of

ANNOTATED = "{Start} 1. e3-a3 {A} a1-e1 (1... a5-e5 {B (and) #1}\n2. c5-c1 (2. b1-b5)) (1... b1-b5)\n2. c5-c1 # (\n"


def test_side_lines_and_comments_are_read_as_in_pgn():
    record = read_record(ANNOTATED, QUIXO)
    main, first, _ = record.game.main_line[1].children
    assert (record.game.ply, record.game.root.comment) == (3, "Start")
    assert (len(main.children), first.comment, len(first.children)) == (1, "B (and) #1", 2)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("e3-a3 (a1-a5", "never closed"),
        ("e3-a3\n{x", "line 2"),
        ("(a1-a5) e3-a3", "follows the move"),
        ("e3-a3 (c3-c1)", "edge"),
    ],
)
def test_a_bad_side_line_is_refused_with_its_line(text, said):
    with pytest.raises(InputError, match=said):
        read_record(text, QUIXO)


def test_brackets_in_old_headers_titles_and_numbers_are_still_text():
    record = read_record(
        "My game (Tuesday)\nX: Ann {junior\nO: Pupil (agent)\n1) e3-a3 a1-e1\n2) c5-c1", QUIXO
    )
    assert (record.players, record.game.ply) == (("Ann {junior", "Pupil (agent)"), 3)


PIECES = [
    "(",
    ")",
    "{",
    "}",
    "\\",
    "#",
    "\n",
    " ",
    "e3-a3",
    "a1-e1p",
    "pass",
    "1.",
    "2...",
    "1-0",
    "\ue0000",
    "Game: teams\n",
    "Clock: 60+2 9+2\n",
]
PIECES += ["Time left: 1.0 0.0\n", "Out of time: X\n", "Start: 1...2/...../...../...../..... 3\n"]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join))
@hypothesis.settings(max_examples=600)
def test_any_text_is_read_or_refused_and_what_is_read_can_be_written(text):
    try:
        records = read_records(text, QUIXO)
    except InputError as error:
        assert "\n" not in str(error)
    else:
        assert all(
            read_record(one.annotated_text(), QUIXO).game.moves == one.game.moves for one in records
        )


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


def test_several_annotated_games_keep_their_notes(window, folder, tmp_path):
    (tmp_path / "two.txt").write_text(
        "1. e3-a3 {Note} a1-e1 (1... a5-e5) *\n\n1. e1-a1 {Note} e5-a5 (1... b1-b5) *"
    )
    window.drop(tmp_path / "two.txt")
    window.close()
    texts = [path.read_text() for path in (folder / "records").glob("*.txt")]
    assert ["{Note}" in text and "(1..." in text for text in texts] == [True, True]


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


@pytest.mark.parametrize(
    ("worth", "words"),
    [
        (0.05, "about level"),
        (0.2, "X seems slightly"),
        (-0.3, "O seems slightly"),
        (-0.5, "O seems to be ahead"),
    ],
)
def test_the_words_agree_with_the_number(worth, words):
    assert words in standing_text(Position(), Analysis({0: Value(worth)}, (0,), 1))


def test_only_a_first_try_is_rated_and_the_streak_counts_days_in_a_row():
    profile, today = Profile(), date(2027, 3, 1)
    for back in (4, 2, 1):
        note_try(profile, daily_puzzle(today - timedelta(back)), True, today - timedelta(back))
    before = puzzle_rating(profile)
    assert (streak(profile, today), streak(profile, today + timedelta(1))) == (2, 0)
    note_try(profile, daily_puzzle(today), False, today)
    after = puzzle_rating(profile)
    note_try(profile, daily_puzzle(today), True, today, peeked=True)
    assert streak(profile, today) == 2
    note_try(profile, daily_puzzle(today), True, today)
    assert 500 < after == puzzle_rating(profile) < before
    assert (streak(profile, today), mark_of(profile, daily_puzzle(today))) == (3, "solved later")


def test_a_missed_win_becomes_a_puzzle(window):
    window.set_up(game_of(QUIXO, "XXXX./...../...../OOOO./..... X"), ["person", "oak"])
    window.move("a4-e4")
    window.settle()
    window.until(lambda: not window.busy)
    window.click("tab:learn", "learn:puzzles", "puzzle:series", "menu:own")
    window.until(lambda: window.attempt.puzzle.position == "XXXX./...../...../OOOO./..... X")
    assert "X to move Win in one move" in window.text


@pytest.mark.parametrize("kind", ["win1", "win2", "win3"])
def test_the_4x4_puzzles_are_won_in_just_so_many_moves(kind):
    rules = GAMES["quixo4"]
    scores = {
        int(solve(rules).scores(parse_position(rules, one.position).batch())[0])
        for one in puzzles("quixo4")[kind]
    }
    assert scores == {30_000 - PLIES[kind]}


def test_show_the_move_draws_the_move_that_it_names_and_no_other(study, monkeypatch):
    drawn = set()
    for module in ("screens.analyse.screen", "board.arrows"):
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
