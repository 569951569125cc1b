"""Whatever is written as a record reads back equal."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.formats.annotations import MOST_COMMENT
from game.formats.reader import decode, read_record, read_records
from game.formats.record import Record
from game.rules.catalogue import ALL_GAMES, rules_named
from game.rules.clock import Clock
from game.rules.game import MOVE_MARKS, Ending, Game, Outcome
from tests.examples import QUIXO, TICTACTOE, game_of, random_game

EVERY_RULES = [*ALL_GAMES.values(), rules_named("quixo", "fill")]
AWKWARD = [
    *'{}()\\#:" \n\r\t\0\x1b\xa0\u2028\u200d\ufeff\udc80ºé😀XO',
    *(
        "v2",
        "q1",
        "b2",
        "e3-a3",
        "pass",
        "1.",
        "1-0",
        "no",
        "\\u0041",
        "level:2",
        "\nGame: quixo\n",
    ),
]
texts = st.lists(st.sampled_from(AWKWARD) | st.characters(), max_size=5).map("".join)
sides = st.integers(0, 1)
profiles = st.sampled_from([None, "", "55e84a21"])
seconds = st.integers(1, 99_999)
tenths = st.integers(0, 99_999).map(lambda count: count / 10)
endings = st.one_of(
    st.none(),
    st.just(Outcome(None, Ending.AGREEMENT)),
    st.builds(
        Outcome, sides, st.sampled_from([Ending.RESIGNATION, Ending.TIME]), st.just(()), st.just("")
    ),
    st.builds(Outcome, sides, st.just(Ending.FORFEIT), st.just(()), texts),
)


@st.composite
def games(draw):
    rules = draw(st.sampled_from(EVERY_RULES))
    played = random_game(rules, draw(st.integers(0, 9)))
    game = Game(rules, played.positions[draw(st.sampled_from([0, 0, 1, 2, 3, -2]))])
    game.root.comment = draw(texts)
    nodes = [game.root]
    for _ in range(draw(st.integers(0, 14))):
        parent = draw(st.sampled_from(nodes[::-1]))
        if not parent.outcome:
            node = game.branch(parent, draw(st.sampled_from(rules.legal(parent.position))))
            node.comment = draw(texts)
            node.mark = draw(st.sampled_from(["", *MOVE_MARKS]))
            nodes.append(node)
    game.go_to(len(nodes))
    if not game.outcome:
        game.declared = draw(endings)
    return game


records = st.builds(
    Record,
    games(),
    players=st.tuples(texts, texts),
    date=texts,
    helped=st.booleans(),
    practice=st.booleans(),
    names=st.tuples(texts, texts),
    profile=texts,
    side_profiles=st.tuples(profiles, profiles),
    abandoned=st.booleans(),
    clock=st.none()
    | st.builds(Clock, st.tuples(seconds, seconds), st.integers(0, 999), st.tuples(tenths, tenths)),
    notes=st.lists(texts.filter(bool), max_size=2).map(tuple),
)


def shape(node):
    return (
        node.position,
        node.move,
        node.mark,
        node.comment,
        [shape(child) for child in node.children],
    )


def contents(record):
    game = record.game
    return replace(record, game=None), game.rules, game.outcome, shape(game.root)


@given(st.lists(records, min_size=1, max_size=2))
def test_whatever_we_write_reads_back_equal(written):
    raw = "\n".join(record.annotated_text() for record in written).encode()
    back = read_records(decode(raw), TICTACTOE)
    assert list(map(contents, back)) == list(map(contents, written))


@pytest.mark.parametrize(
    "name", ["v2", "q1", "b2", "e3-a3", "pass", "Mº", "a\u200db", "A  B", "C:\\new"]
)
def test_a_name_is_written_and_read_as_typed(name):
    text = Record(Game(QUIXO), ("person", name)).text()
    assert f"\nO: {name}\n" in text
    assert read_record(text, QUIXO).players == ("person", name)


def test_the_plainest_record_has_the_present_format():
    text = Record(game_of(QUIXO, moves=["e3-a3"])).text()
    assert text == "Format: 3\nGame: quixo\nResult: unfinished\n\n1. e3-a3\n"


def test_side_lines_may_lie_at_any_depth():
    text = "e3-a3 " + "(e3-a3 " * 1500 + ")" * 1500
    assert read_record(text, QUIXO).annotated_text().count("(") == 1500


def test_an_analysis_with_many_of_the_longest_comments_reads_back():
    game = Game(QUIXO)
    for _ in range(300):
        game.branch(game.root, 0).comment = "e" * MOST_COMMENT
    game.root.children[-1].comment = "Très bien"
    back = read_record(decode(Record(game).annotated_text().encode()), QUIXO)
    assert shape(back.game.root) == shape(game.root)
