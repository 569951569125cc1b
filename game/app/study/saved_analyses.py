"""The list of analyses that were changed. Each stays until its owner deletes it."""

import time
from dataclasses import replace
from functools import partial
from pathlib import Path

from ...bridge import InputError
from ...formats.record import Record
from ...storage.analyses import AnalysisFolder, FolderChanges, SavedAnalysis
from ..saver import Saver
from ..tasks import Tasks


class SavedAnalyses:
    """The saved analyses. Changes show at once, and reach the disk in the background."""

    def __init__(self, user_folder: Path, tasks: Tasks, saver: Saver) -> None:
        self._folder = AnalysisFolder(user_folder)
        self._tasks = tasks
        self._saver = saver
        self._all: dict[str, SavedAnalysis] = {}
        self._unwritten: dict[str, SavedAnalysis] = {}
        self.unreadable: list[InputError] = []
        self.loading = True
        self.rescan()

    def __contains__(self, analysis_id: str) -> bool:
        return analysis_id in self._all

    @property
    def unwritten(self) -> list[SavedAnalysis]:
        """The analyses whose latest changes have not reached the disk."""
        return list(self._unwritten.values())

    def owned_by(self, profile_id: str) -> list[SavedAnalysis]:
        """Return a player's analyses, the latest last."""
        owned = (one for one in self._all.values() if one.record.profile == profile_id)
        return sorted(owned, key=lambda one: one.changed)

    def rescan(self) -> None:
        """Catch up with the folder, which another copy of the program may have changed."""
        self._tasks.start("games", lambda _: self._folder.scan(), self._scanned)

    def save(self, analysis_id: str, record: Record) -> None:
        game = record.game.whole_copy()
        game.go_to(len(game.main_line))
        self._write(SavedAnalysis(analysis_id, replace(record, game=game), time.time()))

    def delete(self, saved: SavedAnalysis) -> None:
        self._all.pop(saved.id, None)
        self._unwritten.pop(saved.id, None)
        self._saver.write((self, saved.id), partial(self._folder.delete, saved.id))

    def restore(self, saved: SavedAnalysis) -> None:
        """Undo a deletion."""
        if saved.id not in self:
            self._write(saved)

    def _write(self, saved: SavedAnalysis) -> None:
        def write() -> None:
            self._folder.save(saved.id, saved.record.annotated_text())

        def written(_: None) -> None:
            if self._unwritten.get(saved.id) is saved:
                del self._unwritten[saved.id]

        self._all[saved.id] = saved
        self._unwritten[saved.id] = saved
        self._saver.write((self, saved.id), write, written)

    def _scanned(self, changes: FolderChanges) -> None:
        for analysis_id in changes.gone:
            if analysis_id not in self._unwritten:
                self._all.pop(analysis_id, None)
        self._all.update((one.id, one) for one in changes.found)
        self.unreadable = changes.unreadable
        self.loading = False
