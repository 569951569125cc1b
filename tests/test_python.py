"""The Python interface, the environments, `py:` players and tournaments."""

import copy
import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

import hypothesis
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import game as cubeline
from ai import NEVER
from ai.players.base import Budget, ForfeitError
from game import cli
from game.api import course
from game.arena.entrants import entrants_in
from game.arena.match import PlayedGame
from game.arena.round_robin import Batch, MatchRules, Standings, play_round_robin
from game.players.factory import player_named
from game.rules.catalogue import GAMES
from game.rules.notation import move_name
from game.storage.policies import shipped_path
from tests.examples import OPENING, QUIXO, SHUFFLE, TICTACTOE, eventually, game_of, random_game, rng

ROOT = Path(__file__).parents[1]
FIRST = "def move(game):\n    print('thinking')\n    return game.legal_moves[0]\n"
RANDOM = "import random\n\ndef move(game):\n    return random.choice(game.legal_moves)\n"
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


def test_the_examples_in_the_docs_run(tmp_path):
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
    (tmp_path / "all.py").write_text(
        "import sys, game\nsys.modules['cubeline'] = game\n" + "\n".join(examples)
    )
    done = subprocess.run(
        [sys.executable, "all.py"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr, len(examples) >= 3) == (0, "", True)


def test_importing_loads_no_pygame_changes_no_variable_and_touches_no_folder(folder):
    code = "import os, sys; was = dict(os.environ); import game; game.match('random', 'oak', games=2)\n"
    code += (
        "assert was == os.environ and not {'pygame', 'game.app', 'gymnasium'} & sys.modules.keys()"
    )
    assert (
        subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0
        and not folder.exists()
    )


def test_a_game_is_played_copied_and_undone():
    game = cubeline.Game("quixo", position="XXXXO/OOOO./...../...../..... X")
    assert (game.turn, game.board[0].tolist(), game.outcome) == ("X", [1, 1, 1, 1, -1], None)
    game.play("e1-e5")
    twin = copy.deepcopy(game)
    game.undo()
    assert (twin.outcome, twin.legal_moves, game.outcome) == (("O", "opponent's line"), [], None)
    assert str(game).startswith("5 X X X X O") and game._repr_svg_().count(">X<") == 4


@pytest.mark.parametrize(
    ("call", "kind"),
    [
        (lambda: cubeline.Game().play("c3-c1"), cubeline.IllegalMoveError),
        (lambda: cubeline.Game().play("zz"), cubeline.NotationError),
        (lambda: cubeline.Game().play(3), cubeline.NotationError),
        (lambda: cubeline.Game().undo(), cubeline.InputError),
        (lambda: cubeline.Game("teams"), cubeline.InputError),
        (lambda: cubeline.player("nobody"), cubeline.InputError),
        (lambda: cubeline.match(3, "random"), cubeline.InputError),
        (lambda: cubeline.train("tictactoe", width=3), cubeline.InputError),
        (lambda: cubeline.train("tictactoe", games=0), cubeline.InputError),
        (lambda: cubeline.train("tictactoe", games=9)(cubeline.Game()), cubeline.InputError),
        (lambda: cubeline.load("missing.npz"), cubeline.InputError),
    ],
)
def test_misuse_raises_a_documented_error(call, kind):
    with pytest.raises(kind):
        call()


def test_an_agent_is_saved_loaded_and_repeats_in_a_seeded_match(tmp_path):
    agent = cubeline.train(game="tictactoe", learner="qtable", games=np.int64(2000), seed=1)
    agent.save(tmp_path / "mine.npz")
    again, empty = cubeline.load(tmp_path / "mine.npz"), cubeline.Game("tictactoe")
    assert again.curve == agent.curve and again.values(empty) == pytest.approx(
        agent.values(empty), abs=1e-3
    )
    results = {
        cubeline.match(agent, cubeline.player("random"), "tictactoe", 40, seed=1) for _ in range(2)
    }
    assert len(results) == 1 and results.pop().score > 0.7


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", GAMES)
def test_the_environments_pass_their_libraries_checks(name):
    from gymnasium.utils.env_checker import check_env
    from pettingzoo.test import api_test, render_test, seed_test

    api_test(cubeline.pettingzoo_env(name), 200)
    seed_test(partial(cubeline.pettingzoo_env, name), 50)
    render_test(partial(cubeline.pettingzoo_env, name))
    check_env(env := cubeline.gymnasium_env(name, opponent="cherry"))
    assert env.action_masks().shape == (len(cubeline.Game(name).legal_moves),)


def test_an_agent_sees_its_own_plane_first_and_a_draw_rule_ends_the_episode():
    env, names = cubeline.pettingzoo_env("quixo"), cubeline.Game().legal_moves
    env.reset()
    env.step(names.index(OPENING[0]))
    assert [
        env.observe(agent)["observation"].sum(axis=(0, 1)).tolist() for agent in env.agents
    ] == [[1, 0], [0, 1]]
    for move in OPENING[1:] + SHUFFLE * 2:
        env.step(names.index(move))
    assert env.last()[1:4] == (0, True, False)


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


def chosen(path, position="...../...../...../...../..... X", ms=300):
    with closing(player_named(f"py:{path}", QUIXO, rng())) as player:
        return move_name(QUIXO, player.choose(game_of(QUIXO, position).turn, Budget(ms)))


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


@pytest.fixture
def entrants(tmp_path):
    (place := tmp_path / "class").mkdir()
    for name, source in {
        "=ann.py": RANDOM,
        "ben.py": "import helper\n" + RANDOM,
        "helper.py": "",
        "broken.py": "1 / 0",
    }.items():
        (place / name).write_text(source)
    shutil.copy(shipped_path(TICTACTOE, "q"), place / "table.npz")
    return place


def test_a_helper_function_is_not_taken_for_a_player(tmp_path):
    (tmp_path / "mine.py").write_text(FIRST + "def score(move): pass")
    assert chosen(tmp_path / "mine.py") == "a5-e5"


def test_what_a_folder_does_not_enter_is_named(entrants, window):
    (entrants / "eve").mkdir()
    (entrants / "eve/main.py").write_text(RANDOM)
    window.drop(entrants)
    assert "Not entered: eve/, helper.py." in window.notices[0].text


@pytest.mark.parametrize(
    ("against", "said"), [(print, "is a name"), ("py:mine.py", "one move at a time")]
)
def test_training_says_why_it_cannot_use_an_opponent(against, said):
    with pytest.raises(cubeline.InputError, match=said):
        cubeline.train("tictactoe", games=10, against=against)


def test_a_folder_is_a_tournament_that_a_broken_entrant_does_not_stop(entrants, tmp_path, capsys):
    words = ["match", "--game", "tictactoe", str(entrants), "--games", "6", "--seed", "1", "--json"]
    assert (
        cli.main([*words, "--csv", str(tmp_path / "s.csv"), "--save", str(tmp_path / "games")]) == 0
    )
    standings = json.loads(capsys.readouterr().out)["standings"]
    assert (standings[0]["name"], standings[0]["losses"]) == ("table", 0)
    assert "broken" not in [row["name"] for row in standings]
    assert "'=ann" in (tmp_path / "s.csv").read_text()
    assert not any("py:" in path.read_text() for path in (tmp_path / "games").iterdir())


def test_a_tournament_does_not_depend_on_the_number_of_workers(entrants):
    players, terms = entrants_in(entrants)[:2], MatchRules("tictactoe", 30, 1)
    one, two = (sorted(play_round_robin(players, terms, NEVER, workers)) for workers in (1, 2))
    assert one == two and one[0].games != one[1].games


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_no_python_player_outlives_a_tournament(tmp_path):
    lingering = (
        "import os, threading, time\nthreading.Thread(target=time.sleep, args=[60]).start()\n"
    )
    for name in "ab":
        (tmp_path / f"{name}.py").write_text(
            f"{lingering}open(f'{{os.getpid()}}.pid', 'w')\n{FIRST}"
        )
    list(play_round_robin(entrants_in(tmp_path), MatchRules("tictactoe", 2, 1), NEVER))
    pids = [path.stem for path in tmp_path.glob("*.pid")]
    assert len(pids) >= 2 and not [pid for pid in pids if Path("/proc", pid).exists()]


def test_ratings_fit_the_scores():
    standings = Standings(["a", "b"])
    standings.add(
        Batch(
            (0, 1),
            0,
            0,
            [PlayedGame(number.to_bytes(2), 0, int(number % 4 == 0), "") for number in range(4000)],
        )
    )
    assert [round(row.rating) for row in standings.table()] == [95, -95]


def test_the_window_runs_a_tournament_and_no_stored_file_names_the_code(window, entrants, folder):
    window.drop(entrants)
    window.click("tournament:game", "menu:tictactoe", "tournament:start")
    window.until(lambda: not window.busy)
    assert "1  table" in window.text
    window.click("standing:1", "pair:watch:1")
    window.until(lambda: window.game.outcome)
    window.click("tab:agents", "agents:tournament", "pair:seat")
    window.until(lambda: window.session.game.outcome)
    window.close()
    assert not [
        path
        for path in folder.rglob("*.*")
        if path.parent.name != "logs" and b".py" in path.read_bytes()
    ]


def test_a_dropped_python_file_runs_only_when_asked(window, entrants):
    window.drop(entrants / "ben.py")
    assert "runs the code" in window.text and window.opponent == "balsa"
    window.click("notice:0:act")
    window.play("e3-a3")
    assert len(window.moves) == 2 and "ben" in window.text
