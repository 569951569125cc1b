"""Computer players that cannot play, and those that forfeit."""

from contextlib import closing

import pytest

from game.players.spec import LADDER, parse_seat
from tests.driver import Program
from tests.window import Window


def python_player(tmp_path, source):
    (tmp_path / "mine.py").write_text(source)
    return f"py:{tmp_path / 'mine.py'}"


def test_a_file_that_cannot_load_gives_nobody_a_win(window, tmp_path):
    window.challenge("quixo", python_player(tmp_path, "def play(:"))
    window.play("e3-a3")
    assert (window.game.outcome, window.past_games, window.board.celebration) == (None, [], None)
    assert "SyntaxError" in window.problems[0]


def test_two_computers_wait_when_one_cannot_load(window, tmp_path):
    window.new_game([python_player(tmp_path, "def play(:"), "random"])
    window.settle()
    assert (window.moves, window.past_games, len(window.problems)) == ([], [], 1)


def test_a_forfeit_stays_with_the_program_that_made_it(window, tmp_path, folder):
    window.challenge("quixo", python_player(tmp_path, "def play(game):\n    raise ValueError"))
    window.play("e3-a3")
    window.set_opponent("pine")
    assert (window.game.outcome.winner, window.names[1]) == (0, "mine")
    window.close()
    with closing(Window(folder)) as again:
        assert again.names[1] == "mine"
        again.app.services.sessions.face(LADDER["oak"])
        assert (again.opponent, again.game.outcome) == ("oak", None)


def test_a_result_stays_with_the_character_who_played(window):
    window.challenge("tictactoe", "balsa")
    window.move("a1", "b1", "a2", "b2", "c3", "b3")
    window.press("page up")
    window.settle()
    assert (window.opponent, "Balsa wins" in window.words) == ("cherry", True)


@pytest.fixture
def variant(window):
    window.choose(fill_wins=True)
    window.challenge("quixo", "pine")
    return window


def test_a_table_from_the_command_line_gets_a_standard_game(variant):
    variant.app.services.sessions.face(parse_seat("q"))
    assert (variant.opponent, variant.game.rules.variant) == ("q", "standard")


def test_a_network_in_a_saved_variant_game_gives_up_its_seat(variant, folder):
    variant.set_opponent("neural")
    variant.close()
    with closing(Program(folder)) as again:
        again.move("e3-a3")
        again.settle()
        assert again.problems == ["Neural knows only the standard rules. Balsa takes that seat."]
