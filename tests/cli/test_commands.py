"""What all commands share: refusals, errors and imports."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from game import cli
from game.installation import ROOT
from game.storage.policies import load_agent
from tests.examples import small_agent

MAIN = ROOT / "main.py"


TRAIN = "train --game tictactoe --games 10 --out new.npz"


def test_prune_reports_before_and_after_even_in_place(command):
    before, after = command(
        "policy prune agent.npz --min-visits 3 --top 1 --games 50 --out agent.npz"
    ).splitlines()
    size = load_agent(Path("agent.npz")).info.size
    assert 0 < size < small_agent().info.size
    assert before.startswith(f"before: {small_agent().info.size} positions")
    assert after.startswith(f"after:  {size} positions")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("shwo", "shwo"),
        ("--opponent nobody", "nobody"),
        ("--opponent random show", "--opponent"),
        ("show --game chess", "chess"),
        ("show --jsn", "--jsn"),
        ("show c3-a3", "c3-a3"),
        ("show b2", "b2"),
        ("show --from XXX", "XXX"),
        ("show --game tictactoe a1 b1 a2 b2 a3 c3", "'c3' is illegal. The game is over"),
        ("engine", "--player"),
        ("engine --player level:8", "level:8"),
        ("engine --player random:2", "random:2"),
        ("engine --player policy:", "policy:"),
        ("engine --player policy:absent.npz", "absent.npz"),
        ("engine --player policy:agent.npz", "plays Tic-tac-toe"),
        ("match random", "two or more"),
        ("match random minimax:0", "minimax:0"),
        ("match random minimuddled:nan", "minimuddled:nan"),
        ("match random random --games 0", "--games"),
        ("match random random --seed -1", "--seed"),
        ("match random random extra", "extra"),
        ("train", "--out"),
        (f"{TRAIN} --alpha 2", "--alpha"),
        (f"{TRAIN} --seconds inf", "--seconds"),
        (f"{TRAIN} --against nobody", "nobody"),
        (f"{TRAIN} --measure nobody", "nobody"),
        (f"{TRAIN} --game quixo --against minimax:4", "too slow"),
        (f"{TRAIN} --out .", "folder"),
        (f"{TRAIN} --out new/", "folder"),
        (f"{TRAIN} --out agent.npz/new.npz", "not a folder"),
        ("policy", "ACTION"),
        ("policy prune agent.npz --out new.npz", "what to cut"),
        ("policy prune absent.npz --top 1 --out new.npz", "absent.npz"),
        ("--game quixo policy prune agent.npz --top 1 --out new.npz", "plays Tic-tac-toe"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause_and_status_2(capsys, line, cause):
    assert cli.main(line.split()) == 2
    out, error = capsys.readouterr()
    assert (out, error.count("\n")) == ("", 1)
    assert cause in error
    assert [path.name for path in Path().iterdir()] == ["agent.npz"]


def test_an_unexpected_error_goes_to_the_log_even_with_no_streams(folder, monkeypatch):
    monkeypatch.setattr("game.cli.show.run", lambda _: 1 / 0)
    for name in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, name, None)
    assert cli.main(TRAIN.split()) == 0
    assert cli.main(["show"]) == 1
    assert "ZeroDivisionError" in (folder / "logs/cubeline.log").read_text()


def test_no_command_loads_pygame():
    lines = ["show", "engine --player random", "match random random --games 1", TRAIN]
    lines.append("policy prune agent.npz --top 1 --games 10 --out new.npz")
    script = (
        "import sys; sys.path.insert(0, sys.argv[1]); from game.cli import main as run;"
        "print([run(line.split()) for line in sys.argv[2:]], 'pygame' in sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, MAIN.parent, *lines],
        input="",
        capture_output=True,
        text=True,
    )
    assert done.stdout.splitlines()[-1] == "[0, 0, 0, 0, 0] False", done.stderr


def test_show_imports_no_other_command_and_passes_no_blas_setting_on(monkeypatch):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS", raising=False)
    code = (
        "import gc, os, sys; from game.cli import main; main(['show'])\n"
        "print(gc.isenabled(), 'OPENBLAS_NUM_THREADS' in os.environ); print(*sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)
    *_, state, modules = output.splitlines()
    assert state == "True False" and "game.cli.show" in modules
    heavy = ("game.cli.match", "game.app", "game.arena", "game.training", "game.players.factory")
    heavy += ("ai.learning", "numpy.random", "msgspec")
    assert not [name for name in modules.split() if name.startswith(heavy)]


def test_help_lists_every_command_that_is_for_people(capsys):
    with pytest.raises(SystemExit):
        cli.main(["--help"])
    listed = re.findall(r"^    (\w+) *\s+[A-Z]", capsys.readouterr().out, re.MULTILINE)
    assert " ".join(listed) == "show engine match train exam experiment policy solve bench selftest"
