"""Games in chat messages."""

import re
import textwrap

import pytest

from game.formats.chat import lone_move, records_in
from game.formats.reader import read_record
from game.formats.record import Record
from game.rules import Game, NotationError
from tests.examples import QUIXO


def sent():
    game = Game(QUIXO, QUIXO.start_with(2))
    for move in ["e4-a4", "a1-e1", "c5-c1", "e5-a5", "b5-b1", "d1-d5"]:
        game.play_text(move)
    game.resign(0)
    return Record(game, ("person", "person"), names=("Ann Lee", "Zoë")).text()


MANGLES = {
    "greetings": lambda text: f"Hi! I liked e3-a3.\n{text}\na1-a5 was no good. See you at 5. Bye",
    "quoted": lambda text: "On Monday, Ann wrote:\n" + textwrap.indent(text, "> > "),
    "in quotes": lambda text: f"\u201c{text.strip()}\u201d",
    "one line": lambda text: f"[12:03] Ann: here {' '.join(text.split())} your turn!",
    "stamped": lambda text: textwrap.indent(text, "[12:03] Ann: "),
    "fenced": lambda text: f"```\r\n{text}```\r\nSent from my phone",
    "dashes": lambda text: text.replace("-", "\u2011").replace(" ", "\xa0") + "Ciao",
    "list": lambda text: re.sub(r"(?m)^\d\. ", "", text) + "Ciao",
}


@pytest.mark.parametrize("name", MANGLES)
def test_a_mangled_game_reads_back_whole(name):
    (found,) = records_in(MANGLES[name](sent()))
    assert read_record(found, QUIXO).text() == sent()


def test_so_does_one_that_is_wrapped_at_any_width():
    for width in range(24, 90):
        wrapped = textwrap.fill(" ".join(sent().split()), width)
        (found,) = records_in(textwrap.indent(wrapped, "> "))
        assert read_record(found, QUIXO).text() == sent(), wrapped


@pytest.mark.parametrize(("whole", "damaged"), [("d1-d5", "d1-d"), ("2. c5-c1 e5-a5\n", "")])
def test_a_damaged_or_missing_move_is_not_passed_over(whole, damaged):
    (found,) = records_in(sent().replace(whole, damaged) + "Ciao")
    with pytest.raises(NotationError):
        read_record(found, QUIXO)


@pytest.mark.parametrize(
    ("text", "move"),
    [("I play A1 \u2013 E1!", "A1-E1"), ("a1-e1 or a5-e5?", ""), ("1. a1-e1", ""), ("hi", "")],
)
def test_a_lone_move_is_found(text, move):
    assert lone_move(text) == move
