"""A match between two players."""

import pytest

from ai import CancelledError, CancelToken
from game.arena.match import Match, play_batched
from game.players.factory import player_named
from tests.examples import MINI, TICTACTOE, rng


def players(rules, *names):
    return [player_named(name, rules, rng(seed)) for seed, name in enumerate(names)]


def test_each_opening_is_played_once_from_each_side():
    games = list(Match(TICTACTOE, *players(TICTACTOE, "minimax", "minimax"), rng()).play(8))
    assert [game.side for game in games] == [0, 1] * 4
    openings = [game.moves[:2] for game in games]
    assert openings[::2] == openings[1::2] and len(set(openings)) > 1
    assert {game.loser for game in games} == {None}


def test_a_game_names_its_loser_and_its_sides_in_the_order_of_the_match():
    match = Match(MINI, *players(MINI, "random", "master"), rng())
    first, second = match.play(2)
    assert match.opening_plies == 0
    assert (first.loser, second.loser) == (0, 0)
    assert (first.by_side("ab"), second.by_side("ab")) == (("a", "b"), ("b", "a"))
    assert second.replayed(MINI).outcome.winner == 0


def test_a_cancelled_match_counts_no_unfinished_game():
    token = CancelToken()
    pair = players(MINI, "random", "random")
    games = Match(MINI, *pair, rng()).play(5, token)
    next(games)
    token.cancel()
    assert not list(games)
    with pytest.raises(CancelledError):
        play_batched(*pair, 5, token)
