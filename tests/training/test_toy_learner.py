"""A learner that the program has never heard of works everywhere, once its spec is listed."""

import json
from dataclasses import dataclass, replace

import numpy as np
import pytest

from ai import LEARNERS, OPTIONS, SELF, LearnerSpec, Policy, Rules, Stage
from ai.batch import Games
from ai.choice import random_moves
from ai.learning.learner import Learner
from game import cli
from game.storage.policies import load_agent


@dataclass(eq=False)
class MoveScores(Policy):
    """One value for each move, whatever the position."""

    rules: Rules
    weights: np.ndarray
    cost = 0.5

    def values(self, positions):
        return np.tile(self.weights, (positions.size, 1))

    @property
    def size(self):
        return len(self.weights)

    def snapshot(self):
        return replace(self)

    def stored(self):
        return {}, {"weights": self.weights}

    @classmethod
    def from_stored(cls, rules, model, read):
        return cls(rules, read("weights", ("<f8",)))


class Tallier(Learner):
    """Plays at random, and counts how often each move was part of a win."""

    batch = 1000
    cost = 0.5

    def __init__(self, setup):
        super().__init__(setup)
        blank = MoveScores(self.rules, np.zeros(len(self.rules.moves)))
        self._policy = (setup.start or blank).snapshot()

    @property
    def policy(self):
        return self._policy

    def practise(self, count, opponent, progress):
        games = Games(self.rules, count)
        played = np.zeros((count, len(self.rules.moves)))
        while games.playing.size:
            moves = random_moves(self.rules, games.positions, self.rng)
            played[games.playing, moves] += -1 if games.positions.side else 1
            games.play(moves)
        surprise = games.result @ played / count - self._policy.weights
        self._policy.weights = self._policy.weights + self.settings.alpha * surprise


TOY = LearnerSpec(
    "toy",
    "Toy",
    "Toy: one value for each move.",
    "It counts how often each move was part of a win.",
    make=Tallier,
    model=MoveScores,
    settings=(),
    small_board={"stages": (Stage(SELF, 3000),)},
    large_board={"stages": (Stage(SELF, 100),)},
)


@pytest.fixture(autouse=True)
def listed(monkeypatch):
    monkeypatch.setitem(LEARNERS, TOY.name, TOY)


@pytest.fixture
def trained(tmp_path):
    path = tmp_path / "toy.npz"
    assert cli.main(["train", "--game", "tictactoe", "--learner", "toy", "--out", str(path)]) == 0
    return path


def test_it_is_trained_saved_loaded_and_trained_further(trained, capsys):
    assert cli.main(["train", "--from", str(trained), "--out", str(trained)]) == 0
    agent = load_agent(trained)
    assert agent.info.spec is TOY
    assert agent.info.games == 6000
    assert agent.policy.weights.argmax() == 4  # the centre
    assert cli.main(["policy", "info", str(trained)]) == 0
    assert "toy for Tic-tac-toe" in capsys.readouterr().out


def test_it_beats_random_in_a_match(trained, capsys):
    capsys.readouterr()
    words = ["match", f"policy:{trained}", "random", "--game", "tictactoe", "--games", "200"]
    assert cli.main([*words, "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result["wins"] > 2 * result["losses"]


@pytest.mark.parametrize("action", [["table"], ["export"], ["prune", "--top", "1"]])
def test_what_its_spec_does_not_offer_is_refused(trained, action, tmp_path):
    assert cli.main(["policy", *action, str(trained), "--out", str(tmp_path / "out")]) == 2
    assert not (tmp_path / "out").exists()


def test_it_is_trained_listed_and_played_in_the_window(window):
    window.click("tab:train", "train:game", "menu:tictactoe", "train:learner:toy")
    assert TOY.explanation in window.text
    window.use("train:advanced")
    assert "train:win:value" not in window.ui.controls.all
    window.click("train:start", "train:pace:False")
    window.until(lambda: not window.busy)
    assert window.library[window.trainer.id].info.learner == "toy"
    window.click("train:play")
    window.play("a1")
    assert len(window.moves) == 2
    window.click("tab:agents")
    assert "Toy · Tic-tac-toe" in window.text


def test_a_choice_with_no_label_is_offered_as_it_is_typed(window, monkeypatch):
    monkeypatch.setitem(OPTIONS, "update", replace(OPTIONS["update"], choices=("sweep", "v1.5")))
    monkeypatch.setitem(LEARNERS, TOY.name, replace(TOY, settings=("update",)))
    window.click("tab:train", "train:learner:toy")
    window.use("train:advanced")
    window.tab_to("train:update")
    assert "Sweep v1.5" in window.text
