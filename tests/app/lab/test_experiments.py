"""An experiment's runs are on disk as they finish."""

from game.training.experiment import variables
from game.training.values import split_values
from tests.driver import Program


def test_a_finished_run_is_on_disk_while_the_others_go_on(services, folder):
    experiments = services.experiments
    experiments.setting = "games"
    experiments.values = "10, 900000000"
    experiments.seeds = 1
    experiments.start()
    Program(folder, services).until(lambda: list(folder.glob("experiments/*.csv")))
    assert experiments.running
    assert "games 10," in next(folder.glob("experiments/*.csv")).read_text("utf-8-sig")


def test_every_setting_is_offered_with_values_to_try(services):
    experiments = services.experiments
    assert experiments.values == "0.02, 0.1, 0.5"
    for setting in variables(experiments.plan.settings.learner):
        experiments.vary(setting)
        assert split_values(setting, experiments.values)
