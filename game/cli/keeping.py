"""Writing a long command's results as they come, and losing none to a full disk."""

import shutil
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Final, NamedTuple

from ..bridge import InputError, Message
from ..storage.atomic import SaveError, new_id, reserved, write_file
from ..storage.signals import stop_signals_deferred
from .arguments import warn
from .problems import CommandProblem

Save = Callable[[Path], object]
_REST: Final = 20  # a summary is rewritten after this many times as long as its last writing took


class _Output(NamedTuple):
    path: Path
    save: Save
    number: int = 0  # tells apart new files that ask for one name
    rescued: bool = False  # whether the spare folder has it


def _write_new(content: bytes | str, path: Path) -> None:
    with reserved(path) as free:
        write_file(free, content)


class Keeper:
    """Writes a command's outputs. A file that fails goes to a spare folder, and the work goes on.

    At the end of its `with` block it tries those files again, and raises InputError if one fails.
    """

    def __init__(self) -> None:
        self._spare = Path(f"cubeline-{new_id()}")  # in the temporary folder
        self._unsaved: dict[tuple[Path, int], _Output] = {}
        self._stale: dict[Path, Save] = {}
        self._due: dict[Path, float] = {}
        self._added = 0
        self._error: SaveError | None = None

    def __enter__(self) -> "Keeper":
        return self

    def __exit__(self, *_: object) -> None:
        with stop_signals_deferred():
            stale = {(path, 0): _Output(path, save) for path, save in self._stale.items()}
            for output in (self._unsaved | stale).values():
                self._try(output)
        if not self._error:
            return
        if not self._unsaved:
            shutil.rmtree(self._spare_folder(), ignore_errors=True)
        elif all(unsaved.rescued for unsaved in self._unsaved.values()):
            raise InputError(CommandProblem.RESCUED, cause=self._error, path=self._spare_folder())
        else:
            raise self._error

    def save(self, path: Path, save: Save) -> None:
        """Write a file at once, by calling `save` with its path."""
        self._write(_Output(path, save))

    def add(self, path: Path, content: bytes | str) -> None:
        """Write a new file at once. If the name is taken, a number is added to it."""
        self._added += 1
        self._write(_Output(path, partial(_write_new, content), self._added))

    def refresh(self, path: Path, content: Callable[[], bytes]) -> None:
        """Rewrite a summary, seldom enough not to slow the work, and once more at the end."""
        self._stale[path] = lambda target: write_file(target, content())
        began = time.monotonic()
        if began >= self._due.get(path, began):
            self.save(path, self._stale[path])
            self._due[path] = began + _REST * (time.monotonic() - began)

    def _spare_folder(self) -> Path:
        """Return a place in the temporary folder, often on another disk, or else in this one."""
        with suppress(FileNotFoundError):  # there is no temporary folder with room in it
            return tempfile.gettempdir() / self._spare
        return self._spare

    def _write(self, output: _Output) -> None:
        warned = self._error is not None
        with stop_signals_deferred():
            self._try(output)
        if self._error and not warned:
            rescued = self._unsaved[output.path, output.number].rescued
            problem = CommandProblem.KEPT_ASIDE if rescued else CommandProblem.KEPT_IN_MEMORY
            warn(Message(problem, cause=self._error, path=self._spare_folder()))

    def _try(self, output: _Output) -> None:
        key = output.path, output.number
        self._stale.pop(output.path, None)
        try:
            output.save(output.path)
            self._unsaved.pop(key, None)
        except SaveError as error:
            self._error = error
            self._unsaved[key] = output
            if not output.rescued:
                with suppress(SaveError):
                    output.save(self._spare_folder() / output.path.name)
                    self._unsaved[key] = output._replace(rescued=True)
