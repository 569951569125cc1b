"""The puzzles, past games and the editor, through pygame events."""

from contextlib import closing

import pytest

from game.coach.puzzle_record import mark_of
from game.coach.puzzles import KINDS, PLIES, puzzles
from game.rules.notation import position_text
from tests import brute
from tests.examples import TICTACTOE, game_of
from tests.window import Window


def board(window):
    return position_text(window.game.rules, window.game.position)


def win_at_tic_tac_toe(window, hint=False):
    window.set_up(game_of(TICTACTOE, moves=["a1", "b1", "a2", "b2"]), ["person", "pine"])
    window.frame()
    if hint:
        window.click("hint")
    window.play("a3")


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


@pytest.mark.parametrize("kind", KINDS)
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
