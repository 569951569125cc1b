"""An agent's rating during a run."""

from ai.learning.settings import Settings, Stage
from game.training.loop import rated_run
from game.training.presets import PRESETS
from game.training.strength import character_ratings, passes, strengths
from tests.examples import TICTACTOE, finished, run_of


def test_measuring_against_the_characters_changes_nothing_that_is_learned():
    settings = Settings(stages=(Stage("self", 3000),))
    rated, plain = finished(rated_run(TICTACTOE, settings)), finished(run_of(TICTACTOE, 3000))
    assert rated.info.runs[0].curve == plain.info.runs[0].curve
    first, *_, last = strengths("tictactoe", rated.info.runs[0])
    assert first.high < last.low and "balsa" in passes("tictactoe", rated.info.runs[0])


def test_no_agent_is_rated_above_perfect_play():
    plan = PRESETS["classic-q"].plan().changed(batch=2000)
    run = finished(rated_run(TICTACTOE, plan.settings)).info.runs[0]
    assert list(passes("tictactoe", run)) == ["balsa", "cherry", "birch"]
    assert (
        max(one.rating for one in strengths("tictactoe", run))
        <= character_ratings("tictactoe")["ebony"]
    )
