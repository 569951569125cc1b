"""Gymnasium knows our ids."""

import subprocess
import sys

import pytest

from game.installation import ROOT


@pytest.mark.parametrize(
    ("imports", "module"),
    [
        ("import gymnasium, game", ""),
        ("import game, sys; assert 'numpy' not in sys.modules; import gymnasium", ""),
        ("import game, importlib.util as it; it.find_spec('gymnasium'); import gymnasium", ""),
        ("import gymnasium", "game.envs:"),
    ],
)
def test_the_ids_are_known_in_any_order_of_imports(imports, module):
    code = f"{imports}\nprint(gymnasium.make('{module}cubeline/TicTacToe-v0').action_space)"
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("Discrete(9)\n", "")


def test_someones_own_file_of_that_name_is_left_alone(tmp_path):
    (tmp_path / "gymnasium.py").write_text("MINE = True")
    code = f"import game, sys; sys.path.insert(0, {str(tmp_path)!r}); from gymnasium import MINE"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0
