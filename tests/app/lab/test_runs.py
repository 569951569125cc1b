"""Training runs as the window starts, pauses and stops them."""

import time
from contextlib import closing

import pytest

from ai import MOST_GAMES, Stage
from ai.learning.run import Run
from game.training.plan import Plan
from tests.driver import Program
from tests.examples import TICTACTOE


@pytest.fixture
def program(folder):
    with closing(Program(folder)) as program:
        program.switch("tictactoe")
        yield program


def train(program, games=MOST_GAMES, name="Pupil"):
    program.plan = Plan.usual(TICTACTOE).with_stage(0, Stage("self", games))
    program.train(name)
    program.trainer.pace.set(slowed=False)
    program.until(lambda: program.trainer.progress.games > 0)
    return program.trainer


def messages(program):
    return " ".join(program.messages)


def test_a_run_ends_by_itself_and_its_agent_is_named_and_saved(program):
    trainer = train(program, 20, name=" \n")
    program.until(lambda: not program.busy)
    assert (trainer.state, trainer.training.curve[0].games, trainer.training.curve[-1].games) == (
        "done",
        0,
        20,
    )
    assert program.library[trainer.id].info.name == "Agent 1"
    assert program.library[trainer.id].size == program.library.path(trainer.id).stat().st_size


def test_a_paused_run_stands_still_can_be_played_and_goes_on_when_resumed(program):
    trainer = train(program, 10**7)
    trainer.pause(True)
    program.tick()
    points = len(trainer.training.curve)
    program.challenge("tictactoe", "agent:" + trainer.id)
    program.move("a1")
    program.settle()
    time.sleep(0.3)
    program.tick()
    # The step that was under way may still finish.
    assert len(trainer.training.curve) <= points + 1
    assert (trainer.state, len(program.moves), messages(program)) == ("paused", 2, "")
    trainer.pause(False)
    program.until(lambda: len(trainer.training.curve) > points + 1)
    assert trainer.state == "running"


@pytest.mark.parametrize("paused", [False, True])
@pytest.mark.parametrize("stopped", [False, True])
def test_stopping_or_closing_keeps_what_was_learned(folder, paused, stopped):
    with closing(Program(folder)) as program:
        trainer = train(program)
        trainer.pause(paused)
        if stopped:
            trainer.stop()
            program.until(lambda: not program.training)
    with closing(Program(folder)) as program:
        info = program.agent(trainer.id).info
        assert (info.name, info.games) == ("Pupil", trainer.training.curve[-1].games)
        assert info.size > 0


def test_starting_a_second_run_does_not_lose_the_first(folder):
    with closing(Program(folder)) as program:
        first = train(program, name="First")
        first.pause(True)
        train(program, name="Second")
    first.stop()
    with closing(Program(folder)) as program:
        assert {item.info.name for item in program.library.listings()} == {"First", "Second"}


def test_a_run_that_fails_is_reported_and_logged_and_keeps_what_was_learned(folder, monkeypatch):
    steps = Run.__iter__

    def failing(run):
        for progress in steps(run):
            yield progress
            if progress.games:
                raise MemoryError

    monkeypatch.setattr(Run, "__iter__", failing)
    with closing(Program(folder)) as program:
        trainer = train(program)
        program.until(lambda: not program.training)
    assert "Training has stopped" in messages(program)
    assert "MemoryError" in (folder / "logs/cubeline.log").read_text()
    assert program.library.path(trainer.id).exists()
