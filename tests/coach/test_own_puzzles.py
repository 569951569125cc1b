"""Mistakes in a game, and the puzzles that they make."""

import random
from datetime import date

import pytest
from msgspec.structs import replace

from game.bridge import Budget
from game.coach.own_puzzles import key_of, mistakes_in, puzzle_of
from game.coach.puzzles import PLIES
from game.rules import GAMES, Game, move_name, position_text
from tests import brute, oracle
from tests.examples import QUIXO, TICTACTOE, game_of

RACE = "XXXX./...../...../OOOO./..... X"


def found(game, side=0):
    return list(mistakes_in(game, side, "game", Budget()).values())


@pytest.mark.parametrize(
    ("position", "move", "kind", "idea"),
    [
        (RACE, "a4-e4", "win1", "make-line"),
        ("X..../...../...../OOOO./..... X", "b5-a5", "save", "stop-line"),
        ("XXXXO/OOOO./...../...../..... X", "e1-e5", "save", "their-line"),
    ],
)
def test_a_mistake_is_named_by_its_idea(position, move, kind, idea):
    [mistake] = found(game_of(QUIXO, position, [move]))
    assert (mistake.position, mistake.kind, mistake.idea) == (position, kind, idea)


def test_a_move_in_a_lost_position_is_no_mistake_but_the_one_that_led_there_is():
    game = game_of(TICTACTOE, moves=["a1", "b2", "c3", "a3", "c1", "b1", "c2"])
    assert [one.position for one in found(game, 1)] == [position_text(TICTACTOE, game.positions[3])]
    assert found(game, 0) == []


@pytest.mark.parametrize("seed", range(4))
def test_brute_force_bears_out_each_mistake_of_a_random_game(seed):
    rng = random.Random(seed)
    game = Game(GAMES["quixo"])
    while not game.outcome:
        game.play(rng.choice(game.legal_moves))
    texts = [position_text(QUIXO, one) for one in game.positions]
    played = dict(zip(texts, game.moves, strict=False))
    mistakes = found(game, 1 - game.outcome.winner)
    assert 1 <= len(mistakes) <= 3
    for mistake in mistakes:
        results = brute.results(mistake.position, PLIES[mistake.kind])
        result = results[move_name(QUIXO, played[mistake.position])]
        if mistake.kind == "save":
            assert result < 0 == max(results.values())
        else:
            assert not 0 < result <= PLIES[mistake.kind]
            assert any(0 < plies <= PLIES[mistake.kind] for plies in results.values())


def test_each_try_shows_another_image_and_never_the_position_as_it_was_played():
    [mistake] = found(game_of(QUIXO, RACE, ["a4-e4"]))
    days = [date(2027, 3, day) for day in range(1, 8)]
    shown = [
        puzzle_of(replace(mistake, tries=dict.fromkeys(days[:count], False))).position
        for count in range(7)
    ]
    images = [oracle.image(oracle.read(RACE), "a1", turn, False)[0] for turn in range(8)]
    assert sorted(map(oracle.read, [RACE, *shown])) == sorted(images)
    assert {key_of("quixo", one) for one in shown} == {key_of("quixo", RACE)}
