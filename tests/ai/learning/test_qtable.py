"""Q-learning, SARSA and traces."""

import numpy as np
import pytest

from ai.learning.run import make_learner
from ai.learning.settings import Settings
from ai.rules import GOING, Position, children
from game.players.factory import practice_opponents
from game.rules.game import Game
from game.rules.notation import parse_move, parse_position
from tests import oracle
from tests.ai.learning.examples import WON, taught
from tests.examples import MINI, QUIXO, TICTACTOE, batch_of, every_board, game_of, rng


def practised(rules, batches, opponent=None, seed=0, **settings):
    learner = make_learner(rules, Settings(**settings), rng(seed))
    for count in batches:
        learner.practise(count, opponent and practice_opponents(rules)(opponent, rng(seed)), 0.0)
    return learner


def one_game(drawn=False, **settings):
    """The values that X and O learned from a single game, drawn or won by X, last move first."""
    for seed in range(200):
        policy = practised(
            TICTACTOE, [1], seed=seed, alpha=0.5, gamma=0.8, symmetry=False, **settings
        ).policy
        game, learned = Game(TICTACTOE), ([], [])
        while not game.outcome:
            values = policy.values(game.position.batch())[0]
            (move,) = (move for move in game.legal_moves if not np.isnan(values[move]))
            learned[game.position.side].insert(0, float(values[move]))
            game.play(move)
        if game.ply == (9 if drawn else 7) and (game.outcome.winner is None) == drawn:
            return learned
    pytest.fail("no such game came up")


def test_a_sweep_passes_the_discounted_win_back_through_the_winners_turns():
    winner, _ = one_game()
    assert winner == pytest.approx([0.5, 0.2, 0.08, 0.032])


def test_the_loser_learns_from_its_loss_and_before_that_counts_on_its_best_move():
    _, loser = one_game(loss=-2)
    assert loser == pytest.approx([-1, 0, 0])


def test_a_step_moves_each_value_from_where_it_stood_towards_its_target():
    # 0.5 + 0.5 * (1 - 0.5), then 0.5 + 0.5 * (0.8 * 0.5 - 0.5).
    # For the loser, 0.5 + 0.5 * (-1 - 0.5).
    winner, loser = one_game(update="step", initial=0.5)
    assert winner == pytest.approx([0.75, 0.45, 0.45, 0.45])
    assert loser == pytest.approx([-0.25, 0.45, 0.45])


def test_a_draw_pays_each_seat_its_own_reward_and_only_legal_moves_count_at_the_next_turn():
    # X's last turn has one legal move, so its -0.5 is the best there, though taken cells have 0.
    first, second = one_game(drawn=True, draw_first=-1, draw_second=0.5)
    assert first == pytest.approx([-0.5, -0.2, 0, 0, 0])
    assert second == pytest.approx([0.25, 0.1, 0.04, 0.016])


@pytest.mark.parametrize("opponent", [None, "random"])
def test_a_double_line_is_paid_as_a_loss_and_many_games_at_once_do_not_overshoot(opponent):
    policy = practised(MINI, [4000] * 2, opponent, alpha=1, loss=-3).policy
    boards = every_board(MINI)
    boards = boards.take(MINI.verdict(boards.mine, boards.theirs) == GOING)
    legal, after = children(MINI, boards)
    values = policy.values(boards)[legal]
    own, theirs = (MINI.has_line(board) & ~np.isnan(values) for board in (after.theirs, after.mine))
    assert set(values[own & theirs]) == set(values[theirs & ~own]) == {-3}
    assert set(values[own & ~theirs]) == {1}


def test_a_game_that_is_cut_off_is_not_paid_as_a_draw():
    policy = practised(QUIXO, [50], alpha=1, cutoff=10, draw_first=5, draw_second=5).policy
    assert policy.size > 0
    assert policy.entries.values.max() <= 1


@pytest.mark.parametrize("opponent", [None, "random", "minimax", "minimuddled"])
@pytest.mark.parametrize("batches", [[100], [1] * 30], ids=["together", "singly"])
def test_it_learns_both_seats_against_every_opponent(opponent, batches):
    policy = practised(TICTACTOE, batches, opponent).policy
    replies = batch_of(game_of(TICTACTOE, None, [cell]).position for cell in ("a1", "b1", "b2"))
    assert not np.isnan(policy.values(Position().batch())).all()
    assert not np.isnan(policy.values(replies)).all()


def test_turned_and_mirrored_boards_share_what_is_learned():
    policy, values = practised(TICTACTOE, [4000] * 3).policy, set()
    for symmetry in range(8):
        board, move = oracle.image(
            oracle.read("XX./O../.O. X", slides=False), "c3", symmetry, swap=False
        )
        position = parse_position(TICTACTOE, str(board))
        values.add(float(policy.values(position.batch())[0, parse_move(TICTACTOE, position, move)]))
    assert len(values) == 1
    assert values.pop() > 0


@pytest.mark.parametrize(("symmetry", "positions"), [(True, 627), (False, 4520)])
def test_the_table_holds_each_unfinished_position_once(symmetry, positions):
    assert practised(TICTACTOE, [8000] * 8, symmetry=symmetry).policy.size == positions


LOST = ["a1", "b1", "a2", "b2", "c3", "b3"]


@pytest.mark.parametrize("algorithm", ["q-learning", "sarsa"])
@pytest.mark.parametrize(
    ("trace", "values"), [(0.0, [0, 0, 0.5]), (0.5, [0.5 * 0.45**2, 0.5 * 0.45, 0.5])]
)
def test_a_trace_passes_the_one_surprise_back_by_gamma_times_lambda(algorithm, trace, values):
    assert taught(WON, 0, update="step", algorithm=algorithm, trace=trace)[1] == pytest.approx(
        values, abs=1e-3
    )


def test_sarsa_learns_from_the_move_played_and_q_learning_from_the_best():
    # After the won game, Q(a2) is 0.225 and Q(a3) 0.5. Then c3, in place of a3, falls to -0.5.
    start = taught(WON, 0)[0]
    assert taught(LOST, 1, start)[1][1:] == pytest.approx(
        [0.225 + 0.5 * (0.45 - 0.225), -0.5], abs=1e-3
    )
    assert taught(LOST, 1, start, algorithm="sarsa")[1][1:] == pytest.approx(
        [0.225 + 0.5 * (-0.45 - 0.225), -0.5], abs=1e-3
    )
