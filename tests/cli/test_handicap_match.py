"""Matches with a handicap, by command and from Python."""

import json
from pathlib import Path

import numpy as np
import pytest

import game as cubeline
from game import cli
from game.formats.reader import read_file
from tests.examples import QUIXO

MATCH = "match cherry pine --games 6 --seed 1 --handicap 5"


def test_the_first_player_has_the_handicap_in_every_game_and_no_opening_wastes_it(command):
    said = command(f"{MATCH} --opening 6 --save games")
    assert said.startswith("cherry with a handicap of 5 against pine: ")
    records = [read_file(path, QUIXO) for path in Path("games").iterdir()]
    assert {(one.players, one.game.handicap) for one in records} == {(("cherry", "pine"), 5)}
    opened = {one.game.positions[6] for one in records}
    assert len(opened) == 6
    assert {(one.mine.bit_count(), one.theirs.bit_count()) for one in opened} == {(8, 3)}
    assert "X has a handicap of 5." in command("show --file games/game-0002.txt")
    assert json.loads(command("show --json --file games/game-0002.txt"))["handicap"] == 5


def test_the_command_and_python_play_the_same_match(command):
    result = json.loads(command("match pine birch --games 20 --seed 1 --handicap 8 --json"))
    played = cubeline.match("pine", "birch", games=20, seed=1, handicap=8)
    assert (result["handicap"], result["wins"], result["losses"]) == (8, played.wins, played.losses)
    assert played.score > cubeline.match("pine", "birch", games=20, seed=1).score + 0.25


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("pine balsa --handicap 9", "0 to 8"),
        ("pine balsa --handicap 2 --game quixo4", "Quixo 4x4 has no handicaps"),
        ("pine balsa cherry --handicap 2", "the first of two players"),
    ],
)
def test_a_handicap_that_cannot_be_played_is_refused(words, said, capsys):
    assert cli.main(["match", *words.split()]) != 0
    assert said in capsys.readouterr().err


def test_a_python_game_starts_with_a_handicap_and_keeps_it():
    game = cubeline.Game(handicap=np.int64(2))
    assert game.position == "...../...../X...X/...../..... X"
    game.play("a1-a5")
    assert (game.copy().handicap, cubeline.Game().handicap) == (2, 0)


@pytest.mark.parametrize("handicap", [9, -1, 2.0, "2", True, None])
def test_python_refuses_what_is_no_handicap(handicap):
    with pytest.raises(ValueError, match="from 1 to 8"):
        cubeline.Game(handicap=handicap)
    with pytest.raises(ValueError, match="from 1 to 8"):
        cubeline.match("random", "random", handicap=handicap)


def test_python_refuses_two_starts():
    with pytest.raises(ValueError, match="cannot go with a position"):
        cubeline.Game(position="...../...../...../...../..... X", handicap=1)
