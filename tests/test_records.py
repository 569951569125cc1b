"""Games as text."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ai.errors import FileProblem, InputError
from game import cli
from game.formats.problems import FormatProblem
from game.formats.reader import decode, read_file, read_record
from game.formats.record import Record
from game.rules.catalogue import GAMES, rules_named
from game.rules.errors import RulesProblem
from game.rules.game import Game
from game.rules.notation import move_name
from tests.examples import MINI, QUIXO, TICTACTOE, random_game, root_cause

MOVES = ["e3-a3", "a1-e1", "c5-c1"]


def moves_of(record):
    return [move_name(record.game.rules, move) for move in record.game.moves]


@given(
    st.sampled_from([*GAMES.values(), rules_named("quixo", "fill")]), st.integers(0, 999), st.integers(0, 3)
)
def test_a_record_reads_back_whole(rules, seed, skipped):
    played = random_game(rules, seed)
    game = Game(rules, played.positions[skipped], played.moves[skipped:])
    back = read_record(Record(game, ("Zoë: 1. e3-a3", "level:2"), "2026-01-02 10:30", True).text(), TICTACTOE)
    assert (back.game.rules, back.game.positions, back.game.outcome) == (rules, game.positions, game.outcome)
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
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16-le", "utf-16-be", "cp1252"])
def test_what_people_type_and_save_is_read(text, encoding):
    mark = "\ufeff" if encoding.startswith("utf-16") else ""  # as editors save it
    assert moves_of(read_record(decode((mark + text).encode(encoding)), TICTACTOE)) == MOVES


@pytest.mark.parametrize(
    ("text", "chosen", "rules"),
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
def test_the_game_is_inferred_or_else_the_one_chosen(text, chosen, rules):
    assert read_record(text, chosen).game.rules is rules


@pytest.mark.parametrize(
    ("text", "line", "reason", "named"),
    [
        ("", None, FormatProblem.EMPTY, ""),
        ("hello there", None, FormatProblem.NO_GAME, "hello there"),
        ("e3-a3\n\na3-e3", 3, RulesProblem.OPPONENTS_CUBE, "a3-e3"),
        ("e3-a3\nthen a1-e1", 2, RulesProblem.NOT_A_MOVE, "then"),
        ("e9-a3 a1-e1", 1, RulesProblem.NO_SUCH_CELL, "e9-a3"),
        ("1. ee-aa\n2. a1-e1", 1, RulesProblem.NOT_A_MOVE, "ee-aa"),
        ("a1 b1 a2 b2 a3\nc3", 2, RulesProblem.GAME_OVER, "c3"),
        ("e3/a3\na1-a5", 1, RulesProblem.NOT_A_MOVE, "e3/a3"),
        ("3e-3a 1a-5a\ne3-a3", 1, RulesProblem.NOT_A_MOVE, "3e-3a"),
        ("Game: quixo\nVarient: fill", 2, FormatProblem.UNKNOWN_KEY, "Variant"),
        ("X: e3-a3\nO: a1-a5", 1, FormatProblem.MOVE_AS_PLAYER, "e3-a3"),
        ("Game: chess\ne2-e4", 1, RulesProblem.UNKNOWN_GAME, "chess"),
        ("Game: quixo3\nVariant: fill", 2, RulesProblem.UNKNOWN_VARIANT, "fill"),
        ("Game: quixo\nStart: X../.../... X", 2, RulesProblem.WRONG_SHAPE, "X../.../..."),
        ("Format: 99\nGame: quixo", None, FileProblem.LATER_VERSION, "99"),
        ("Game: quixo\ne3-a3\nGame: quixo", 3, FormatProblem.GIVEN_TWICE, "Game"),
    ],
)
def test_anything_else_names_the_line_and_the_move(text, line, reason, named):
    with pytest.raises(InputError, match=re.escape(named) or None) as caught:
        read_record(text, QUIXO)
    assert (caught.value.facts.get("line"), root_cause(caught.value)) == (line, reason)


def test_a_path_that_is_no_text_file_is_named_with_the_cause(tmp_path):
    (tmp_path / "picture.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    for name, cause in (("picture.png", "not a text file"), (".", "a folder"), ("missing", "No such file")):
        with pytest.raises(InputError, match=f"Cannot read .*{cause}"):
            read_file(tmp_path / name, QUIXO)


def test_show_reads_a_file_and_plays_on(tmp_path, capsys):
    (tmp_path / "игра 1.txt").write_text("1. B2 A1", "utf-16")
    assert cli.main(["show", "--file", str(tmp_path / "игра 1.txt"), "c3"]) == 0
    assert "..X/.X./O.. O" in capsys.readouterr().out


def test_a_windows_path_is_named_as_it_is_written():
    with pytest.raises(InputError, match=r"'C:\\games\\none\.txt'"):
        read_file(Path(r"C:\games\none.txt"), QUIXO)
