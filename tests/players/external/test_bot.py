"""A player that cannot start is told from one that fails in play, and neither failure lingers."""

import sys
import time
from contextlib import closing
from itertools import count
from types import SimpleNamespace

import pytest
from numpy.random import default_rng

from ai import Budget, ForfeitError
from game.players.external.bot import Bot, StartError
from game.players.external.python import PythonBot
from game.rules import Game, move_name
from game.rules.catalogue import GAMES, rules_named

RULES = GAMES["quixo"]


def first_move(player, budget=None):
    return move_name(RULES, player.choose(Game(RULES).turn, budget or Budget()))


def python_bot(path, source):
    path.write_text(source)
    return closing(PythonBot(RULES, default_rng(0), str(path)))


def command_bot(*words):
    return closing(Bot(RULES, default_rng(0), [sys.executable, *words], "bot"))


@pytest.mark.parametrize("source", ["def play(game:", "import os\nos._exit(3)"])
def test_a_file_that_does_not_load_is_named_and_plays_once_it_is_mended(tmp_path, source):
    with python_bot(tmp_path / "mine.py", source) as player:
        with pytest.raises(StartError, match=r"Cannot load .*mine\.py"):
            first_move(player)
        player.path.write_text("def play(game):\n    return 'e3-a3'\n")
        assert first_move(player) == "e3-a3"


def test_an_exception_in_play_is_a_forfeit_and_the_next_game_has_a_new_player(tmp_path):
    source = (
        "class Player:\n"
        "    moves = 0\n"
        "    def make_move(self, game):\n"
        "        self.moves += 1\n"
        "        assert self.moves < 2\n"
        "        return (4, 2), 2\n"
    )
    with python_bot(tmp_path / "mine.py", source) as player:
        first_move(player)
        with pytest.raises(ForfeitError) as raised:
            first_move(player)
        assert not isinstance(raised.value, StartError)
        assert first_move(player) == "e3-a3"


def test_loading_that_is_called_off_is_no_failure(tmp_path):
    budget = Budget()
    budget.cancel()
    with python_bot(tmp_path / "mine.py", "def play(game):\n    return 'e3-a3'\n") as player:
        first_move(player, budget)
        assert first_move(player) == "e3-a3"


def test_a_program_that_ends_before_any_answer_did_not_start(tmp_path):
    with (
        command_bot(str(tmp_path / "missing.py")) as player,
        pytest.raises(StartError, match="status 2"),
    ):
        first_move(player)


def test_a_program_that_ends_after_an_answer_forfeits_that_game_alone():
    with command_bot("-c", "input(); print('e3-a3'); input()") as player:
        first_move(player)
        with pytest.raises(ForfeitError) as raised:
            first_move(player)
        assert not isinstance(raised.value, StartError)
        assert first_move(player) == "e3-a3"


def test_a_course_player_does_not_start_under_rules_that_it_cannot_know(tmp_path):
    path = tmp_path / "mine.py"
    path.write_text("class Player:\n    def make_move(self, game):\n        return (4, 2), 2\n")
    player = PythonBot(rules_named("quixo", "fill"), default_rng(0), str(path))
    with closing(player), pytest.raises(StartError, match="only the standard rules"):
        player.check()


def test_a_bot_does_not_lose_the_time_for_which_the_machine_slept(monkeypatch):
    readings = count()

    def clock():
        return time.monotonic() + (3600 if next(readings) else 0)

    monkeypatch.setattr("game.players.external.bot.time", SimpleNamespace(monotonic=clock))
    with command_bot("-c", "import time; input(); time.sleep(0.1); print('e3-a3')") as player:
        assert first_move(player) == "e3-a3"
