"""The name and the arguments that follow a `py:` player's file."""

from pathlib import Path

import pytest

from ai import InputError
from game.players.external.calls import extended, parse_call
from game.players.external.names import file_and_call
from game.players.spec import parse_player


@pytest.mark.parametrize(
    ("text", "file", "call"),
    [
        ("bot.py", "bot.py", ""),
        (r"C:\my bots\BOT.PY:A", r"C:\my bots\BOT.PY", "A"),
        ("bot.py(2)", "bot.py", "(2)"),
        ("old.py(1)/bot.py", "old.py(1)/bot.py", ""),
        ("bot.py:A('c:/q.py:x', {1: 2})", "bot.py", "A('c:/q.py:x', {1: 2})"),
    ],
)
def test_the_file_ends_where_the_call_begins(text, file, call):
    assert file_and_call(text) == (Path(file), call)


def test_arguments_are_literals_and_side_is_the_seat():
    call = parse_call("A (-2, 'SIDE é', [SIDE, None], rate=1e-3, me=SIDE,)", 1)
    assert call[:3] == ("A", [-2, "SIDE é", [1, None]], {"rate": 0.001, "me": 1})


@pytest.mark.parametrize(
    "argument", ["open('ran', 'w')", "Bob", "1 + 1", "*[1]", "...", "{[]: 1}", "f'{1}'"]
)
def test_nothing_is_evaluated(argument):
    with pytest.raises(InputError, match="neither SIDE nor a Python literal"):
        parse_call(f"A({argument})")
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    "text", ["A(2", "A 2", "A:2", "A(1)(2)", "A(1), (2)", "A(a=1, a=2)", "A(**{})", "A(\0)", "-h"]
)
def test_a_malformed_call_is_shown_the_spelling(text):
    with pytest.raises(InputError, match=r"as in Searcher\(2, symbol=SIDE\)"):
        parse_call(text)


def test_more_arguments_follow_those_given():
    assert extended("*((1, 2), )", "A", ["b=..."]) == "A((1, 2), b=...)"


def test_a_record_names_neither_the_file_nor_the_arguments():
    assert parse_player("py:a/b.py:Searcher('a/q.pkl')").stored_name == "Searcher (Python)"
