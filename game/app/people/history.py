"""Past games, one record file each. Stars, ratings and scores are worked out from them."""

import os
import time
from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import Final

from ...bridge import FileProblem, InputError, Message
from ...formats.reader import read_all
from ...formats.record import Record
from ...players.spec import PERSON
from ...rules.catalogue import ALL_GAMES
from ...storage.atomic import move_aside, new_id, write_file
from ..saver import Saver
from ..tasks import Task, Tasks
from .achievements import Achievements, Award
from .entries import Entry, Filter
from .history_cache import CACHE_NAME, HistoryCache

RECORDS: Final = "records"
_DELETED: Final = "deleted"
_REPORT_SECONDS: Final = 0.5  # each report of progress costs a frame
_BY_NAME: Final = attrgetter("name")


def record_of(entry: Entry) -> Record:
    """Return a listed game from its file. Raises InputError if that cannot be read."""
    records = read_all(entry.path, ALL_GAMES[entry.game])
    return records[min(entry.part, len(records) - 1)]  # the file may have lost games since


class Index:
    """Entries, the oldest first, arranged so that no frame has to go through them all."""

    def __init__(self) -> None:
        self.lists = defaultdict[tuple[str, str, Filter], list[Entry]](list)  # by profile and game
        self.achievements: defaultdict[str, Achievements] = defaultdict(Achievements)
        self.wins = Counter[tuple[str, str | None, str | None]]()  # by game, winner and loser
        self.players: dict[str, str] = {}  # by id: the latest name in a record, or ""
        self.unreadable: list[Message] = []
        self.challenges = defaultdict[str, list[Entry]](list)  # the games that count, by profile

    def show(self, entry: Entry) -> None:
        for owner in entry.owners:
            for name in entry.filters_for(owner):
                entries = self.lists[owner, entry.game, name]
                if entries and entry.name < entries[-1].name:
                    insort(entries, entry, key=_BY_NAME)
                else:
                    entries.append(entry)

    def hide(self, name: bytes) -> list[Entry]:
        """Take the file of that name off every list, and return the entries that were in it."""
        hidden: dict[int, Entry] = {}
        for entries in self.lists.values():
            hidden |= {one.part: one for one in entries if one.name == name}
            entries[:] = [one for one in entries if one.name != name]
        return list(hidden.values())

    def count(self, entry: Entry) -> None:
        """Note a game's players and their score, and whether it is one that earns awards."""
        self.players.setdefault(entry.profile, "")
        if entry.counts:
            self.challenges[entry.profile].append(entry)
        sides = entry.side_profiles
        if sides == (None, None):
            return
        for profile, name in zip(sides, entry.players, strict=True):
            if profile is not None:
                self.players[profile] = "" if name == str(PERSON) else name
        if entry.winner is not None and not entry.practice:
            self.wins[entry.game, sides[entry.winner], sides[1 - entry.winner]] += 1

    def uncount(self, entry: Entry) -> None:
        """Take a game out by counting the player's others again, as each rating needs the last."""
        challenges = self.challenges[entry.profile]
        challenges.remove(entry)
        self.achievements[entry.profile] = Achievements()
        for one in challenges:
            self.achievements[entry.profile].add(one)


class History:
    """The list of past games, which is read in the background.

    Until it is all read, `loading` says how far that has got, the lists are empty, and every
    figure is None. Then `loaded` is given the players that the records name.
    """

    def __init__(
        self, folder: Path, saver: Saver, tasks: Tasks, loaded: Callable[[dict[str, str]], None]
    ) -> None:
        self.folder = folder / RECORDS
        self.index = Index()
        self.loading: float | None = 0.0
        self._cache_path = folder / CACHE_NAME
        self._saver = saver
        self._tell_loaded = loaded
        self._awards: dict[bytes, Award] = {}  # of the games added since the start
        self._waiting: list[Entry] = []  # added while loading
        self._written: set[str] = set()  # their names, even if they were taken out again
        tasks.start("history", self._read, self._loaded)

    def achievements(self, profile: str) -> Achievements | None:
        return self.index.achievements[profile] if self.loading is None else None

    def stars(self, profile: str, game: str, character: str) -> int | None:
        achievements = self.achievements(profile)
        return len(achievements.standings[game, character].stars) if achievements else None

    def score(self, game: str, first: str, second: str) -> tuple[int, int] | None:
        """Return the wins of two named players against each other on that board."""
        if self.loading is not None:
            return None
        return self.index.wins[game, first, second], self.index.wins[game, second, first]

    def award(self, entry: Entry | None) -> Award | None:
        """Return what a game that was added has earned, if it counts and that is known yet."""
        return self._awards.get(entry.name) if entry else None

    def add(self, record: Record) -> Entry:
        return self._add(record, record.text())

    def keep(self, record: Record, profile: str) -> Entry:
        """Add a game that was not played here, with its side lines. It counts towards nothing."""
        record = replace(
            record, practice=True, abandoned=False, profile=profile, side_profiles=(None, None)
        )
        return self._add(record.whole(), record.annotated_text())

    def take_out(self, entry: Entry) -> None:
        """Forget a game that was left and is back on its board, and any loss that it counted as."""
        if self.loading is not None:
            self._waiting.remove(entry)
        else:
            self.index.hide(entry.name)
            if self._awards.pop(entry.name, None):
                self.index.uncount(entry)
        self._saver.write(entry.path, partial(entry.path.unlink, missing_ok=True))

    def delete(self, entry: Entry) -> Callable[[], None]:
        """Set the game aside, and return what undoes that. Its stars and rating stay."""
        path = entry.path
        aside = self.folder / _DELETED / path.name
        hidden = self.index.hide(entry.name)
        self._saver.write((path, _DELETED), partial(move_aside, path, aside))

        def undo() -> None:
            while hidden:
                self.index.show(hidden.pop())
            self._saver.write((path, _DELETED), partial(move_aside, aside, path))

        return undo

    def _add(self, record: Record, text: str) -> Entry:
        entry = Entry.of(record, self.folder / f"{new_id()}.txt")
        if self.loading is None:
            self._enter(entry)
        else:
            self._waiting.append(entry)
            self._written.add(entry.path.name)
        self._saver.write(entry.path, partial(write_file, entry.path, text))
        return entry

    def _enter(self, entry: Entry) -> None:
        self.index.show(entry)
        self.index.count(entry)
        if entry.counts:
            self._awards[entry.name] = self.index.achievements[entry.profile].award(entry)

    def _read(self, task: Task) -> Index:
        index = Index()
        listed = _record_files(self.folder, index.unreadable)
        deleted = _record_files(self.folder / _DELETED, index.unreadable)
        shown = {file.path for file in listed}
        # A name is in `_written` before its file exists, so no game is counted twice.
        files = [file for file in listed + deleted if file.name not in self._written]
        files.sort(key=_BY_NAME)
        cache = HistoryCache(self._cache_path)
        reported = time.monotonic()
        for count, file in enumerate(files):
            if task.cancelled:
                break
            for entry in _entries(file, cache, index.unreadable):
                index.count(entry)
                if file.path in shown:
                    index.show(entry)
            if time.monotonic() - reported > _REPORT_SECONDS:
                reported = time.monotonic()
                task.report(setattr, self, "loading", count / len(files))
        if not task.cancelled:
            for profile, challenges in index.challenges.items():
                index.achievements[profile] = cache.achievements(profile, challenges)
        cache.save(files)  # after a cancellation too, so that short visits add up
        return index

    def _loaded(self, index: Index) -> None:
        self.index = index
        self.loading = None
        for entry in self._waiting:
            self._enter(entry)
        self._tell_loaded(index.players)


def _record_files(folder: Path, problems: list[Message]) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as files:
            return [
                one for one in files if one.name.lower().endswith(".txt") and one.name[0] != "."
            ]
    except (FileNotFoundError, NotADirectoryError):
        pass
    except OSError as error:
        problems.append(Message(FileProblem.UNREADABLE, path=folder, cause=error))
    return []


def _entries(
    file: os.DirEntry[str], cache: HistoryCache, problems: list[Message]
) -> Sequence[Entry]:
    try:
        return cache.entries(file)
    except OSError as error:
        problems.append(Message(FileProblem.UNREADABLE, path=Path(file.path), cause=error))
    except InputError as error:
        problems.append(Message(error.reason, **error.facts))
    return ()
