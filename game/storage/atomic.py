"""Writing a file so that a crash leaves the old one or the new one, never a mixture."""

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
    """A name to write under, and the file that it will replace: a link stays a link."""
    target = Path(os.path.realpath(path))
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
    except FileExistsError:
        raise SaveError(
            path, Message(StorageProblem.NOT_A_FOLDER, name=target.parent.name)
        ) from None
    # Only now that the folder is there does a name that is too long show, and only `stat` reports that.
    with suppress(FileNotFoundError):
        if not stat.S_ISREG(path.stat().st_mode):
            raise SaveError(
                path, Message(FormatProblem.FOLDER if path.is_dir() else FormatProblem.NOT_A_FILE)
            )
    return target.with_name(f".{secrets.token_hex(6)}.part"), target


def move_file(source: Path, target: Path) -> Path:
    """On Windows a virus scanner may hold either file for a moment."""
    for _ in range(10):
        with suppress(PermissionError):
            return source.replace(target)
        time.sleep(0.05)
    return source.replace(target)


def move_aside(source: Path, target: Path) -> None:
    """To or from a folder of deleted files. The file's time becomes that of the move."""
    try:
        if source.exists():
            target.parent.mkdir(exist_ok=True)
            move_file(source, target).touch()
    except OSError as error:
        raise SaveError(target, error) from None


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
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
    """A name for a file. Later ones sort later."""
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{secrets.token_hex(2)}"


def check_writable(path: Path) -> None:
    """Fail now, and not after the long work whose result goes there."""
    try:
        draft, _ = _draft(path)
        draft.touch()
        draft.unlink()
    except OSError as error:
        raise SaveError(path, error) from None


@contextmanager
def reserved(path: Path) -> Iterator[Path]:
    """That name, or one with a number added if it is taken. No other program can get the same one."""
    names = (
        path if number == 1 else path.with_stem(f"{path.stem}-{number}") for number in count(1)
    )
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        for name in names:
            with suppress(FileExistsError):
                name.touch(exist_ok=False)
                break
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
