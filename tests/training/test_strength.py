"""An agent's rating during a run."""

from ai import RatingPoint, Settings, Stage, Tally, Training
from game.training.loop import rated_run
from game.training.presets import PRESETS
from game.training.strength import passes, strengths
from game.training.wording import run_headline
from tests.examples import QUIXO, TICTACTOE, finished, run_of


def test_measuring_against_the_characters_changes_nothing_that_is_learned():
    settings = Settings(stages=(Stage("self", 3000),))
    rated, plain = finished(rated_run(TICTACTOE, settings)), finished(run_of(TICTACTOE, 3000))
    assert rated.info.runs[0].curve == plain.info.runs[0].curve
    first, *_, last = strengths("tictactoe", rated.info.runs[0])
    assert first.high < last.low and "balsa" in passes("tictactoe", rated.info.runs[0])


def test_a_gambler_is_not_rated_against_perfect_play():
    plan = PRESETS["gambler"].plan()
    settings = plan.changed(stages=plan.settings.stretched(20_000)).settings
    run = finished(rated_run(TICTACTOE, settings)).info.runs[0]
    assert "ebony" not in {point.opponent for point in run.rating_points}
    assert "in the exam" in run_headline("Gambler", TICTACTOE, run, going=False)[0]


def test_the_headline_says_when_a_character_was_passed_only_by_thinking():
    glance = RatingPoint(100, "maple", Tally(150, 30, 20))
    thinking = RatingPoint(100, "hickory", Tally(30, 10, 0), thinking=100)
    run = Training(Settings(), (), Tally(), (glance, thinking))
    assert run_headline("Ada", QUIXO, run, going=True) == (
        "Thinking ahead, Ada has just passed Hickory",
        True,
    )
    assert list(passes("quixo", run))[-1] == "maple"
