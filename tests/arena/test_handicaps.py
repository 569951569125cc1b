"""What a handicap is worth."""

from itertools import pairwise

import pytest

from game.arena.handicaps import cube_worth, effective_rating

RATINGS = range(0, 3001, 100)


def test_a_level_game_changes_no_rating():
    assert effective_rating(1234, 0) == 1234


@pytest.mark.parametrize("handicap", [1, 4, 8])
def test_both_players_agree_on_an_even_game_and_the_cubes_make_up_their_gap(handicap):
    for stronger in RATINGS:
        weaker = effective_rating(stronger, handicap)
        assert effective_rating(weaker, -handicap) == pytest.approx(stronger, abs=1)
        made_up = handicap * cube_worth((weaker + stronger) / 2)
        assert stronger - weaker == pytest.approx(made_up, abs=1)


def test_more_cubes_or_a_weaker_opponent_always_make_an_easier_game():
    table = [[effective_rating(rating, cubes) for cubes in range(8, -9, -1)] for rating in RATINGS]
    for line in (*table, *zip(*table, strict=True)):
        assert all(easier < harder for easier, harder in pairwise(line))
