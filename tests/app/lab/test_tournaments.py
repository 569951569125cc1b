"""A tournament's standings and games are on disk as they come in."""

import errno
import os

from game.formats.reader import read_file
from tests.driver import Program
from tests.examples import TICTACTOE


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
