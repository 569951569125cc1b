"""Importing and exporting agents in the background."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO

from ..bridge import Agent, AgentInfo, policy_file, quoted
from ..formats.curves import curves_csv
from ..formats.json_policy.exporting import Export
from ..formats.json_policy.importing import import_policy, is_json_policy
from ..storage.atomic import SaveError, move_file, new_id, replacing, reserved
from ..storage.policies import clean_name, load_agent
from ..storage.programs import show_folder
from ..text.numbers import file_size
from ..text.translation import tr
from ..training.wording import size_of
from .library import Library
from .notices import Notices
from .tasks import Task, Tasks


def is_policy(path: Path) -> bool:
    """Whether a file is meant as an agent, and not as a game."""
    return (
        path.suffix.lower() in (".npz", ".json", ".zip")
        or is_json_policy(path)
        or policy_file.is_policy_file(path)
    )


class Transfers:
    """Brings agents into the library from files, and writes them out."""

    def __init__(self, folder: Path, library: Library, tasks: Tasks, notices: Notices) -> None:
        self.inbox, self.outbox = folder / "import", folder / "exports"
        self.progress: tuple[str, float] | None = None  # what is under way, and how far it has got
        self.newest: str | None = None  # the id of the last import
        self._library, self._notices = library, notices
        self._start = partial(tasks.start, "transfers", failed=self._failed)
        self._arrivals: dict[Path, tuple[int, int]] = {}
        self._taken: set[tuple[Path, tuple[int, int]]] = set()

    def import_file(self, path: Path, then: Callable[[], object] = lambda: None) -> None:
        name = clean_name(path.stem) or tr("Imported")
        ours = not is_json_policy(path) and (
            path.suffix.lower() == ".npz" or policy_file.is_policy_file(path)
        )

        def read(task: Task) -> Agent:
            progress = partial(self._report, task, tr("Importing"))
            agent = load_agent(path) if ours else import_policy(path, name, progress)
            return Agent(replace(agent.info, name=clean_name(agent.info.name) or name), agent.policy)

        def keep(agent: Agent) -> None:
            self.progress, self.newest = None, new_id()
            self._library.save(self.newest, agent)
            words = tr("Imported {name}: {size}.", name=quoted(agent.info.name), size=size_of(agent.info))
            if not ours and agent.info.notes[1:]:
                self._notices.warn(
                    f"{words} {tr('Some entries were left out: its page under Agents counts them.')}"
                )
            else:
                self._notices.say(words)
            then()

        self.progress = tr("Importing"), 0
        self._start(read, keep)

    def open_inbox(self) -> None:
        words = "Put policy files in {folder}, and they are imported while Agents is open."
        self._notices.say(tr(words, folder=self.inbox))
        self._show(self.inbox)

    def check_inbox(self) -> None:
        """Import each file that has not grown since the last check, and move it out of the way."""
        arrivals = {}
        with suppress(OSError):
            for path in self.inbox.glob("[!.]*"):
                if path.is_file() and path.name.lower() not in ("desktop.ini", "thumbs.db"):
                    arrivals[path] = path.stat().st_size, path.stat().st_mtime_ns
        for arrival in (arrivals.items() & self._arrivals.items()) - self._taken:
            self._taken.add(arrival)
            self.import_file(arrival[0], partial(self._file_away, arrival[0]))
        self._arrivals = arrivals

    def export_file(self, agent_id: str) -> None:
        load = self._library.loader(agent_id)
        self._export(
            self._library[agent_id].info, ".npz", lambda stream, _: policy_file.write(load(), stream)
        )

    def export_curves(self, infos: list[AgentInfo]) -> None:
        self._export(infos[0], ".csv", lambda stream, _: stream.write(curves_csv(infos)))

    def offer_json(self, agent_id: str) -> None:
        """Its size is stated first, because spelling out the symmetries makes it large."""
        info, load = self._library[agent_id].info, self._library.loader(agent_id)

        def offer(found: tuple[Export, int]) -> None:
            action = tr("Write it"), partial(self._export, info, ".json", found[0].write)
            self._notices.say(tr("The JSON file will take about {size}.", size=file_size(found[1])), action)

        self._start(lambda _: (export := Export(load()), export.size()[1]), offer)

    def _export(
        self, info: AgentInfo, suffix: str, write: Callable[[IO[bytes], Callable[[float], None]], object]
    ) -> None:
        def job(task: Task) -> Path:
            name = f"{info.game}-{info.learner}-{time.strftime('%Y%m%d-%H%M%S')}{suffix}"
            with reserved(self.outbox / name) as path, replacing(path) as stream:
                write(stream, partial(self._report, task, tr("Exporting")))
            return path

        def done(path: Path) -> None:
            self.progress, action = None, (tr("Open the folder"), partial(self._show, self.outbox))
            self._notices.say(tr("Saved as {name}.", name=path.name), action)

        self._start(job, done)

    def _report(self, task: Task, doing: str, share: float) -> None:
        if task.cancelled:
            raise InterruptedError
        task.report(setattr, self, "progress", (doing, share))

    def _failed(self, error: Exception) -> None:
        self.progress = None
        self._notices.fail(error)

    def _show(self, folder: Path) -> None:
        try:
            show_folder(folder)
        except OSError:
            self._notices.warn(tr("No file manager could be opened. The folder is {folder}", folder=folder))

    def _file_away(self, path: Path) -> None:
        with suppress(OSError, SaveError), reserved(self.inbox / "done" / path.name) as target:
            move_file(path, target)
