"""Small versioned JSON files that are never wiped, however damaged."""

import json
from collections.abc import Callable, Container
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, Final, TypeVar

from ai.errors import InputError, cause
from game.store.atomic import replacing

_MOST_BYTES: Final = 5_000_000
T = TypeVar("T")


class Document:
    """`title` names the file in messages, which go to `tell`."""

    def __init__(self, path: Path, title: str, version: int, tell: Callable[[str], None]) -> None:
        self._path = path
        self._title = title
        self._version = version
        self._tell = tell
        self._writable = True
        self._seen: bytes | None = None  # what this copy of the program last read or wrote

    def load(self, parse: Callable[[dict[str, Any]], T]) -> T | None:
        """What `parse` makes of the file, or None if there is nothing usable. `parse` may raise freely."""
        try:
            with self._path.open("rb") as stream:
                raw = stream.read(_MOST_BYTES + 1)
            self._seen = raw
            if len(raw) > _MOST_BYTES:
                raise InputError("it is far too large")
            if not raw.strip(b" \t\r\n\0"):
                raise InputError("it is empty")
            data = json.loads(raw)
            if type(data["version"]) is not int or data["version"] < 1:
                raise InputError("it has no proper version")
            if data["version"] > self._version:
                self._tell(
                    f"{self._title} is from a later Cubeline. It is left as it is; this one keeps its own."
                )
                self._path = self._path.with_suffix(f".v{self._version}.json")
                return self.load(parse)
            return parse(data)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            self._set_aside(cause(error))
        except InputError as error:
            self._set_aside(str(error))
        except json.JSONDecodeError as error:
            self._set_aside(f"it is damaged at line {error.lineno}, column {error.colno}")
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            self._set_aside("it is damaged")
        return None

    def save(self, data: dict[str, Any], only: Container[str] | None = None) -> None:
        """Entries that `only` leaves out stay as the file has them: another copy may have changed those."""
        if self._writable:
            if only is not None:
                theirs = self._peek()
                data = {
                    name: value if name in only else theirs.get(name, value) for name, value in data.items()
                }
            raw = json.dumps({"version": self._version, **data}, indent=1).encode() + b"\n"
            with replacing(self._path) as stream:
                stream.write(raw)
            self._seen = raw

    def changed_elsewhere(self) -> bool:
        """Whether another copy of the program has written it since this one looked."""
        try:
            with self._path.open("rb") as stream:
                return stream.read(_MOST_BYTES + 1) != self._seen
        except OSError:
            return False

    def _peek(self) -> dict[str, Any]:
        with suppress(OSError, ValueError, RecursionError), self._path.open("rb") as stream:
            data = json.loads(stream.read(_MOST_BYTES))
            if isinstance(data, dict) and data.get("version") == self._version:
                return data
        return {}

    def _set_aside(self, why: str) -> None:
        names = (self._path.with_suffix(f".damaged-{number}.json") for number in count(1))
        try:
            aside = next(name for name in names if not name.exists())
            self._path.rename(aside)
            self._tell(f"{self._title} could not be read: {why}. It was kept as {aside.name}.")
        except OSError:
            self._writable = False
            self._tell(
                f"{self._title} could not be read: {why}. It is left as it is, so changes will not be kept."
            )


def field(data: dict[str, Any], name: str, kind: type[T], allowed: Callable[[T], bool] = lambda _: True) -> T:
    value = data.get(name)
    if not (isinstance(value, kind) and type(value) is kind and allowed(value)):
        raise InputError(f'its "{name}" is missing or wrong')
    return value
