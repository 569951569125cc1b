"""The user's agents: one policy file each. A file is named by an id, never by what the user typed."""

import secrets
import time
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from itertools import count
from pathlib import Path
from typing import Final

from ai import policy_file
from ai.agent import Agent, Card
from ai.errors import InputError, cause, quoted
from game.notices import Notices
from game.rules import trainable
from game.store.policies import load_agent, save_agent
from game.worker import Worker

MOST_NAME_LENGTH: Final = 60
DAYS_IN_BIN: Final = 30


@dataclass(frozen=True)
class Listing:
    id: str
    card: Card
    size: int = 0  # of its file; 0 until it is written


def clean_name(text: str) -> str:
    printable = "".join(" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in text)
    name = " ".join(printable.split())[:MOST_NAME_LENGTH].rstrip()
    # Joiners and direction marks belong in some names, but alone they show as nothing.
    return name if any(unicodedata.category(letter) not in ("Cf", "Zs") for letter in name) else ""


def new_id() -> str:
    """Later ones sort later."""
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{secrets.token_hex(2)}"


class Library:
    """Changes show at once, and reach the disk through `worker`."""

    def __init__(self, folder: Path, worker: Worker, notices: Notices) -> None:
        self.folder = folder
        self._worker = worker
        self._notices = notices
        self._listings: dict[str, Listing] = {}
        self._stamps: dict[str, tuple[int, int]] = {}
        # Agents that are ahead of their files: in training, being written, or not writable.
        self._held: dict[str, Agent] = {}
        self._empty_bin()
        self.rescan()

    def __contains__(self, agent_id: str) -> bool:
        return agent_id in self._listings

    def __getitem__(self, agent_id: str) -> Listing:
        return self._listings[agent_id]

    def listings(self, game: str | None = None) -> list[Listing]:
        """Newest first."""
        chosen = (item for item in self._listings.values() if game in (None, item.card.game))
        return sorted(chosen, key=lambda item: item.id, reverse=True)

    def free_name(self, stem: str = "Agent", first: int = 1) -> str:
        taken = {item.card.name.casefold() for item in self._listings.values()}
        return next(name for number in count(first) if (name := f"{stem} {number}").casefold() not in taken)

    def path(self, agent_id: str) -> Path:
        return self.folder / f"{agent_id}.npz"

    def rescan(self) -> None:
        """Catch up with the folder, which another copy of the program may have changed."""
        if self._worker.busy:
            return
        stamps = {}
        with suppress(OSError):
            # Not hidden files: macOS leaves a "._" twin beside each file on a foreign disk.
            for path in self.folder.glob("[!.]*.npz"):
                with suppress(OSError):
                    status = path.stat()
                    stamps[path.stem] = status.st_mtime_ns, status.st_size
        for agent_id in self._listings.keys() - stamps.keys() - self._held.keys():
            del self._listings[agent_id]
        for agent_id, stamp in stamps.items():
            if stamp != self._stamps.get(agent_id) and agent_id not in self._held:
                try:
                    self._listings[agent_id] = Listing(agent_id, self._read_card(agent_id), stamp[1])
                except InputError as error:
                    self._listings.pop(agent_id, None)
                    self._notices.fail(error, "The file was left as it is.")
        self._stamps = stamps

    def _read_card(self, agent_id: str) -> Card:
        path = self.path(agent_id)
        card = policy_file.read_card(path)
        try:
            trainable(card.game, card.variant)
        except InputError as error:
            raise InputError(f"cannot read {quoted(path, 300)}: {error}") from None
        # The file may come from anywhere, and its name has to be drawn.
        return replace(card, name=clean_name(card.name) or clean_name(agent_id) or "Agent")

    def load(self, agent_id: str) -> Agent:
        """Slow for a large table, so call it off the main thread."""
        if agent_id not in self:
            raise InputError("that agent is no longer in your library")
        return self._held.get(agent_id) or load_agent(self.path(agent_id))

    def hold(self, agent_id: str, agent: Agent) -> None:
        """Offer an agent that is not on disk as it stands."""
        self._held[agent_id] = agent
        self._listings[agent_id] = Listing(
            agent_id, agent.card, self._listings.get(agent_id, Listing("", agent.card)).size
        )

    def save(self, agent_id: str, agent: Agent) -> None:
        self.hold(agent_id, agent)
        self._worker.submit(partial(self._write, agent_id, agent), self._relist)

    def checkpoint(self, agent_id: str, agent: Agent) -> None:
        """Write an agent that is still in training, from any thread."""
        self._worker.submit(partial(save_agent, agent, self.path(agent_id)))

    def revise(
        self, agent_id: str, change: Callable[[Agent], Agent], then: Callable[[], object] = lambda: None
    ) -> None:
        def job() -> Listing:
            agent = self._held[agent_id] = change(self._held.get(agent_id) or load_agent(self.path(agent_id)))
            return self._write(agent_id, agent)

        def done(listing: Listing) -> None:
            self._relist(listing)
            then()

        self._worker.submit(job, done)

    def rename(self, agent_id: str, name: str) -> None:
        if not (name := clean_name(name)):
            raise InputError("a name needs at least one letter")
        self._relist(replace(self[agent_id], card=replace(self[agent_id].card, name=name)))
        self.revise(agent_id, lambda agent: Agent(replace(agent.card, name=name), agent.policy))

    def delete(self, agent_id: str) -> Callable[[], None]:
        """Move its file to the bin, and return what undoes that."""
        listing, held = self._listings.pop(agent_id), self._held.pop(agent_id, None)
        path, binned = self.path(agent_id), self.folder / "deleted" / f"{agent_id}.npz"
        self._worker.submit(partial(_move, path, binned))

        def undo() -> None:
            if agent_id not in self:
                self._listings[agent_id] = listing
                self._held |= {agent_id: held} if held else {}
                self._worker.submit(partial(_move, binned, path))

        return undo

    def close(self) -> None:
        """Try once more to write what could not be written: there may be room by now."""
        self._worker.poll(wait=True)
        for agent_id, agent in list(self._held.items()):
            self.save(agent_id, agent)
        self._worker.close()

    def _empty_bin(self) -> None:
        with suppress(OSError):
            for path in (self.folder / "deleted").glob("*.npz"):
                if time.time() - path.stat().st_mtime > DAYS_IN_BIN * 86_400:
                    path.unlink()

    def _write(self, agent_id: str, agent: Agent) -> Listing:
        save_agent(agent, self.path(agent_id))
        if self._held.get(agent_id) is agent:
            self._held.pop(agent_id, None)
        return Listing(agent_id, agent.card, self.path(agent_id).stat().st_size)

    def _relist(self, listing: Listing) -> None:
        if listing.id in self:
            self._listings[listing.id] = listing


def _move(source: Path, target: Path) -> None:
    try:
        if source.exists():
            target.parent.mkdir(exist_ok=True)
            source.replace(target).touch()
    except OSError as error:
        raise InputError(f"cannot move {quoted(source, 300)}: {cause(error)}") from None
