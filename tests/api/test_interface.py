"""The Python interface, as its manual describes it."""

import copy
import os
import re
import subprocess
import sys

import numpy as np
import pytest

import game as cubeline
from game.installation import ROOT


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
    code = "import os, sys; was = dict(os.environ)\n"
    code += "import game; game.match('random', 'oak', games=2)\n"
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
