"""A network and its inputs."""

import msgspec
import numpy as np
import pytest

from ai.models.folding import images
from ai.models.inputs import Inputs
from ai.models.network import Network, NetworkPolicy
from ai.rules import pack
from game.coach.facts import winning_moves
from game.rules.catalogue import GAMES
from tests.examples import MINI, QUIXO, batch_of, random_game, rng


def test_the_networks_gradients_match_numerical_ones():
    fresh, dice = Network.fresh(Inputs(MINI), (12, 7, 5), rng()), rng(1)
    network = Network(
        fresh.inputs,
        *(
            tuple(array + dice.normal(0, 0.2, array.shape) for array in part)
            for part in (fresh.weights, fresh.biases)
        ),
    )
    packed, targets = dice.integers(1 << 18, size=16, dtype=np.uint64), dice.uniform(-1, 1, 16)
    for array, gradient in zip(network.arrays, network.gradients(packed, targets)[1], strict=True):
        assert abs(gradient).max() > 1e-3
        for index in np.ndindex(array.shape):
            losses = []
            for step in (1e-6, -2e-6, 1e-6):
                array[index] += step
                losses.append(network.gradients(packed, targets)[0])
            assert gradient[index] == pytest.approx((losses[0] - losses[1]) / 2e-6, abs=1e-7)


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_the_line_inputs_are_what_they_say(rules):
    inputs = Inputs(rules, lines=True)
    for position in random_game(rules, 1).positions[:-1]:
        bits = np.unpackbits(inputs.words(pack(rules, position.batch()))[0], bitorder="little")
        threats = [bool(winning_moves(rules, one)) for one in (position, rules.passed(position))]
        near = [
            (board & line).bit_count() >= rules.size - short
            for line in rules.lines
            for board in (position.mine, position.theirs)
            for short in (2, 1)
        ]
        assert bits[2 * rules.cells : inputs.count].tolist() == [1, *threats, *near]


def test_a_network_that_is_given_more_inputs_keeps_its_values():
    network, keys = (
        Network.fresh(Inputs(QUIXO), (16, 8), rng()),
        pack(QUIXO, batch_of(random_game(QUIXO, 2).positions[:-1:2])),
    )
    assert network.with_inputs(Inputs(QUIXO, True)).values(keys) == pytest.approx(
        network.values(keys), abs=1e-6
    )


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_oriented_inputs_show_one_image_of_a_board_for_all_of_them(rules):
    keys = pack(rules, batch_of(random_game(rules, 3).positions[:-1:2]))
    every = images(rules, keys)
    shown = Inputs(rules, lines=True, oriented=True).words(keys)
    for image in every:
        assert (Inputs(rules, lines=True, oriented=True).words(image) == shown).all()
    plain = np.array([Inputs(rules, lines=True).words(image) for image in every])
    assert (plain == shown).all(axis=2).any(axis=0).all()


def test_a_stored_network_keeps_its_view_of_the_board():
    keys = pack(QUIXO, batch_of(random_game(QUIXO, 4).positions[:-1:2]))
    for oriented in (False, True):
        network = Network.fresh(Inputs(QUIXO, True, oriented), (16, 8), rng())
        model, arrays = NetworkPolicy(QUIXO, network, 0.9).stored()
        read = NetworkPolicy.from_stored(
            QUIXO, msgspec.to_builtins(model), lambda name, *_, arrays=arrays: arrays[name]
        )
        assert (read.network.values(keys) == network.values(keys)).all()
