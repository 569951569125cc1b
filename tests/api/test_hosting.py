"""Python files as players, the course's among them."""

import re
from contextlib import closing
from pathlib import Path

import hypothesis
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ai.players.base import Budget, ForfeitError
from game.api import course
from game.api.importing import Project
from game.players.external import bot, python
from game.players.external.python import IncompleteError
from game.players.factory import player_named
from game.rules.notation import move_name
from tests.examples import QUIXO, eventually, game_of, random_game, rng
from tests.players.bots import FIRST

COURSE = """
import random
from copy import deepcopy
from game import Game, Move, Player

class MyPlayer(Player):
    def make_move(self, game):
        me = game.get_current_player()
        for place in [(x, y) for x in range(5) for y in range(5)]:
            for end in Move:
                trial = deepcopy(game)
                if trial._Game__move(place, end, me) and trial.check_winner() == me:
                    return place, end
        return (random.randint(0, 4), random.randint(0, 4)), random.choice(list(Move))
"""


def chosen(path, position="...../...../...../...../..... X", ms=300):
    with closing(player_named(f"py:{path}", QUIXO, rng())) as player:
        return move_name(QUIXO, player.choose(game_of(QUIXO, position).turn, Budget(ms)))


@given(st.integers(0, 999))
@hypothesis.settings(max_examples=8)
def test_the_stand_in_plays_by_our_rules(seed):
    theirs, game = course.Game(), random_game(QUIXO, seed)
    for position, move in zip(game.positions, game.moves, strict=False):
        (row, column), put = (divmod(cell, 5) for cell in QUIXO.paths[move])
        end = next(end for end in course.Move if course.entry_of(row, column, end) == put)
        theirs.current_player_idx = position.side
        assert theirs.check_winner() == -1 and not theirs._Game__move((2, 2), end, position.side)
        assert theirs._Game__move((column, row), end, position.side)
    assert theirs.check_winner() == (-1 if game.outcome.winner is None else game.outcome.winner)


def test_a_function_plays_from_its_own_folder_and_its_prints_go_to_the_log(tmp_path, folder):
    (tmp_path / "ai.py").write_text("MOVE = open('move.txt').read()")
    (tmp_path / "move.txt").write_text("e3-a3")
    (tmp_path / "mine.py").write_text(
        "import ai, cubeline\n"
        + FIRST
        + "def other(game):\n    print('a1-a5')\n    return ai.MOVE\n"
    )
    assert chosen(tmp_path / "mine.py:other") == "e3-a3"
    eventually(lambda: any("mine: a1-a5" in log.read_text() for log in folder.glob("logs/*")))


@pytest.mark.parametrize("own_game", [False, True])
def test_a_course_player_is_asked_again_and_may_bring_a_game_that_numpy_2_refuses(
    tmp_path, own_game
):
    if own_game:
        source = Path(course.__file__).read_text()
        broken = re.sub(r"np\.full\(.*", "np.ones((5, 5), dtype=np.uint8) * -1", source)
        (tmp_path / "game.py").write_text(
            broken + "\n    def extra(self):\n        return Game()\n"
        )
    (tmp_path / "mine.py").write_text(
        COURSE.replace("me = ", "game.extra(); me = ") if own_game else COURSE
    )
    assert chosen(tmp_path / "mine.py", "..XX./O..XX/O..../O..../O.... O") == "a5-a1"
    assert chosen(tmp_path / "mine.py")


def test_the_courses_coordinates_are_column_then_row(tmp_path):
    (tmp_path / "mine.py").write_text(
        "from game import Move\nclass A:\n    def make_move(self, game): return (0, 4), Move.TOP\n"
    )
    assert chosen(tmp_path / "mine.py") == "a1-a5"
    with pytest.raises(ForfeitError, match="no legal move"):
        chosen(tmp_path / "mine.py", "...../...../...../...../O.... X", 10)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("def move(game):\n    return 1 / 0", r"ZeroDivisionError.*mine.py, line 2"),
        ("\ndef (", r"SyntaxError.*mine.py, line 2"),
        ("", "no player"),
        (FIRST + "def other(game): pass", "several players: move, other"),
        ("def move(game): return 'c3-c1'", r"illegal.*\(mine.py, line 1\)"),
        (
            "import json\ndef move(game):\n    json.loads('?')",
            r"JSONDecodeError.*\(mine.py, line 3\)",
        ),
        ("import os\ndef move(game): os._exit(3)", r"status 3. \(mine.py"),
        ("from game import Board", r"from 'game' \(unknown location\) \(mine.py, line 1\)"),
        (
            "class A:\n    def make_move(self, game): game.moves()",
            r"no attribute 'moves' \(mine.py, line 2\). No game.py was found",
        ),
        ("def move(game): return input()", "EOFError"),
        (
            "def move(game):\n    while True: pass",
            r"no move within [0-9.]+ s. \(mine.py, line 2\)$",
        ),
    ],
)
def test_a_broken_player_forfeits_with_the_cause(tmp_path, source, said):
    (tmp_path / "mine.py").write_text(source)
    with pytest.raises(ForfeitError, match=said):
        chosen(tmp_path / "mine.py", ms=10)


def test_a_helper_function_is_not_taken_for_a_player(tmp_path):
    (tmp_path / "mine.py").write_text(FIRST + "def score(move): pass")
    assert chosen(tmp_path / "mine.py") == "a5-e5"


# Each wins at once from these, if it knows its side.
WINS = {"..OO./X..OO/X..../X..../X.... X": "a5-a1", "..XX./O..XX/O..../O..../O.... O": "a5-a1"}
SEARCHER = """
from copy import deepcopy
import numpy as np
from game import Move, Player

class Searcher(Player):
    def __init__(self, depth, player_id=0):
        self.me = player_id
        self.best = depth * np.Inf

    def make_move(self, game):
        for place in [(x, y) for x in range(5) for y in range(5)]:
            for end in Move:
                trial = deepcopy(game)
                if trial._Game__move(place, end, self.me) and trial.check_winner() == self.me:
                    return place, end
"""
OWN_GAME = """
from game import Game, Move

class Quixo(Game):
    def __init__(self{parameters}):
        super().__init__()
        self.current_player = 1

    def corner(self):
        mine = self.get_board()[4, 0] == self.current_player
        return (0, 0 if mine else 4), Move.RIGHT
"""


def test_a_searcher_with_an_argument_plays_whichever_side_is_to_move(tmp_path):
    (tmp_path / "mine.py").write_text(SEARCHER)
    with closing(player_named(f"py:{tmp_path}/mine.py:Searcher(2)", QUIXO, rng())) as player:
        for position, win in [*WINS.items()] * 2:
            move = player.choose(game_of(QUIXO, position).turn, Budget(10))
            assert move_name(QUIXO, move) == win
    assert not hasattr(np, "Inf")


def test_a_missing_argument_is_named_with_its_spelling(tmp_path):
    (tmp_path / "mine.py").write_text(SEARCHER)
    with pytest.raises(IncompleteError, match=r'for: depth.*mine.py:Searcher\(depth=\.\.\.\)"$'):
        chosen(tmp_path / "mine.py")


@pytest.mark.parametrize(
    ("annotation", "parameters", "use"),
    [
        ("", "", "deepcopy(game).corner()"),
        (": 'Quixo'", "", "isinstance(game, Quixo) and game.corner()"),
        ("", ", title", "setattr(game, 'current_player', 0) or game.corner()"),
    ],
)
def test_a_player_gets_its_own_subclass_of_game(tmp_path, annotation, parameters, use):
    (tmp_path / "quixo.py").write_text(OWN_GAME.format(parameters=parameters))
    (tmp_path / "mine.py").write_text(
        "from copy import deepcopy\nfrom quixo import Quixo\n"
        f"class A:\n    def make_move(self, game{annotation}): return {use}\n"
    )
    assert chosen(tmp_path / "mine.py", next(iter(WINS))) == "a5-e5"


def test_a_game_file_with_added_methods_is_found_in_the_folder_above(tmp_path):
    added = "\n    def best(self):\n        return (0, 4), Move.TOP\n"
    (tmp_path / "game.py").write_text(Path(course.__file__).read_text() + added)
    (tmp_path / "players").mkdir()
    (tmp_path / "players/mine.py").write_text("class A:\n def make_move(_, g): return g.best()")
    assert chosen(tmp_path / "players/mine.py") == "a1-a5"


def test_a_model_that_the_file_pickled_as_a_script_loads(tmp_path):
    (tmp_path / "mine.py").write_text(
        "import pickle\nclass Model: move = 'e3-a3'\n"
        "def move(game): return pickle.loads(b'c__main__\\nModel\\n.').move\n"
    )
    assert chosen(tmp_path / "mine.py") == "e3-a3"


def test_loading_has_a_limit_of_its_own_and_a_hang_is_named(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(FIRST)
    monkeypatch.setattr(bot, "START_SECONDS", 0)
    monkeypatch.setattr(bot, "GRACE_SECONDS", 0)
    with closing(player_named(f"py:{tmp_path}/mine.py", QUIXO, rng())) as player:
        player.check()
    (tmp_path / "mine.py").write_text(
        "import os, time\nclass A:\n    def __init__(self):\n"
        "        time.sleep(60 * os.path.exists('slow'))\n    def make_move(self, game): pass\n"
    )
    with closing(player_named(f"py:{tmp_path}/mine.py", QUIXO, rng())) as player:
        player.check()
        (tmp_path / "slow").touch()
        monkeypatch.setattr(python, "LOAD_SECONDS", 1)
        player.reseed(rng())
        with pytest.raises(bot.StartError, match=r"not load within 1 s. \(mine.py, line 4\)"):
            player.check()


def test_libraries_and_our_code_below_the_players_folder_are_not_its_own():
    project = Project(Path(Path.cwd().anchor, "mine.py"))
    assert not any(project.owns(module.__file__) for module in (course, re, np))
