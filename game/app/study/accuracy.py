"""Reviews past games for their accuracy, only while a list shows them."""

from collections.abc import Iterable

from ...bridge import InputError
from ...coach.review import Review
from ...rules import GAMES
from ..people.entries import Entry
from ..people.history import record_of
from ..people.notebook import Notebook
from .analysis import Analyses


class Reviewer:
    """Reviews one game at a time, and writes the player's accuracy in their notebook."""

    def __init__(self, analyses: Analyses) -> None:
        self._analyses = analyses
        self._under_way: tuple[Entry, Review] | None = None
        self._hopeless: set[tuple[bytes, int]] = set()  # unreadable, or with no move by that side

    def can_judge(self, entry: Entry, side: int | None) -> bool:
        return side is not None and entry.game in GAMES and (entry.key, side) not in self._hopeless

    def work_on(self, entries: Iterable[Entry], player: str, notebook: Notebook) -> bool:
        """Go on with the first game whose accuracy is not known. Return whether it is done."""
        for entry in entries if notebook.loaded else ():
            side = entry.side_of(player)
            if side is None or not self.can_judge(entry, side):
                continue
            if notebook.accuracy(entry) is None:
                return self._review(entry, side, notebook)
        return False

    def _review(self, entry: Entry, side: int, notebook: Notebook) -> bool:
        try:
            if not self._under_way or self._under_way[0] != entry:
                self._under_way = entry, Review(record_of(entry).game)
        except InputError:
            self._hopeless.add((entry.key, side))
            return True
        _, review = self._under_way
        self._analyses.fill(review)
        if review.missing:
            return False
        if (accuracy := review.accuracy(side)) is None:
            self._hopeless.add((entry.key, side))
        else:
            notebook.note_accuracy(entry, accuracy)
        return True
