"""Spares a start from replaying every record. The records stay the truth: this file may be lost."""

import hashlib
import os
import time
from contextlib import suppress
from pathlib import Path
from typing import Final

import msgspec
from msgspec import Struct

from ... import VERSION
from ...arena.handicaps import CUBE_WORTH
from ...formats.reader import read_all
from ...formats.record import RECORD_VERSION
from ...rules import CATALOGUE, DEFAULT_GAME, GAMES
from ...storage.atomic import SaveError, write_file
from .achievements import Achievements
from .entries import Entry

CACHE_NAME: Final = "records.cache"
# A file system may keep times to two seconds, so a second edit within them could go unseen.
SETTLING_SECONDS: Final = 2
_DIGEST_BYTES: Final = hashlib.sha256().digest_size


class _Row(Struct, array_like=True, gc=False):
    stamp: tuple[int, int, int]
    entries: tuple[Entry, ...]


class _Totals(Struct, array_like=True):
    """What a player had earned after their first so many games."""

    games: int
    digest: bytes  # of those games' entries
    achievements: Achievements


class _Content(Struct, array_like=True):
    rows: dict[bytes, _Row] = {}  # by path
    totals: dict[str, _Totals] = {}  # by player


class HistoryCache:
    """Reads records, and remembers their entries for as long as each file stays as it was.

    Every row is checked against its file, so it does not matter which running copy wrote it.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._content = self._load()
        self._changed = False

    def entries(self, file: os.DirEntry[str]) -> tuple[Entry, ...]:
        """Return the games in that file. Raises OSError or InputError if it cannot be read."""
        status = file.stat()
        stamp = status.st_size, status.st_mtime_ns, status.st_ctime_ns
        row = self._content.rows.get(os.fsencode(file.path))
        if row and row.stamp == stamp:
            return row.entries
        settled = abs(time.time() - status.st_mtime) > SETTLING_SECONDS
        path = Path(file.path)
        records = read_all(path, GAMES[DEFAULT_GAME])
        entries = tuple(Entry.of(record, path, part) for part, record in enumerate(records))
        if settled:
            self._content.rows[os.fsencode(file.path)] = _Row(stamp, entries)
            self._changed = True
        return entries

    def achievements(self, profile: str, games: list[Entry]) -> Achievements:
        """Return what the player earned in those games. Only new ones have to be counted."""
        totals = self._content.totals.get(profile)
        if not totals or totals.digest != _digest(msgspec.msgpack.encode(games[: totals.games])):
            totals = _Totals(0, b"", Achievements())
        if new_games := games[totals.games :]:
            for entry in new_games:
                totals.achievements.add(entry)
            digest = _digest(msgspec.msgpack.encode(games))
            self._content.totals[profile] = _Totals(len(games), digest, totals.achievements)
            self._changed = True
        return totals.achievements

    def save(self, files: list[os.DirEntry[str]]) -> None:
        """Keep what is known of those files. If that fails, the next start reads them again."""
        paths = (os.fsencode(file.path) for file in files)
        rows = {path: self._content.rows[path] for path in paths if path in self._content.rows}
        if self._changed or len(rows) != len(self._content.rows):
            with suppress(SaveError):
                content = msgspec.msgpack.encode(_Content(rows, self._content.totals))
                write_file(self._path, _digest(content) + content)

    def _load(self) -> _Content:
        with suppress(OSError, msgspec.DecodeError):
            raw = self._path.read_bytes()
            content = raw[_DIGEST_BYTES:]
            if raw[:_DIGEST_BYTES] == _digest(content):
                return msgspec.msgpack.decode(content, type=_Content)
        return _Content()


def _digest(content: bytes) -> bytes:
    """Return a hash that covers our version too, since another may read a record differently."""
    ratings = [info.ratings for info in CATALOGUE.values()]
    writer = repr((VERSION, RECORD_VERSION, Entry.__struct_fields__, ratings, CUBE_WORTH))
    return hashlib.sha256(writer.encode() + content).digest()
