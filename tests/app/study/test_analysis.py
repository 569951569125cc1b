"""The coach's analyses, worked out on two threads."""

import time

import pytest

from ai.errors import FileProblem, InputError
from ai.players.base import Budget
from ai.search.analysis import Analyst
from game.coach.facts import coach_analysis
from game.coach.review import Review
from game.formats.record import Record
from game.players.factory import master_policy
from game.storage.solutions import solution_of
from tests.examples import QUIXO, TICTACTOE, game_of, random_game

MOVES = ["b2", "b1", "a1", "c3", "a3", "a2", "c1"]


def review_of(window, game):
    window.app.services.opener.analyse(Record(game))
    return window.app.services.studies.current.review


def test_sharing_an_analyst_between_threads_changes_no_judgement(window, monkeypatch):
    monkeypatch.setattr("game.coach.facts._WORK", 200)
    game = random_game(QUIXO, 0).up_to(8)
    shared = review_of(window, game)
    window.until(lambda: not shared.missing)

    def afresh(turn):
        analyst = Analyst(QUIXO, master_policy(QUIXO), solution_of(QUIXO))
        return analyst.analyse(turn, 200, Budget())

    alone = Review(game)
    alone.update(afresh)
    assert len(alone.judgements) == 8
    for ply, judgement in alone.judgements.items():
        assert shared.judgements[ply].flaw is judgement.flaw
        assert shared.judgements[ply].drop == pytest.approx(judgement.drop, abs=1e-4)


def test_a_review_that_was_left_half_way_is_finished_on_coming_back(window, monkeypatch):
    begun = []

    def held_up(rules, turn, task):
        begun.append(turn)
        while not task.cancelled:
            time.sleep(0.001)
        return coach_analysis(rules, turn, task)

    with monkeypatch.context() as patch:
        patch.setattr("game.app.study.analysis.coach_analysis", held_up)
        review = review_of(window, game_of(TICTACTOE, moves=MOVES))
        window.until(lambda: len(begun) == 2)
        window.click("tab:learn")
        window.until(lambda: not window.busy)
    assert review.done == 0
    window.click("tab:analyse")
    window.until(lambda: not review.missing)
    assert review.turning_point == 1


def test_a_failure_on_both_threads_is_reported_once(window, monkeypatch):
    def broken(*_):
        raise InputError(FileProblem.NO_TABLE, path="table")

    monkeypatch.setattr("game.app.study.analysis.coach_analysis", broken)
    review_of(window, game_of(TICTACTOE, moves=MOVES))
    window.until(lambda: window.messages and not window.busy)
    assert sum("cannot help" in message for message in window.messages) == 1
