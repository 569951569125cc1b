"""The file from which a stopped tournament goes on: a header, and a line for each batch of games.

Lines are only ever added. Each has a checksum, so one that is torn or damaged costs only itself.
"""

import os
import secrets
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Final, Literal

import msgspec
from msgspec import Meta, Raw, Struct

from ..bridge import FileProblem, Message
from ..storage.atomic import SaveError, move_file, new_id, write_file
from ..storage.problems import StorageProblem
from .entrants import Entrant
from .fingerprints import digest, fingerprint, identity
from .problems import ArenaProblem
from .round_robin import Batch, MatchRules

_VERSION: Final = 3
_DAMAGE: Final = (msgspec.DecodeError, ValueError, RecursionError)


class Header(Struct):
    """What a tournament is. It names no file and no command."""

    version: Literal[3]
    id: Annotated[str, Meta(pattern=r"\A[0-9a-f-]{1,40}\Z")]  # names the window's results
    terms: MatchRules
    seeded: bool  # whether the user chose the seed
    entrants: list[str]  # their identities

    @property
    def file_name(self) -> str:
        """Return a name that the same request finds again."""
        asked = self.terms if self.seeded else self.terms._replace(seed=-1)
        return f"{digest(self.version, *asked, *self.entrants)}.jsonl"


class _Entry(Struct):
    fingerprints: tuple[str, str]
    batch: Batch


class _CheckedEntry(Struct):
    check: int
    entry: Raw


def _header_of(path: Path) -> Header | None:
    with suppress(OSError, *_DAMAGE), path.open("rb") as stream:
        return msgspec.json.decode(stream.readline(), type=Header)
    return None


def _checksum(header: Header, entry: bytes) -> int:
    # With the seed in it, lines that another copy played from another seed are never mixed in.
    return zlib.crc32(entry, header.terms.seed % 2**32)


def read_entries(path: Path) -> Iterator[_Entry]:
    """Yield what the whole lines of a file hold."""
    if not (header := _header_of(path)):
        return
    with suppress(OSError), path.open("rb") as stream:
        for text in stream:
            with suppress(*_DAMAGE):
                line = msgspec.json.decode(text, type=_CheckedEntry)
                if line.check == _checksum(header, bytes(line.entry)):
                    yield msgspec.json.decode(line.entry, type=_Entry)


def stopped_in(folder: Path) -> list[Header]:
    """Return the tournaments that can go on, the latest first."""
    headers = filter(None, map(_header_of, folder.glob("*.jsonl")))
    return sorted(headers, key=lambda header: header.id, reverse=True)


def header_for(entrants: Sequence[Entrant], terms: MatchRules, seeded: bool = False) -> Header:
    """Return the header of a new tournament. Unless it is `seeded`, its seed is drawn here."""
    seed = terms.seed if seeded else secrets.randbits(32)
    identities = [identity(entrant.player) for entrant in entrants]
    return Header(_VERSION, new_id(), terms._replace(seed=seed), seeded, identities)


def _described(header: Header) -> str:
    given = header.terms._asdict() | ({} if header.seeded else {"seed": None})
    flags = (f"--{name} {value}" for name, value in given.items() if value is not None)
    return " ".join(flags)


class Journal:
    """Keeps one tournament's games. What the user should know goes to `tell`."""

    def __init__(
        self,
        folder: Path,
        entrants: Sequence[Entrant],
        header: Header,
        tell: Callable[[Message], object],
    ) -> None:
        self.header = header
        self._path = folder / header.file_name
        self._entrants = entrants
        self._fingerprints = [fingerprint(entrant.player) for entrant in entrants]
        self._tell = tell
        self._unwritten: list[bytes] = []
        self._warned = False

    def resume(self) -> list[Batch]:
        """Take up the same tournament if it was stopped, and return the games that still count."""
        stored = _header_of(self._path)
        if not (stored and stored.file_name == self._path.name):
            self._set_aside()
            self._mention_similar()
            return []
        self.header = stored
        kept = {}
        latest: dict[int, str] = {}
        for entry in read_entries(self._path):
            batch = entry.batch
            latest.update(zip(batch.pair, entry.fingerprints, strict=True))
            if entry.fingerprints == self._fingerprints_of(batch):
                kept[batch.pair, batch.first_game] = batch
        games = sum(len(batch.games) for batch in kept.values())
        self._tell(Message(ArenaProblem.GOING_ON, games=games))
        changed = [one for one in sorted(latest) if latest[one] != self._fingerprints[one]]
        if changed:
            names = ", ".join(self._entrants[one].name for one in changed)
            self._tell(Message(ArenaProblem.CHANGED, names=names))
        return list(kept.values())

    def add(self, batch: Batch) -> None:
        """Write a batch, unless it was cut short and so has to be played again."""
        if len(batch.games) == self.header.terms.batch_size(batch.first_game):
            entry = msgspec.json.encode(_Entry(self._fingerprints_of(batch), batch))
            line = _CheckedEntry(_checksum(self.header, entry), Raw(entry))
            self._unwritten.append(msgspec.json.encode(line))
            self.flush()

    def flush(self) -> None:
        """Write what is unwritten. On a full disk it stays so, and the tournament goes on."""
        try:
            self._append()
        except SaveError as error:
            if not self._warned:
                self._tell(Message(ArenaProblem.NOT_RESUMABLE, cause=error))
            self._warned = True

    def discard(self) -> None:
        """Forget the games, so that the same request begins a new tournament."""
        self._unwritten = []
        with suppress(OSError):
            self._path.unlink()

    def _append(self) -> None:
        if not self._unwritten:
            return
        try:
            if not self._path.exists():
                write_file(self._path, msgspec.json.encode(self.header))
            with self._path.open("ab") as stream:
                while self._unwritten:
                    # The line break comes first, so that it also ends a line that was torn.
                    stream.write(b"\n" + self._unwritten[-1])
                    stream.flush()
                    os.fsync(stream.fileno())
                    self._unwritten.pop()
        except OSError as error:
            raise SaveError(self._path, error) from None

    def _fingerprints_of(self, batch: Batch) -> tuple[str, str]:
        one, other = batch.pair
        return self._fingerprints[one], self._fingerprints[other]

    def _set_aside(self) -> None:
        with suppress(OSError):
            if self._path.exists():
                aside = move_file(self._path, self._path.with_suffix(f".damaged-{new_id()}"))
                cause = Message(FileProblem.DAMAGED)
                name = self._path.name
                self._tell(
                    Message(StorageProblem.SET_ASIDE, name=name, cause=cause, aside=aside.name)
                )

    def _mention_similar(self) -> None:
        """Say why a stopped tournament between mostly the same entrants does not go on."""
        now = set(self.header.entrants)
        for other in stopped_in(self._path.parent):
            if 2 * len(now.intersection(other.entrants)) > len(now.union(other.entrants)):
                path = self._path.with_name(other.file_name)
                problem = ArenaProblem.OTHER_ENTRANTS
                if other.entrants == self.header.entrants:
                    problem = ArenaProblem.OTHER_TERMS
                self._tell(Message(problem, terms=_described(other), path=path))
                return
