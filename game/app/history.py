"""Past games, one record file each. Stars and ratings are worked out from them."""

from bisect import insort
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Final, Literal, NamedTuple

from ..bridge import Budget, InputError, Message, Position, Tally
from ..coach.puzzles import Puzzle, missed_in
from ..formats.reader import read_all
from ..formats.record import Record
from ..players.spec import PERSON, PlayerSpec, facing_person, only_person, recognised, team_of
from ..rules import DEFAULT_GAME, GAMES
from ..rules.catalogue import ALL_GAMES
from ..storage.atomic import move_aside, new_id, write_file
from .achievements import Achievements, Award
from .saver import Saver
from .tasks import Task, Tasks

RECORDS: Final = "records"
_DELETED: Final = "deleted"
_RECORDS_PER_REPORT: Final = 200
Filter = Literal["all", "won", "lost", "unfinished"]


class Entry(NamedTuple):
    """What the list of games shows of one record."""

    path: Path
    part: int  # which of the file's games
    game: str
    profile: str
    date: str
    players: tuple[str, str]  # their own names, where the record has them
    seats: tuple[PlayerSpec | None, ...]
    position: Position  # the last
    winner: int | None
    finished: bool
    plies: int
    helped: bool
    usual: bool  # a first try, under the standard rules and from the empty board

    @classmethod
    def of(cls, record: Record, path: Path, part: int = 0) -> "Entry":
        game, outcome = record.game, record.game.outcome
        usual = (
            not record.practice
            and game.root.position == game.rules.start
            and game.rules is ALL_GAMES[game.rules.name]
        )
        players = record.names[0] or record.players[0], record.names[1] or record.players[1]
        seats = tuple(map(recognised, record.players))
        if game.rules.seats > 2:
            seats = tuple(PERSON if PERSON in team_of(name) else None for name in record.players)
        who = game.rules.name, record.profile, record.date, players, seats
        winner = outcome.winner if outcome else None
        return cls(path, part, *who, game.position, winner, bool(outcome), game.ply, record.helped, usual)

    @property
    def you(self) -> int | None:
        return only_person(self.seats)

    @property
    def filters(self) -> tuple[Filter, ...]:
        """The lists that show it. A game that was left after one move is in none."""
        if not self.finished:
            return () if self.usual and self.plies <= 2 else ("all", "unfinished")
        if self.you is None or self.winner is None:
            return ("all",)
        return "all", "won" if self.winner == self.you else "lost"


def puzzles_from(entries: Sequence[Entry], budget: Budget) -> list[Puzzle]:
    """What the person missed in those games, the latest first."""
    found: list[Puzzle] = []
    for entry in reversed(entries):
        with suppress(InputError):
            game = read_all(entry.path, GAMES[entry.game])[: entry.part + 1][-1].game
            if entry.you is not None and game.rules is GAMES[entry.game]:
                found += missed_in(game, entry.you, budget)
    return list(dict.fromkeys(found))


class Index:
    """Entries, the oldest first, arranged so that no frame has to go through them all."""

    def __init__(self) -> None:
        self.lists = defaultdict[tuple[str, str, Filter], list[Entry]](list)  # by profile and game
        self.achievements: defaultdict[str, Achievements] = defaultdict(Achievements)
        self.unreadable: list[Message] = []

    def show(self, entry: Entry) -> None:
        for name in entry.filters:
            insort(self.lists[entry.profile, entry.game, name], entry, key=lambda one: one.path.name)

    def hide(self, path: Path) -> list[Entry]:
        """Returns the entries that were in that file."""
        hidden = {
            one.part: one for entries in self.lists.values() for one in entries if one.path.name == path.name
        }
        for entries in self.lists.values():
            entries[:] = [one for one in entries if one.path.name != path.name]
        return list(hidden.values())

    def count(self, entry: Entry) -> Award | None:
        """A game counts if a person played all of it against one character, at the first try."""
        opponent, you = facing_person(entry.seats), entry.you
        if not (entry.usual and entry.finished and opponent and opponent.character) or you is None:
            return None
        result = Tally.of(entry.winner, you)
        return self.achievements[entry.profile].add(
            entry.game, opponent.character, result, entry.helped, you == 1
        )


class History:
    """The list of past games. It is read in the background, and `loading` says how far that has got."""

    def __init__(self, folder: Path, saver: Saver, tasks: Tasks) -> None:
        self.folder, self._saver = folder / RECORDS, saver
        self.index = Index()
        self.loading: float | None = 0.0
        self._added: dict[str, Entry] = {}
        tasks.start("history", self._read, self._loaded)

    def add(self, record: Record) -> tuple[Entry, Award | None]:
        return self._add(record, record.text())

    def keep(self, record: Record, profile: str) -> Entry:
        """A game that was not played here, with its side lines and comments. It counts towards nothing."""
        record = replace(record, practice=True, profile=profile)
        return self._add(record.whole(), record.annotated_text())[0]

    def _add(self, record: Record, text: str) -> tuple[Entry, Award | None]:
        entry = Entry.of(record, self.folder / f"{new_id()}.txt")
        self._added[entry.path.name] = entry
        self.index.show(entry)
        self._saver.write(entry.path, partial(write_file, entry.path, text))
        return entry, self.index.count(entry)

    def take_out(self, entry: Entry) -> None:
        """An unfinished game that is back on its board."""
        self._added.pop(entry.path.name, None)
        self.index.hide(entry.path)
        self._saver.write(entry.path, partial(entry.path.unlink, missing_ok=True))

    def delete(self, entry: Entry) -> Callable[[], None]:
        """Returns what undoes it. The file is set aside and still counts, so stars and rating stay."""
        path, aside, hidden = (
            entry.path,
            self.folder / _DELETED / entry.path.name,
            self.index.hide(entry.path),
        )
        self._saver.write((path, _DELETED), partial(move_aside, path, aside))

        def undo() -> None:
            while hidden:
                self.index.show(hidden.pop())
            self._saver.write((path, _DELETED), partial(move_aside, aside, path))

        return undo

    def _read(self, task: Task) -> tuple[Index, set[str]]:
        index, paths = Index(), []
        with suppress(OSError):
            found = (
                path for folder in (self.folder, self.folder / _DELETED) for path in folder.glob("[!.]*.txt")
            )
            paths = sorted(found, key=lambda path: path.name)
        for count, path in enumerate(paths, 1):
            if task.cancelled:
                break
            try:
                for part, record in enumerate(read_all(path, GAMES[DEFAULT_GAME])):
                    index.count(entry := Entry.of(record, path, part))
                    if path.parent.name != _DELETED:
                        index.show(entry)
            except InputError as error:
                index.unreadable.append(Message(error.reason, **error.facts))
            if count % _RECORDS_PER_REPORT == 0:
                task.report(setattr, self, "loading", count / len(paths))
        return index, {path.name for path in paths}

    def _loaded(self, result: tuple[Index, set[str]]) -> None:
        self.index, names = result
        self.loading = None
        for name, entry in self._added.items():
            if name not in names:
                self.index.show(entry)
                self.index.count(entry)
