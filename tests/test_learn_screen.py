"""Hints, the review, the Learn screen and the variants, through pygame events."""

import re
from contextlib import closing

import pygame
import pytest

from game import cli
from game.coach.puzzle_record import mark_of
from game.coach.puzzles import PLIES, puzzles
from game.coach.tutorial import LESSONS
from game.rules.notation import cell_name, position_text
from game.ui import clipboard
from game.ui.app import App
from tests import brute
from tests.examples import QUIXO, TICTACTOE, game_of
from tests.window import Window


@pytest.fixture
def copied(monkeypatch):
    held = [""]
    monkeypatch.setattr(clipboard, "copy", lambda text: held.append(text))
    monkeypatch.setattr(clipboard, "paste", lambda: held[-1])
    return held


def board(window):
    return position_text(window.game.rules, window.game.position)


def win_at_tic_tac_toe(window, hint=False):
    window.set_up(game_of(TICTACTOE, moves=["a1", "b1", "a2", "b2"]), ["person", "pine"])
    window.frame()
    if hint:
        window.click("hint")
    window.play("a3")


def test_the_tutorial_is_played_through_with_no_coordinates_and_ends_on_a_win(window):
    window.click("tab:learn", "learn:tutorial")
    for lesson in LESSONS:
        if lesson.miss:
            window.play("a2-a1" if lesson.title != "Blank or yours" else "b5-a5")
            assert (window.moves, lesson.miss in window.text) == ([], True)
        window.play(lesson.example)
        assert lesson.praise in window.text
        assert not re.search(r"\b[a-e][1-5]\b|\b[a-e]\b [1-5]", window.text)
        won = window.game.outcome and window.game.outcome.winner == 0
        window.click("tutorial:next")
    assert (window.app.shell.showing, window.moves, won) == ("play", [], True)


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
    window.switch("quixo3")
    window.until(lambda: "proven" in window.text)


def test_the_record_counts_each_ending_once_and_a_past_game_opens(window, folder):
    win_at_tic_tac_toe(window, hint=True)
    window.press("ctrl+z")
    window.play("a3")
    win_at_tic_tac_toe(window)
    window.close()
    with closing(Window(folder)) as again:
        assert again.standing("tictactoe", "pine").tally == (2, 0, 0)
        assert [entry.helped for entry in again.past_games] == [True, False]
        again.click("tab:learn", "learn:games", "finished:0")
        assert again.moves == ["a1", "b1", "a2", "b2", "a3"]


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
    assert (window.app.shell.showing, window.moves, window.session.practice) == (
        "play",
        ["b2"],
        True,
    )


@pytest.mark.parametrize("kind", PLIES)
def test_a_puzzle_refuses_a_wrong_move_defends_toughly_and_stays_solved(window, folder, kind):
    window.click("tab:learn", "learn:puzzles", "puzzle:series", f"menu:quixo:{kind}")
    attempt, plies = window.attempt, PLIES[kind]
    results = brute.results(board(window), plies)
    window.play(min(results, key=results.get))
    assert attempt.state == "wrong"
    window.click("puzzle:next")
    while attempt.state == "solving":
        results = brute.results(board(window), plies)
        window.play(
            [
                move
                for move, result in results.items()
                if result == (0 if kind == "defend" else plies)
            ][-1]
        )
        plies -= 2
    assert (attempt.state, len(window.moves)) == ("solved", 1 if kind == "defend" else PLIES[kind])
    window.close()
    with closing(Window(folder)) as again:
        again.click("tab:learn", "learn:puzzles", "puzzle:series", f"menu:quixo:{kind}")
        assert again.attempt.puzzle == puzzles()[kind][1]
        assert mark_of(again.profiles.current, puzzles()[kind][0]) == "solved later"


def test_a_position_is_set_up_refused_while_it_is_won_and_then_played(window):
    window.click(
        "tab:learn", "learn:set up", "setup:game", "menu:quixo3", "a1", "b1", "c1", "setup:play"
    )
    assert "already won: X has a line on row 1" in window.text
    window.click("setup:brush:1", "c1", "setup:side:1", "setup:analyse")
    window.until(lambda: "can force a win" in window.text)
    window.press("esc")
    window.click("setup:play")
    assert (board(window), window.session.you) == (".../.../XXO O", 1)


def test_a_symmetric_setup_is_placed_by_turns_undone_and_saved(window, folder):
    window.click("new game", "variants", "setup:2", "fill", "variants:done", "new:play", "c3")
    assert "The centre stays blank" in window.text
    window.play("a1")
    window.click("undo")
    assert window.session.to_place == 4
    window.play("b2")
    window.close()
    with closing(Window(folder)) as again:
        again.play(cell_name(QUIXO, min(again.open_cells)))
        rows, side = board(again).split()
        assert (rows.count("X"), side, rows[::-1].translate(str.maketrans("XO", "OX"))) == (
            4,
            "X",
            rows,
        )
        assert "Variant: fill" in again.record
        assert f"Start: {rows} X" in again.record


def test_a_game_is_copied_and_pasted_and_a_bad_paste_touches_nothing(window, copied):
    window.play("e3-a3")
    moves = window.moves
    window.press("ctrl+c", "ctrl+n", "enter", "ctrl+v")
    assert window.moves == moves
    for text, cause in (("a1-a5\r\nzz", "line 2. 'zz'"), ("", "It is empty")):
        copied.append(text)
        window.press("ctrl+v")
        assert (window.moves, cause in window.text) == (moves, True)


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("моя игра.txt", "b2"),
        ("missing", "No such file"),
        (".", "two or more entrants"),
        ("a.png", "not a text"),
    ],
)
def test_a_dropped_file_loads_or_gets_a_message(window, tmp_path, name, said):
    (tmp_path / "моя игра.txt").write_bytes(b"b2\r\n")
    pygame.image.save(window.ui.surface.subsurface(0, 0, 9, 9), tmp_path / "a.png")
    window.drop(tmp_path / name)
    assert said in " ".join([*window.messages, *window.moves])


def test_the_window_opens_on_a_file(folder, tmp_path, monkeypatch):
    (tmp_path / "game.txt").write_text("a1-c1 a3-c3")
    monkeypatch.setattr(App, "run", lambda app, _: None)
    assert cli.main([str(tmp_path / "game.txt")]) == 0
    with closing(Window(folder)) as window:
        assert window.moves == ["a1-c1", "a3-c3"]


def test_a_game_that_makes_way_is_kept_and_going_back_keeps_the_other(window, folder):
    window.move("e3-a3", "a1-e1", "c5-c1", "a1-e1")
    window.press("ctrl+n", "enter")
    window.move("a1-a5", "e3-a3", "c1-c5", "e3-a3")
    window.frame()
    window.click("notice:0:act")
    assert window.moves[0] == "e3-a3"
    window.close()
    with closing(Window(folder)) as again:
        again.until(lambda: not again.busy)
        assert len(again.past_games) == 1
        again.click("tab:learn", "learn:games", "finished:0")
        assert (again.app.shell.showing, again.moves[0]) == ("play", "a1-a5")


def test_only_a_games_first_ending_counts_and_trying_again_keeps_my_side(window):
    win_at_tic_tac_toe(window)
    window.press("ctrl+z")
    window.seat(1, "person")
    window.play("c3", "b3")
    window.seat(1, "pine")
    assert window.standing("tictactoe", "pine").tally == (1, 0, 0)
    win_at_tic_tac_toe(window)
    window.click("review", "move:3", "analyse:more", "menu:play")
    assert window.session.you == 0


def test_two_people_keep_their_seats_and_their_moves(window):
    window.seat(1, "person")
    window.click("new game", "variants", "setup:1", "variants:done", "new:play", "b2", "b4")
    window.play("e3-a3")
    window.press("page up", "ctrl+z", "ctrl+z", "ctrl+y")
    assert (window.moves, window.seats) == (["e3-a3"], ["person", "person"])
