"""The measuring of handicaps."""

import pytest

from ai.learning.evaluation import measure
from game.bench.handicaps import LineFiller, Meeting, worth_at
from game.players.factory import player_named
from tests.examples import QUIXO, rng


def test_a_cubes_worth_comes_from_the_matches_near_that_rating():
    meetings = [Meeting(500, 700, 4, 0.5), Meeting(1500, 1700, 2, 10 / 11)]
    assert worth_at(600, meetings) == pytest.approx(200 / 4)
    assert worth_at(1600, meetings) == pytest.approx((200 + 400) / 2)


def test_filling_one_line_beats_a_careless_player_but_not_the_shipped_network():
    def won(name):
        opponent = player_named(name, QUIXO, rng())
        return sum(measure(LineFiller(rng(), line), opponent, 5, [8]).won for line in QUIXO.lines)

    assert won("random") > 50
    assert won("neural") < 15
