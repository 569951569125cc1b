"""Games as text."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ai.errors import InputError
from game import cli
from game.reader import decode, read_file, read_record
from game.record import Record
from game.rules import GAMES, game_named
from game.rules.notation import move_name
from tests.examples import MINI, QUIXO, TICTACTOE, match_of, random_game

MOVES = ["e3-a3", "a1-e1", "c5-c1"]


def moves_of(record):
    return [move_name(record.match.game, move) for move in record.match.moves]


@given(
    st.sampled_from([*GAMES.values(), game_named("quixo", "fill")]), st.integers(0, 999), st.integers(0, 3)
)
def test_a_record_reads_back_whole(game, seed, skipped):
    played = random_game(game, seed)
    match = match_of(game)
    match.positions = [played.positions[skipped]]
    for move in played.moves[skipped:]:
        match.play(move)
    back = read_record(
        Record(match, ("Zoë: 1. e3-a3", "level:2"), "2026-01-02 10:30", True).text(), TICTACTOE
    )
    assert (back.match.game, back.match.positions, back.match.outcome) == (
        game,
        match.positions,
        match.outcome,
    )
    assert (back.players, back.date, back.helped) == (("Zoë: 1. e3-a3", "level:2"), "2026-01-02 10:30", True)


@pytest.mark.parametrize(
    "text",
    [
        "e3-a3 a1-e1 c5-c1",
        "E3-A3, A1-E1, C5-C1.",
        "1. e3-a3 a1-e1\r\n\r\n2. c5-c1\r\n",
        "1.e3a3 1...a1e1 2) c5c1 *",
        "e3–a3; a1 — e1\tc5\u00a0-\u00a0c1",
        "Sunday with Dad, 12 May\n\n1 e3-a3 a1-e1\n2 c5-c1",
        "Game: quixo\nAnna v Ben, 2026-01-02\n----\ne3-a3 a1-e1 c5-c1",
        "Game 2\re3-a3\ra1-e1\rc5-c1",
        "Event: club night\nGAME : Quixo\nMoves: e3-a3 a1-e1\n# a comment\nc5-c1!",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_what_people_type_and_save_is_read(text, encoding):
    assert moves_of(read_record(decode(text.encode(encoding)), TICTACTOE)) == MOVES


@pytest.mark.parametrize(
    ("text", "chosen", "game"),
    [
        ("b2 a1", QUIXO, TICTACTOE),
        ("a1-c1", QUIXO, MINI),
        ("a1-e1", MINI, QUIXO),
        ("Game: Mini Quixo", QUIXO, MINI),
        ("X../.O./... X", MINI, MINI),
        ("x../.o./... x", TICTACTOE, TICTACTOE),
        ("X../.O./... X a1-c1", TICTACTOE, MINI),
        ("X..../...../...../...../..... O", MINI, QUIXO),
    ],
)
def test_the_game_is_inferred_or_else_the_one_chosen(text, chosen, game):
    assert read_record(text, chosen).match.game is game


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "it is empty"),
        ("hello there", "no moves and no position"),
        ("e3-a3\n\na3-e3", "line 3: illegal move a3-e3: that cube is the opponent's"),
        ("e3-a3\nthen a1-e1", "line 2: 'then' is not a Quixo move"),
        ("e9-a3 a1-e1", "line 1: 'e9-a3'.*no cell e9"),
        ("1. ee-aa\n2. a1-e1", "line 1: 'ee-aa'"),
        ("a1 b1 a2 b2 a3\nc3", "line 2: illegal move c3: the game is over"),
        ("e3/a3\na1-a5", "line 1: 'e3/a3'"),
        ("3e-3a 1a-5a\ne3-a3", "line 1: '3e-3a'"),
        ("Game: quixo\nVarient: fill", "line 2: 'Varient' is unknown; is it Variant"),
        ("X: e3-a3\nO: a1-a5", "line 1: X names a player"),
        ("Game: chess\ne2-e4", "line 1: unknown game 'chess'"),
        ("Game: quixo3\nVariant: fill", "line 2: unknown rule variant"),
        ("Game: quixo\nStart: X../.../... X", "line 2: .*5 rows"),
        ("Format: 2\nGame: quixo", "later Cubeline"),
        ("Game: quixo\ne3-a3\nGame: quixo", "line 3: Game is given twice"),
    ],
)
def test_anything_else_names_the_line_and_the_move(text, message):
    with pytest.raises(InputError, match=message):
        read_record(text, QUIXO)


def test_a_path_that_is_no_text_file_is_named_with_the_cause(tmp_path):
    (tmp_path / "picture.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    for name, cause in (("picture.png", "not a text file"), (".", "a folder"), ("missing", "no such file")):
        with pytest.raises(InputError, match=f"cannot read .*{cause}"):
            read_file(tmp_path / name, QUIXO)


def test_show_reads_a_file_and_plays_on(tmp_path, capsys):
    (tmp_path / "игра 1.txt").write_text("1. B2 A1", "utf-16")
    assert cli.run(["show", "--file", str(tmp_path / "игра 1.txt"), "c3"]) == 0
    assert "..X/.X./O.. O" in capsys.readouterr().out


def test_a_windows_path_is_named_as_it_is_written():
    with pytest.raises(InputError, match=r"'C:\\games\\none\.txt'"):
        read_file(Path(r"C:\games\none.txt"), QUIXO)
