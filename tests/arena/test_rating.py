"""Every 95% interval covers the truth at least that often."""

import math
from itertools import combinations

import numpy as np
import pytest

from ai.learning.evaluation import Tally
from game.arena.rating import (
    elo,
    expected_score,
    fitted_ratings,
    interval,
    intervals,
    rating_intervals,
)
from game.training.comparison import mean_and_margin


def test_without_draws_it_is_wilsons_interval_with_a_continuity_correction():
    assert interval(Tally(81, 0, 182)) == pytest.approx((0.2535, 0.3682), abs=0.0001)


@pytest.mark.parametrize("games", [1, 2, 4, 10, 20, 50, 100])
def test_a_score_is_covered_whatever_the_chances_of_a_win_and_a_draw(games):
    def splits(total):
        return [(a, b, total - a - b) for a in range(total + 1) for b in range(total + 1 - a)]

    tallies = np.array(splits(games))
    ways = [
        math.comb(games, won) * math.comb(games - won, drawn) for won, drawn, _ in splits(games)
    ]
    chances = np.array(splits(25)) / 25
    likelihoods = np.array(ways, float) * np.exp(np.log(chances + 1e-300) @ tallies.T)
    truth = (chances[:, 0] + chances[:, 1] / 2)[:, None]
    low, high = intervals(*tallies.T)
    coverage = (likelihoods * ((low <= truth) & (truth <= high))).sum(axis=1)
    assert likelihoods.sum(axis=1) == pytest.approx(1)
    assert coverage.min() >= 0.95
    assert games < 50 or coverage.mean() < 0.98  # and not by being needlessly wide


def test_the_ratings_of_two_players_have_the_interval_of_their_match():
    tally = Tally(60, 10, 30)
    counts = np.array([[Tally(), tally], [tally[::-1], Tally()]])
    low, high = rating_intervals(counts, fitted_ratings(counts), np.array([100, 100]))
    leads = [low[0] - high[1], high[0] - low[1]]
    assert leads == pytest.approx([elo(score) for score in interval(tally)], abs=0.1)


@pytest.mark.parametrize("field", [(0, 800), (0, 100, 200, 300), (0, 200, 400, 600, 800, 1000)])
@pytest.mark.parametrize("drawing", [0, 0.5])
def test_ratings_are_covered_in_simulated_tournaments(field, drawing):
    rng = np.random.default_rng(0)
    truth = np.array(field) - np.mean(field)
    covered = []
    for _ in range(60):
        counts = np.zeros((len(field), len(field), 3), int)
        for one, other in combinations(range(len(field)), 2):
            score = expected_score(truth[one] - truth[other])
            draw = 2 * drawing * min(score, 1 - score)
            counts[one, other] = rng.multinomial(10, [score - draw / 2, draw, 1 - score - draw / 2])
            counts[other, one] = counts[one, other, ::-1]
        low, high = rating_intervals(counts, fitted_ratings(counts), counts.sum(axis=(1, 2)))
        covered.append((low <= truth) & (truth <= high))
    assert np.mean(covered) >= 0.95


@pytest.mark.parametrize("seeds", [2, 5, 13, 14, 30])
def test_the_mean_over_seeds_is_covered(seeds):
    mean, margin = mean_and_margin(np.random.default_rng(0).normal(0.6, 0.05, (seeds, 20_000)))
    assert np.mean(abs(mean - 0.6) <= margin) == pytest.approx(0.95, abs=0.006)


def test_elo_and_the_interval_have_their_known_values():
    assert [round(elo(score)) for score in (0.25, 0.5, 0.64)] == [-191, 0, 100]
    assert interval(Tally(500, 0, 500)) == pytest.approx((0.469, 0.531), abs=0.001)
    assert interval(Tally(250, 500, 250)) == pytest.approx((0.478, 0.522), abs=0.001)
    assert interval(Tally(10, 0, 0)) == pytest.approx((0.6555, 1), abs=0.0001)
