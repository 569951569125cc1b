"""The handicap starts."""

import numpy as np
import pytest

from ai import NEVER, PROVEN, InputError, Turn, forced_scores
from ai.batch import Games
from game.rules import ALL_GAMES, GAMES, Game, parse_position, position_text

QUIXO = GAMES["quixo"]


@pytest.mark.parametrize("cubes", range(9))
def test_x_has_the_cubes_and_the_move_and_the_game_knows(cubes):
    start = QUIXO.start_with(cubes)
    assert (start.mine.bit_count(), start.theirs, start.side) == (cubes, 0, 0)
    game = Game(QUIXO, start, [0])
    assert game.handicap == game.copy().handicap == game.whole_copy().handicap == cubes


def test_the_patterns_never_change():
    assert [position_text(QUIXO, start) for start in QUIXO.handicaps] == [
        "...../...../X..../...../..... X",
        "...../...../X...X/...../..... X",
        "...../...../X...X/...../..X.. X",
        "..X../...../X...X/...../..X.. X",
        "..X../...../X...X/.X.../..X.. X",
        "..X../...X./X...X/.X.../..X.. X",
        "..X../...X./X...X/.X.X./..X.. X",
        "..X../.X.X./X...X/.X.X./..X.. X",
    ]


def wins_within_five_plies(start):
    return forced_scores(QUIXO, Turn(start).batch(QUIXO), 5, NEVER).max() > PROVEN


def test_no_start_is_a_short_forced_win_as_the_rim_of_the_board_would_be():
    assert not any(map(wins_within_five_plies, QUIXO.handicaps))
    assert wins_within_five_plies(parse_position(QUIXO, "X.X.X/...../X...X/...../X.X.X X"))


def test_another_set_up_position_is_no_handicap():
    assert Game(QUIXO, parse_position(QUIXO, "XX.../...../...../...../..... X")).handicap == 0
    assert Game(QUIXO, QUIXO.passed(QUIXO.start_with(3))).handicap == 0


@pytest.mark.parametrize("cubes", [-1, 9])
def test_a_handicap_out_of_range_is_refused(cubes):
    with pytest.raises(InputError, match=f"from 1 to 8, not '{cubes}'"):
        QUIXO.start_with(cubes)


@pytest.mark.parametrize("name", sorted(set(ALL_GAMES) - {"quixo"}))
def test_only_two_players_on_the_large_board_have_handicaps(name):
    rules = ALL_GAMES[name]
    assert rules.start_with(0) == rules.start
    with pytest.raises(InputError, match="has no handicaps"):
        rules.start_with(1)


def test_in_a_batch_whoever_has_the_handicap_starts():
    games = Games.with_handicaps(QUIXO, 6, [-2, 0, 5])
    assert np.bitwise_count(games.positions.mine).tolist() == [5, 5, 0, 0, 2, 2]
    assert games.seats.tolist() == [0, 0, 0, 1, 1, 1]
    assert games.turns() == (slice(0, 3), slice(3, 6))
