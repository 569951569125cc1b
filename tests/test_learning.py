"""Q-learning, and the run that drives and measures it."""

from dataclasses import replace

import numpy as np
import pytest

from ai.errors import InputError
from ai.learning.evaluation import measure
from ai.learning.proof import worst_result
from ai.learning.qtable import QTableLearner
from ai.learning.run import Run
from ai.learning.settings import OPTIONS, Settings, Stage
from ai.players.policy import PolicyPlayer
from ai.rules import GOING, Position, children
from game.players.factory import player_named, practice_opponents
from game.rules.game import Game
from game.rules.notation import parse_move, parse_position
from game.storage.policies import load_agent, save_agent
from game.training.defaults import default_settings
from tests import oracle
from tests.examples import (
    MINI,
    QUIXO,
    TICTACTOE,
    batch_of,
    every_board,
    finished,
    game_of,
    rng,
    run_of,
)


def practised(rules, batches, opponent=None, seed=0, **settings):
    learner = QTableLearner(rules, Settings(**settings), rng(seed))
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


def same_values(one, other):
    boards = every_board(one.rules)
    return np.array_equal(one.values(boards), other.values(boards), equal_nan=True)


def test_a_sweep_passes_the_discounted_win_back_through_the_winners_turns():
    winner, _ = one_game()
    assert winner == pytest.approx([0.5, 0.2, 0.08, 0.032])


def test_the_loser_learns_from_its_loss_and_before_that_counts_on_its_best_move():
    _, loser = one_game(loss=-2)
    assert loser == pytest.approx([-1, 0, 0])


def test_a_step_moves_each_value_from_where_it_stood_towards_its_target():
    # 0.5 + 0.5 * (1 - 0.5), then 0.5 + 0.5 * (0.8 * 0.5 - 0.5); for the loser 0.5 + 0.5 * (-1 - 0.5).
    winner, loser = one_game(update="step", initial=0.5)
    assert winner == pytest.approx([0.75, 0.45, 0.45, 0.45])
    assert loser == pytest.approx([-0.25, 0.45, 0.45])


def test_a_draw_pays_each_seat_its_own_reward_and_only_legal_moves_count_at_the_next_turn():
    # X's last turn has one legal move, so its -0.5 is the best there, though untried cells stand at 0.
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


def test_a_full_table_keeps_to_its_cap_says_so_and_goes_on_learning():
    run = run_of(QUIXO, 1, memory=1)
    learner = run.learner
    learner.practise(10, None, 0.0)
    assert not learner.full
    for _ in range(200):
        if not learner.full:
            learner.practise(2000, None, 0.0)
    size, before = learner.policy.size, learner.policy.values(Position().batch())
    learner.practise(2000, None, 0.0)
    assert learner.full
    assert learner.policy.size == size < 1_000_000 / len(QUIXO.moves)
    assert not np.array_equal(learner.policy.values(Position().batch()), before, equal_nan=True)


def test_the_same_seed_gives_the_same_agent_and_curve_and_another_does_not():
    one, again, other = (
        finished(run_of(TICTACTOE, 40, "minimuddled", seed=seed)) for seed in (1, 1, 2)
    )
    assert one.info == again.info
    assert same_values(one.policy, again.policy)
    assert not same_values(one.policy, other.policy)


def test_the_curve_starts_untrained_and_ends_where_the_last_stage_does():
    settings = Settings(stages=(Stage("random", 17), Stage("self", 1), Stage("minimax", 12)))
    run = Run(TICTACTOE, settings, practice_opponents(TICTACTOE))
    progress = list(run)
    games = [point.games for point in run.curve]
    assert (games[0], games[-1], progress[0].share, progress[-1].share) == (0, 30, 0, 1)
    assert games == sorted(set(games))


def test_measuring_does_not_change_what_is_learned():
    one, other = (finished(run_of(TICTACTOE, 30, measure=name)) for name in ("random", "minimax"))
    assert same_values(one.policy, other.policy)


def test_an_agent_taken_in_mid_run_stays_as_it_was():
    run = run_of(TICTACTOE, 1)
    run.learner.practise(20, None, 0.0)
    agent, boards = run.agent("Early"), every_board(TICTACTOE)
    before = agent.policy.values(boards)
    run.learner.practise(500, None, 0.0)
    assert np.array_equal(agent.policy.values(boards), before, equal_nan=True)
    assert not same_values(agent.policy, run.learner.policy)


def test_an_untrained_table_matches_the_figures_for_random_play_in_both_seats():
    policy = run_of(TICTACTOE, 1).learner.policy
    tally = measure(PolicyPlayer(policy, rng(1)), player_named("random", TICTACTOE, rng(2)), 40_001)
    either = (0.585 + 0.288) / 2
    assert tally.games == 40_001
    assert tally.shares == pytest.approx((either, 0.127, either), abs=0.01)
    assert policy.size == 0
    assert [worst_result(policy, seat) for seat in (0, 1)] == [-1, -1]


def test_a_default_tic_tac_toe_run_is_unbeatable_from_its_saved_file(tmp_path):
    agent = finished(Run(TICTACTOE, default_settings(TICTACTOE), practice_opponents(TICTACTOE)))
    save_agent(agent, tmp_path / "agent.npz")
    policy = load_agent(tmp_path / "agent.npz").policy
    assert [worst_result(policy, seat) for seat in (0, 1)] == [0, 0]
    # Practice still explores at its end, so a measurement that did so too would lose games.
    assert agent.info.runs[0].curve[-1].tally.lost == 0


@pytest.mark.parametrize(
    "change",
    [
        {"alpha": 0},
        {"alpha": 1.01},
        {"gamma": -0.1},
        {"epsilon": float("nan")},
        {"win": float("inf")},
        {"gamma": "0.9"},
        {"alpha": True},
        {"symmetry": 1},
        {"cutoff": 20.5},
        {"memory": 0},
        {"seed": -1},
        {"update": "sideways"},
        {"learner": "oracle"},
        {"stages": ()},
        {"stages": (Stage("self", 0),)},
    ],
    ids=str,
)
def test_a_setting_out_of_range_is_refused(change):
    with pytest.raises(InputError):
        replace(Settings(), **change)


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [("alpha", " 0,25 ", 0.25), ("memory", "1,000", 1000), ("symmetry", "OFF", False)],
)
def test_a_setting_is_read_as_people_type_it(name, text, value):
    assert OPTIONS[name].parse(text) == value


@pytest.mark.parametrize("text", ["1,5", "2,50", "1.5"])
def test_a_fraction_is_not_read_as_a_larger_whole_number(text):
    with pytest.raises(InputError, match="whole number"):
        OPTIONS["memory"].parse(text)
