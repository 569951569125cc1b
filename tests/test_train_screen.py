"""The Train screen, through pygame events."""

from contextlib import closing

import pytest

from tests.window import Window


@pytest.fixture
def lab(window):
    window.click("tab:settings", "train", "train:game:tictactoe")
    return window


def start(lab, games):
    lab.fill("train:games:value", games)
    lab.click("train:start", "train:pace:False")
    lab.until(lambda: lab.home.trainer.progress.games)
    return lab.home.trainer


def test_an_agent_is_named_trained_saved_and_played(lab, folder):
    lab.fill("train:name", "Ёжик")
    trainer = start(lab, "30,000")
    lab.until(lambda: not lab.home.busy)
    assert (trainer.curve[0].games, trainer.curve[-1].games) == (0, 30_000)
    assert trainer.curve[0].tally.score < 0.6 < 0.85 < trainer.curve[-1].tally.score
    assert "Ёжик against Random" in lab.text
    lab.close()
    with closing(Window(folder)) as again:
        again.click("game:tictactoe")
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
    assert lab.home.plan.settings.gamma == 0.9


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
    lab.until(lambda: not lab.home.busy)
    assert lab.home.library.path(trainer.id).exists()


def test_closing_in_mid_run_keeps_the_agent(lab, folder):
    trainer = start(lab, "100,000,000")
    lab.close()
    with closing(Window(folder)) as again:
        assert again.home.library[trainer.id].card.games > 0
