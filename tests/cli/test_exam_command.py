import json

from game import cli
from tests.players import bots


def test_a_perfect_player_gets_every_position_right(command):
    result = json.loads(command("exam minimax --game tictactoe --json"))
    assert result["right"] == result["positions"] > 400


def test_the_mark_repeats_and_stands_beside_its_references(command):
    out = command("exam random")
    assert out == command("exam random")
    assert "of 1,500 positions right" in out and "a random move" in out and "Master's" in out


def test_a_program_can_sit_it(command, tmp_path):
    (tmp_path / "bot.py").write_text(bots.FIRST.replace("    print('thinking')\n", ""))
    result = json.loads(command("exam py:bot.py --game tictactoe --ms 500 --json"))
    assert 0 < result["right"] < result["positions"]


def test_the_game_for_four_has_no_exam(capsys):
    assert cli.main(["exam", "random", "--game", "teams"]) == 2
    assert "two" in capsys.readouterr().err
