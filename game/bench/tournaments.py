"""What a whole class costs: time for each game, and memory."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Final

from ..arena.entrants import entrants_in
from ..arena.journal import Journal, header_for
from ..arena.round_robin import MatchRules, Standings, play_round_robin
from ..bridge import NEVER
from .figure import Figure

# Each start adds a byte to one file. Two games a pair leave the fewest games to pay for the starts.
_ENTRANT: Final = """\
import random
with open("starts", "a") as starts: starts.write(".")
def move(game): return random.choice(game.legal_moves)
"""
_TERMS: Final = MatchRules("quixo", games=2, seed=0)
_BATCHES_PER_LOOK: Final = 5


def _resident_bytes(process: Path) -> int:
    """Return the memory of a process and its descendants. Shared pages count for each of them."""
    total = 0
    with suppress(OSError):  # it may end at any moment
        total += int((process / "statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
        for children in process.glob("task/*/children"):
            with suppress(OSError):
                pids = children.read_text().split()
                total += sum(_resident_bytes(Path("/proc", pid)) for pid in pids)
    return total


def _class_of(count: int) -> list[Figure]:
    """Play on one core, which has to carry the main process alone. The first figure is the cost."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for number in range(count):
            (folder / f"entrant{number:03}.py").write_text(_ENTRANT)
        began = sum(os.times()[:4])
        entrants = entrants_in(folder)
        journal = Journal(folder, entrants, header_for(entrants, _TERMS, seeded=True), print)
        standings = Standings([entrant.name for entrant in entrants])
        peak = 0
        for number, batch in enumerate(play_round_robin(entrants, _TERMS, NEVER, workers=1)):
            journal.add(batch)
            standings.add(batch)
            if number % _BATCHES_PER_LOOK == 0:
                peak = max(peak, _resident_bytes(Path("/proc/self")))
        forfeits = sum(row.forfeits for row in standings.table())
        seconds = sum(os.times()[:4]) - began
        title = f"{count} Python entrants, {standings.played:,} games"
        return [
            Figure(f"{title}, processor time", 1000 * seconds / standings.played, "ms a game"),
            Figure(f"{title}, peak memory of all processes", peak / 1e6, "MB"),
            Figure(f"{title}, starts", (folder / "starts").stat().st_size),
            Figure(f"{title}, forfeits", forfeits),
        ]


def whole_class() -> Iterator[Figure]:
    if sys.platform == "linux":  # memory is read from /proc
        yield from (few := _class_of(10))
        yield from (many := _class_of(100))
        yield Figure("cost of a game with 100 entrants over 10", many[0].value / few[0].value)
