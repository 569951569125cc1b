"""The user's agents: one policy file each, named by an id and never by what the user typed."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial
from itertools import count
from pathlib import Path
from typing import Final, NamedTuple

from ...bridge import Agent, AgentInfo, FileProblem, InputError, policy_file
from ...rules import trainable
from ...storage.atomic import move_aside
from ...storage.policies import checked_name, clean_name, load_agent, name_from_file, save_agent
from ...text.translation import tr
from ..notices import Notices, Words
from ..problems import AppProblem
from ..saver import Saver
from ..tasks import Tasks

DAYS_IN_BIN: Final = 30


@dataclass(frozen=True)
class Listing:
    """An agent in the library."""

    id: str
    info: AgentInfo
    size: int = 0  # of its file; 0 until it is written


class _Revision(NamedTuple):
    agent_id: str
    change: Callable[[Agent], Agent]
    news: Words | None  # what to say once it is made


class Library:
    """The user's agents. Changes show at once, and reach the disk in the background."""

    def __init__(self, folder: Path, tasks: Tasks, saver: Saver, notices: Notices) -> None:
        self.folder = folder
        self._tasks = tasks
        self._saver = saver
        self._notices = notices
        self._listings: dict[str, Listing] = {}
        self._stamps: dict[str, tuple[int, int]] = {}  # each file's time and size
        # Agents that are ahead of their files: in training, being written, or not writable.
        self._held: dict[str, Agent] = {}
        self._revisions: deque[_Revision] = deque()
        with suppress(OSError):
            for path in (folder / "deleted").glob("*.npz"):
                if time.time() - path.stat().st_mtime > timedelta(days=DAYS_IN_BIN).total_seconds():
                    path.unlink()
        self.rescan()

    def __contains__(self, agent_id: object) -> bool:
        return agent_id in self._listings

    def __getitem__(self, agent_id: str) -> Listing:
        return self._listings[agent_id]

    def name_of(self, agent_id: str | None) -> str:
        """Return the agent's name, or an empty string if there is no such agent."""
        return self[agent_id].info.name if agent_id and agent_id in self else ""

    def listings(self, game: str | None = None) -> list[Listing]:
        """Return the agents for the game, or else all of them, the newest first."""
        chosen = (item for item in self._listings.values() if game in (None, item.info.game))
        return sorted(chosen, key=lambda item: item.id, reverse=True)

    def free_name(self, stem: str, numbered: bool = False) -> str:
        """Return the stem, with a number after it if it is taken or `numbered`."""
        taken = {item.info.name.casefold() for item in self._listings.values()}
        names = (f"{stem} {number}" if numbered or number > 1 else stem for number in count(1))
        return next(name for name in names if name.casefold() not in taken)

    def path(self, agent_id: str) -> Path:
        return self.folder / f"{agent_id}.npz"

    def rescan(self) -> None:
        """Catch up with the folder, which another copy of the program may have changed."""
        if self._tasks.busy("agents"):
            return
        stamps = self._read_stamps()
        for agent_id in self._listings.keys() - stamps.keys() - self._held.keys():
            del self._listings[agent_id]
        for agent_id, (modified, size) in stamps.items():
            if (modified, size) == self._stamps.get(agent_id) or agent_id in self._held:
                continue
            try:
                self._listings[agent_id] = Listing(agent_id, self._read_info(agent_id), size)
            except InputError as error:
                self._listings.pop(agent_id, None)
                self._notices.fail(error, lambda: tr("The file was left as it is."))
        self._stamps = stamps

    def loader(self, agent_id: str) -> Callable[[], Agent]:
        """Return a function that loads the agent. It can be slow, so call it in the background."""
        if agent_id not in self:
            raise InputError(AppProblem.AGENT_GONE)
        held = self._held.get(agent_id)
        path = self.path(agent_id)
        return lambda: held or load_agent(path)

    def hold(self, agent_id: str, agent: Agent) -> None:
        """Offer an agent that is not on disk as it stands."""
        self._held[agent_id] = agent
        size = self[agent_id].size if agent_id in self else 0
        self._listings[agent_id] = Listing(agent_id, agent.info, size)

    def save(self, agent_id: str, agent: Agent) -> None:
        def write() -> int:
            save_agent(agent, self.path(agent_id))
            return self.path(agent_id).stat().st_size

        def written(size: int) -> None:
            if self._held.get(agent_id) is agent:
                self._listings[agent_id] = Listing(agent_id, self._held.pop(agent_id).info, size)

        self.hold(agent_id, agent)
        self._saver.write(self.path(agent_id), write, written, "agents")

    def revise(
        self, agent_id: str, change: Callable[[Agent], Agent], news: Words | None = None
    ) -> None:
        """Change an agent in the background. Each change starts from the result of the last."""
        self._revisions.append(_Revision(agent_id, change, news))
        if len(self._revisions) == 1:
            self._revise_next()

    def rename(self, agent_id: str, name: str) -> None:
        if agent_id not in self:
            raise InputError(AppProblem.AGENT_GONE)
        if not (name := checked_name(name)):
            raise InputError(AppProblem.EMPTY_NAME)
        listing = self[agent_id]
        self._listings[agent_id] = replace(listing, info=replace(listing.info, name=name))
        self.revise(agent_id, lambda agent: Agent(replace(agent.info, name=name), agent.policy))

    def delete(self, agent_id: str) -> Callable[[], None]:
        """Move the agent's file to the bin, and return a function that brings it back."""
        listing = self._listings.pop(agent_id)
        held = self._held.pop(agent_id, None)
        path = self.path(agent_id)
        binned = self.folder / "deleted" / f"{agent_id}.npz"
        self._saver.write(path, partial(move_aside, path, binned), lane="agents")

        def undo() -> None:
            if agent_id not in self:
                self._listings[agent_id] = listing
                self._saver.write(path, partial(move_aside, binned, path), lane="agents")
                if held:
                    self.save(agent_id, held)

        return undo

    def _read_stamps(self) -> dict[str, tuple[int, int]]:
        stamps = {}
        with suppress(OSError):
            # Not hidden files: macOS leaves a "._" twin beside each file on a foreign disk.
            for path in self.folder.glob("[!.]*.npz"):
                with suppress(OSError):
                    status = path.stat()
                    stamps[path.stem] = status.st_mtime_ns, status.st_size
        return stamps

    def _read_info(self, agent_id: str) -> AgentInfo:
        path = self.path(agent_id)
        info = policy_file.read_info(path)
        try:
            trainable(info.game, info.variant)
        except InputError as error:
            raise InputError(FileProblem.UNREADABLE, path=path, cause=error) from None
        # The file may come from anywhere, and its name has to be drawn.
        name = clean_name(info.name) or name_from_file(path) or tr("Agent")
        return replace(info, name=name)

    def _revise_next(self) -> None:
        while self._revisions and self._revisions[0].agent_id not in self:
            self._revisions.popleft()
        if self._revisions:
            agent_id, change, _ = self._revisions[0]
            load = self.loader(agent_id)
            self._tasks.start("agents", lambda _: change(load()), self._revised, self._revised)

    def _revised(self, result: Agent | Exception) -> None:
        agent_id, _, news = self._revisions.popleft()
        if isinstance(result, Exception):
            self._notices.fail(result)
        elif agent_id in self:
            self.save(agent_id, result)
            if news:
                self._notices.say(news)
        self._revise_next()
