"""The Train screen, through pygame events."""

from contextlib import closing

import pytest

from game.storage.policies import load_agent
from tests.window import Window


@pytest.fixture
def lab(window):
    window.click("tab:settings", "train", "train:game:tictactoe")
    return window


def start(lab, games):
    lab.fill("train:games:value", games)
    lab.click("train:start", "train:pace:False")
    lab.until(lambda: lab.trainer.progress.games)
    return lab.trainer


def test_an_agent_is_named_trained_saved_and_played(lab, folder):
    lab.fill("train:name", "Ёжик")
    trainer = start(lab, "30,000")
    lab.until(lambda: not lab.busy)
    assert (trainer.training.curve[0].games, trainer.training.curve[-1].games) == (0, 30_000)
    assert trainer.training.curve[0].tally.score < 0.6 < 0.85 < trainer.training.curve[-1].tally.score
    assert "Ёжик  against Random" in lab.text
    lab.close()
    with closing(Window(folder)) as again:
        again.switch("tictactoe")
        again.seat(1, f"agent:{trainer.id}")
        again.play("b2")
        assert len(again.moves) == 2
        assert "Ёжик" in again.text


def test_the_form_sets_the_run(lab):
    lab.click("train:against", "menu:minimuddled")
    lab.fill("train:alpha:value", "0,35")
    lab.tab_to("train:gamma")
    lab.press("left")
    settings = start(lab, "1000").settings
    assert (settings.stages[0].against, settings.games) == ("minimuddled", 1000)
    assert (settings.alpha, settings.gamma) == (0.35, 0.85)


def test_a_value_out_of_range_is_refused_with_its_range(lab):
    lab.fill("train:gamma:value", "7")
    assert "Discount must be a number from 0 to 1" in lab.text
    assert lab.plan.settings.gamma == 0.9


def test_a_run_is_paused_played_against_resumed_and_stopped(lab):
    trainer = start(lab, "100,000,000")
    lab.click("train:pause")
    assert "Paused" in lab.text
    lab.click("train:play")
    lab.play("b2")
    assert len(lab.moves) == 2
    games = trainer.progress.games
    lab.click("tab:train", "train:pause")
    lab.until(lambda: trainer.progress.games > games)
    assert " left" in lab.text
    lab.click("train:stop")
    lab.until(lambda: not lab.busy)
    assert lab.library.path(trainer.id).exists()


def test_closing_in_mid_run_keeps_the_agent(lab, folder):
    trainer = start(lab, "100,000,000")
    lab.close()
    with closing(Window(folder)) as again:
        assert again.library[trainer.id].info.games > 0


def test_the_network_hides_what_belongs_to_the_tables(lab):
    lab.use("train:advanced")
    tables_only = {"train:win:value", "train:initial:value", "train:exploration:natural", "train:step"}
    assert tables_only <= lab.ui.controls.all.keys()
    lab.tab_to("train:learner")
    lab.press("right", "right")
    assert not tables_only & lab.ui.controls.all.keys()


def test_a_preset_sets_the_form_and_says_what_to_watch_for(lab):
    lab.click("train:preset", "menu:classic-values")
    settings = lab.plan.settings
    assert (settings.learner, settings.gamma, settings.epsilon, settings.draw_first) == (
        "values",
        0.1,
        0.4,
        -1,
    )
    assert "stays beatable" in lab.text


def test_step_shows_one_update_at_a_time_and_the_run_goes_on_after(lab):
    lab.click("train:step")
    lab.until(lambda: "UPDATE 1 OF" in lab.text)
    update, trainer = lab.trainer.update, lab.trainer
    assert f"new Q = {update.after:.4g}" in lab.text
    lab.click("train:step")
    assert (trainer.progress.games, "UPDATE 2 OF" in lab.text) == (1, True)
    lab.click("train:pause")
    lab.until(lambda: trainer.progress.games > 1)


def test_stages_a_report_card_a_reading_and_an_earlier_run(lab):
    first = start(lab, "2000")
    lab.until(lambda: not lab.busy)
    assert "Nearest opponent: " in lab.text
    assert "of 2,000" in lab.text
    lab.use("train:advanced", "train:add")
    lab.tab_to("train:against-2")
    lab.press("enter", "down", "enter")
    second = start(lab, "1000")
    lab.until(lambda: not lab.busy)
    assert [(stage.against, stage.games) for stage in second.settings.stages] == [
        ("self", 1000),
        ("random", 2000),
    ]
    assert first.settings.seed != second.settings.seed
    lab.tab_to("graph")
    lab.press("home")
    assert f"After 0 games Of 1,000 tests: {second.training.curve[0].tally} {first.name}: " in lab.text


def test_a_checkpoint_is_on_disk_while_the_run_goes_on(lab, monkeypatch):
    monkeypatch.setattr("game.training.loop.CHECKPOINT_SECONDS", 0)
    trainer = start(lab, "100,000,000")
    lab.until(lab.library.path(trainer.id).exists)
    assert load_agent(lab.library.path(trainer.id)).info.size > 0
    assert lab.training


def test_a_run_that_diverges_says_so(lab):
    lab.click("train:learner:neural")
    lab.fill("train:alpha:value", "1")
    lab.click("train:start")
    lab.until(lambda: not lab.busy)
    assert "Training diverged" in lab.text
    assert lab.trainer.id in lab.library


def test_a_pause_writes_a_checkpoint_at_once(lab):
    lab.click("train:start")
    lab.until(lambda: lab.trainer.progress.games)
    lab.click("train:pause")
    lab.until(lab.library.path(lab.trainer.id).exists)
    assert lab.trainer.state == "paused"
