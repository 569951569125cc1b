"""Quixo for four, against the oracle and through the commands."""

import json

import hypothesis
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ai.errors import InputError
from game import cli
from game.bridge import Budget
from game.cli.engine import Engine
from game.formats.reader import read_record
from game.formats.record import Record
from game.players.factory import master_policy, player_named
from game.players.team_search import TeamSearch
from game.rules.catalogue import ALL_GAMES
from game.rules.game import Ending, Game
from game.rules.notation import move_name, parse_position, position_text
from tests.examples import QUIXO, game_of, rng
from tests.rules.teams_oracle import oracle_moves, oracle_winner

TEAMS = ALL_GAMES["teams"]


@given(st.integers(0, 10**6))
@hypothesis.settings(max_examples=15)
def test_the_rules_agree_with_the_oracle(seed):
    game, dice = Game(TEAMS), rng(seed)
    while not game.outcome:
        moves = oracle_moves(position_text(TEAMS, game.position), game.ply < 4)
        assert sorted(move_name(TEAMS, move) for move in game.legal_moves) == sorted(moves)
        game.play_text(move := dice.choice(sorted(moves)))
        assert position_text(TEAMS, game.position) == moves[move]
        assert (game.outcome.winner if game.outcome else None) == oracle_winner(moves[move])
    assert read_record(Record(game).text(), QUIXO).game.moves == game.moves


@pytest.mark.parametrize(
    ("opening", "move"), [("a1-e1p a5-e5", "e1-a1"), ("c1-c5 a2-e2p a4-e4", "e2-a2")]
)
def test_only_blank_cubes_are_taken_in_the_first_round(opening, move):
    game = game_of(TEAMS, moves=opening.split())
    allowed = sorted(oracle_moves(position_text(TEAMS, game.position), first_round=True))
    searched = TeamSearch(TEAMS, master_policy(TEAMS.plain)).analysis(game.turn, Budget()).values
    assert sorted(move_name(TEAMS, one) for one in game.legal_moves) == allowed
    assert sorted(move_name(TEAMS, one) for one in searched) == allowed
    with pytest.raises(InputError, match="first round"):
        game.play_text(move)


def test_a_marked_cube_can_be_taken_from_the_second_round():
    game = game_of(TEAMS, moves=["a1-e1", "a5-e5", "a2-e2", "a4-e4", "e1-a1"])
    assert position_text(TEAMS, game.position) == "....2/....4/...../....3/1.... 2"


def test_the_dots_and_the_seat_are_part_of_a_repeated_position():
    game = game_of(TEAMS, "1...2/...../...../...../4...3 1", ["a5-a1", "e5-a5"])
    assert (
        len(
            {
                *game.positions,
                *(
                    parse_position(TEAMS, f"{dot}..../...../...../...../..... {seat}")
                    for dot in "13"
                    for seat in "13"
                ),
            }
        )
        == 7
    )
    still = game_of(
        TEAMS, "11.22/...../...../...../44.33 1", ["b5-a5", "d5-e5", "d1-e1", "b1-a1"] * 2
    )
    assert still.outcome.reason is Ending.REPETITION


@pytest.mark.parametrize(
    ("move", "said"), [("pass", "only when"), ("e5-a5", "opponent's"), ("a5-a1", "partner")]
)
def test_a_refusal_says_why(move, said):
    with pytest.raises(InputError, match=said):
        game_of(TEAMS, "3...2/...../...../...../..... 1", [move])


def test_show_and_match_work(capsys):
    assert cli.main(["show", "--game", "teams", "e3-a3p", "a1-e1", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["position"] == "...../...../3..../...../....2 3"
    assert (
        cli.main(
            ["match", "--game", "teams", "oak", "random", "--games", "6", "--seed", "1", "--json"]
        )
        == 0
    )
    assert json.loads(capsys.readouterr().out)["wins"] == 6
    assert (
        cli.main(["match", "--game", "teams", "q", "random"])
        == cli.main(["train", "--game", "teams", "--out", "x"])
        == 2
    )


def test_the_engine_takes_a_win_and_passes_when_it_must():
    engine = Engine(TEAMS, player_named("master", TEAMS, rng()))
    assert (
        game_of(
            TEAMS,
            "1313./...../...../22.../44... 3",
            [engine.answer("1313./...../...../22.../44... 3 500")],
        ).outcome.winner
        == 0
    )
    assert engine.answer("22223/2...3/4...3/4...3/34422 1 100") == "pass"
