"""Writing a file so that a crash leaves the old one or the new one, never a mixture."""

import os
import secrets
import shutil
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
        raise SaveError(path, Message(StorageProblem.NOT_A_FOLDER, name=target.parent.name)) from None
    # Only now that the folder is there does a name that is too long show.
    if path.exists() and not path.is_file():
        raise SaveError(path, Message(FormatProblem.FOLDER if path.is_dir() else FormatProblem.NOT_A_FILE))
    return target.with_name(f".{secrets.token_hex(6)}.part"), target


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
        draft.replace(target)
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


def unused(path: Path) -> Path:
    """That name, or one with a number added if it is taken."""
    names = (path if number == 1 else path.with_stem(f"{path.stem}-{number}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def sweep_drafts(folder: Path) -> None:
    """Remove what a killed program left half written. A recent draft may be another copy's."""
    with suppress(OSError):
        for draft in (*folder.glob(".*.part"), *folder.glob("*/.*.part")):
            if time.time() - draft.stat().st_mtime > 86_400:
                draft.unlink()
