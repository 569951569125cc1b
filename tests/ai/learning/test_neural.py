"""The neural learner, and its descent."""

import numpy as np
import pytest

from ai.learning.descent import Average
from ai.learning.proof import worst_result
from ai.models.inputs import Inputs
from ai.models.network import Network
from game.rules.notation import parse_move
from game.storage.policies import load_agent, shipped_path
from tests.ai.learning.examples import usual_run
from tests.examples import MINI, QUIXO, TICTACTOE, VECTORS, finished, game_of, images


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
