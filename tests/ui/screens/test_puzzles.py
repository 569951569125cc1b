"""Puzzles by idea, their hints and threats, and the player's own mistakes, in the window."""

from contextlib import closing
from datetime import date

from game.coach.ideas import Idea
from game.coach.puzzle_record import daily_waiting, mark_of
from game.coach.puzzles import daily_puzzle, puzzles
from game.formats.record import Record
from game.rules import move_name, position_text
from game.rules.clock import Clock
from game.ui.routes import Route
from tests import brute
from tests.examples import QUIXO, game_of
from tests.window import Window

MISSED = "XXXX./...../...../OOOO./..... X"


def miss_a_win(window):
    window.set_up(game_of(QUIXO, MISSED), ["person", "oak"])
    window.move("a4-e4")
    window.settle()
    window.until(lambda: window.app.services.notebooks.current.waiting(date.today()))


def test_a_missed_win_is_the_commonest_mistake_and_comes_back_turned(window):
    miss_a_win(window)
    window.click("tab:player")
    assert "Missing a winning line (1 of 1) Chapter 2: Make a line" in window.text
    window.click("player:mistakes")
    position = window.attempt.puzzle.position
    assert (position != MISSED, "X to move Win in one move" in window.text) == (True, True)
    window.play(next(move for move, plies in brute.results(position, 1).items() if plies == 1))
    assert "It comes back in 2 days." in window.text
    window.click("puzzle:next")
    assert window.messages[-1] == "No more of your mistakes are due today."
    assert (window.attempt.puzzle, window.profiles.current.solved) == (puzzles()["win1"][0], [])


def test_mistakes_that_are_skipped_stay_due_and_come_round_again(window):
    notebooks = window.app.services.notebooks
    for position in (MISSED, "XXXX./...../O..../OOOO./..... X"):
        notebooks.note_taken_back(QUIXO, game_of(QUIXO, position, ["a4-e4"]).node)
    window.until(lambda: not window.busy)
    window.click("tab:player", "player:mistakes")
    shown = []
    for _ in range(3):
        shown.append(window.attempt.puzzle)
        window.click("puzzle:next")
    assert (shown[0] == shown[2] != shown[1], "Due: 2" in window.text) == (True, True)


def test_a_puzzle_is_chosen_by_idea_and_leads_to_its_chapter(window):
    window.click("tab:learn", "learn:puzzles", "puzzle:series", "menu:ideas", "menu:break-line")
    assert window.attempt.puzzle.idea is Idea.BREAK_LINE
    assert "chapter" not in window.ui.controls.all
    window.click("puzzle:answer")
    window.click("chapter")
    assert window.app.shell.showing is Route.COURSE


def test_a_hint_shows_the_cube_first_and_that_alone_keeps_the_streak(window):
    window.app.shell.go(Route.DAILY_PUZZLE)
    attempt = window.attempt
    assert attempt.puzzle == daily_puzzle(date.today())
    window.ui.moving = True
    window.frame()
    while attempt.state == "solving":
        window.click("puzzle:answer")
        window.settle()
        move = move_name(QUIXO, attempt.shown)
        assert f"Take the cube on {move[:2]}." in window.text
        assert window.board.hand.suggested is None
        window.play(move)
    profile = window.profiles.current
    assert not daily_waiting(profile, date.today())
    assert mark_of(profile, attempt.puzzle) == "solved later"
    assert ("Solved: 1" in window.text, "Rating" in window.text) == (True, False)
    window.click("puzzle:next", "puzzle:answer")
    window.settle()
    window.click("puzzle:answer")
    assert (window.board.hand.suggested, attempt.peeked) == (attempt.shown, True)


def test_a_defence_names_a_threat_that_would_win(window):
    window.click("tab:learn", "learn:puzzles", "puzzle:series", "menu:quixo:defend")
    assert " threatens " in window.text
    for puzzle in puzzles()["defend"][::3]:
        window.attempt.begin(puzzle)
        threat = window.attempt.threat
        results = brute.results(position_text(QUIXO, QUIXO.passed(window.game.position)), 3)
        if threat:
            assert results[move_name(QUIXO, threat.move)] == (1 if threat.line else 3)
        else:
            assert max(results.values()) <= 0


def test_the_list_of_games_reviews_only_those_in_sight_and_keeps_the_accuracy(window, folder):
    window.until(lambda: window.achievements)
    for _ in range(20):
        game = game_of(QUIXO, moves=["a1-e1"])
        game.resign(0)
        window.history.add(Record(game, ("person", "oak"), clock=Clock.fresh((180, 300), 2)))
    window.until(lambda: not window.busy)
    notebook = window.app.services.notebooks.current
    assert notebook.stored.accuracy == {}
    window.click("tab:learn", "learn:games")
    window.until(lambda: "…" not in window.words and not window.busy)
    assert 5 < len(notebook.stored.accuracy) < 12
    before, after = (one.shown for one in window.achievements.ratings[-2:])
    assert f"rating {after - before:+}" in window.text
    assert "clock 3 + 2 / 5 + 2" in window.text
    words = window.text
    window.close()
    with closing(Window(folder)) as again:
        again.until(lambda: not again.busy)
        again.click("tab:learn", "learn:games")
        assert (again.text, again.app.services.tasks.busy("thinking")) == (words, False)
        again.click("tab:player")
        assert {str(after), "20"} <= set(again.words)
