"""Past games, one record file each. The player's record at each level is read off them."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Final, NamedTuple

from ai.errors import InputError
from ai.learning.evaluation import Tally
from ai.players.level import LADDER
from game.reader import read_text, split
from game.record import LEVELS, Record
from game.rules import GAMES
from game.sitting import PERSON, facing_person, only_person
from game.store.atomic import replacing
from game.store.library import new_id
from game.worker import Worker

FOLDER: Final = "records"
_STREAK: Final = 3
_WINNERS: Final = {"X wins": 0, "O wins": 1, "draw": None, "unfinished": None}


class Entry(NamedTuple):
    path: Path
    game: str
    date: str
    players: tuple[str, str]
    winner: int | None
    finished: bool
    plies: int
    helped: bool
    usual: bool  # a first try, under the standard rules and from the empty board

    @property
    def level(self) -> int | None:
        """If it counts towards the record at a level."""
        return LEVELS.get(facing_person(self.players)) if self.usual and self.finished else None

    @property
    def you(self) -> int | None:
        return only_person(self.players)

    @property
    def tally(self) -> Tally:
        """For the person."""
        return Tally.of(self.winner, self.players.index(PERSON))


def _entry(path: Path, text: str) -> Entry:
    parts = split(text)
    value = parts.value
    usual = not (value("start") or value("practice")) and value("variant") in ("", "standard")
    players, winner = (value("x"), value("o")), _WINNERS[value("result")]
    return Entry(
        path,
        GAMES[value("game")].name,
        value("date"),
        players,
        winner,
        value("result") != "unfinished",
        len(parts.moves),
        bool(value("help")),
        usual,
    )


def save_record(record: Record, path: Path) -> None:
    write_text(record.text(), path)


def write_text(text: str, path: Path) -> None:
    with replacing(path) as stream:
        stream.write(text.encode("utf-8", "replace"))


class Archive:
    def __init__(self, folder: Path, saver: Worker, reader: Worker) -> None:
        self.folder = folder
        self.entries: list[Entry] = []  # the oldest first
        self.unreadable = 0
        self._saver = saver
        reader.submit(self._scan, self._scanned)

    def add(self, record: Record) -> Callable[[], None]:
        """Returns what takes it out again."""
        path, text = self.folder / f"{new_id()}.txt", record.text()
        self.entries.append(_entry(path, text))
        self._saver.write(path, partial(write_text, text, path))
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

    def _scan(self) -> list[Entry | None]:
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
