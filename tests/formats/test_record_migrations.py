"""Games that any release stored open whole."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from ai.errors import InputError
from game.formats.reader import read_file, read_record
from game.rules.clock import Clock
from game.rules.game import Ending, Outcome
from tests.driver import Program
from tests.examples import QUIXO

SAMPLES = Path(__file__).parent
BROKEN_ROUND = ["a1-e1p", "a5-e5", "e1-a1", "b5-b1", "c5-c1"]


def reopened(text):
    """Return the record after it is read, saved and read again."""
    return read_record(read_record(text, QUIXO).annotated_text(), QUIXO)


@pytest.mark.parametrize("version", ["", "Format: 1\n", "Format: 2\n"])
def test_a_level_becomes_its_character(version):
    record = reopened(f"{version}Game: teams\nX: person & level:2\nO: level:2 & Ann\n1. e3-a3")
    assert record.players == ("person & pine", "pine & Ann")


def test_an_earlier_header_has_no_escapes():
    record = reopened("Format: 2\nGame: quixo\nO: q1\nX name: C:\\u0041\n1. e3-a3")
    assert (record.names[0], record.players[1]) == ("C:\\u0041", "q1")


@pytest.mark.parametrize("reason", ["X is too fast", "Bot", "no"])
def test_an_earlier_forfeit_is_only_a_reason(reason):
    record = reopened(
        f"Format: 1\nGame: quixo\nX: Bot\nResult: X wins\nForfeit: {reason}\n1. e3-a3"
    )
    assert record.game.outcome == Outcome(0, Ending.FORFEIT, detail=reason)


@pytest.mark.parametrize(
    ("moves", "variant"),
    [
        ("1. a1-e1p a5-e5 e1-a1 b5-b1\n2. c5-c1", "free-opening"),
        ("1. a1-e1p a5-e5 b1-b5 (1... e1-a1)", "free-opening"),
        ("1. a1-e1p a5-e5 b1-b5", "standard"),
    ],
)
def test_a_record_for_four_keeps_the_first_round_that_it_had(moves, variant):
    record = reopened(f"Format: 2\nGame: teams\nResult: unfinished\n\n{moves}")
    assert record.game.rules.variant == variant
    assert record.annotated_text().endswith(f"\n\n{moves}\n")


def test_the_present_format_has_the_present_first_round():
    with pytest.raises(InputError, match="first round"):
        read_record("Format: 3\nGame: teams\n1. a1-e1p a5-e5 e1-a1", QUIXO)


def test_a_saved_game_for_four_that_broke_the_first_round_is_played_on_and_opened_again(folder):
    saved = json.loads((SAMPLES / "v2/games/teams.json").read_text())
    saved |= {"moves": BROKEN_ROUND, "ply": 5, "clock": None}
    (folder / "games").mkdir(parents=True)
    (folder / "games/teams.json").write_text(json.dumps(saved))
    with closing(Program(folder)) as program:
        program.switch("teams")
        program.settle()  # Balsa moves
        moves = program.moves
        assert (moves[:5], len(moves), program.problems) == (BROKEN_ROUND, 6, [])
    with closing(Program(folder)) as program:
        program.switch("teams")
        assert (program.moves, program.problems) == (moves, [])


def test_the_stored_games_for_four_of_format_3_open(folder):
    shutil.copytree(SAMPLES / "v3/games", folder / "games")
    with closing(Program(folder)) as program:
        program.switch("teams")
        assert program.moves == [*BROKEN_ROUND, "d5-d1"]
        program.open_record(
            read_file(SAMPLES / "v3/records/20261229-211703-232571-b454.txt", QUIXO)
        )
        assert program.moves == BROKEN_ROUND


def test_the_stored_record_of_format_3_opens():
    record = read_file(SAMPLES / "v3/records/20261229-211703-221064-1f90.txt", QUIXO)
    root, first, second = record.game.main_line
    assert (record.players, record.names) == (("person", "v2"), ("Mº  Zoë", ""))
    assert (record.side_profiles, record.notes) == (("", None), ("Club night",))
    assert record.clock == Clock((180, 60), 2, (100.5, 50))
    assert record.game.outcome == Outcome(1, Ending.FORFEIT, detail="Went home")
    assert (root.comment, first.comment, first.mark, second.mark) == (
        "Start",
        "Two\nlines }",
        "!",
        "??",
    )
    assert [len(node.children) for node in first.children] == [0, 1]
