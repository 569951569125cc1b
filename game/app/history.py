"""Past games, one record file each. The player's record at each level is read off them."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Final, NamedTuple

from ..bridge import LADDER, InputError, Tally
from ..formats.reader import read_text, split
from ..formats.record import Record
from ..players.spec import PERSON, PlayerSpec, facing_person, only_person, recognised
from ..rules import GAMES
from ..storage.atomic import new_id, write_file
from .saver import Saver
from .tasks import Task, Tasks

RECORDS: Final = "records"
_STREAK: Final = 3
_WINNERS: Final = {"X wins": 0, "O wins": 1, "draw": None, "unfinished": None}


class Entry(NamedTuple):
    """What the list of games shows of one record."""

    path: Path
    game: str
    date: str
    players: tuple[str, str]
    seats: tuple[PlayerSpec | None, ...]
    winner: int | None
    finished: bool
    plies: int
    helped: bool
    usual: bool  # a first try, under the standard rules and from the empty board

    @property
    def level(self) -> int | None:
        """If it counts towards the record at a level."""
        opponent = facing_person(self.seats)
        return opponent.level if opponent and self.usual and self.finished else None

    @property
    def you(self) -> int | None:
        return only_person(self.seats)

    @property
    def tally(self) -> Tally:
        """For the person."""
        return Tally.of(self.winner, self.seats.index(PERSON))


def _entry(path: Path, text: str) -> Entry:
    parts = split(text)
    value = parts.value
    usual = not (value("start") or value("practice")) and value("variant") in ("", "standard")
    players, finished = (value("x"), value("o")), value("result") != "unfinished"
    who = GAMES[value("game")].name, value("date"), players, tuple(map(recognised, players))
    return Entry(
        path, *who, _WINNERS[value("result")], finished, len(parts.moves), bool(value("help")), usual
    )


class History:
    """The list of past games."""

    def __init__(self, folder: Path, saver: Saver, tasks: Tasks) -> None:
        self.folder, self._saver = folder / RECORDS, saver
        self.entries: list[Entry] = []  # the oldest first
        self.unreadable = 0
        tasks.start("history", self._scan, self._scanned)

    def add(self, record: Record) -> Callable[[], None]:
        """Returns what takes it out again."""
        path, text = self.folder / f"{new_id()}.txt", record.text()
        self.entries.append(_entry(path, text))
        self._saver.write(path, partial(write_file, path, text))
        return partial(self._remove, path)

    def _remove(self, path: Path) -> None:
        self.entries = [entry for entry in self.entries if entry.path != path]
        self._saver.write(path, partial(path.unlink, missing_ok=True))

    def at_level(self, game: str, level: int) -> list[Entry]:
        return [entry for entry in self.entries if entry.game == game and entry.level == level]

    def standing(self, game: str, level: int) -> tuple[Tally, int]:
        """The results, and how many of those games had hints or undo."""
        total, entries = Tally(), self.at_level(game, level)
        for entry in entries:
            total = total.plus(entry.tally)
        return total, sum(entry.helped for entry in entries)

    def suggestion(self, game: str, level: int) -> int | None:
        """The next level after a run of unaided wins, or the one below after a run of losses."""
        recent = self.at_level(game, level)[-_STREAK:]
        if sum(entry.tally.won and not entry.helped for entry in recent) == _STREAK and level < len(LADDER):
            return level + 1
        return level - 1 if sum(entry.tally.lost for entry in recent) == _STREAK and level > 1 else None

    def _scan(self, task: Task) -> list[Entry | None]:
        found: list[Entry | None] = []
        with suppress(OSError):
            for path in self.folder.glob("[!.]*.txt"):
                try:
                    found.append(_entry(path, read_text(path)))
                except (OSError, InputError, KeyError):
                    found.append(None)
        return found

    def _scanned(self, found: list[Entry | None]) -> None:
        self.entries = sorted(
            {entry.path: entry for entry in (*found, *self.entries) if entry}.values(),
            key=lambda entry: entry.path,
        )
        self.unreadable = found.count(None)
