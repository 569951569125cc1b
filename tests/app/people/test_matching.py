"""Match me."""

from itertools import pairwise

import numpy as np
import pytest

from game.app.people.achievements import Achievements
from game.app.people.matching import Matching, matches, worth
from game.arena.rating import expected_score
from game.rules import CATALOGUE, GAMES
from tests.app.people.records import entry


@pytest.mark.parametrize("game", GAMES)
def test_every_character_is_on_offer_in_a_level_game(game):
    level = tuple(one.character for one in matches(game) if not one.handicap)
    assert level == CATALOGUE[game].characters


@pytest.mark.parametrize("game", GAMES)
def test_a_win_moves_it_up_a_loss_down_and_a_draw_not_at_all(game):
    ends = min(matches(game).values()), max(matches(game).values())
    matching = Matching.first(game)
    for score in np.random.default_rng(0).choice([0, 0.5, 1], 300):
        after = matching.after(matching.rating, score)
        stuck = score != 0.5 and matching.rating == ends[int(score)]
        assert np.sign(after.rating - matching.rating) == (0 if stuck else np.sign(score - 0.5))
        matching = after


def test_one_who_keeps_losing_is_given_ever_more_cubes():
    matching = Matching.first("quixo")
    cubes = []
    for _ in range(10):
        matching = matching.after(matching.rating, 0)
        cubes.append(matching.challenge.handicap)
    assert (matching.challenge.character, cubes[-1]) == ("balsa", 8)
    assert all(earlier <= later for earlier, later in pairwise(cubes[1:]))


def test_other_games_move_it_only_if_their_result_is_a_surprise():
    achievements = Achievements()
    first = achievements.match("quixo")
    for played in (entry("balsa", 1), entry("ebony", 0), entry("ebony", 1, game="quixo3")):
        achievements.add(played)
    assert achievements.match("quixo") == first
    achievements.add(entry("maple", 1))
    assert worth("quixo", achievements.match("quixo").character) > worth("quixo", "cherry")


@pytest.mark.parametrize("character", ["balsa", "walnut", "maple"])
def test_it_finds_players_whose_results_follow_their_rating(character):
    rng = np.random.default_rng(0)
    chances = []
    for _ in range(100):
        matching = Matching.first("quixo")
        for _ in range(10):
            chance = expected_score(worth("quixo", character) - matching.rating)
            matching = matching.after(matching.rating, float(rng.random() < chance))
        chances.append(chance)
    assert 0.4 < np.mean(chances) < 0.6
