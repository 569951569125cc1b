"""Side lines and comments in a record."""

import hypothesis
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ai.errors import InputError
from game.formats.reader import read_record, read_records
from tests.examples import QUIXO

ANNOTATED = (
    "{Start} 1. e3-a3 {A} a1-e1 (1... a5-e5 {B (and) #1}\n"
    "2. c5-c1 (2. b1-b5)) (1... b1-b5)\n2. c5-c1 # (\n"
)


def test_side_lines_and_comments_are_read_as_in_pgn():
    record = read_record(ANNOTATED, QUIXO)
    main, first, _ = record.game.main_line[1].children
    assert (record.game.ply, record.game.root.comment) == (3, "Start")
    assert (len(main.children), first.comment, len(first.children)) == (1, "B (and) #1", 2)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("e3-a3 (a1-a5", "never closed"),
        ("e3-a3\n{x", "line 2"),
        ("(a1-a5) e3-a3", "follows the move"),
        ("e3-a3 (c3-c1)", "edge"),
    ],
)
def test_a_bad_side_line_is_refused_with_its_line(text, said):
    with pytest.raises(InputError, match=said):
        read_record(text, QUIXO)


def test_brackets_in_old_headers_titles_and_numbers_are_still_text():
    record = read_record(
        "My game (Tuesday)\nX: Ann {junior\nO: Pupil (agent)\n1) e3-a3 a1-e1\n2) c5-c1", QUIXO
    )
    assert (record.players, record.game.ply) == (("Ann {junior", "Pupil (agent)"), 3)


PIECES = [
    "(",
    ")",
    "{",
    "}",
    "\\",
    "#",
    "\n",
    " ",
    "e3-a3",
    "a1-e1p",
    "pass",
    "1.",
    "2...",
    "1-0",
    "\ue0000",
    "Game: teams\n",
    "Clock: 60+2 9+2\n",
]


PIECES += ["Time left: 1.0 0.0\n", "Out of time: X\n", "Start: 1...2/...../...../...../..... 3\n"]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join))
@hypothesis.settings(max_examples=600)
def test_any_text_is_read_or_refused_and_what_is_read_can_be_written(text):
    try:
        records = read_records(text, QUIXO)
    except InputError as error:
        assert "\n" not in str(error)
    else:
        assert all(
            read_record(one.annotated_text(), QUIXO).game.moves == one.game.moves for one in records
        )
