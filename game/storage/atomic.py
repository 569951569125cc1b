"""Writing a file so that a crash leaves the old one or the new one, never a mixture.

The standard library has no call for this, and its temporary files ignore the user's umask.
"""

import os
import secrets
import shutil
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import IO

from ..bridge import InputError, Message
from ..formats.problems import FormatProblem
from .problems import StorageProblem


class SaveError(InputError):
    """A file could not be written."""

    def __init__(self, path: Path, cause: Message | OSError) -> None:
        super().__init__(StorageProblem.UNWRITABLE, path=path, cause=cause)


def _draft(path: Path) -> tuple[Path, Path]:
    """Return a name to write under, and the file that it will replace. A link stays a link."""
    target = Path(os.path.realpath(path))
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
    except FileExistsError:
        cause = Message(StorageProblem.NOT_A_FOLDER, name=target.parent.name)
        raise SaveError(path, cause) from None
    # A name that is too long shows only once its folder exists, and only to `stat`.
    with suppress(FileNotFoundError):
        if not stat.S_ISREG(path.stat().st_mode):
            problem = FormatProblem.FOLDER if path.is_dir() else FormatProblem.NOT_A_FILE
            raise SaveError(path, Message(problem))
    return target.with_name(f".{secrets.token_hex(6)}.part"), target


def move_file(source: Path, target: Path) -> Path:
    """Move a file over another, with retries, since a virus scanner on Windows may hold either."""
    for _ in range(10):
        with suppress(PermissionError):
            return source.replace(target)
        time.sleep(0.05)
    return source.replace(target)


def move_aside(source: Path, target: Path) -> None:
    """Move a file to or from a folder of deleted files, and set its time to that of the move."""
    try:
        if source.exists():
            target.parent.mkdir(exist_ok=True)
            move_file(source, target).touch()
    except OSError as error:
        raise SaveError(target, error) from None


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Yield a stream that replaces the file when the block ends well. Raise SaveError."""
    draft = None
    try:
        draft, target = _draft(path)
        with draft.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        with suppress(OSError):
            shutil.copymode(target, draft)
        move_file(draft, target)
    except OSError as error:
        raise SaveError(path, error) from None
    finally:
        if draft:
            with suppress(OSError):
                draft.unlink()


def write_file(path: Path, content: bytes | str) -> None:
    with replacing(path) as stream:
        stream.write(content if isinstance(content, bytes) else content.encode("utf-8", "replace"))


def new_id() -> str:
    """Return a unique name for a file. Later names sort later."""
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{secrets.token_hex(2)}"


def check_writable(path: Path) -> None:
    """Raise SaveError if the file cannot be written. Call this before long work."""
    try:
        draft, _ = _draft(path)
        draft.touch()
        draft.unlink()
    except OSError as error:
        raise SaveError(path, error) from None


@contextmanager
def reserved(path: Path) -> Iterator[Path]:
    """Create an empty file and yield its path, which has a number added if the name is taken."""
    name = path
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        for number in count(2):
            with suppress(FileExistsError):
                name.touch(exist_ok=False)
                break
            name = path.with_stem(f"{path.stem}-{number}")
    except OSError as error:
        raise SaveError(path, error) from None
    try:
        yield name
    except BaseException:
        with suppress(OSError):
            name.unlink()
        raise


def sweep_drafts(folder: Path) -> None:
    """Remove what a killed program left half written. A recent draft may be another copy's."""
    with suppress(OSError):
        for draft in (*folder.glob(".*.part"), *folder.glob("*/.*.part")):
            if time.time() - draft.stat().st_mtime > 86_400:
                draft.unlink()
