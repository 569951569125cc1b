"""The command that makes the puzzles."""

import json

import pytest

from game.coach import generator
from game.coach.puzzles import FILES, KINDS, puzzles
from game.rules import GAMES


def test_it_writes_different_puzzles_of_every_kind(tmp_path, monkeypatch):
    path = tmp_path / "puzzles.json"
    monkeypatch.setitem(FILES, "quixo4", path)
    monkeypatch.setattr(generator, "_EACH", 1)
    generator.main(["quixo4"])
    written = json.loads(path.read_text())
    assert len({position for kind in KINDS for position in written[kind]}) == len(KINDS)


@pytest.mark.parametrize("game", FILES)
def test_the_shipped_ideas_are_those_that_the_coach_gives(game):
    for puzzle in (one for series in puzzles(game).values() for one in series[::4]):
        assert (puzzle.idea or "") == generator.idea_in(GAMES[game], puzzle.kind, puzzle.position)


@pytest.mark.parametrize("words", [[], ["tictactoe"]])
def test_it_lists_the_games_that_have_puzzles_unless_it_is_given_one(words, capsys):
    with pytest.raises(SystemExit):
        generator.main(words)
    assert "quixo,quixo4" in capsys.readouterr().err
