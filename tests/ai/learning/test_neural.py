"""The neural learner, and its descent."""

from dataclasses import replace

import numpy as np
import pytest

from ai.learning.descent import Average
from ai.learning.learner import LearnerSetup
from ai.learning.proof import worst_result
from ai.models.inputs import Inputs
from ai.models.network import Network, NetworkPolicy
from game.rules.catalogue import GAMES
from game.rules.notation import parse_move
from game.storage.policies import load_agent, shipped_path
from game.storage.solutions import solution_of
from game.training.defaults import default_settings
from tests.ai.learning.examples import usual_run
from tests.examples import (
    MINI,
    QUIXO,
    TICTACTOE,
    VECTORS,
    finished,
    game_of,
    images,
    random_game,
    rng,
)


@pytest.mark.parametrize(("against", "search"), [("self", 0), ("random", 0), ("self", 2)])
@pytest.mark.usefixtures("few_points")
def test_a_network_soon_beats_random_at_quixo(against, search):
    curve = (
        finished(usual_run(QUIXO, "neural", 500, against=against, search=search)).info.runs[0].curve
    )
    assert curve[-1].tally.shares[0] > 0.93


def test_the_shipped_networks_are_sound_on_the_small_boards():
    policies = [load_agent(shipped_path(rules, "neural")).policy for rules in (TICTACTOE, MINI)]
    assert [worst_result(policies[0], seat) for seat in (0, 1)] == [0, 0]
    assert worst_result(policies[1], 0) == 1


@pytest.mark.parametrize(("rows", "move"), [vector[:2] for vector in VECTORS if vector[3]])
def test_a_network_values_a_double_line_as_a_loss(rows, move):
    policy = load_agent(shipped_path(QUIXO, "neural")).policy
    for board, image in images(rows, move):
        position = game_of(QUIXO, board).position
        assert policy.values(position.batch())[0, parse_move(QUIXO, position, image)] == -1


def test_the_average_evens_out_jitter_and_leaves_the_weights_alone():
    network = Network.fresh(Inputs(MINI), (4,), np.random.default_rng(0))
    average, centre = Average(network, 100), network.weights[0].copy()
    for step in range(2000):
        network.weights[0][:] = centre + 1 + (-1) ** step
        average.step()
    assert np.allclose(average.network.weights[0], centre + 1, atol=0.02)
    assert np.allclose(network.weights[0], centre, atol=1e-6)


@pytest.mark.parametrize("changes", [{}, {"search": 2, "teacher": True}])
def test_a_network_learns_from_no_position_that_is_held_out(changes, monkeypatch):
    learned = []
    gradients = Network.gradients

    def noted(network, packed, targets):
        learned.append(packed)
        return gradients(network, packed, targets)

    monkeypatch.setattr(Network, "gradients", noted)
    rules = GAMES["quixo4"]
    settings = replace(default_settings(rules), **changes)
    setup = LearnerSetup(
        rules, settings, rng(), solution=solution_of(rules), held_out=lambda keys: keys % 2 == 1
    )
    settings.spec.make(setup).practise(20, None, 0)
    assert (np.concatenate(learned) % 2 == 0).all()


def test_an_agent_that_is_trained_further_keeps_its_view_of_the_board():
    old = NetworkPolicy(QUIXO, Network.fresh(Inputs(QUIXO), (128, 32, 32), rng()), 0.99)
    settings = default_settings(QUIXO)
    learner = settings.spec.make(LearnerSetup(QUIXO, settings, rng(), start=old))
    positions = random_game(QUIXO, 1).positions[9].batch()
    assert learner.policy.values(positions) == pytest.approx(old.values(positions), abs=1e-6)
