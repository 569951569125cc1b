"""The ideas of the course. Each has one chapter, and hints, puzzles and reviews name them too."""

from enum import StrEnum
from typing import Final

from ..formats.schemas import Profile
from ..text.translation import phrases, tr


class Idea(StrEnum):
    """An idea and its chapter, in the order of the course. `progress.json` stores the values."""

    RULES = "rules"  # the first chapter; no move or mistake is about it
    MAKE_LINE = "make-line"
    STOP_LINE = "stop-line"
    BREAK_LINE = "break-line"  # by pushing one of their cubes out of it
    THEIR_LINE = "their-line"  # the one that your own push completes
    BLANKS = "blanks"
    SAFE_CUBE = "safe-cube"  # yours, on the edge, where the other side needs to take one
    TWO_THREATS = "two-threats"
    FULL_BOARD = "full-board"

    @property
    def chapter(self) -> int:
        """The number of its chapter, from 1."""
        return list(Idea).index(self) + 1

    @property
    def heading(self) -> str:
        """Its short title, in the current language."""
        return tr(_HEADINGS[self])


_HEADINGS: Final = phrases(
    {
        Idea.RULES: "How to move",
        Idea.MAKE_LINE: "Make a line",
        Idea.STOP_LINE: "Stop their line",
        Idea.BREAK_LINE: "Break a line",
        Idea.THEIR_LINE: "Mind their line",
        Idea.BLANKS: "Take the blanks",
        Idea.SAFE_CUBE: "Safe cubes",
        Idea.TWO_THREATS: "Two threats at once",
        Idea.FULL_BOARD: "The full board",
    }
)


def next_chapter(profile: Profile) -> Idea | None:
    """Return the unfinished chapter that follows the last one finished, or None if all are.

    Whoever has finished any chapter knows how to move, and is not sent back to the first.
    """
    ideas = list(Idea)
    finished = [Idea(name) for name in profile.chapters if name in ideas]
    if not finished:
        return Idea.RULES
    order = ideas[finished[-1].chapter :] + ideas[1:]
    return next((idea for idea in order if idea not in finished), None)
