"""A stopped tournament goes on from its file."""

import errno
import os
from pathlib import Path

import pytest

from game.arena.entrants import Entrant
from game.arena.fingerprints import fingerprint
from game.arena.journal import Journal, header_for
from game.arena.match import PlayedGame
from game.arena.round_robin import Batch, MatchRules

TERMS = MatchRules("tictactoe", 1, 0)
ENTRANTS = [Entrant("ann", "py:ann.py:A(1)"), Entrant("q", "q"), Entrant("random", "random")]
BATCHES = [
    Batch(pair, 0, 2, [PlayedGame(bytes(pair), 0, 1, "It failed.\né")])
    for pair in ((0, 1), (0, 2), (1, 2))
]


@pytest.fixture
def told(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("ann.py").write_text("import os, helper")
    Path("helper.py").write_text("from deep.er import thought")
    Path("deep").mkdir()
    Path("deep/er.py").touch()
    return []


def opened(told, batches=(), entrants=ENTRANTS, terms=TERMS):
    """Return the games that a new start finds, and add some more."""
    header = header_for(entrants, terms)
    journal = Journal(Path("kept"), entrants, header, lambda words: told.append(str(words)))
    kept = journal.resume()
    for batch in batches:
        journal.add(batch)
    return sorted(kept)


def test_a_torn_or_damaged_line_loses_nothing_else(told):
    opened(told, BATCHES)
    (path,) = Path("kept").iterdir()
    path.write_bytes(path.read_bytes().replace(b"[[0,1],0,2", b"[[0,1],0,3")[:-9])
    assert opened(told, BATCHES[2:]) == BATCHES[1:2]
    assert opened(told) == BATCHES[1:]


@pytest.mark.parametrize("content", [b"", b"\0\xff", b"[]", b'{"version": 4}'])
def test_a_file_with_no_usable_header_is_kept_aside(told, content):
    opened(told, BATCHES)
    (path,) = Path("kept").iterdir()
    path.write_bytes(content)
    assert opened(told) == []
    assert [one.read_bytes() for one in Path("kept").glob("*.damaged-*")] == [content]
    assert "It was kept as" in told[0]


def test_what_a_full_disk_refused_is_written_once_there_is_room(told, monkeypatch):
    def no_room(descriptor):
        raise OSError(errno.ENOSPC, "No space left")

    journal = Journal(Path("kept"), ENTRANTS, header_for(ENTRANTS, TERMS), told.append)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", no_room)
        journal.add(BATCHES[0])
        journal.add(BATCHES[1])
    journal.add(BATCHES[2])
    assert ["No space left" in str(words) for words in told] == [True]
    assert opened(told) == BATCHES


@pytest.mark.parametrize("edited", ["ann.py", "helper.py", "deep/er.py", "game.py"])
def test_only_the_games_of_an_entrant_that_changed_are_played_again(told, edited):
    opened(told, BATCHES)
    Path(edited).write_text("# mended")
    assert opened(told, BATCHES[:1]) == BATCHES[2:]
    assert told[-1].endswith("played again: ann.")
    assert opened(told) == BATCHES[::2]
    assert told[-1].endswith("Games kept: 2.")


@pytest.mark.parametrize("player", ["policy:ann.py", "cmd:python ann.py"])
def test_agents_and_programs_are_known_by_their_files_too(told, player):
    before = fingerprint(player)
    Path("ann.py").write_text("other")
    assert fingerprint(player) != before


def test_other_arguments_terms_or_entrants_are_noticed_and_nothing_is_lost(told):
    opened(told, BATCHES)
    assert opened(told, entrants=[Entrant("ann", "py:ann.py:A(2)"), *ENTRANTS[1:]]) == BATCHES[2:]
    assert opened(told, terms=TERMS._replace(ms=5)) == []
    assert "other terms (--game tictactoe --games 1)" in told[-1]
    assert opened(told, entrants=[*ENTRANTS, Entrant("late", "minimax")]) == []
    assert "another list of entrants" in told[-1]
    assert opened(told) == BATCHES


def test_a_batch_that_was_cut_short_is_not_kept(told):
    terms = TERMS._replace(games=2)
    opened(told, BATCHES, terms=terms)
    assert opened(told, terms=terms) == []
