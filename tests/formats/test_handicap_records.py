"""Handicap games as records."""

import pytest

from game.formats.reader import read_record, read_records
from game.formats.record import Record
from game.rules import Game, NotationError
from tests.examples import QUIXO, TICTACTOE

TWO = "...../...../X...X/...../..... X"


@pytest.mark.parametrize("cubes", range(1, 9))
def test_a_handicap_is_written_as_its_number_and_read_back(cubes):
    game = Game(QUIXO, QUIXO.start_with(cubes), [0])
    text = Record(game).text()
    assert f"Handicap: {cubes}\n" in text and "Start" not in text
    assert read_record(text, TICTACTOE).game.positions == game.positions


@pytest.mark.parametrize(
    ("text", "cubes"),
    [
        ("Handicap: 2", 2),
        ("handicap: 2 cubes # for Kim\n1. a1-a5", 2),
        (f"Handicap: 2\nStart: {TWO}", 2),
        (f"Start: {TWO}", 2),
        ("Variant: fill\nHandicap: 2", 2),
        ("Handicap: none\n1. a1-a5", 0),
        ("Handicap: 0\nStart: XO.../...../...../...../..... X", 0),
    ],
)
def test_a_typed_handicap_is_understood_whichever_board_is_chosen(text, cubes):
    assert read_record(text, TICTACTOE).game.handicap == cubes


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Handicap: 9", "line 1. A handicap is a number of cubes from 1 to 8, not '9'"),
        ("X: Kim\nHandicap: -2", "line 2. A handicap is a number of cubes from 1 to 8, not '-2'"),
        ("Game: quixo4\nHandicap: 2", "line 2. Quixo 4x4 has no handicaps"),
        ("Game: teams\nHandicap: 2", "line 2. Quixo for four has no handicaps"),
        (f"Handicap: 3\nStart: {TWO}", "line 1. Handicap: 3 does not fit the position on line 2"),
        (f"Game: quixo\nHandicap: 0\nStart: {TWO}", "Handicap: 0 does not fit"),
        ("Handycap: 3\n1. a1-a5", "Is it Handicap"),
        ("Handicap: 2\n1. a1-a5 e3-a3", "That cube is the opponent's"),
    ],
)
def test_a_wrong_handicap_is_refused_with_its_cause(text, said):
    with pytest.raises(NotationError, match=said):
        read_record(text, TICTACTOE)


def test_a_handicap_after_the_moves_begins_the_next_game():
    records = read_records("e3-a3 a1-e1\nHandicap: 4\na1-a5", QUIXO)
    assert [(record.game.handicap, record.game.ply) for record in records] == [(0, 2), (4, 1)]


def test_in_an_older_format_the_line_is_only_a_note():
    record = read_record("Format: 2\nGame: quixo\nHandicap: less time\n\n1. e3-a3", QUIXO)
    assert (record.game.handicap, record.notes) == (0, ("Handicap: less time",))
