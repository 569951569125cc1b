"""Games as text."""

import re
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ai.errors import FileProblem, InputError
from game import cli
from game.formats.problems import FormatProblem
from game.formats.reader import decode, read_file, read_record, read_records
from game.formats.record import Record
from game.rules.catalogue import ALL_GAMES, GAMES
from game.rules.errors import RulesProblem
from game.rules.notation import move_name
from game.storage.atomic import write_file
from tests.examples import MINI, QUIXO, TICTACTOE, random_game, root_cause
from tests.window import Window

MOVES = ["e3-a3", "a1-e1", "c5-c1"]


def moves_of(record):
    return [move_name(record.game.rules, move) for move in record.game.moves]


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
        ("1. e3-a3 a1-e1 (1... a5-e5 2. c5-c1)", ALL_GAMES["teams"], QUIXO),
        ("1. e3-a3 a1-e1 2. c5-c1", ALL_GAMES["teams"], QUIXO),
        ("1. e3-a3 a1-e1 c5-c1 b1-b5 2. d1-d5", ALL_GAMES["teams"], ALL_GAMES["teams"]),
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
        ("Game: quixo\nX: Ann\nGame: quixo", 3, FormatProblem.GIVEN_TWICE, "Game"),
    ],
)
def test_anything_else_names_the_line_and_the_move(text, line, reason, named):
    with pytest.raises(InputError, match=re.escape(named) or None) as caught:
        read_record(text, QUIXO)
    assert (caught.value.facts.get("line"), root_cause(caught.value)) == (line, reason)


def test_a_path_that_is_no_text_file_is_named_with_the_cause(tmp_path):
    (tmp_path / "picture.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    for name, cause in (
        ("picture.png", "not a text file"),
        (".", "a folder"),
        ("missing", "No such file"),
    ):
        with pytest.raises(InputError, match=f"Cannot read .*{cause}"):
            read_file(tmp_path / name, QUIXO)


def test_show_reads_a_file_and_plays_on(tmp_path, capsys):
    (tmp_path / "игра 1.txt").write_text("1. B2 A1", "utf-16")
    assert cli.main(["show", "--file", str(tmp_path / "игра 1.txt"), "c3"]) == 0
    assert "..X/.X./O.. O" in capsys.readouterr().out


def test_a_windows_path_is_named_as_it_is_written():
    with pytest.raises(InputError, match=r"'C:\\games\\none\.txt'"):
        read_file(Path(r"C:\games\none.txt"), QUIXO)


TWO_GAMES = [
    "1. e3-a3 a1-e1 *\n\n1. a2-e2 b5-b1 *",
    "1. e3-a3 a1-e1\n\n1. a2-e2 b5-b1",
    "e3-a3 a1-e1 *\na2-e2 b5-b1",
    "Game: quixo\ne3-a3 a1-e1\n\nGame: quixo\na2-e2 b5-b1",
    "First game\n1. e3-a3 a1-e1\nSecond game\n1. a2-e2 b5-b1",
]


@pytest.mark.parametrize("text", TWO_GAMES)
def test_two_games_are_never_joined(text):
    assert [moves_of(record) for record in read_records(text, QUIXO)] == [
        ["e3-a3", "a1-e1"],
        ["a2-e2", "b5-b1"],
    ]
    with pytest.raises(InputError) as caught:
        read_record(text, QUIXO)
    assert (caught.value.reason, caught.value.facts["count"]) == (FormatProblem.SEVERAL_GAMES, 2)


@given(
    st.lists(
        st.tuples(st.sampled_from(list(GAMES.values())), st.integers(0, 99)), min_size=1, max_size=4
    )
)
def test_our_own_records_in_one_file_read_back_one_by_one(games):
    records = [Record(random_game(rules, seed), ("person", "random")) for rules, seed in games]
    back = read_records("\n".join(record.text() for record in records), QUIXO)
    assert [one.text() for one in back] == [one.text() for one in records]


@pytest.mark.parametrize(
    "text",
    [
        "1. e3-a3 a1-e1 # nice\n2. c5-c1",
        "1. e3-a3\n2. a1-e1\n3. c5-c1",
        "1. e3-a3\n1... a1-e1\n2. c5-c1 *",
        "Game: quixo # the large one\n1 e3-a3 a1-e1 2 c5-c1\nResult: unfinished",
        "...../...../...../...../..... O\n12... e3-a3\n13. a1-e1 c5-c1",
    ],
)
def test_each_way_of_numbering_is_read(text):
    assert moves_of(read_record(text, QUIXO)) == MOVES


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Game: tictactoe\n1. 5 1\n2. 9 3", "'5' is not a Tic-tac-toe move. Write it like b2"),
        ("Game: tictactoe\nMoves: 5 1 9", "'5'"),
        ("e3-a3 7", "'7'"),
        ("X...0/...../...../...../..... X", "not '0'"),
        ("X..../...../...../...../..... 0", "not '0'"),
        ("Х.../...../...../...../..... X", "not 'Х'"),
    ],
)
def test_no_token_is_skipped_and_a_wrong_character_is_named(text, named):
    with pytest.raises(InputError, match=named):
        read_record(text, QUIXO)


def test_the_window_imports_each_game_of_a_file(window, tmp_path):
    (tmp_path / "two.txt").write_text(TWO_GAMES[0])
    window.drop(tmp_path / "two.txt")
    window.click("finished:0")
    assert (len(window.past_games), window.moves[:2]) == (2, ["a2-e2", "b5-b1"])


def test_the_list_of_games_reads_as_show_does_and_names_what_it_cannot(folder):
    texts = {
        "a": "Game: Quixo\ne3-a3 a1-e1 c5-c1",
        "b": "X: person\nO: level:2\nResult: X wins\na1 b1 a2 b2 a3",
        "broken": "zz9",
    }
    for name, text in texts.items():
        write_file(folder / f"records/{name}.txt", text)
    with closing(Window(folder)) as window:
        assert [(entry.game, entry.winner) for entry in window.past_games] == [
            ("quixo", None),
            ("tictactoe", 0),
        ]
        window.click("tab:learn", "learn:games")
        assert "broken.txt" in window.text.replace(" ", "")
