"""A tournament's standings and games are on disk as they come in."""

import errno
import os
from contextlib import closing

from ai import NEVER
from game.arena.entrants import Entrant
from game.arena.journal import Journal, header_for, stopped_in
from game.arena.round_robin import MatchRules, play_round_robin
from game.formats.reader import read_file
from tests.driver import Program
from tests.examples import TICTACTOE
from tests.window import Window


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


def test_a_stopped_tournament_is_offered_after_a_restart_and_ends_as_an_unbroken_one(folder):
    entrants = [Entrant(name, name) for name in ("balsa", "random", "minimax")]
    header = header_for(entrants, MatchRules("tictactoe", 4, 0))
    unbroken = sorted(play_round_robin(entrants, header.terms, NEVER, workers=1))
    Journal(folder / "tournaments", entrants, header, print).add(unbroken[1])
    with closing(Window(folder)) as window:
        window.click("tab:agents", "agents:tournament")
        assert "was stopped, and can go on" in window.text
        window.click("tournament:start")
        window.until(lambda: "Games kept: 4." in window.text)
        window.until(lambda: not window.busy)
        assert window._services.tournaments.played == {one.pair: one.games for one in unbroken}
        assert "Go on" not in window.text
    (results,) = folder.glob("tournaments/*")
    assert (results.name, len(list(results.glob("game-*.txt")))) == (header.id, 12)


def test_a_tournament_that_is_stopped_can_start_again(window, folder):
    tournaments = window._services.tournaments
    tournaments.game = "tictactoe"
    tournaments.games = 10_000
    tournaments.chosen = {"random", "balsa"}
    window.click("tab:agents", "agents:tournament", "tournament:start")
    window.until(lambda: tournaments.standings.played)
    tournaments.stop()
    window.until(lambda: not window.busy)
    (stopped,) = stopped_in(folder / "tournaments")
    window.click("tournament:afresh")
    tournaments.stop()
    window.until(lambda: not window.busy)
    assert stopped.id not in [header.id for header in stopped_in(folder / "tournaments")]
