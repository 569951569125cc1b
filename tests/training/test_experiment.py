"""The runs of an experiment."""

import pytest

from ai import NEVER, InputError
from ai.learning.settings import Stage
from game.training.experiment import run_trials, trials, variables
from game.training.plan import Plan
from tests.examples import QUIXO, TICTACTOE


def test_an_experiment_does_not_depend_on_the_number_of_workers():
    wanted = trials(
        Plan.usual(TICTACTOE).changed(stages=(Stage("self", 200),)), [("gamma", ["0.5", "1"])], 2
    )
    one, two = (dict(run_trials(wanted, NEVER, workers)) for workers in (1, 2))
    assert one == two
    assert len({str(result.curve.rows) for result in one.values()}) == 4
    assert [one[index].curve.fact("seed") for index in range(4)] == [0, 1, 0, 1]


def test_each_learner_has_its_own_defaults_but_the_same_games_tests_and_given_settings():
    plan = Plan.usual(QUIXO, "neural").changed(stages=(Stage("random", 77),), cutoff=55)
    variations = [("epsilon", ["0.3"]), ("learner", ["neural", "qtable"])]
    network, table = (trial.settings for trial in trials(plan, variations, 1, given=["gamma"]))
    assert (table.learner, table.alpha) == ("qtable", Plan.usual(QUIXO, "qtable").settings.alpha)
    for name in ("stages", "test", "cutoff", "gamma", "epsilon"):
        assert getattr(table, name) == getattr(network, name)
    assert (table.games, table.cutoff, table.epsilon) == (77, 55, 0.3)


def test_a_setting_that_one_of_the_learners_lacks_is_refused():
    variations = [("learner", ["qtable", "neural"]), ("trace", ["0", "1"])]
    with pytest.raises(InputError, match="cannot be varied"):
        trials(Plan.usual(TICTACTOE), variations, 1)


def test_the_test_games_cannot_be_varied():
    assert not {"measure", "test-handicap"} & set(variables("neural"))
