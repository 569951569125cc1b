"""One player's mistakes and accuracies, and the file that keeps them."""

from collections import Counter
from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from typing import Final, NamedTuple

import msgspec

from ...bridge import Message
from ...coach.ideas import Idea
from ...coach.own_puzzles import idea_of, key_of
from ...coach.puzzles import Puzzle
from ...coach.schedule import due_day
from ...formats.notebook import OwnMistake, StoredNotebook
from ...storage.documents import Document, Json
from ..saver import Saver
from ..tasks import Task, Tasks
from .entries import Entry

_A_DAY: Final = 5  # mistakes that are proposed; a player who asks for more gets all that are due
_LATEST: Final = 50  # mistakes among which the commonest is found, so that it can be outgrown


class Summary(NamedTuple):
    """How a player's mistakes stand on one day."""

    day: date
    due: list[OwnMistake]  # those that were tried before come first, then the latest
    tried_today: int
    ideas: Counter[Idea]  # of the latest mistakes


def name_of(entry: Entry) -> str:
    """Return what stands for the game in a notebook."""
    return entry.key.decode(errors="backslashreplace")


class Notebook:
    """What the coach remembers of one player. It is empty until it is `loaded`."""

    def __init__(
        self, path: Path, saver: Saver, tasks: Tasks, warn: Callable[[Message], None]
    ) -> None:
        self.loaded = False
        self.stored = StoredNotebook({})
        self._saver = saver
        self._warn = warn
        self._problems: list[Message] = []
        self._file = Document(path, StoredNotebook, self._problems.append)
        self._summary: Summary | None = None
        tasks.start("notebooks", self._read, self._take)

    def summary(self, today: date) -> Summary:
        """Return the summary, which is worked out only after a change or on a new day."""
        if not self._summary or self._summary.day != today:
            self._summary = _summary_of(self.stored, today)
        return self._summary

    def waiting(self, today: date) -> int:
        """Return how many mistakes are worth proposing now."""
        summary = self.summary(today)
        return max(0, min(len(summary.due), _A_DAY - summary.tried_today))

    def days_until(self, puzzle: Puzzle, today: date) -> int | None:
        """Return the days until a mistake's puzzle comes back, or None if it never does."""
        mistake = self.stored.mistakes.get(key_of(puzzle.game, puzzle.position))
        day = due_day(mistake, today) if mistake else None
        return (day - today).days if day else None

    def accuracy(self, entry: Entry) -> float | None:
        return self.stored.accuracy.get(name_of(entry))

    def note_accuracy(self, entry: Entry, accuracy: float) -> None:
        self._add(StoredNotebook({}, accuracy={name_of(entry): round(accuracy, 4)}))

    def note_games(self, found: StoredNotebook, today: date) -> None:
        """Add what a search found. A practised mistake that is made again counts as a failure."""
        self._add(found)
        for key, mistake in found.mistakes.items():
            known = self.stored.mistakes.get(key)
            if known and known.tries and known.made_in != mistake.made_in:
                self._add_try(key, False, today)

    def note_try(self, puzzle: Puzzle, right: bool, today: date) -> None:
        """Record a try at a mistake's puzzle, if it is the day's first."""
        key = key_of(puzzle.game, puzzle.position)
        if key in self.stored.mistakes and today not in self.stored.mistakes[key].tries:
            self._add_try(key, right, today)

    def _add_try(self, key: str, right: bool, today: date) -> None:
        tried = msgspec.structs.replace(self.stored.mistakes[key], tries={today: right})
        self._add(StoredNotebook({key: tried}))

    def _add(self, news: StoredNotebook) -> None:
        self.stored = self.stored.joined(news)
        self._summary = None
        self._saver.write(self._file, partial(self._file.save, self.stored, _merged))

    def _read(self, task: Task) -> tuple[StoredNotebook, Summary]:
        stored = self._file.load(StoredNotebook({}).joined) or StoredNotebook({})
        return stored, _summary_of(stored, date.today())

    def _take(self, read: tuple[StoredNotebook, Summary]) -> None:
        self.stored, self._summary = read
        self.loaded = True
        for problem in self._problems:
            self._warn(problem)


def _summary_of(stored: StoredNotebook, today: date) -> Summary:
    latest_first = list(reversed(stored.mistakes.values()))
    days = [(due_day(one, today), one) for one in latest_first]
    due = [one for day, one in days if day and day <= today]
    return Summary(
        today,
        sorted(due, key=lambda one: not one.tries),
        sum(today in one.tries for one in latest_first),
        Counter(filter(None, map(idea_of, latest_first[:_LATEST]))),
    )


def _merged(ours: Json, theirs: Json) -> Json:
    earlier, later = msgspec.convert([theirs, ours], list[StoredNotebook])
    joined: Json = msgspec.to_builtins(earlier.joined(later))
    return theirs | joined
