"""The command that makes the puzzles."""

import json

import pytest

from game.coach import generator
from game.coach.ideas import Idea
from game.coach.puzzles import FILES, KINDS, puzzles, puzzles_about
from game.rules import GAMES


def test_it_writes_different_puzzles_of_every_kind(tmp_path, monkeypatch):
    path = tmp_path / "puzzles.json"
    monkeypatch.setitem(FILES, "quixo4", path)
    monkeypatch.setattr(generator, "_EACH", 1)
    monkeypatch.setattr(generator, "_MORE_GAMES", 0)
    monkeypatch.setattr(generator, "_MORE_BOARDS", 0)
    generator.main(["quixo4"])
    written = json.loads(path.read_text())
    assert len({position for kind in KINDS for position in written[kind]}) == len(KINDS)


@pytest.mark.parametrize("game", FILES)
def test_the_shipped_ideas_are_those_that_the_coach_gives(game):
    for puzzle in (one for series in puzzles(game).values() for one in series[::4]):
        assert puzzle == generator.puzzle_at(GAMES[game], puzzle.kind, puzzle.position)


def test_it_keeps_the_puzzles_and_adds_only_those_on_rare_ideas(monkeypatch):
    monkeypatch.setattr(generator, "_MORE_GAMES", 8)
    monkeypatch.setattr(generator, "_MORE_BOARDS", 8)
    old = puzzles("quixo4")["win1"]
    every = generator.with_rare_ideas(GAMES["quixo4"], old)
    ideas = {one.idea for one in every[len(old) :]}
    assert every[: len(old)] == old
    assert ideas and Idea.MAKE_LINE not in ideas


@pytest.mark.parametrize("idea", list(Idea)[1:])
def test_every_idea_has_a_series(idea):
    assert len(puzzles_about(idea)) >= 10


@pytest.mark.parametrize("words", [[], ["tictactoe"]])
def test_it_lists_the_games_that_have_puzzles_unless_it_is_given_one(words, capsys):
    with pytest.raises(SystemExit):
        generator.main(words)
    assert "quixo,quixo4" in capsys.readouterr().err
