"""The shipped puzzles."""

import pytest

from ai.search.scores import WIN
from game.coach.puzzles import KINDS, PLIES, puzzles
from game.rules.catalogue import GAMES
from game.rules.notation import parse_position
from game.storage.solutions import solution_of
from tests import brute, oracle


@pytest.mark.parametrize("kind", ["win1", "win2", "win3"])
def test_the_4x4_puzzles_are_won_in_just_so_many_moves(kind):
    rules = GAMES["quixo4"]
    scores = {
        int(solution_of(rules).scores(parse_position(rules, one.position).batch())[0])
        for one in puzzles("quixo4")[kind]
    }
    assert scores == {WIN - PLIES[kind]}


def test_there_are_enough_puzzles_and_none_is_anothers_image():
    boards = [oracle.read(puzzle.position) for kind in puzzles().values() for puzzle in kind]
    keys = {
        min(oracle.image(board, "a1", symmetry, board.side == "O")[0] for symmetry in range(8))
        for board in boards
    }
    assert len(keys) == len(boards) >= 150


@pytest.mark.parametrize("kind", KINDS)
def test_every_puzzle_is_proved_by_brute_force(kind):
    for puzzle in puzzles()[kind]:
        assert oracle.result(oracle.read(puzzle.position)) is None
        results = brute.results(puzzle.position, PLIES[kind]).values()
        if kind == "defend":
            assert [plies for plies in results if plies >= 0] == [0]
        else:
            assert min(plies for plies in results if plies > 0) == PLIES[kind]
