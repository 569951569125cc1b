import zlib

import numpy as np
import pytest

from ai import GOING, LOSES_TO_REPLY, Minimax, RandomPlayer, children, images, pack
from game.rules import GAMES
from game.storage.solutions import solution_of
from game.training.exam import exam_of
from tests.examples import MINI, QUIXO, rng

CHECKSUMS = {
    "tictactoe": 2685018382,
    "quixo3": 1658561873,
    "quixo4": 1981941142,
    "quixo": 2269142267,
}


@pytest.mark.parametrize("game", GAMES)
def test_the_positions_never_change(game):
    rules = GAMES[game]
    packed = np.concatenate([pack(rules, batch) for batch in exam_of(rules).batches])
    assert zlib.crc32(packed.astype("<u8").tobytes()) == CHECKSUMS[game]


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_no_position_is_trivial(rules):
    for batch in exam_of(rules).batches:
        assert (rules.verdict(batch.mine, batch.theirs) == GOING).all()
        assert not rules.can_win(batch.mine, batch.theirs).any()
        for scores in solution_of(rules).move_scores(batch):
            assert np.sign(scores[scores > LOSES_TO_REPLY].min()) < np.sign(scores.max())


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_exact_play_gets_full_marks_and_random_play_the_stated_share(rules):
    exam = exam_of(rules)
    assert exam.sit(Minimax(rules, rng(), solution_of(rules))) == exam.size > 400
    marks = [exam.sit(RandomPlayer(rules, rng(seed))) for seed in range(20)]
    assert np.mean(marks) / exam.size == pytest.approx(exam.chance, abs=0.01)


@pytest.mark.parametrize("rules", [QUIXO, GAMES["quixo4"]])
def test_the_positions_and_what_follows_them_are_held_out_in_every_image(rules):
    exam = exam_of(rules)
    for batch in exam.batches:
        for positions in (batch, children(rules, batch)[1]):
            assert exam.held_out(images(rules, pack(rules, positions))).all()
    others = pack(rules, solution_of(rules).sample(5000, rng()))
    assert exam.held_out(others).mean() < 0.05


def test_nothing_is_held_out_on_a_small_board():
    exam = exam_of(MINI)
    assert not exam.held_out(pack(MINI, exam.batches[0])).any()
