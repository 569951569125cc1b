"""What the table learners share: updates, exploring, the memory cap and lessons."""

import numpy as np
import pytest

from ai.learning.lesson import after_lesson
from ai.rules import Position
from game.rules.catalogue import GAMES
from tests.ai.learning.examples import usual_run
from tests.examples import QUIXO, TICTACTOE, finished, game_of, run_of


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


@pytest.mark.parametrize("learner", ["qtable", "values"])
@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_step_reports_the_numbers_that_the_table_really_took(rules, learner):
    run = usual_run(rules, learner, 5000, initial=0.25, alpha=0.3)
    # On a large board a new table keeps only its short games.
    updates = next(
        game for game in iter(run.single_game, []) if not all(update.skipped for update in game)
    )
    for update in updates:
        if update.skipped:
            assert not update.changed
            continue
        paid = update.reward is not None
        discount = 1 if paid and learner == "qtable" else 0.9
        assert update.target == pytest.approx(
            discount * (update.reward if paid else update.next_value)
        )
        wanted = update.before + 0.3 * (update.target - update.before)
        assert update.after == pytest.approx(wanted, abs=1e-3)  # a wide table has half precision
    last = [update for update in updates if not update.skipped][-1]
    assert run.learner.policy.values(last.decision.position.batch())[
        0, last.decision.move
    ] == pytest.approx(last.after, abs=1e-3)


def test_natural_decay_explores_less_where_it_has_been_more_often():
    learner = run_of(TICTACTOE, 10, exploration="natural", epsilon_end=0.0).learner
    learner.table.visits[1:3] = 1, 450
    assert [learner.exploring(1.0, np.full(4000, row)).mean() for row in (1, 2)] == pytest.approx(
        [0.98, 0.1], abs=0.02
    )


@pytest.mark.parametrize("learner", ["qtable", "values"])
def test_a_lesson_lowers_the_losing_move_and_keeps_all_else(learner):
    agent = finished(usual_run(TICTACTOE, learner, 20))
    game = game_of(TICTACTOE, moves=["a1", "b1", "a2", "b2", "a3"])
    taught = after_lesson(
        agent, agent.info.runs[0].settings, list(zip(game.positions, game.moves, strict=False)), 0
    )
    before, after = (
        one.policy.scores(game.positions[3].batch())[0, game.moves[3]] for one in (agent, taught)
    )
    assert after < before
    old, new = agent.policy.entries, taught.policy.entries
    assert np.isin(old.keys, new.keys).all()
    assert (new.visits.sum() - old.visits.sum(), taught.info.lessons) == (5, 1)
