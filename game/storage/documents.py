"""Small versioned JSON files that are never wiped, however damaged."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Annotated, Any, Final, Generic, TypeVar

import msgspec
from msgspec import Meta

from ..bridge import FileProblem, InputError, Message, quoted
from ..formats.migrations.documents import migrated
from ..formats.problems import FormatProblem
from ..formats.schemas import Stored
from ..text.numbers import file_size
from .atomic import SaveError, move_file, write_file
from .problems import StorageProblem

_MOST_BYTES: Final = 5_000_000
_LOCK_SECONDS: Final = 10
_DAMAGE: Final = (ValueError, LookupError, TypeError, RecursionError)  # what bad content raises

S = TypeVar("S", bound=Stored)
T = TypeVar("T")
Json = dict[str, Any]


class Document(Generic[S]):
    """One file of a schema. Problems in reading it go to `tell`."""

    def __init__(self, path: Path, schema: type[S], tell: Callable[[Message], None]) -> None:
        self._path = path
        self._schema = schema
        self._tell = tell
        self.refused: set[str] = set()  # keys whose values fell back to their defaults
        self.damaged = b""  # what the file held, if it could not be used
        self._writable = True
        self._seen: bytes | None = None  # what this copy of the program last read or wrote

    def load(self, use: Callable[[S], T]) -> T | None:
        """Return what `use` makes of the content, or None if it is missing, damaged or refused."""
        try:
            self._seen = self._read()
            data = self._parsed(self._seen)
            if data is None:
                self._tell(Message(StorageProblem.LATER_VERSION, name=self._path.name))
                self._path = self._path.with_suffix(f".v{self._schema.VERSION}.json")
                self._seen = None
                return self.load(use)
            return use(self._converted(data))
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (OSError, InputError) as error:
            self._set_aside(error)
        except json.JSONDecodeError as error:
            self._set_aside(
                Message(FormatProblem.BROKEN_JSON, line=error.lineno, column=error.colno)
            )
        except msgspec.ValidationError as error:
            self._set_aside(Message(FileProblem.WRONG_VALUE, detail=quoted(error, 200)))
        except _DAMAGE:
            self._set_aside(Message(FileProblem.DAMAGED))
        return None

    def save(self, content: S, merge: Callable[[Json, Json], Json] | None = None) -> bool:
        """Write the content, joined by `merge` to what the file holds.

        Without `merge`, write nothing and return False if another copy has changed the file.
        """
        if not self._writable:
            return True
        data = msgspec.to_builtins(content)
        raw = self._seen
        with self._locked():
            with suppress(OSError):
                raw = self._read()
            if not merge and raw != self._seen:
                return False
            with suppress(*_DAMAGE):
                theirs = self._parsed(raw) if merge and raw else None
                if merge and theirs is not None:
                    data = merge(data, theirs)
            raw = json.dumps({"version": content.VERSION, **data}, indent=1).encode() + b"\n"
            write_file(self._path, raw)
            self._seen = raw
        return True

    def _parsed(self, raw: bytes) -> Json | None:
        """Return the data in the present format, or None if it is from a later one."""
        if len(raw) > _MOST_BYTES:
            raise InputError(FormatProblem.TOO_LARGE, size=file_size(_MOST_BYTES))
        if not raw.strip(b" \t\r\n\0"):
            raise InputError(FormatProblem.EMPTY)
        # The text is parsed only here. Migrations need plain data, and msgspec's decoder takes no
        # byte-order mark and names no line for a fault, so msgspec only checks the values.
        data = json.loads(raw)
        version = msgspec.convert(data["version"], Annotated[int, Meta(ge=1)])
        if version > self._schema.VERSION:
            return None
        del data["version"]
        return migrated(self._schema, data, version)

    def _converted(self, data: Json) -> S:
        try:
            return msgspec.convert(data, self._schema)
        except msgspec.ValidationError:
            return self._without_wrong_values(data)

    def _without_wrong_values(self, data: Json) -> S:
        """Return the content, with each wrong value that has a default replaced by that default."""
        fields = msgspec.structs.fields(self._schema)
        kept = {
            field.name: data[field.name]
            for field in fields
            if field.required and field.name in data
        }
        msgspec.convert(kept, self._schema)
        for name in (field.name for field in fields if not field.required and field.name in data):
            try:
                msgspec.convert(kept | {name: data[name]}, self._schema)
                kept[name] = data[name]
            except msgspec.ValidationError:
                self.refuse_value(name, data[name])
        return msgspec.convert(kept, self._schema)

    def refuse_value(self, key: str, value: object) -> None:
        self.refused.add(key)
        self._tell(Message(StorageProblem.BAD_VALUE, name=self._path.name, key=key, value=value))

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """Keep other copies of the program from writing between our reading and our writing."""
        from filelock import FileLock  # here, because importing it would delay the first frame

        try:
            with FileLock(self._path.with_name(".lock"), _LOCK_SECONDS):
                yield
        except OSError as error:
            raise SaveError(self._path, error) from None

    def _read(self) -> bytes:
        with self._path.open("rb") as stream:
            return stream.read(_MOST_BYTES + 1)

    def _set_aside(self, cause: Message | OSError) -> None:
        self.damaged = self._seen or b""
        names = (self._path.with_suffix(f".damaged-{number}.json") for number in count(1))
        try:
            aside = move_file(self._path, next(name for name in names if not name.exists()))
            self._tell(
                Message(
                    StorageProblem.SET_ASIDE, name=self._path.name, cause=cause, aside=aside.name
                )
            )
        except OSError:
            self._writable = False
            self._tell(Message(StorageProblem.LEFT_ALONE, name=self._path.name, cause=cause))
