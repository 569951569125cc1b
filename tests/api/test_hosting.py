"""Python files as players, the course's among them."""

import re
from contextlib import closing
from pathlib import Path

import hypothesis
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ai.players.base import Budget, ForfeitError
from game.api import course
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
        ("def move(game): return 'c3-c1'", "illegal"),
        ("def move(game): return input()", "EOFError"),
        ("def move(game):\n    while True: pass", "no move within [0-9.]+ s.$"),
    ],
)
def test_a_broken_player_forfeits_with_the_cause(tmp_path, source, said):
    (tmp_path / "mine.py").write_text(source)
    with pytest.raises(ForfeitError, match=said):
        chosen(tmp_path / "mine.py", ms=10)


def test_a_helper_function_is_not_taken_for_a_player(tmp_path):
    (tmp_path / "mine.py").write_text(FIRST + "def score(move): pass")
    assert chosen(tmp_path / "mine.py") == "a5-e5"
