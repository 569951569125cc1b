"""Lessons, experiments, the lecture view and pictures of graphs, through pygame events."""

import shutil
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pygame
import pytest

from ai import Agent
from ai.learning.settings import Stage
from game.training.presets import LESSONS
from game.ui.routes import Route
from tests.examples import small_agent
from tests.window import Window

RELEASED = Path(__file__).with_name("released_experiment.csv")  # written in format 2


@pytest.fixture
def short_lesson(monkeypatch):
    """Cut the lesson on opponents down to two brief runs."""
    lesson = LESSONS["opponents"]
    runs = {
        name: lesson.runs[name]._replace(changes={"stages": (Stage(against, 300),)})
        for name, against in (("gambler", "random"), ("traps", "minimax"))
    }
    monkeypatch.setitem(LESSONS, "opponents", lesson._replace(runs=runs, seeds=1))
    return lesson


def open_lessons(window):
    window.app.display.set_full_screen = lambda _: None
    window.click("tab:train", "train:lessons")


def saved_pictures(window, folder, *graphs):
    for graph in graphs:
        window.use(f"{graph}:picture")
        window.until(lambda: not window.busy)
    return [pygame.image.load(path) for path in folder.glob("exports/*.png")]


def test_a_lesson_runs_with_one_click_is_projected_and_reopens(window, folder, short_lesson):
    open_lessons(window)
    window.click("lesson:opponents")
    window.until(lambda: not window.busy)
    grid = window.text
    assert short_lesson.caption in grid and "2 of 2 runs" in grid
    assert "Practice: Random" in grid and "Practice: Minimax" in grid
    lost = window.experiments.comparison.groups[0].lost_to("minimax").mean
    assert f"{lost:.1%}" in grid
    window.click("experiment:lecture", "experiment:view", "menu:score", "lecture:table:True")
    assert short_lesson.caption in window.text and "Area under the curve" in window.text
    window.press("esc")
    assert window.app.shell.showing is Route.EXPERIMENT
    window.close()
    with closing(Window(folder)) as again:
        open_lessons(again)
        again.click("experiment:source:saved", "experiment:stored")
        again.press("enter")
        again.until(lambda: not again.busy)
        assert short_lesson.caption in again.text and f"{lost:.1%}" in again.text
        assert [picture.width for picture in saved_pictures(again, folder, "experiment")] == [2000]


def test_one_run_of_a_lesson_starts_paused_in_the_lecture_view(window, short_lesson):
    open_lessons(window)
    window.click("lesson:opponents", "experiment:stop", "lesson:watch", "menu:gambler")
    window.click("train:more", "menu:lecture")
    trainer = window.trainer
    window.until(lambda: trainer.training.curve)
    assert (trainer.state, trainer.progress.games, trainer.name) == ("paused", 0, "Agent 1")
    assert "Agent 1" in window.text and short_lesson.caption in window.text
    trainer.pace.set(slowed=False)
    window.press("space")
    window.click("lecture:report")
    window.until(lambda: "It can be beaten" in window.text)
    assert "Agent 1" in window.text and "Fixed minimax" in window.text


def test_an_experiment_of_ones_own_varies_the_learner(window):
    open_lessons(window)
    window.click("experiment:source:new", "experiment:setting")
    window.use("menu:learner")
    window.fill("experiment:values", "qtable, values")
    window.tab_to("experiment:seeds")
    window.press("home")
    window.fill("train:games:value", "100")
    window.click("experiment:start")
    window.until(lambda: not window.busy)
    assert "2 of 2 runs" in window.text
    assert "Q-table 1 " in window.text and "Values 1 " in window.text


def test_an_experiment_of_the_last_release_opens_and_a_damaged_one_says_why(window, folder):
    (folder / "experiments").mkdir(parents=True)
    shutil.copy(RELEASED, folder / "experiments" / "old.csv")
    (folder / "experiments" / "bad.csv").write_bytes(b"\0\xff")
    open_lessons(window)
    window.click("experiment:source:saved", "experiment:stored", "menu:old")
    window.until(lambda: not window.busy)
    assert "Exploration 0.3, decaying to 0.1 2 " in window.text
    window.click("experiment:stored", "menu:bad")
    window.until(lambda: not window.busy)
    assert "bad.csv" in window.text and "Exploration 0.3" in window.text


def test_saved_runs_with_different_test_opponents_are_never_drawn_together(window):
    agent = small_agent()
    run = agent.info.runs[0]
    for name, measure in (("a", "random"), ("b", "random"), ("c", "minimax")):
        tested = replace(run, settings=replace(run.settings, measure=measure))
        info = replace(agent.info, name=name, runs=(tested,))
        window.library.save(name, Agent(info, agent.policy))
    open_lessons(window)
    window.click("experiment:source:saved", "compare:a", "compare:b")
    assert len(window.experiments.comparison.curves) == 2
    window.click("compare:c")
    assert window.experiments.agents == ["c"] and "Score against Minimax" in window.text


def test_every_graph_of_a_run_saves_as_a_picture(window, folder):
    window.resize(1280, 800)
    window.plan = LESSONS["symmetry"].plan("symmetry-on").changed(stages=(Stage("self", 20),))
    window.click("tab:train", "train:start", "train:pace:False")
    window.until(lambda: not window.busy)
    window.click("train:tab:diagnostics")
    saved_pictures(window, folder, "wins", "exam", "error")
    window.click("graph:view:rating")
    pictures = saved_pictures(window, folder, "rating")
    assert len({pygame.image.tobytes(picture, "RGB") for picture in pictures}) == 4
