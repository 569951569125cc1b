"""A user's own player and curves in the AI lab."""

from dataclasses import replace

import pytest

import game as cubeline
from ai.learning.settings import Stage
from game.storage.policies import save_agent
from game.training.plan import Plan
from game.ui.routes import Route
from tests.examples import TICTACTOE, small_agent

# After it has been timed, it never answers.
PLAYER = """
import time
from pathlib import Path
asked = []
def play(game):
    asked.append(1)
    if len(asked) > 40:
        Path(__file__).with_name("stuck").touch()
        time.sleep(600)
    return game.legal_moves[0]
"""


def saved_curve(path, against="random"):
    curve = cubeline.Curve("tictactoe", against, test_games=20, name=path.stem)
    curve.add("random", 0)
    curve.add("minimax", 100)
    curve.save(path)
    return path


def test_a_dropped_curve_goes_beside_the_latest_run_that_was_tested_alike(window, tmp_path):
    save_agent(small_agent(), tmp_path / "ours.npz")
    window.drop(tmp_path / "ours.npz")
    experiments = window.experiments

    def names():
        return [group.curves[0].fact("agent") for group in experiments.comparison.groups]

    window.drop(saved_curve(tmp_path / "mine.csv"))
    assert window.app.shell.showing is Route.EXPERIMENT and "mine.csv" in window.text
    assert names()[1:] == ["mine"]
    (tmp_path / "copy.csv").write_bytes((tmp_path / "mine.csv").read_bytes())
    window.drop(tmp_path / "copy.csv")
    assert len(experiments.comparison.curves) == 2
    window.drop(saved_curve(tmp_path / "other.csv", "birch"))
    assert names() == ["other"] and not experiments.agents
    window.click("compare:file-0")
    assert names() == ["mine"]
    window.click("compare:file-0")
    assert experiments.comparison is None
    (tmp_path / "marks.csv").write_text("a,b")
    window.drop(tmp_path / "marks.csv")
    assert "columns of a file of learning curves" in window.notices[-1].text


def test_a_named_program_is_practised_against_can_be_stopped_and_is_not_remembered(
    window, tmp_path, folder, monkeypatch
):
    monkeypatch.setattr("game.players.external.bot.GRACE_SECONDS", 600)
    (tmp_path / "bot.py").write_text(PLAYER)
    name = f"py:{tmp_path / 'bot.py'}"
    window.click("tab:settings", "train", "train:game", "menu:tictactoe", "train:advanced")
    window.click("train:against", "menu:another")
    window.fill("name", "py:missing.py")
    assert "no such file" in window.text
    window.press("ctrl+a")
    window.fill("name", name)
    window.until(lambda: not window.busy)
    [stage] = window.plan.settings.stages
    assert stage.against == name and stage.games <= 5000
    window.click("train:start", "train:pace:False")
    window.until((tmp_path / "stuck").exists)
    window.trainer.stop(skip_report=True)
    window.until(lambda: window.trainer.state == "done")
    assert window.trainer.training.games > 0
    window.close()
    assert "bot.py" not in (folder / "training.json").read_text()


@pytest.mark.parametrize("name", ["py:bot.py", "cmd:python bot.py"])
def test_neither_a_stored_form_nor_an_agent_puts_a_program_on_the_form(name):
    plan = Plan.usual(TICTACTOE).changed(stages=(Stage(name, 9),), measure=name)
    refused = []
    from_form = Plan.from_stored(plan.stored(), lambda key, _: refused.append(key))
    info = small_agent().info
    info = replace(info, runs=(replace(info.runs[0], settings=plan.settings),))
    for settings in (from_form.settings, Plan.further(info).settings):
        assert (settings.stages[0].against, settings.measure) == ("self", "random")
    assert sorted(refused) == ["measure", "stages"]


def test_an_opponent_whose_file_has_gone_can_be_replaced():
    plan = Plan.usual(TICTACTOE).changed(stages=(Stage("policy:gone.npz", 9),))
    assert plan.with_opponent(0, "random", 500).settings.stages == (Stage("random", 500),)
