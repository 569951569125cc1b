"""The folder of analyses, one record file each."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..bridge import InputError
from ..formats.migrations.analyses import older_analyses
from ..formats.reader import read_file, read_record
from ..formats.record import Record
from ..rules.catalogue import DEFAULT_GAME, GAMES
from .atomic import SaveError, new_id, write_file


class SavedAnalysis(NamedTuple):
    """An analysis as it was last changed."""

    id: str  # within this run of the program
    record: Record
    changed: float  # seconds since the epoch


class FolderChanges(NamedTuple):
    """How the folder differs from what this copy of the program knew of it."""

    found: list[SavedAnalysis]
    gone: list[str]
    unreadable: list[InputError]


class AnalysisFolder:
    """Reads and writes analyses. Its methods must be called one at a time.

    No file is ever rewritten: a save writes a new one and then removes the last. So if two copies
    of the program change one analysis, both versions stay.
    """

    def __init__(self, user_folder: Path) -> None:
        self._user_folder = user_folder
        self._path = user_folder / "analyses"
        self._files: dict[str, Path] = {}

    def save(self, analysis_id: str, text: str) -> None:
        """Store the text of a record. If that fails, the last version stays."""
        path = self._path / f"{new_id()}.txt"
        try:
            read_record(text, GAMES[DEFAULT_GAME])  # it may have outgrown the limits of a record
        except InputError as error:
            raise SaveError(self._path, error) from None
        try:
            write_file(path, text)
        except SaveError as error:
            # The folder is named, or each attempt's file would make a new message.
            raise InputError(error.reason, **error.facts | {"path": self._path}) from None
        last = self._files.get(analysis_id)
        self._files[analysis_id] = path
        if last:
            with suppress(OSError):
                last.unlink()

    def delete(self, analysis_id: str) -> None:
        if path := self._files.get(analysis_id):
            try:
                path.unlink(missing_ok=True)
            except OSError as error:
                raise SaveError(path, error) from None
            del self._files[analysis_id]

    def scan(self) -> FolderChanges:
        """Read the files that are new. One that cannot be read is left as it is."""
        paths: set[Path] = set()
        with suppress(OSError):
            paths.update(older_analyses(self._user_folder), self._path.glob("[!.]*.txt"))
        gone = [analysis_id for analysis_id, path in self._files.items() if path not in paths]
        for analysis_id in gone:
            del self._files[analysis_id]
        changes = FolderChanges([], gone, [])
        for path in sorted(paths - set(self._files.values())):
            try:
                changed = path.stat().st_mtime
                saved = SavedAnalysis(new_id(), read_file(path, GAMES[DEFAULT_GAME]), changed)
            except OSError:
                continue  # another copy has just replaced it
            except InputError as error:
                changes.unreadable.append(error)
                continue
            self._files[saved.id] = path
            changes.found.append(saved)
        return changes
