"""The characters: their order and their lapses."""

from itertools import pairwise

import numpy as np
import pytest

from ai.rules import LOST
from game.arena.match import play_batched
from game.bench.levels import Beginner
from game.coach.moods import GREETINGS
from game.players import wording
from game.players.factory import player_named
from game.players.spec import LADDER
from game.rules.catalogue import CATALOGUE, GAMES
from game.rules.notation import move_name
from game.ui import faces
from tests import oracle
from tests.examples import MINI, QUIXO, VECTORS, game_of, rng, turns_of


@pytest.mark.parametrize("name", list(LADDER)[:-1])
def test_no_character_completes_the_other_line_when_it_need_not(name):
    for rules, text in ((QUIXO, f"{VECTORS[0][0]} X"), (MINI, "XXO/OO./... X")):
        board = oracle.read(text)
        position = game_of(rules, text).position
        suicides = {
            move for move in oracle.moves(board) if oracle.result(oracle.after(board, move)) == "O"
        }
        moves = player_named(name, rules, rng()).choose_many(turns_of([position] * 40))
        assert suicides
        assert not suicides & {move_name(rules, move) for move in moves}


def wins_taken(name, text):
    position = game_of(QUIXO, text).position
    moves = player_named(name, QUIXO, rng()).choose_many(turns_of([position] * 400))
    return np.mean(QUIXO.verdict(*QUIXO.after(position.mine, position.theirs, moves)) == LOST)


def test_the_first_characters_overlook_wins_and_a_diagonal_most_of_all():
    row = "XXXX./...../...../OO.../OO... X"
    diagonal = "X..OO/.X.OO/..X../...X./..... X"
    assert 0 < wins_taken("balsa", row) < wins_taken("birch", row) < wins_taken("oak", row) == 1
    assert wins_taken("pine", diagonal) < wins_taken("pine", row) - 0.04


@pytest.mark.parametrize("name", GAMES)
def test_a_beginner_beats_the_first_character_and_the_next_ones_rise(name):
    rules = GAMES[name]
    players = [
        player_named(one, rules, rng(len(one))) for one in CATALOGUE[name].characters[:-1][:6]
    ]
    assert play_batched(Beginner(rules, rng()), players[0], 400).score > 0.55
    assert all(play_batched(higher, lower, 200).score > 0.53 for lower, higher in pairwise(players))


def test_every_character_has_words_a_face_and_a_rating():
    assert set(wording._CHARACTERS) == set(GREETINGS) == set(faces._LOOKS) == set(LADDER)
    ratings = CATALOGUE["quixo"].ratings
    assert len(ratings) == len(LADDER)
    assert list(ratings) == sorted(ratings)
