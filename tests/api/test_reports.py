"""`report` says no more than is known."""

from functools import cache

import pytest

import game as cubeline
from game.api import reports
from game.bridge import Tally


@pytest.fixture(autouse=True)
def short_matches(monkeypatch):
    monkeypatch.setattr("game.training.report._MOST_SECONDS_EACH", 0.05)


@cache
def _perfect(name, position):
    return cubeline.player("minimax-fixed")(cubeline.Game(name, position))


def perfect(game):
    return _perfect(game.name, game.position)


def test_a_weak_function_is_given_a_line_that_beats_it():
    report = cubeline.report(lambda game: game.legal_moves[0], "tictactoe")
    game = cubeline.Game("tictactoe")
    for move in report.losing_line:
        assert game.turn != report.losing_side or move == game.legal_moves[0]
        game.play(move)
    assert report.verdict == "beaten" and game.outcome.winner not in (None, report.losing_side)
    assert " ".join(report.losing_line) in str(report)
    assert report.rating.low < report.rating.value < report.rating.high
    assert report.results["minimax"].wins == 0 and report.exam.positions == 467


@pytest.mark.parametrize(
    ("player", "verdict", "said"),
    [
        ("q", "proven", "Proven unbeatable"),
        (perfect, "proven if deterministic", "if its move depends on the position alone"),
        ("minimax", "not beaten", "no proof"),
    ],
)
def test_only_an_agent_is_proven_outright(player, verdict, said):
    report = cubeline.report(player, "tictactoe")
    assert (report.verdict, report.losing_line) == (verdict, None) and said in str(report)
    assert report.rating.against != "ebony"


def test_a_lost_game_outweighs_answers_that_seem_perfect(monkeypatch):
    monkeypatch.setattr(reports, "classic_results", lambda *_: [("random", Tally(9, 0, 1))])
    report = cubeline.report(perfect, "tictactoe")
    assert report.verdict == "beaten" and "it lost 1 of the games" in str(report)


def test_a_function_that_wins_mini_quixo_from_the_first_seat_is_not_called_proven():
    report = cubeline.report("minimax-fixed", "quixo3")
    assert (report.verdict, report.losing_side) == ("beaten", "O")
    assert "Moving first, no line beats" in str(report) and "proven" not in str(report)
