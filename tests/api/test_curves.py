"""`Curve`, and the example that uses it."""

import os
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

import game as cubeline
from game.formats.curves import read_curves
from game.installation import ROOT
from game.training.comparison import Comparison


def first(game):
    return game.legal_moves[0]


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_q_learner_learns_and_leaves_its_process_as_it_was(folder):
    code = f"""
import os, runpy, sys, game
sys.modules["cubeline"] = game
before = dict(os.environ)
runpy.run_path({str(ROOT / "examples/q_learner.py")!r})
assert before == os.environ and "pygame" not in sys.modules
"""
    hidden = ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY", "PYGAME_HIDE_SUPPORT_PROMPT")
    variables = {name: value for name, value in os.environ.items() if name not in hidden}
    done = subprocess.run(
        [sys.executable, "-c", code],
        env=variables | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr, folder.exists()) == (0, "", False)
    assert "greedy (function) at Tic-tac-toe" in done.stdout
    [curve] = read_curves(Path("q_learner.csv"))
    assert curve.fact("agent") == "My Q-learner"
    assert curve.rows[0]["lost"] > 2 * curve.rows[-1]["lost"]
    assert pygame.image.load("q_learner.png").width == 2000


@pytest.mark.parametrize("game", ["tictactoe", "quixo"])
def test_its_file_goes_beside_a_default_run_and_has_the_same_mark_in_the_exam(game):
    agent = cubeline.train(game, games=2, csv="ours.csv")
    curve = cubeline.Curve(game, seed=1)
    point = curve.add(agent, games=2)
    assert point["exam"] == agent.curve[-1]["exam"]
    assert point["score"] == pytest.approx(agent.curve[-1]["score"], abs=0.15)
    curve.save("mine.csv")
    both = Comparison.of([*read_curves(Path("ours.csv")), *read_curves(Path("mine.csv"))])
    assert (len(both.groups), both.left_out) == (2, 0) and {"score", "exam"} <= set(both.views)


def test_a_perfect_player_loses_nothing_and_a_seed_repeats_the_curve():
    curves = [cubeline.Curve("tictactoe", first, 1, test_games=50) for _ in range(2)]
    for curve in curves:
        curve.add("random", 0)
        curve.add("minimax", 10)
    assert curves[0].points == curves[1].points
    last = curves[0].points[-1]
    assert (last["won"] + last["drawn"], last["lost"], last["exam"]) == (50, 0, 1)


def test_misuse_is_refused_and_loses_no_point():
    curve = cubeline.Curve("tictactoe", test_games=2, exam=False)
    with pytest.raises(cubeline.InputError, match="no points"):
        curve.save("a.csv")
    curve.add(first, 5)
    other = cubeline.Curve("tictactoe", "birch", test_games=2, exam=False)
    other.add(first, 5)
    Path("notes.csv").write_text("mine")
    for call, said in [
        (lambda: curve.add(first, 5), "more than the last 5"),
        (lambda: curve.add(first, 6.5), "whole number"),
        (lambda: curve.add(lambda game: "z9", 6), "z9"),
        (lambda: curve.save("notes.csv"), "notes.csv"),
        (lambda: curve.plot("a.pdf"), "PNG"),
        (lambda: curve.plot("a.png", "exam"), "score, won, lost, not"),
        (lambda: curve.plot("a.png", beside=[other]), "another game, test opponent"),
        (lambda: cubeline.Curve("tictactoe", test_handicap=2), "handicap"),
    ]:
        with pytest.raises(cubeline.InputError, match=said):
            call()
    with pytest.raises(ZeroDivisionError):
        curve.add(lambda game: 1 / 0, 6)
    assert (len(curve.points), Path("notes.csv").read_text()) == (1, "mine")
