"""A tournament in the window: who is entered, and the standings as they come in."""

import math
import secrets
from functools import partial
from pathlib import Path
from typing import Final

from ...arena.entrants import Entrant, entrants_in, left_out, named_apart
from ...arena.match import PlayedGame
from ...arena.round_robin import Batch, MatchRules, Pair, Standings, cannot_play, play_round_robin
from ...bridge import InputError
from ...players.problems import PlayerProblem
from ...players.spec import classics, parse_player
from ...players.wording import describe
from ...rules.catalogue import CATALOGUE, DEFAULT_GAME, GAMES
from ...rules.grid import GridRules
from ...storage.atomic import new_id, write_file
from ...text.translation import tr
from ..notices import Notices
from ..saver import Saver
from ..tasks import Task, Tasks
from .library import Library
from .series import Series

_STANDINGS: Final = "standings.csv"


class Tournaments(Series):
    """Runs one tournament at a time, and keeps its standings and games as they come in.

    Entrants from a folder are forgotten when the window closes.
    """

    lane = "tournaments"

    def __init__(
        self, folder: Path, library: Library, tasks: Tasks, saver: Saver, notices: Notices
    ) -> None:
        super().__init__(folder, tasks, saver, notices)
        self._library = library
        self.game = DEFAULT_GAME
        self.games = 10
        self.chosen = {"balsa", "cherry", "birch", "random"}  # by `Entrant.player`
        self._guests: list[Entrant] = []
        # The rest describes the latest tournament.
        self._terms = MatchRules(self.game, self.games, 0)
        self.entrants: list[Entrant] = []
        self.total = 0  # games
        self.standings = Standings([])
        self.played: dict[Pair, list[PlayedGame]] = {}
        self._absent: set[Entrant] = set()  # those that could not play

    @property
    def rules(self) -> GridRules:
        """Return the rules of the latest tournament."""
        return GAMES[self._terms.game]

    @property
    def candidates(self) -> list[Entrant]:
        """Return everyone who can be entered: guests from a folder, agents, and our players."""
        agents = [
            Entrant(one.info.name, f"policy:{self._library.path(one.id)}")
            for one in self._library.listings(self.game)
            if one.size
        ]
        names = (*CATALOGUE[self.game].characters, *classics(self.game))
        own = [
            Entrant(describe(parse_player(name), GAMES[self.game])[0], str(name)) for name in names
        ]
        return named_apart([*self._guests, *agents, *own])

    def choose(self, entrant: Entrant, entered: bool) -> None:
        if entered:
            self.chosen.add(entrant.player)
        else:
            self.chosen.discard(entrant.player)

    def add_folder(self, folder: Path) -> None:
        """Enter the players in the folder, and nobody else."""
        try:
            found = entrants_in(folder)
        except InputError as error:
            self._notices.refuse(error)
            return
        if not found:
            self._notices.refuse(PlayerProblem.FEW_ENTRANTS)
            return
        if missing := left_out(folder, found):
            self._notices.warn(missing)
        self._guests = found
        self.chosen = {entrant.player for entrant in found}

    def start(self) -> None:
        entrants = [one for one in self.candidates if one.player in self.chosen]
        if len(entrants) < 2:
            self._notices.refuse(PlayerProblem.FEW_ENTRANTS)
            return
        self._terms = MatchRules(self.game, self.games, secrets.randbits(32))
        self.entrants = entrants
        self.total = self.games * math.comb(len(entrants), 2)
        self.standings = Standings([one.name for one in entrants])
        self.played = {}
        self._absent = set()
        folder = self._folder / new_id()

        def play(task: Task) -> None:
            absent = partial(task.report, self._leave_out)
            for batch in play_round_robin(entrants, self._terms, self._token, absent=absent):
                task.report(self._add, batch, folder)

        self._begin(
            play,
            folder / _STANDINGS,
            lambda: tr("The standings and games are kept in {folder}", folder=self._folder),
        )

    def names(self, pair: Pair) -> list[str]:
        return [self.entrants[number].name for number in pair]

    def _leave_out(self, entrant: Entrant, cause: str) -> None:
        self._notices.warn(cannot_play(entrant, cause))
        self._absent.add(entrant)
        if not self.standings.played:
            self.total = self._terms.games * math.comb(len(self.entrants) - len(self._absent), 2)

    def _add(self, batch: Batch, folder: Path) -> None:
        first = self.standings.played + 1
        self.standings.add(batch)
        self.played.setdefault(batch.pair, []).extend(batch.games)
        rules = self.rules
        names = self.names(batch.pair)

        def save_games() -> None:
            for count, game in enumerate(batch.games, first):
                write_file(folder / f"game-{count:04}.txt", game.record(rules, names).text())

        path = folder / _STANDINGS
        self._saver.write(path, partial(write_file, path, self.standings.csv()), lane="agents")
        self._saver.write((folder, first), save_games, lane="agents")
