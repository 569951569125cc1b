"""The measuring of the characters."""

import json

import pytest

from game import cli
from game.rules import CATALOGUE


def test_the_ladder_of_one_board_gives_the_catalogues_ratings(capsys):
    assert not cli.main(["bench", "--only", "ladder", "--game", "tictactoe", "--json"])
    figures = json.loads(capsys.readouterr().out)
    ratings = [figure["value"] for name, figure in figures.items() if name.endswith("rating")]
    assert ratings == pytest.approx(CATALOGUE["tictactoe"].ratings[1:], abs=30)


def test_no_other_part_takes_a_board(capsys):
    assert cli.main(["bench", "--only", "rules", "--game", "quixo3"])
    assert "--only ladder" in capsys.readouterr().err
