"""All that the window works on, opened from the user's folder and kept saved there."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from ai.players.level import LADDER
from game.agents import Agents
from game.coach.advisor import Advisor
from game.coach.puzzles import Attempt
from game.host import Host
from game.notices import Notices
from game.record import Record
from game.sitting import Sitting
from game.store import preferences, progress
from game.store.archive import FOLDER, Archive
from game.store.atomic import sweep_drafts
from game.store.documents import Document
from game.store.library import Library, clean_name
from game.store.preferences import Preferences
from game.store.progress import Progress
from game.training import plan
from game.training.plan import Plan
from game.training.trainer import Trainer
from game.worker import Worker


class Home:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.notices = notices = Notices()
        self._failures: set[str] = set()
        sweep_drafts(folder)
        # Two, so that a move is on disk at once even while a large agent is being written.
        self._saver = Worker("saver", self._save_failed)
        self.worker = Worker("agents", notices.fail)
        self._settings_file = Document(
            folder / "settings.json", "The settings file", preferences.VERSION, notices.warn
        )
        self._plan_file = Document(
            folder / "training.json", "The training set-up", plan.VERSION, notices.warn
        )
        self.preferences = self._settings_file.load(Preferences.from_json) or Preferences()
        self.plan = self._plan_file.load(Plan.from_json) or Plan.usual()
        self._progress_file = Document(
            folder / "progress.json", "Your puzzle progress", progress.VERSION, notices.warn
        )
        self.progress = self._progress_file.load(Progress.from_json) or Progress()
        self._saved = self._documents()
        self._chosen: set[str] = set()  # the settings that this copy of the program has changed
        self.library = Library(folder / "agents", self.worker, notices)
        self.host = Host(folder, self.preferences, self.library, self._saver, notices)
        self.agents = Agents(folder, self.library, notices)
        self.peeker = Worker("peeker", notices.fail)  # for quick looks inside an agent
        self.archive = Archive(folder / FOLDER, self._saver, self.agents.worker)
        self.advisor = Advisor(notices)
        self.under_review: Record | None = None
        self.attempt = Attempt()  # at a puzzle
        self.trainer: Trainer | None = None
        self.host.on_finish, self.host.on_shelve = self._finished, self.archive.add

    @property
    def training(self) -> bool:
        return self.trainer is not None and self.trainer.state != "done"

    @property
    def busy(self) -> bool:
        """Whether news may come from another thread."""
        return self.training or any(worker.busy for worker in self._workers)

    def in_training(self, agent_id: str) -> bool:
        return self.training and self.trainer is not None and self.trainer.id == agent_id

    def usual_name(self) -> str:
        """For the agent that the plan would make."""
        plan, library = self.plan, self.library
        if plan.start and plan.start in library:
            return library.free_name(f"{library[plan.start].card.name.partition(', part')[0][:48]}, part", 2)
        if plan.title and all(item.card.name != plan.title for item in library.listings()):
            return plan.title
        return library.free_name(plan.title, 2) if plan.title else library.free_name()

    def train(self, name: str, paused: bool = False) -> Trainer:
        if self.trainer:
            self.trainer.close()
        self.plan = self.plan.seeded()
        self.trainer = Trainer(
            self.plan, clean_name(name) or self.usual_name(), self.library, self.notices, paused
        )
        return self.trainer

    def delete_agent(self, agent_id: str) -> Callable[[], None]:
        """Returns what undoes it."""
        if self.plan.start == agent_id:
            self.plan = Plan.usual(self.plan.game, self.plan.settings.learner)
        return self.library.delete(agent_id)

    def open_record(self, record: Record) -> str:
        """A finished game is for review, and another is played on. Returns the screen for it."""
        if record.match.outcome:
            self.under_review = record
            return "review"
        self.host.take_up(record, "That game is now on the board.", record.opponent)
        return "play"

    def poll(self) -> bool:
        """Take in the other threads' news, and say whether there was any."""
        heard = [worker.poll() for worker in self._workers] + [self.advisor.poll()]
        return (self.trainer is not None and self.trainer.poll()) or any(heard)

    def save_changes(self) -> None:
        if (
            self.progress.to_json() != self._saved[self._progress_file]
            and self._progress_file.changed_elsewhere()
        ):
            theirs = self._progress_file.load(Progress.from_json) or Progress()
            self.progress.solved += [one for one in theirs.solved if one not in self.progress.solved]
        documents = self._documents()
        if self.plan.start:  # the settings for training further would be wrong for a fresh agent
            documents[self._plan_file] = self._saved[self._plan_file]
        before = self._saved[self._settings_file]
        self._chosen |= {
            name for name, value in documents[self._settings_file].items() if value != before[name]
        }
        for file, data in documents.items():
            if data != self._saved[file]:
                only = set(self._chosen) if file is self._settings_file else None
                self._saver.write(file, partial(file.save, data, only))
        self._saved = documents

    def close(self) -> None:
        self.save_changes()
        self.host.close()
        self.advisor.close()
        self.attempt.close()
        if self.trainer:
            self.trainer.close()
        self.agents.close()
        self.peeker.close()
        self.library.close()
        self._saver.close()

    @property
    def _workers(self) -> tuple[Worker, ...]:
        return self._saver, self.worker, self.agents.worker, self.peeker

    def _save_failed(self, error: BaseException) -> None:
        """Said once, or it would come back at every move."""
        if str(error) not in self._failures:
            self._failures.add(str(error))
            self.notices.fail(error, "You can play on.")

    def _finished(self, sitting: Sitting) -> None:
        self.agents.learn_from(sitting, self.preferences.pupils)
        self.archive.add(self.host.record())
        game, level = sitting.match.game.name, self.archive.entries[-1].level
        if level and (other := self.archive.suggestion(game, level)):
            run = (
                "Three wins in a row, with no hint or undo!"
                if other > level
                else "That level is a hard one just now."
            )
            self.notices.say(run, (f"Try {LADDER[other - 1].name}", partial(self._try_level, game, other)))

    def _try_level(self, game: str, level: int) -> None:
        self.host.switch(game)
        self.host.set_level(level)

    def _documents(self) -> dict[Document, dict[str, Any]]:
        return {
            self._settings_file: self.preferences.to_json(),
            self._plan_file: self.plan.to_json(),
            self._progress_file: self.progress.to_json(),
        }
