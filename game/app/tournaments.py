"""A tournament in the window: who is entered, and the standings as they come in."""

import math
import secrets
import threading
from pathlib import Path

from ..bridge import InputError
from ..formats.record import Record
from ..players.entrants import Entrant, entrants_in, left_out
from ..players.problems import PlayerProblem
from ..players.round_robin import Batch, MatchRules, Pair, Standings, play_round_robin
from ..players.spec import CLASSICS, parse_player
from ..players.tournament import PlayedGame
from ..players.wording import describe
from ..rules.catalogue import CATALOGUE, DEFAULT_GAME, GAMES
from .library import Library
from .notices import Notices
from .tasks import Task, Tasks


class Tournaments:
    """Runs one at a time. Entrants from a folder are forgotten when the window closes."""

    def __init__(self, library: Library, tasks: Tasks, notices: Notices) -> None:
        self._library, self._tasks, self._notices = library, tasks, notices
        self.game, self.games = DEFAULT_GAME, 10
        self.chosen = {"balsa", "cherry", "birch", "random"}  # by `Entrant.player`
        self._guests: list[Entrant] = []
        self._stopping = threading.Event()
        # Of the latest one.
        self.rules, self.entrants, self.total = GAMES[self.game], list[Entrant](), 0
        self.standings, self.played = Standings([]), dict[Pair, list[PlayedGame]]()

    @property
    def running(self) -> bool:
        return self._tasks.busy("tournaments")

    @property
    def candidates(self) -> list[Entrant]:
        agents = [
            Entrant(one.info.name, f"policy:{self._library.path(one.id)}")
            for one in self._library.listings(self.game)
            if one.size
        ]
        names = (*CATALOGUE[self.game].characters, *CLASSICS)
        own = [Entrant(describe(parse_player(name), GAMES[self.game])[0], str(name)) for name in names]
        return [*self._guests, *agents, *own]

    def choose(self, entrant: Entrant, entered: bool) -> None:
        self.chosen = self.chosen | {entrant.player} if entered else self.chosen - {entrant.player}

    def add_folder(self, folder: Path) -> None:
        try:
            if not (found := entrants_in(folder)):
                raise InputError(PlayerProblem.FEW_ENTRANTS)
        except InputError as error:
            self._notices.refuse(error)
            return
        if missing := left_out(folder, found):
            self._notices.warn(missing)
        self._guests, self.chosen = found, {entrant.player for entrant in found}

    def start(self) -> None:
        entrants = [one for one in self.candidates if one.player in self.chosen]
        if len(entrants) < 2:
            self._notices.refuse(PlayerProblem.FEW_ENTRANTS)
            return
        self.rules, self.entrants, self.total = (
            GAMES[self.game],
            entrants,
            self.games * math.comb(len(entrants), 2),
        )
        self.standings, self.played = Standings([one.name for one in entrants]), {}
        terms = MatchRules(self.game, self.games, secrets.randbits(32))
        self._stopping.clear()

        def play(task: Task) -> None:
            for batch in play_round_robin(entrants, terms, self._stopping.is_set):
                task.report(self._add, batch)

        self._tasks.start("tournaments", play, lambda _: None)

    def stop(self) -> None:
        self._stopping.set()

    def record(self, pair: Pair, game: PlayedGame) -> Record:
        x, o = (self.entrants[pair[side ^ game.side]].name for side in (0, 1))
        return Record(game.replayed(self.rules), (x, o))

    def _add(self, batch: Batch) -> None:
        self.standings.add(batch)
        self.played.setdefault(batch.pair, []).extend(batch.games)
