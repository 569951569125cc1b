"""Files on their way in and out: dialogs, imports and exports, all in the background."""

import time
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO

from ..bridge import Agent, AgentInfo, policy_file, quoted
from ..formats.json_policy.exporting import Export
from ..formats.json_policy.importing import import_policy, is_json_policy
from ..formats.record import Record
from ..formats.table_csv import write_table
from ..storage.atomic import SaveError, move_file, new_id, replacing, reserved
from ..storage.dialogs import DialogFailedError, NoDialogError, choose_file
from ..storage.outputs import (
    CURVES_OUTPUT,
    JSON_OUTPUT,
    PICTURE_OUTPUT,
    POLICY_OUTPUT,
    RECORD_OUTPUT,
    TABLE_OUTPUT,
    OutputKind,
    check_outputs,
)
from ..storage.policies import clean_name, load_agent, name_from_file
from ..storage.programs import show_folder
from ..text.numbers import file_size
from ..text.translation import phrases, tr
from ..training.curves import agents_csv
from ..training.wording import size_of
from .lab.library import Library
from .notices import Notices
from .tasks import Task, Tasks


def _stem(info: AgentInfo) -> str:
    return f"{info.game}-{info.learner}"


def is_policy(path: Path) -> bool:
    """Return whether a file is meant as an agent, and not as a game."""
    return (
        path.suffix.lower() in (".npz", ".json", ".zip")
        or is_json_policy(path)
        or policy_file.is_policy_file(path)
    )


def is_curves(path: Path) -> bool:
    """Return whether a file is meant as learning curves."""
    return path.suffix.lower() in (".csv", ".tsv")


Write = Callable[[IO[bytes], Callable[[float], None]], object]  # to a stream, reporting progress


class Transfers:
    """Brings agents into the library from files, and writes agents, games and pictures out."""

    def __init__(self, folder: Path, library: Library, tasks: Tasks, notices: Notices) -> None:
        self.inbox = folder / "import"
        self.outbox = folder / "exports"
        self.progress: float | None = None  # of the import or export that is under way
        self.newest: str | None = None  # the id of the last import
        self._library = library
        self._tasks = tasks
        self._notices = notices
        self._start = partial(tasks.start, "transfers", failed=self._failed)
        self._arrivals: dict[Path, tuple[int, int]] = {}
        self._taken: set[tuple[Path, tuple[int, int]]] = set()

    def import_file(self, path: Path, then: Callable[[], object] = lambda: None) -> None:
        """Add the agent in a file to the library, and call `then` once it is there."""
        name = name_from_file(path) or tr("Imported")
        ours = not is_json_policy(path) and (
            path.suffix.lower() == ".npz" or policy_file.is_policy_file(path)
        )

        def read(task: Task) -> Agent:
            progress = partial(self._report, task)
            agent = load_agent(path) if ours else import_policy(path, name, progress)
            return Agent(
                replace(agent.info, name=clean_name(agent.info.name) or name), agent.policy
            )

        def keep(agent: Agent) -> None:
            self.progress = None
            self.newest = new_id()
            self._library.save(self.newest, agent)

            def words() -> str:
                return tr(
                    "Imported {name}: {size}.",
                    name=quoted(agent.info.name),
                    size=size_of(agent.info),
                )

            if not ours and agent.info.notes[1:]:
                left_out = phrases("Some entries were left out: its page under Agents counts them.")
                self._notices.warn(lambda: f"{words()} {tr(left_out)}")
            else:
                self._notices.say(words)
            then()

        self.progress = 0
        self._start(read, keep)

    def choose_to_open(self, then: Callable[[Path], object]) -> None:
        def advise(error: NoDialogError) -> None:
            if isinstance(error, DialogFailedError):
                self._notices.warn(
                    lambda: tr("The Open dialog failed. Drop the file on the window instead.")
                )
            else:
                advice = phrases(
                    "This system has no Open dialog. Drop the file on the window instead."
                )
                self._notices.say(lambda: tr(advice))

        self._ask(None, then, advise)

    def save_as(self, stem: str, kind: OutputKind, content: bytes) -> None:
        self._export(stem, kind, lambda stream, _: stream.write(content))

    def save_graph(self, png: bytes) -> None:
        self.save_as("graph", PICTURE_OUTPUT, png)

    def save_record(self, record: Record, annotated: bool = False) -> None:
        text = record.annotated_text() if annotated else record.text()
        self.save_as(record.game.rules.name, RECORD_OUTPUT, text.encode())

    def open_inbox(self) -> None:
        words = phrases("Put policy files in {folder}, and they are imported while Agents is open.")
        self._notices.say(lambda: tr(words, folder=self.inbox))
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
            _stem(self._library[agent_id].info),
            POLICY_OUTPUT,
            lambda stream, _: policy_file.write(load(), stream),
        )

    def export_curves(self, infos: list[AgentInfo]) -> None:
        self.save_as(_stem(infos[0]), CURVES_OUTPUT, agents_csv(infos))

    def export_table(self, agent_id: str) -> None:
        load = self._library.loader(agent_id)
        stem = _stem(self._library[agent_id].info)
        self._export(
            f"{stem}-values",
            TABLE_OUTPUT,
            lambda stream, report: write_table(load(), stream, report),
        )

    def offer_json(self, agent_id: str) -> None:
        """Offer to export an agent as JSON, and state the size, which the symmetries make large."""
        info = self._library[agent_id].info
        load = self._library.loader(agent_id)

        def measure(_: Task) -> tuple[Export, int]:
            export = Export(load())
            return export, export.size()[1]

        def offer(measured: tuple[Export, int]) -> None:
            export, size = measured
            write = partial(self._export, _stem(info), JSON_OUTPUT, export.write)
            self._notices.say(
                lambda: tr("The JSON file will take about {size}.", size=file_size(size)),
                (lambda: tr("Write it"), write),
            )

        self._start(measure, offer)

    def _ask(
        self,
        name: str | None,
        chosen: Callable[[Path], object],
        otherwise: Callable[[NoDialogError], object],
    ) -> None:
        def failed(error: Exception) -> None:
            if isinstance(error, NoDialogError):
                otherwise(error)
            else:
                self._notices.fail(error)

        if not self._tasks.busy("dialogs"):
            self._tasks.start(
                "dialogs",
                lambda task: choose_file(name, task.limit),
                lambda path: path and chosen(path),
                failed,
            )

    def _export(self, stem: str, kind: OutputKind, write: Write) -> None:
        """Write a file where the player chooses, or with no dialog, to the exports folder."""
        name = f"{stem}-{time.strftime('%Y%m%d-%H%M%S')}{kind.suffix}"

        def chosen(path: Path) -> None:
            # The dialog asked about replacing the name as typed, and not with a suffix added.
            self._write(
                path if path.suffix else path.with_suffix(kind.suffix),
                kind,
                write,
                replace=bool(path.suffix),
            )

        def to_outbox(error: NoDialogError) -> None:
            if isinstance(error, DialogFailedError):
                words = phrases("The Save dialog failed, so the file goes to the exports folder.")
                self._notices.warn(lambda: tr(words))
            self._write(self.outbox / name, kind, write, replace=False)

        self._ask(name, chosen, to_outbox)

    def _write(self, wanted: Path, kind: OutputKind, write: Write, replace: bool) -> None:
        def job(task: Task) -> Path:
            with nullcontext(wanted) if replace else reserved(wanted) as path:
                check_outputs((path, kind))
                with replacing(path) as stream:
                    write(stream, partial(self._report, task))
            return path

        def done(path: Path) -> None:
            self.progress = None
            action = (lambda: tr("Open the folder"), partial(self._show, path.parent))
            self._notices.say(lambda: tr("Saved as {name}.", name=path.name), action)

        self._start(job, done)

    def _report(self, task: Task, share: float) -> None:
        if task.cancelled:
            raise InterruptedError
        task.report(setattr, self, "progress", share)

    def _failed(self, error: Exception) -> None:
        self.progress = None
        self._notices.fail(error)

    def _show(self, folder: Path) -> None:
        def failed(_: Exception) -> None:
            words = phrases("No file manager could be opened. The folder is {folder}")
            self._notices.warn(lambda: tr(words, folder=folder))

        self._tasks.start("folders", lambda _: show_folder(folder), lambda _: None, failed)

    def _file_away(self, path: Path) -> None:
        with suppress(OSError, SaveError), reserved(self.inbox / "done" / path.name) as target:
            move_file(path, target)
