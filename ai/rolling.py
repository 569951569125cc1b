"""A batch of games against one opponent, in which a new game can take the place of an old one."""

from collections.abc import Callable

import numpy as np

from .batch import Games
from .draws import DrawTest, draw_test
from .rules import DRAWN, GOING, LOST, Array, Position, Positions, Rules, marked, pack
from .turn import NO_POSITION, Turns


class RollingGames(Games):
    """Games that begin at any ply. None is going at first.

    The hero moves on the even plies, whatever its seat. So here side 0 is the hero, `result` is 1
    where the hero won, and `playing` is in no order.
    """

    def __init__(self, rules: Rules, count: int) -> None:
        super().__init__(rules, count)
        # These are by game number, and stay as they are from a game's end until the next begins.
        self.boards = np.zeros((2, count), np.uint32)  # the hero's cells, and the opponent's
        self.to_move = np.zeros(count, np.int8)  # 0 for the hero
        self.verdicts = np.zeros(count, np.int8)
        self.forfeited = np.zeros(count, np.bool_)
        self.draws = DrawTest(np.zeros(count, np.bool_), np.zeros(count, np.bool_))
        self._retire(np.full(count, DRAWN))

    def begin(self, numbers: Array, start: Position) -> None:
        """Begin games under those free numbers. Whoever moves on this ply moves first in them."""
        now = self.positions
        new = start.batch().take(np.zeros(len(numbers), np.int64))
        self.positions = Positions(
            np.concatenate([now.mine, new.mine]), np.concatenate([now.theirs, new.theirs]), now.side
        )
        self.playing = np.concatenate([self.playing, numbers])
        self._marks = marked(self.positions.mine, self.positions.theirs)
        self._quiet = np.concatenate([self._quiet, np.zeros(len(numbers), self._quiet.dtype)])
        self._history[:, numbers] = NO_POSITION
        self._history[self.ply % len(self._history), numbers] = pack(self.rules, new)
        self.seats[numbers] = start.side ^ now.side
        self.finished[numbers] = False
        self.forfeited[numbers] = False
        self.verdicts[numbers] = GOING
        self._note_boards()

    def play_or_forfeit(self, moves: Array) -> None:
        """Play the hero's moves, which are by game number. An illegal one loses its game."""
        now = self.positions
        illegal = ~self.rules.allows(now.mine, now.theirs, moves[self.playing])
        if illegal.any():
            self.forfeited[self.playing[illegal]] = True
            self._retire(illegal * LOST)
        self.play(moves[self.playing])

    def reply(self, choose_many: Callable[[Turns], Array]) -> None:
        """Play the opponent's move in each game. It is told its real seat."""
        moves = np.zeros(len(self.playing), np.int64)
        for side in (0, 1):
            rows = (self.seats[self.playing] != side).nonzero()[0]
            if rows.size:
                turns = self.take(rows)
                seated = turns.positions._replace(side=side)
                moves[rows] = choose_many(turns._replace(positions=seated))
        self.play(moves)
        self._note_boards()

    def _note_boards(self) -> None:
        now = self.positions
        self.boards[now.side, self.playing] = now.mine
        self.boards[1 - now.side, self.playing] = now.theirs
        self.to_move[self.playing] = now.side

    def _retire(self, verdict: Array) -> None:
        self._note_boards()
        self.verdicts[self.playing] = verdict
        drawn = self.take((verdict == DRAWN).nonzero()[0])
        if drawn.size:
            same = drawn.earlier()[:, 1::2] == pack(self.rules, drawn.positions)[:, None]
            test = draw_test(self.rules, same.sum(axis=1) + 1, drawn.quiet)
            self.draws.by_repetition[drawn.games] = test.by_repetition
            self.draws.by_quiet[drawn.games] = test.by_quiet
        super()._retire(verdict)
