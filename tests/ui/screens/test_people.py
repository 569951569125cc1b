"""A start with more than one player."""

from contextlib import closing

import pytest

from tests.app.play.races import RACE, win
from tests.driver import Program
from tests.window import Window


@pytest.fixture
def start(folder):
    """Ann has won a game of Quixo and has a Mini Quixo game going. Bea has not played."""
    with closing(Program(folder)) as program:
        program.profiles.rename(program.profiles.current, "Ann")
        program.profiles.named("Bea")
        win(program)
        program.challenge("quixo3", "balsa")
        program.move("a1-c1", "a3-c3")
    with closing(Window(folder, welcomed=False)) as window:
        yield window


def test_a_start_asks_who_is_playing_and_enter_keeps_the_last_player(start):
    assert "Who is playing? A Ann Has a game going B Bea" in start.text
    start.press("enter")
    assert (start.app.shell.showing, start.profiles.current.name) == ("play", "Ann")
    assert len(start.session_of("quixo").game.moves) == len(RACE) + 1


@pytest.mark.parametrize("by_keys", [False, True])
def test_another_player_gets_fresh_boards(start, by_keys):
    if by_keys:
        start.press("right", "enter")
    else:
        start.click(f"who:{start.profiles.all[1].id}")
    assert start.profiles.current.name == "Bea"
    assert (start.session_of("quixo").game.moves, start.moves) == ([], [])


def test_each_players_unfinished_game_waits_for_them_from_one_start_to_the_next(start, folder):
    ann, bea = start.profiles.all
    start.click(f"who:{bea.id}")
    start.move("b1-b3", "a3-c3")
    start.close()
    for player, first_move in ((ann, "a1-c1"), (bea, "b1-b3")):
        with closing(Window(folder, welcomed=False)) as again:
            assert again.text.count("Has a game going") == 2
            again.click(f"who:{player.id}")
            assert again.moves == [first_move, "a3-c3"]
        assert len(list(folder.glob("games/waiting-*"))) == 1


def test_a_waiting_game_keeps_its_stake_and_stops_its_clock(start):
    ann, bea = start.profiles.all
    start.press("enter")
    start.choose(clock=(60, 60, 0))
    start.challenge("quixo", "oak")
    start.move(*RACE[:6])
    for player in (bea, ann):
        start.click("tab:player", "player:switch", f"menu:{player.id}", "tab:play")
    assert (start.moves, start.session.paused) == (RACE[:6], True)
    assert (start.session.eligibility.rated_against, len(start.past_games)) == ("oak", 1)


def test_a_damaged_waiting_game_is_set_aside_once(start, folder):
    start.close()
    (folder / "games/waiting-1.json").write_text("{")
    for problems in (1, 0):
        with closing(Program(folder)) as again:
            assert len(again.messages) == problems


def test_a_player_is_added_only_with_a_name_and_only_once(start):
    start.click("who:add", "name:done")
    assert "needs at least one letter" in start.text
    start.fill("name", " bea ")
    assert (start.profiles.current.name, len(start.profiles.all)) == ("Bea", 2)


def test_closing_the_dialog_adds_nobody(start):
    start.click("who:add")
    start.app.ui.controls.typed("Cy")
    start.click("close")
    assert (start.app.shell.showing, len(start.profiles.all)) == ("who", 2)


def test_the_list_of_games_calls_people_with_no_name_as_the_board_does(window):
    window.click("new game", "new:friend", "new:play")
    window.move(*RACE, "e4-a4")
    window.save()
    window.click("tab:learn", "learn:games")
    window.until(lambda: " against " in window.text)
    assert "Player 1 against Guest" in window.words
