"""All that the window works on, opened from the user's folder and kept saved there."""

from functools import partial
from pathlib import Path
from typing import Any

from game.host import Host
from game.notices import Notices
from game.store import preferences
from game.store.documents import Document
from game.store.library import Library, clean_name
from game.store.preferences import Preferences
from game.training import plan
from game.training.plan import Plan
from game.training.trainer import Trainer
from game.worker import Worker


class Home:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.notices = notices = Notices()
        # Two, so that a move is on disk at once even while a large agent is being written.
        self._saver = Worker("saver", notices.fail)
        self.worker = Worker("agents", notices.fail)
        self._settings_file = Document(
            folder / "settings.json", "The settings file", preferences.VERSION, notices.warn
        )
        self._plan_file = Document(
            folder / "training.json", "The training set-up", plan.VERSION, notices.warn
        )
        self.preferences = self._settings_file.load(Preferences.from_json) or Preferences()
        self.plan = self._plan_file.load(Plan.from_json) or Plan.usual()
        self._saved = self._documents()
        self.library = Library(folder / "agents", self.worker, notices)
        self.host = Host(folder / "games", self.preferences, self.library, self._saver, notices)
        self.trainer: Trainer | None = None

    @property
    def training(self) -> bool:
        return self.trainer is not None and self.trainer.state != "done"

    @property
    def busy(self) -> bool:
        """Whether news may come from another thread."""
        return self._saver.busy or self.worker.busy or self.training

    def train(self, name: str) -> None:
        if self.trainer:
            self.trainer.close()
        name = clean_name(name) or self.library.free_name()
        self.trainer = Trainer(self.plan.game, self.plan.settings, name, self.library, self.notices)

    def poll(self) -> bool:
        """Take in the other threads' news, and say whether there was any."""
        return any([self._saver.poll(), self.worker.poll(), self.trainer is not None and self.trainer.poll()])

    def save_changes(self) -> None:
        documents = self._documents()
        for file, data in documents.items():
            if data != self._saved[file]:
                self._saver.submit(partial(file.save, data))
        self._saved = documents

    def close(self) -> None:
        self.save_changes()
        self.host.close()
        if self.trainer:
            self.trainer.close()
        self.worker.close()
        self._saver.close()

    def _documents(self) -> dict[Document, dict[str, Any]]:
        return {self._settings_file: self.preferences.to_json(), self._plan_file: self.plan.to_json()}
