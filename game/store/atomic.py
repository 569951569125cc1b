"""Writing a file so that a crash leaves the old one or the new one, never a mixture."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from ai.errors import InputError, cause, quoted


class SaveError(InputError):
    def __init__(self, path: Path, why: str) -> None:
        super().__init__(f"cannot write {quoted(path, 300)}: {why}")


def _draft(path: Path) -> Path:
    if path.is_dir():
        raise SaveError(path, "it is a folder")
    if path.exists() and not path.is_file():
        raise SaveError(path, "it is not an ordinary file")
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.with_name(f".{secrets.token_hex(6)}.part")


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    draft = None
    try:
        draft = _draft(path)
        with draft.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    except OSError as error:
        raise SaveError(path, cause(error)) from None
    finally:
        if draft:
            with suppress(OSError):
                draft.unlink()


def check_writable(path: Path) -> None:
    """Fail now, and not after the long work whose result goes there."""
    try:
        draft = _draft(path)
        draft.touch()
        draft.unlink()
    except OSError as error:
        raise SaveError(path, cause(error)) from None
