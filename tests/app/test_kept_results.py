"""Experiments and tournaments in the window are on disk as they finish."""

import errno
import os
from contextlib import closing

import pytest

from game.app.lab.teaching import Teaching
from game.app.services import Services
from game.formats.reader import read_file
from game.training.defaults import default_settings
from tests.driver import Program
from tests.examples import TICTACTOE


@pytest.fixture
def services(folder):
    with closing(Services(folder)) as services:
        yield services


def test_a_finished_run_is_on_disk_while_the_others_go_on(services, folder):
    experiments = services.experiments
    experiments.setting = "games"
    experiments.values = "10, 900000000"
    experiments.seeds = 1
    experiments.start()
    Program(folder, services).until(lambda: list(folder.glob("experiments/*.csv")))
    assert experiments.running
    assert "games 10," in next(folder.glob("experiments/*.csv")).read_text("utf-8-sig")


def test_a_tournament_that_met_a_full_disk_is_written_once_there_is_room(
    services, folder, monkeypatch
):
    def no_room(descriptor):
        raise OSError(errno.ENOSPC, "No space left")

    tournaments = services.tournaments
    tournaments.game = "tictactoe"
    tournaments.games = 2
    tournaments.chosen = {"random", "minimax"}
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", no_room)
        tournaments.start()
        Program(folder, services).until(lambda: not services.tasks.busy("tournaments", "agents"))
    assert any("No space left" in notice.text for notice in services.notices.items)
    assert services.save_now() is None
    (kept,) = folder.glob("tournaments/*")
    assert "Minimax" in (kept / "standings.csv").read_text("utf-8-sig")
    players = [read_file(path, TICTACTOE).players for path in sorted(kept.glob("game-*.txt"))]
    assert players == [("Random", "Minimax"), ("Minimax", "Random")]


def test_a_table_taught_by_hand_gets_the_usual_rewards(services):
    teaching = Teaching(TICTACTOE, services.library)
    for move in ["b2", "a1", "a2", "c2", "b1", "b3", "a3", "c1", "c3"]:
        teaching.play(teaching.game.parse(move))
    assert teaching.tally.drawn == 1
    assert teaching.changes == []
    assert (
        teaching.agent.info.runs[0].settings.draw_second == default_settings(TICTACTOE).draw_second
    )
