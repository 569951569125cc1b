"""What the window does with agents besides training them: import, export, and learning from people."""

import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from ai.agent import Agent, Card
from ai.errors import InputError, quoted
from ai.learning.lesson import after_lesson
from ai.learning.settings import TABLES
from game.exchange.exporting import Export
from game.exchange.importing import import_policy
from game.notices import Notices
from game.sitting import AGENT, Sitting
from game.store.atomic import unused
from game.store.curves import save_curves
from game.store.folders import show_folder
from game.store.library import Library, clean_name, new_id
from game.store.policies import load_agent, save_agent
from game.training.facts import size_of
from game.training.plan import Plan
from game.wording import file_size
from game.worker import Worker


def _opening(path: Path) -> bytes:
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as stream:
                return stream.read(64).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")
    return b""


def is_policy(path: Path) -> bool:
    return path.suffix.lower() in (".npz", ".json") or _opening(path).startswith((b"PK\x03", b"{"))


class Agents:
    def __init__(self, folder: Path, library: Library, notices: Notices) -> None:
        self.inbox, self.outbox = folder / "import", folder / "exports"
        self.task: tuple[str, float] | None = None  # what is under way, and how far it has got
        self.newest: str | None = None  # the id of the last import
        self.worker = Worker("exchange", self._failed)
        self._library = library
        self._notices = notices
        self._closing = False
        self._arrivals: dict[Path, tuple[int, int]] = {}
        self._taken: set[tuple[Path, tuple[int, int]]] = set()

    def close(self) -> None:
        """A long import or export is given up: its source is still there."""
        self._closing = True
        self.worker.close()

    def import_file(self, path: Path, then: Callable[[], object] = lambda: None) -> None:
        def read() -> Agent:
            name = clean_name(path.stem) or "Imported"
            if _opening(path).startswith(b"PK") or path.suffix.lower() == ".npz":
                agent = load_agent(path)
                return Agent(replace(agent.card, name=clean_name(agent.card.name) or name), agent.policy)
            return import_policy(path, name, partial(self._report, "Importing"))

        def keep(agent: Agent) -> None:
            self.task, self.newest = None, new_id()
            self._library.save(self.newest, agent)
            left_out = [note for note in agent.card.notes if note.startswith("left out")]
            words = f"Imported {quoted(agent.card.name)}: {size_of(agent.card)}."
            if left_out:
                self._notices.warn(f"{words} Some entries were left out: its page under Agents counts them.")
            else:
                self._notices.say(words)
            then()

        self.task = "Importing", 0
        self.worker.submit(read, keep)

    def open_inbox(self) -> None:
        self._notices.say(f"Put policy files in {self.inbox}, and they are imported while Agents is open.")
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
        self._export(
            self._library[agent_id].card, ".npz", lambda path: save_agent(self._library.load(agent_id), path)
        )

    def export_curves(self, cards: list[Card]) -> None:
        self._export(cards[0], ".csv", partial(save_curves, cards))

    def offer_json(self, agent_id: str) -> None:
        """Its size is stated first, because spelling out the symmetries makes it large."""
        card = self._library[agent_id].card

        def measure() -> tuple[Export, int]:
            export = Export(self._library.load(agent_id))
            return export, export.size()[1]

        def offer(found: tuple[Export, int]) -> None:
            write = partial(found[0].write, progress=partial(self._report, "Exporting"))
            action = "Write it", partial(self._export, card, ".json", write)
            self._notices.say(f"The JSON file will take about {file_size(found[1])}.", action)

        self.worker.submit(measure, offer)

    def learn_from(self, sitting: Sitting, pupils: list[str]) -> None:
        """If the game is over, and was between a person and one of those agents."""
        match, agent_id = sitting.match, sitting.seats[sitting.opponent_seat].removeprefix(AGENT)
        outcome, moves = match.outcome, match.moves[: match.ply]
        if not (outcome and sitting.you is not None and agent_id in pupils and agent_id in self._library):
            return
        card = self._library[agent_id].card
        if card.learner in TABLES and match.game.variant == card.variant and moves:
            plies = list(zip(match.positions, moves, strict=False))
            teach = partial(
                after_lesson, settings=Plan.further(card).settings, plies=plies, winner=outcome.winner
            )
            self._library.revise(
                agent_id, teach, partial(self._notices.say, f"{card.name} has learned from that game.")
            )

    def _export(self, card: Card, suffix: str, write: Callable[[Path], object]) -> None:
        def job() -> Path:
            path = unused(
                self.outbox / f"{card.game}-{card.learner}-{time.strftime('%Y%m%d-%H%M%S')}{suffix}"
            )
            write(path)
            return path

        def done(path: Path) -> None:
            self.task = None
            self._notices.say(f"Saved as {path.name}.", ("Open the folder", partial(self._show, self.outbox)))

        self.worker.submit(job, done)

    def _report(self, doing: str, share: float) -> None:
        if self._closing:
            raise InputError("the window was closed")
        self.task = doing, share

    def _failed(self, error: BaseException) -> None:
        self.task = None
        if not self._closing:
            self._notices.fail(error)

    def _show(self, folder: Path) -> None:
        try:
            show_folder(folder)
        except OSError:
            self._notices.warn(f"No file manager could be opened. The folder is {folder}")

    def _file_away(self, path: Path) -> None:
        with suppress(OSError):
            (self.inbox / "done").mkdir(exist_ok=True)
            shutil.move(path, unused(self.inbox / "done" / path.name))
