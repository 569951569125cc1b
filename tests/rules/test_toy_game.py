"""A game needs only its rules and a catalogue entry."""

import json

import pytest

from game import cli
from game.formats.reader import read_record
from game.rules import ALL_GAMES, CATALOGUE, GAMES, Ending
from game.rules.catalogue import GameInfo
from game.rules.tictactoe import TicTacToe
from game.storage.policies import load_agent
from tests.examples import QUIXO, game_of


class Straights(TicTacToe):
    """Tic-tac-toe in which a diagonal is no line."""

    def __init__(self):
        super().__init__("straights", "Straights", 3)
        self.lines = self.lines[:-2]


@pytest.fixture(autouse=True)
def toy(monkeypatch):
    """Put the game into the catalogue for one test."""
    rules = Straights()
    entry = GameInfo(rules, characters=("balsa", "ebony"), solved=True)
    monkeypatch.setitem(CATALOGUE, rules.name, entry)
    monkeypatch.setitem(ALL_GAMES, rules.name, rules)
    monkeypatch.setitem(GAMES, rules.name, rules)
    return rules


def match(capsys, *players):
    options = ["--game", "straights", "--games", "40", "--seed", "1", "--json"]
    assert cli.main(["match", *players, *options]) == 0
    return json.loads(capsys.readouterr().out)


def test_it_is_played_by_its_own_rules(toy):
    assert game_of(toy, "X../.X./OO. X", ["c1"]).outcome is None
    assert game_of(toy, "XX./.../OO. X", ["c3"]).outcome.reason is Ending.LINE


@pytest.mark.parametrize("heading", ["Game: straights", "Game - Straights"])
def test_a_record_can_name_it(toy, heading):
    assert read_record(f"{heading}\n1. b2 a1", QUIXO).game.rules is toy


def test_the_help_lists_it(capsys):
    with pytest.raises(SystemExit):
        cli.main(["match", "--help"])
    assert "straights" in capsys.readouterr().out


def test_its_characters_play_a_match(capsys):
    assert match(capsys, "ebony", "balsa")["score"] > 0.5


@pytest.mark.parametrize("player", ["master", "minimax"])
def test_a_perfect_player_never_loses_a_match(capsys, player):
    result = match(capsys, player, "random")
    assert result["losses"] == 0
    assert result["wins"] > 0


def test_a_shipped_player_that_it_lacks_is_refused(capsys):
    assert cli.main(["match", "--game", "straights", "q", "random"]) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1


def test_an_agent_is_trained_and_beats_random_play(toy, tmp_path, capsys):
    path = tmp_path / "agent.npz"
    options = ["--games", "20000", "--seed", "1", "--out", str(path)]
    assert cli.main(["train", "--game", "straights", *options]) == 0
    assert load_agent(path, toy).info.game == "straights"
    capsys.readouterr()
    result = match(capsys, f"policy:{path}", "random")
    assert result["wins"] > 3 * result["losses"]


def test_the_window_plays_it_to_the_end_and_reviews_it(toy, window):
    window.click("new game", "new:game", "menu:straights", "new:play")
    window.settle()
    assert window.game.rules is toy
    while not window.game.outcome:
        window.move(window.game.legal_moves[0])
        window.settle()
    assert [entry.game for entry in window.past_games] == ["straights"]
    window.press("r")
    window.until(lambda: "accuracy" in window.text)


def test_the_window_trains_an_agent_for_it(window):
    window.click("tab:settings", "train", "train:game", "menu:straights")
    window.use("train:advanced")
    window.fill("train:games:value", "2000")
    window.click("train:start", "train:pace:False")
    window.until(lambda: window.trainer.progress.games and not window.busy)
    assert window.library[window.trainer.id].info.game == "straights"
    assert window.problems == []
