"""Past games, one record file each. The player's record at each level is read off them."""

from collections import defaultdict
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Final, NamedTuple

from ..bridge import LADDER, InputError, Message, Position, Tally
from ..formats.reader import read_all
from ..formats.record import Record
from ..players.spec import PERSON, PlayerSpec, facing_person, only_person, recognised
from ..rules import DEFAULT_GAME, GAMES
from ..storage.atomic import new_id, write_file
from .saver import Saver
from .tasks import Task, Tasks

RECORDS: Final = "records"
_STREAK: Final = 3
_RECORDS_PER_REPORT: Final = 200


class Entry(NamedTuple):
    """What the list of games shows of one record."""

    path: Path
    part: int  # which of the file's games
    game: str
    date: str
    players: tuple[str, str]
    seats: tuple[PlayerSpec | None, ...]
    winner: int | None
    finished: bool
    plies: int
    helped: bool
    usual: bool  # a first try, under the standard rules and from the empty board

    @classmethod
    def of(cls, record: Record, path: Path, part: int = 0) -> "Entry":
        game, outcome = record.game, record.game.outcome
        usual = (
            not record.practice and game.root.position == Position() and game.rules is GAMES[game.rules.name]
        )
        who = game.rules.name, record.date, record.players, tuple(map(recognised, record.players))
        winner = outcome.winner if outcome else None
        return cls(path, part, *who, winner, bool(outcome), game.ply, record.helped, usual)

    @property
    def level(self) -> int | None:
        """If it counts towards the record at a level."""
        opponent = facing_person(self.seats)
        return opponent.level if opponent and self.usual and self.finished else None

    @property
    def you(self) -> int | None:
        return only_person(self.seats)

    @property
    def tally(self) -> Tally:
        """For the person."""
        return Tally.of(self.winner, self.seats.index(PERSON))


class Index:
    """Entries, the oldest first, arranged so that no frame has to go through them all."""

    def __init__(self) -> None:
        self.by_game: dict[str, list[Entry]] = {name: [] for name in GAMES}
        self.by_level: defaultdict[tuple[str, int], list[Entry]] = defaultdict(list)
        self.standings: dict[tuple[str, int], tuple[Tally, int]] = {}
        self.unreadable: list[Message] = []

    def add(self, entry: Entry) -> None:
        self.by_game[entry.game].append(entry)
        if entry.level:
            self.by_level[key := (entry.game, entry.level)].append(entry)
            tally, helped = self.standings.get(key, (Tally(), 0))
            self.standings[key] = tally.plus(entry.tally), helped + entry.helped


class History:
    """The list of past games. It is read in the background, and `loading` says how far that has got."""

    def __init__(self, folder: Path, saver: Saver, tasks: Tasks) -> None:
        self.folder, self._saver = folder / RECORDS, saver
        self.index = Index()
        self.loading: float | None = 0.0
        tasks.start("history", self._read, self._loaded)

    def add(self, record: Record) -> Entry:
        entry = Entry.of(record, self.folder / f"{new_id()}.txt")
        self.index.add(entry)
        self._saver.write(entry.path, partial(write_file, entry.path, record.text()))
        return entry

    def take_out(self, entry: Entry) -> None:
        """An unfinished game that is back on its board."""
        self.index.by_game[entry.game].remove(entry)
        self._saver.write(entry.path, partial(entry.path.unlink, missing_ok=True))

    def standing(self, game: str, level: int) -> tuple[Tally, int]:
        """The results, and how many of those games had hints or undo."""
        return self.index.standings.get((game, level), (Tally(), 0))

    def suggestion(self, game: str, level: int) -> int | None:
        """The next level after a run of unaided wins, or the one below after a run of losses."""
        recent = self.index.by_level[game, level][-_STREAK:]
        if sum(entry.tally.won and not entry.helped for entry in recent) == _STREAK and level < len(LADDER):
            return level + 1
        return level - 1 if sum(entry.tally.lost for entry in recent) == _STREAK and level > 1 else None

    def _read(self, task: Task) -> tuple[Index, set[str]]:
        index, paths = Index(), []
        with suppress(OSError):
            paths = sorted(path.name for path in self.folder.glob("[!.]*.txt"))
        for count, name in enumerate(paths, 1):
            if task.cancelled:
                break
            try:
                for part, record in enumerate(read_all(self.folder / name, GAMES[DEFAULT_GAME])):
                    index.add(Entry.of(record, self.folder / name, part))
            except InputError as error:
                index.unreadable.append(Message(error.reason, **error.facts))
            if count % _RECORDS_PER_REPORT == 0:
                task.report(setattr, self, "loading", count / len(paths))
        return index, set(paths)

    def _loaded(self, result: tuple[Index, set[str]]) -> None:
        (index, names), meanwhile = result, self.index
        for entries in meanwhile.by_game.values():
            for entry in entries:
                if entry.path.name not in names:
                    index.add(entry)
        self.index, self.loading = index, None
