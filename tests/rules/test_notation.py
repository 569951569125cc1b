"""Moves and positions as text."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ai.rules import Position
from game.rules.errors import IllegalMoveError, NotationError
from game.rules.notation import move_name, parse_move, parse_position, position_text
from tests.examples import MINI, QUIXO, TICTACTOE, game_of
from tests.rules.boards import boards, every_game


@every_game
@given(st.data())
def test_positions_parse_back_whatever_their_case_and_padding(rules, data):
    text = str(data.draw(boards(rules)))
    assert position_text(rules, parse_position(rules, f" {text.lower()}\r\n")) == text


@every_game
def test_moves_parse_back_whatever_their_case_and_padding(rules):
    for move in rules.moves:
        name = move_name(rules, move)
        for text in (name, f" {name.upper()}\r\n", name.replace("-", "")):
            assert parse_move(rules, Position(), text) == move


@pytest.mark.parametrize(
    "text", ["", "e3", "e3-", "e3-a3-a1", "f1-a1", "a0-a5", "a6-a1", "3e-3a", "е3-а3", "e3\n-a3"]
)
def test_a_malformed_move_is_refused_in_one_line(text):
    with pytest.raises(NotationError, match=r"\A.* is not a Quixo move.*\Z"):
        parse_move(QUIXO, Position(), text)


@pytest.mark.parametrize(
    ("rules", "start", "move", "why"),
    [
        (QUIXO, None, "c3-a3", "edge"),
        (QUIXO, None, "a3-a3", "back where it was"),
        (QUIXO, None, "a3-c3", "end of its own row"),
        (QUIXO, None, "a1-e5", "end of its own row"),
        (MINI, "O../.../... X", "a3-c3", "opponent's"),
        (TICTACTOE, ".../.X./... O", "b2", "already marked"),
        (TICTACTOE, "XXX/OO./... O", "c2", "game is over"),
    ],
)
def test_an_illegal_move_gets_its_reason_and_changes_nothing(rules, start, move, why):
    game = game_of(rules, start)
    with pytest.raises(IllegalMoveError, match=f"(?i)'{move}' is illegal.*{why}"):
        game.play_text(move)
    assert (game.ply, game.moves, len(game.positions)) == (0, [], 1)


@pytest.mark.parametrize(
    "text",
    [
        "",
        ".../.../...",
        ".../.../... XO",
        ".../.../... X 5",
        ".../... X",
        "..../.../.. X",
        "..0/.../... X",
        "Х../.../... O",
    ],
)
def test_a_malformed_position_is_refused(text):
    with pytest.raises(NotationError, match="is not a Mini Quixo position"):
        parse_position(MINI, text)
