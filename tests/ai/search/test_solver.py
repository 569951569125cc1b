"""The exact results."""

import pytest

import ai
from ai.errors import InputError
from ai.rules import Position, pack, unpack
from ai.search.scores import WIN
from ai.search.solver import Solution
from game.installation import POLICIES
from game.rules.catalogue import GAMES
from game.rules.notation import parse_move, parse_position
from game.storage.solutions import solution_of
from tests.examples import MINI, QUIXO, images, rng

FOUR = GAMES["quixo4"]


def test_the_solver_counts_a_double_line_as_lost():
    for board, slide in images("XXO/OO./...", "c1-c3"):
        position = parse_position(MINI, str(board))
        assert (
            solution_of(MINI).move_scores(position.batch())[0, parse_move(MINI, position, slide)]
            == 1 - WIN
        )


def test_the_solver_gives_the_known_totals():
    assert solution_of(MINI).totals().sum(axis=0).tolist() == [12_748, 6_935, 0]
    assert solution_of(FOUR).totals().sum(axis=0).tolist() == [26_434_489, 15_003_736, 1_608_496]
    assert (WIN - solution_of(FOUR).scores(Position().batch())[0], solution_of(FOUR).longest) == (
        21,
        22,
    )


@pytest.mark.parametrize("rules", [FOUR, QUIXO], ids=["quixo4", "quixo"])
def test_each_entry_follows_from_its_moves_and_mirror_images_agree(rules):
    table = solution_of(rules)
    boards = table.sample(20_000, rng())
    assert (table.move_scores(boards).max(axis=1) == table.scores(boards)).all()
    for keys in ai.images(rules, pack(rules, boards)):
        assert (table.scores(unpack(rules, keys)) == table.scores(boards)).all()


def test_a_damaged_table_is_refused_by_name(tmp_path):
    (tmp_path / "cut.table").write_bytes((POLICIES / "quixo4.table").read_bytes()[:5000])
    with pytest.raises(InputError, match=r"cut\.table, is missing or damaged"):
        Solution(FOUR).read(tmp_path / "cut.table")
