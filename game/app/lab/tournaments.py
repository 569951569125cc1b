"""A tournament in the window: who is entered, and the standings as they come in."""

import math
import time
from functools import partial
from pathlib import Path
from typing import Final

from ...arena.entrants import Entrant, entrants_in, left_out, named_apart
from ...arena.fingerprints import identity
from ...arena.journal import Header, Journal, header_for, stopped_in
from ...arena.match import PlayedGame
from ...arena.problems import ArenaProblem
from ...arena.round_robin import (
    Batch,
    MatchRules,
    Pair,
    Placing,
    Standings,
    cannot_play,
    play_round_robin,
)
from ...bridge import InputError, Message
from ...players.problems import PlayerProblem
from ...players.spec import classics, parse_player
from ...players.wording import describe
from ...rules.catalogue import CATALOGUE, DEFAULT_GAME, GAMES
from ...rules.grid import GridRules
from ...storage.atomic import write_file
from ...text.translation import explain, tr
from ..notices import Notices
from ..saver import Saver
from ..tasks import Task, Tasks
from .library import Library
from .series import Series

_STANDINGS: Final = "standings.csv"
_REST: Final = 20  # the standings are worked out again after this many times as long as they took


class Tournaments(Series):
    """Runs one tournament at a time, and keeps its standings and games as they come in.

    Entrants from a folder are forgotten when the window closes. A stopped tournament goes on when
    the same entrants are run on the same terms.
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
        self._stopped: dict[str, Header] | None = None  # by file name, once they are read
        # The rest describes the latest tournament.
        self._terms = MatchRules(self.game, self.games, 0)
        self.entrants: list[Entrant] = []
        self.total = 0  # games
        self.standings = Standings([])
        self.played: dict[Pair, list[PlayedGame]] = {}
        self._absent: set[Entrant] = set()  # those that could not play
        self.table: list[Placing] = []  # it may lag a moment behind the standings
        self._tabled = 0  # the games in the table
        self._table_due = 0.0
        self._results = folder
        self._unwritten: set[int] = set()  # each batch of records, by the number of its first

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
        self._stopped = None
        self.recall()

    def recall(self) -> None:
        """Set the form, once, to the latest stopped tournament whose entrants are all here."""
        if self._stopped is not None:
            return
        self._stopped = {header.file_name: header for header in stopped_in(self._folder)}
        before = self.game, self.games, self.chosen
        guests = {entrant.player for entrant in self._guests}
        for name, header in self._stopped.items():
            if header.terms.game in GAMES:
                self.game = header.terms.game
                self.games = header.terms.games
                players = (entrant.player for entrant in self.candidates)
                self.chosen = {player for player in players if identity(player) in header.entrants}
                if self._asked().file_name == name and (guests & self.chosen or not guests):
                    return
        self.game, self.games, self.chosen = before

    def can_go_on(self) -> bool:
        """Return whether the form describes a tournament that was stopped."""
        return self._asked().file_name in self._stopped if self._stopped else False

    def _entered(self) -> list[Entrant]:
        return [one for one in self.candidates if one.player in self.chosen]

    def _asked(self) -> Header:
        return header_for(self._entered(), MatchRules(self.game, self.games, 0))

    def start(self, afresh: bool = False) -> None:
        """Run the tournament on the form, from where it was stopped unless it is run `afresh`."""
        entrants = self._entered()
        if len(entrants) < 2:
            self._notices.refuse(PlayerProblem.FEW_ENTRANTS)
            return
        header = self._asked()
        self._stopped = self._stopped or {}
        stopped = self._stopped.pop(header.file_name, header)
        header = header if afresh else stopped
        self._terms = header.terms
        self.entrants = entrants
        self.total = self.games * math.comb(len(entrants), 2)
        self.standings = Standings([one.name for one in entrants])
        self.played = {}
        self.table = []
        self._tabled = 0
        self._absent = set()
        self._unwritten = set()
        self._results = self._folder / header.id
        self._begin(
            partial(self._play, header, afresh),
            self._results / _STANDINGS,
            lambda: tr("The standings and games are kept in {folder}", folder=self._folder),
        )

    def names(self, pair: Pair) -> list[str]:
        return [self.entrants[number].name for number in pair]

    def refresh(self) -> bool:
        """Bring the table and its file up to date, if that is due. Return whether it was."""
        began = time.monotonic()
        if self._tabled == self.standings.played or began < self._table_due:
            return False
        self._tabled = self.standings.played
        self.table = self.standings.table()
        path = self._results / _STANDINGS
        self._saver.write(path, partial(write_file, path, self.standings.csv()), lane="agents")
        self._table_due = began + _REST * (time.monotonic() - began)
        return True

    def _play(self, header: Header, afresh: bool, task: Task) -> None:
        """Play, on the lane's thread."""
        journal = Journal(self._folder, self.entrants, header, partial(task.report, self._tell))
        if afresh:
            journal.discard()
        kept = journal.resume()
        task.report(self._restore, kept)
        absent = partial(task.report, self._leave_out)
        terms = journal.header.terms
        finished = False
        try:
            for batch in play_round_robin(self.entrants, terms, self._token, None, absent, kept):
                journal.add(batch)
                task.report(self._add, batch)
            finished = not self._token.cancelled
        finally:
            journal.flush()
            task.report(self._ended, journal, finished)

    def _tell(self, message: Message) -> None:
        if message.reason is ArenaProblem.GOING_ON:
            self._notices.say(partial(explain, message))
        else:
            self._notices.warn(message)

    def _leave_out(self, entrant: Entrant, cause: str) -> None:
        self._notices.warn(cannot_play(entrant, cause))
        number = self.entrants.index(entrant)
        if not any(number in pair for pair in self.played):
            self._absent.add(entrant)
            self.total = self._terms.games * math.comb(len(self.entrants) - len(self._absent), 2)

    def _restore(self, kept: list[Batch]) -> None:
        for batch in kept:
            self._count(batch, overwrite=False)
        self.refresh()

    def _add(self, batch: Batch) -> None:
        self._count(batch, overwrite=True)
        self.refresh()

    def _count(self, batch: Batch, overwrite: bool) -> None:
        self.standings.add(batch)
        self.played.setdefault(batch.pair, []).extend(batch.games)
        first = self._terms.first_number(batch, len(self.entrants))
        rules = self.rules
        names = self.names(batch.pair)
        folder = self._results
        unwritten = self._unwritten
        unwritten.add(first)

        def save_games() -> None:
            for count, game in enumerate(batch.games, first):
                path = folder / f"game-{count:04}.txt"
                if overwrite or not path.exists():
                    write_file(path, game.record(rules, names).text())
            unwritten.discard(first)

        self._saver.write((folder, first), save_games, lane="agents")

    def _ended(self, journal: Journal, finished: bool) -> None:
        self._table_due = 0.0
        self.refresh()
        unwritten = self._unwritten

        def forget(_: Task) -> None:
            if not unwritten:  # or the journal is all that holds those games
                journal.discard()

        if finished:
            self._tasks.start("agents", forget, id)
        elif self.standings.played:
            self._stopped = {**(self._stopped or {}), journal.header.file_name: journal.header}
