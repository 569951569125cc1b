"""Opens each player's notebook, and searches their games for mistakes in the background."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path
from typing import Final
from urllib.parse import quote

from ...bridge import Budget, InputError
from ...coach.own_puzzles import mistakes_in
from ...formats.notebook import StoredNotebook
from ...rules import GAMES, Game, GridRules, Node
from ...storage.atomic import new_id
from ..notices import Notices
from ..saver import Saver
from ..tasks import Tasks
from .entries import Entry
from .history import History, record_of
from .notebook import Notebook, name_of
from .profiles import Profiles

_LATEST_GAMES: Final = 30  # on each board, so that a long history costs no more than a short one
_LONGEST_ID: Final = 100  # characters in a file's name


class Notebooks:
    """The notebooks of the players who have been current in this run."""

    def __init__(
        self,
        folder: Path,
        history: History,
        profiles: Profiles,
        saver: Saver,
        tasks: Tasks,
        notices: Notices,
    ) -> None:
        self._folder = folder / "notebooks"
        self._history = history
        self._profiles = profiles
        self._tasks = tasks
        self._open = partial(Notebook, saver=saver, tasks=tasks, warn=notices.warn)
        self._notebooks: dict[str, Notebook] = {}
        self._looked_at: object = None  # the player and their last games, at the last search

    @property
    def current(self) -> Notebook:
        player = self._profiles.current.id
        if player not in self._notebooks:
            name = quote(player, safe="", errors="replace")[:_LONGEST_ID]
            self._notebooks[player] = self._open(self._folder / f"player-{name}.json")
        return self._notebooks[player]

    @property
    def searching(self) -> bool:
        """Whether more mistakes may be about to come in."""
        return self._history.loading is not None or self._tasks.busy("notebooks")

    def tick(self) -> None:
        """Search the current player's new games, once their records are on disk."""
        notebook = self.current
        if self.searching or not notebook.loaded or self._tasks.busy("games"):
            return
        player = self._profiles.current.id
        lists = [self._history.index.lists[player, game, "all"] for game in GAMES]
        state = player, [games[-1:] for games in lists]
        if state == self._looked_at:
            return
        self._looked_at = state
        searched = set(notebook.stored.searched)
        # A second try repeats the first one's moves, and a kept record may be anybody's.
        entries = [
            entry
            for games in lists
            for entry in games[-_LATEST_GAMES:]
            if not (entry.practice or entry.side_of(player) is None or name_of(entry) in searched)
        ]
        if entries:
            done = partial(notebook.note_games, today=date.today())
            self._tasks.start("notebooks", partial(_search, entries, player), done)

    def note_taken_back(self, rules: GridRules, node: Node) -> None:
        """Search the move that led to the node, as no record will hold it."""
        assert node.parent
        game = Game(rules, node.parent.turn, [node.move])
        side = node.parent.position.side
        name = new_id()
        if rules in GAMES.values():
            self._tasks.start(
                "notebooks",
                lambda task: StoredNotebook(mistakes_in(game, side, name, task)),
                partial(self.current.note_games, today=date.today()),
            )


def _search(entries: Sequence[Entry], player: str, budget: Budget) -> StoredNotebook:
    found = StoredNotebook({})
    for entry in entries:
        side = entry.side_of(player)
        if side is None or budget.cancelled:
            continue
        name = name_of(entry)
        # The list of games tells of a record that cannot be read.
        with suppress(InputError):
            game = record_of(entry).game
            standard = game.rules is GAMES[entry.game]
            mistakes = mistakes_in(game, side, name, budget) if standard else {}
            found = found.joined(StoredNotebook(mistakes, [name]))
    return found
