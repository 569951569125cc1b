"""The `show` command."""

import json

import pytest

from tests import oracle
from tests.examples import OPENING, SHUFFLE, VECTORS


def test_show_draws_the_board_and_says_why_the_game_ended(command):
    assert command("show --game tictactoe a1 b1 a2 b2 a3").splitlines() == [
        "3 X . .",
        "2 X O .",
        "1 X O .",
        "  a b c",
        "X../XO./XO. O",
        "X wins. X made a line on column a.",
    ]
    rows, move, *_ = VECTORS[0]
    assert command("show --from", f"{rows} X", move).endswith(
        "O wins. X completed O's line on row 4.\n"
    )


def test_show_gives_json_and_plays_quixo_unless_told_otherwise(command):
    shown, board = json.loads(command("show e3-a3 --json")), oracle.after(oracle.empty(5), "e3-a3")
    assert sorted(shown.pop("legal")) == sorted(oracle.moves(board))
    assert shown == {
        "position": str(board),
        "over": False,
        "winner": None,
        "reason": None,
        "handicap": 0,
    }


@pytest.mark.parametrize(
    ("words", "winner", "reason"),
    [
        (["--from", f"{VECTORS[0][0]} X", VECTORS[0][1]], "O", "opponent's line"),
        (OPENING + SHUFFLE * 2, None, "repetition"),
        (["--game", "tictactoe", "a1 b1 a2 b2 a3"], "X", "line"),
    ],
)
def test_show_gives_the_end_of_a_game_as_json(command, words, winner, reason):
    shown = json.loads(command("show --json", *words))
    assert [shown[key] for key in ("over", "legal", "winner", "reason")] == [
        True,
        [],
        winner,
        reason,
    ]


@pytest.mark.parametrize(
    "line", ["--game tictactoe show a1 b2 --json", "show A1 --game tictactoe B2 --json"]
)
def test_flags_may_come_before_the_command_or_between_the_moves(command, line):
    assert json.loads(command(line))["position"] == ".../.O./X.. X"
