"""What `match` prints and saves."""

import json
from pathlib import Path

import pytest

from ai.learning.evaluation import Tally
from game import cli
from game.arena.rating import interval
from game.formats.reader import read_file
from tests.examples import QUIXO
from tests.players.bots import match, player


def test_a_match_saves_games_that_replay_to_its_result(capsys):
    result, _ = match(
        capsys, "--game", "quixo3", "walnut", "random", "--games", "6", "--save", "games"
    )
    records = [read_file(path, QUIXO) for path in sorted(Path("games").iterdir())]
    assert [record.players.index("walnut") for record in records] == [0, 1] * 3
    assert (
        sum(record.game.outcome.winner == record.players.index("walnut") for record in records)
        == result["wins"]
    )
    assert result["interval"][0] <= result["score"] <= result["interval"][1]


def test_a_round_robin_gives_a_cross_table(capsys):
    assert (
        cli.main(
            [
                "match",
                "--game",
                "tictactoe",
                "master",
                "minimax",
                "--games",
                "4",
                "q",
                "--opening",
                "0",
            ]
        )
        == 0
    )
    assert [line.split() for line in capsys.readouterr().out.splitlines()[6:9]] == [
        ["1", "master", ".", "0-4-0", "0-4-0"],
        ["2", "minimax", "0-4-0", ".", "0-4-0"],
        ["3", "q", "0-4-0", "0-4-0", "."],
    ]


def test_forfeits_are_named_in_the_summary_and_the_cross_table(capsys):
    for others in (["random"], ["random", "minimax:1"]):
        assert (
            cli.main(["match", *others, player("input(); print('error no')"), "--games", "2"]) == 0
        )
    lines = capsys.readouterr().out.splitlines()
    assert lines[2].startswith("forfeits, counted as losses: 0 by random, 2 by cmd:")
    assert [line.split()[-1] for line in lines[3:7]] == ["forfeits", "0", "0", "4"]


def test_one_game_repeated_gives_no_tight_interval(capsys):
    result, _ = match(
        capsys, "--game", "tictactoe", "minimax-fixed", "minimax-fixed", "--opening", "0"
    )
    assert (result["draws"], result["distinct"]) == (100, 1)
    assert result["interval"] == pytest.approx(interval(Tally(0, 1, 0)))


def test_a_match_counts_for_the_first_player_and_repeats_from_a_seed(command):
    line = "match --game tictactoe --games 30 --seed 1 --json"
    result = json.loads(command(line, "minimax", "random"))
    assert result == json.loads(command(line, "minimax", "random"))
    assert (result["wins"] + result["draws"], result["losses"]) == (30, 0)
    assert result["wins"] > 20
    assert json.loads(command(line, "policy:agent.npz", "minimax"))["wins"] == 0


def test_a_match_plays_both_colours(command):
    out = command("match --game quixo3 minimax minimax-fixed --games 6 --seed 1")
    assert (
        out == "minimax against minimax-fixed: 3 won, 0 drawn, 3 lost, score 50.0% "
        "(95%: 13.9% to 86.1%), Elo +0 (-316 to +316)\n"
        "distinct games: 6 of 6; random opening plies: 2\n"
    )
