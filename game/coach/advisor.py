"""Analyses for the window, made off the main thread and remembered."""

from collections.abc import Iterable
from functools import partial
from typing import Final

from ai.players.base import Budget, Turn
from ai.search.analysis import Analysis, Analyst
from game.notices import Notices
from game.roster import master_policy
from game.rules.grid import GridGame
from game.thinker import Thinker

_WORK: Final = 2500  # positions: about a tenth of a second
_MOST_KEPT: Final = 3000


def analyse(game: GridGame, turn: Turn, budget: Budget) -> Analysis:
    return Analyst(game, master_policy(game)).analyse(turn, _WORK, budget.spent)


class Advisor:
    def __init__(self, notices: Notices) -> None:
        self._notices = notices
        self._thinker = Thinker[Analysis]()
        self._known: dict[tuple[GridGame, Turn], Analysis] = {}
        self._asked: tuple[GridGame, Turn] | None = None
        self._wanted = False
        self._failed: set[GridGame] = set()

    @property
    def busy(self) -> bool:
        return self._thinker.busy

    def known(self, game: GridGame, turn: Turn) -> Analysis | None:
        return self._known.get((game, turn))

    def want(self, game: GridGame, turns: Iterable[Turn]) -> None:
        """Work on the first that is not yet known, for as long as every pass of the loop asks for it."""
        turn = next((turn for turn in turns if (game, turn) not in self._known), None)
        if turn and game not in self._failed:
            self._asked, self._wanted = (game, turn), True
            self._thinker.ask(self._asked, partial(analyse, game, turn))

    def poll(self) -> bool:
        if not (self._wanted and self._asked):
            self._thinker.cancel()
            return False
        self._wanted = False
        try:
            analysis = self._thinker.collect()
        except Exception as error:
            self._failed.add(self._asked[0])
            self._notices.fail(error, "The coach cannot help on this board.")
            return True
        if analysis:
            if len(self._known) >= _MOST_KEPT:
                del self._known[next(iter(self._known))]
            self._known[self._asked] = analysis
        return analysis is not None

    def close(self) -> None:
        self._thinker.close()
