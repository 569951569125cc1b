"""Reading a JSON policy into an agent that plays exactly as its owner's program would."""

import io
import math
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path, PurePath
from typing import Any, Final

import numpy as np

from ... import bridge as ai
from ...text.numbers import file_size
from ..problems import FormatProblem
from . import spelling
from .spelling import RULES
from .stream import members

MOST_BYTES: Final = 1_000_000_000
_POSITIONS_PER_PASS: Final = 4000
_FOLDING: Final = ai.Folding(RULES, symmetry=False, seats=True)


@dataclass
class _Faults:
    counts: Counter[str] = field(default_factory=Counter)
    examples: dict[str, str] = field(default_factory=dict)

    def add(self, kind: str, example: str = "", count: int = 1) -> None:
        if count:
            self.counts[kind] += count
            self.examples.setdefault(kind, example and f" (such as {ai.quoted(example, 70)})")

    def lines(self) -> tuple[str, ...]:
        return tuple(
            f"left out, {kind}: {count:,}{self.examples[kind]}"
            for kind, count in self.counts.items()
        )


class _Reader:
    def __init__(self) -> None:
        self.faults = _Faults()
        self.parts: list[ai.Entries] = []
        self._begin()

    def _begin(self) -> None:
        self.letters: list[str] = []
        self._counts: list[int] = []
        self._moves: list[int] = []
        self._values: list[float] = []

    def add(self, name: str, listed: Any) -> None:
        letters = spelling.read_position(name)
        if letters is None or type(listed) is not dict:
            self.faults.add("entries that are not a position with its moves", name)
            return
        found: dict[int, float] = {}
        for text, value in listed.items():
            move = spelling.read_move(text)
            if move is None:
                self.faults.add("moves that Quixo does not have", text)
            elif type(value) not in (float, int) or not abs(value) < 1e300:
                self.faults.add("values that are not numbers", str(value))
            else:
                if move in found:
                    self.faults.add("moves listed twice", text)
                    if found[move] >= value:
                        continue
                    del found[move]
                found[move] = value
        if not listed:
            self.faults.add("positions with no moves", name)
        self.letters.append(letters)
        self._counts.append(len(found))
        self._moves += found
        self._values += found.values()

    def flush(self) -> None:
        positions, sides = spelling.boards(self.letters)
        entries = ai.Entries(
            ai.pack(RULES, positions) | sides * np.uint64(_FOLDING.side_bit),
            np.zeros(positions.size, np.uint32),
            np.array(self._counts, np.uint8),
            np.array(self._moves, np.uint8),
            np.array(self._values, np.float64),
        )
        owners = positions.take(entries.owners())
        going = RULES.verdict(owners.mine, owners.theirs) == ai.GOING
        legal = RULES.allows(owners.mine, owners.theirs, entries.columns)
        self.faults.add("moves in a finished game", count=int((~going).sum()))
        self.faults.add("moves that take the opponent's cube", count=int((going & ~legal).sum()))
        self.parts.append(entries.keep(going & legal))
        self._begin()


@contextmanager
def _opened(path: Path) -> Iterator[tuple[io.BufferedReader, int]]:
    """Open a plain file, or a zip that holds one JSON file, and give the JSON and its size."""
    size = path.stat().st_size
    ai.require(path.is_file(), FormatProblem.NOT_A_FILE)
    if not zipfile.is_zipfile(path):
        with path.open("rb") as stream:
            yield stream, size
        return
    try:
        with zipfile.ZipFile(path) as archive:
            member = _only_json(archive)
            with archive.open(member) as packed:
                yield io.BufferedReader(packed), member.file_size  # type: ignore[arg-type]
    except (ai.InputError, OSError):
        raise
    except Exception:  # each way of compressing fails with an error of its own
        raise ai.InputError(ai.FileProblem.DAMAGED) from None


def _only_json(archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    # macOS adds a hidden twin of each file.
    found = [
        one for one in archive.infolist() if PurePath(one.filename.lower()).match("[!.]*.json")
    ]
    ai.require(len(found) == 1 and found[0].filename != "header.json", FormatProblem.NOT_ONE_JSON)
    return found[0]


def is_json_policy(path: Path) -> bool:
    """Return whether the file is JSON, plain or zipped, and so for `import_policy` to judge."""
    with suppress(OSError, ValueError), _opened(path) as (stream, _):
        return stream.read(64).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{")
    return False


def is_exported_json(path: Path) -> bool:
    """Return whether the file is plain JSON that begins with a Quixo position, or holds none."""
    with suppress(ai.InputError), path.open("rb") as stream:
        return all(spelling.read_position(name) for name, _ in islice(members(stream), 1))
    return False


def _read(path: Path, progress: Callable[[float], object]) -> tuple[ai.Entries, _Faults]:
    reader = _Reader()
    with _opened(path) as (stream, size):
        ai.require(size <= MOST_BYTES, FormatProblem.TOO_LARGE, size=file_size(MOST_BYTES))
        for count, member in enumerate(members(stream), 1):
            reader.add(*member)
            if count % _POSITIONS_PER_PASS == 0:
                reader.flush()
                progress(stream.tell() / size)
                if count == _POSITIONS_PER_PASS and not len(reader.parts[0]):
                    break  # some other kind of JSON
    reader.flush()
    entries = ai.Entries.merged(reader.parts)
    reader.faults.add(
        "earlier listings of the same position", count=sum(map(len, reader.parts)) - len(entries)
    )
    faults = "; ".join(reader.faults.lines()) or "no entries"
    ai.require(len(entries), FormatProblem.NO_POSITIONS, faults=faults)
    return entries, reader.faults


def import_policy(
    path: Path, name: str, progress: Callable[[float], object] = lambda _: None
) -> ai.Agent:
    """Return the agent in a JSON policy. Its notes, after the first, count what was left out."""
    try:
        entries, faults = _read(path, progress)
    except (ai.InputError, OSError) as error:
        raise ai.InputError(ai.FileProblem.UNREADABLE, path=path, cause=error) from None
    notes = (f"imported from {ai.quoted(path.name)}", *faults.lines())
    info = ai.AgentInfo(name, RULES.name, RULES.variant, "qtable", len(entries), notes=notes)
    return ai.Agent(info, ai.MoveTable(_FOLDING, entries, -math.inf, ordered=True))
