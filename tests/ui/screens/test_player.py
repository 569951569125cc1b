"""Named players, and what each keeps for themselves."""

from contextlib import closing

from game.app.people.stars import Star
from tests.app.play.races import RACE, win
from tests.driver import Program
from tests.window import Window


def test_each_named_player_has_their_own_stars_puzzles_and_games(window, folder):
    win(window)
    window.profiles.current.solved.append("a puzzle")
    window.click("tab:player", "player:add")
    window.fill("player:name", "Zoë")
    assert (window.achievements.stars("quixo"), window.profiles.current.solved) == (0, [])
    win(window, "balsa", helped=True)
    window.close()
    with closing(Window(folder)) as again:
        assert (again.profiles.current.name, again.standing("quixo", "balsa").stars) == (
            "Zoë",
            {Star.WIN},
        )
        again.click("tab:player", "player:remove")
        assert (again.achievements.stars("quixo"), again.profiles.current.solved) == (
            2,
            ["a puzzle"],
        )
        again.click("notice:0:act", "tab:learn", "learn:games")
        assert ("against Balsa" in again.text, "against Pine" in again.text) == (True, False)


def test_games_are_filtered_and_deleted_and_one_move_games_are_not_listed(window, folder):
    window.play("e3-a3")
    win(window)
    window.new_game()
    window.move(*RACE[:4])
    window.session.resign(window.game.position.side)
    window.click("tab:learn", "learn:games", "games:filter:won")
    assert (len(window.past_games), "You win!" in window.text, "Pine wins" in window.text) == (
        2,
        True,
        False,
    )
    window.click("finished:0:delete", "notice:0:act", "finished:0:delete")
    window.close()
    with closing(Program(folder)) as again:
        assert (
            [entry.winner for entry in again.past_games],
            again.standing("quixo", "pine").tally,
        ) == ([1], (1, 0, 1))


def test_another_player_does_not_see_a_puzzles_answer(window):
    window.click("tab:learn", "learn:puzzles")
    window.click("puzzle:answer")
    window.until(lambda: window.attempt.shown is not None)
    window.click("tab:player", "player:add")
    window.click("tab:learn", "learn:puzzles")
    assert (window.attempt.shown, window.attempt.peeked) == (None, False)
