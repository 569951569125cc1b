"""What the experiment command writes, and what it refuses."""

import csv

import pygame
import pytest

from game import cli


def test_the_experiment_command_writes_a_tidy_csv_and_a_large_figure(tmp_path, capsys):
    words = [
        "experiment",
        "--game",
        "tictactoe",
        "--games",
        "200",
        "--measure",
        "minimax",
        "--vary",
        "alpha=0.1,0.5",
        "--seeds",
        "2",
    ]
    assert (
        cli.main([*words, "--csv", str(tmp_path / "e.csv"), "--figure", str(tmp_path / "e.png")])
        == 0
    )
    rows = list(csv.DictReader((tmp_path / "e.csv").read_text("utf-8-sig").splitlines()))
    assert {(row["alpha"], row["seed"], row["gamma"]) for row in rows} == {
        (alpha, seed, "0.9") for alpha in ("0.1", "0.5") for seed in "01"
    }
    assert (
        pygame.image.load(tmp_path / "e.png").width == 2000
        and "Learning rate: 0.5" in capsys.readouterr().out
    )


@pytest.mark.parametrize(
    ("vary", "said"),
    [
        ("width=16", "cannot be varied"),
        ("alpha=2", "from"),
        ("alpha=1,1.0", "same"),
        ("alpha", "Write it like"),
        ("alpha=0.1 --vary alpha=0.3", "varied twice"),
        ("alpha=0.1 --figure b.jpg", "is a PNG"),
        ("learner=qtable,tree", "tree"),
        ("learner=qtable,neural --metric positions", "has no table"),
        ("alpha=0.1,0.2 --lesson traces", "own runs"),
    ],
)
def test_a_bad_experiment_is_refused(vary, said, capsys):
    assert cli.main(["experiment", "--game", "tictactoe", "--vary", *vary.split()]) == 2
    assert said in capsys.readouterr().err


def test_a_lesson_runs_by_name_and_prints_its_caption(capsys):
    assert cli.main(["experiment", "--lesson", "symmetry", "--seeds", "1"]) == 0
    printed = capsys.readouterr().out
    assert "seven times" in printed and "Without symmetry" in printed and "Area under" in printed
