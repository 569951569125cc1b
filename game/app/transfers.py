"""Importing and exporting agents in the background."""

import shutil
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
from ..formats.json_policy.importing import import_policy
from ..storage.atomic import new_id, replacing, unused
from ..storage.folders import show_folder
from ..storage.policies import clean_name, load_agent
from ..text.numbers import file_size
from ..text.translation import tr
from ..training.wording import size_of
from .library import Library
from .notices import Notices
from .tasks import Task, Tasks


def _opening(path: Path) -> bytes:
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as stream:
                return stream.read(64).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")
    return b""


def is_policy(path: Path) -> bool:
    return path.suffix.lower() in (".npz", ".json") or _opening(path).startswith((b"PK\x03", b"{"))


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
        ours = _opening(path).startswith(b"PK") or path.suffix.lower() == ".npz"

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
            path = unused(
                self.outbox / f"{info.game}-{info.learner}-{time.strftime('%Y%m%d-%H%M%S')}{suffix}"
            )
            with replacing(path) as stream:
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
        with suppress(OSError):
            (self.inbox / "done").mkdir(exist_ok=True)
            shutil.move(path, unused(self.inbox / "done" / path.name))
