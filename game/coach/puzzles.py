"""The puzzles, and the solving of one."""

import json
import random
from functools import cache, partial
from typing import Final, NamedTuple

from ai.errors import InputError
from ai.models.folding import pack
from ai.players.base import Budget, Turn
from ai.rules import Array
from ai.search.analysis import with_twins
from ai.search.draws import Draws
from ai.search.forced import forced_scores
from ai.search.tree import PROVEN, WIN
from game.coach.facts import losing_line
from game.desk import Desk
from game.match import Match
from game.rules import GAMES
from game.rules.notation import MARKS, parse_position
from game.store.folders import ASSETS
from game.thinker import Thinker
from game.wording import counted, sentence

GAME: Final = GAMES["quixo"]
FILE: Final = ASSETS / "puzzles.json"
VERSION: Final = 1
KINDS: Final = {"win1": "Win in 1", "win2": "Win in 2", "win3": "Win in 3", "defend": "Defend"}
PLIES: Final = {"win1": 1, "win2": 3, "win3": 5, "defend": 4}  # within which the win, or the loss, comes


class Puzzle(NamedTuple):
    kind: str
    position: str

    @property
    def task(self) -> str:
        if self.kind == "defend":
            return f"{self.position[-1]} to move: find the only defence"
        return f"{self.position[-1]} to move and win in {counted((PLIES[self.kind] + 1) // 2, 'move')}"


@cache
def puzzles() -> dict[str, list[Puzzle]]:
    try:
        data = json.loads(FILE.read_bytes())
        return {kind: [Puzzle(kind, position) for position in data[kind]] for kind in KINDS}
    except (OSError, ValueError, LookupError, TypeError):
        raise InputError(f"the puzzles cannot be read from {FILE}") from None


def scores_of(turn: Turn, plies: int, budget: Budget) -> Array:
    root = pack(GAME, turn.position.batch())
    scores = forced_scores(GAME, root, max(2, plies), Draws(GAME, turn), budget.spent)[0]
    return with_twins(GAME, turn.position, scores)


class Attempt(Desk):
    """Any move that wins as fast is accepted, and the defence is the toughest."""

    def __init__(self) -> None:
        super().__init__(Match(GAME))
        self.puzzle = Puzzle("win1", "")
        self.state = "solving"  # or "wrong" or "solved"
        self.words = ""
        self.shown: int | None = None  # the answer, if it was asked for
        self.peeked = False
        self._asking = False
        self._judged = 0  # plies
        self._thinker = Thinker[tuple[Array, Array | None]]()

    @property
    def busy(self) -> bool:
        return self._asking or self._judged < self.sitting.match.ply

    def begin(self, puzzle: Puzzle) -> None:
        self.peeked &= puzzle == self.puzzle
        self.puzzle, self._judged = puzzle, 0
        self._resume("")
        self.show(Match(GAME, parse_position(GAME, puzzle.position)))

    def play(self, move: int) -> None:
        self.shown, self._asking, self.words, self.locked = None, False, "", "wait for the reply"
        super().play(move)

    def retry(self) -> None:
        """Take the wrong move back."""
        self._judged = (self.sitting.match.ply - 1) // 2 * 2
        self.go_to(self._judged)
        self._resume("")

    def reveal(self) -> None:
        if self.state == "wrong":
            self.retry()
        self._asking = self.peeked = not self.locked

    def advance(self, board_at_rest: bool) -> bool:
        """Judge the last move and answer it. True if anything changed."""
        if not self.busy:
            return False
        match = self.sitting.match
        self._thinker.ask(
            (match, tuple(match.moves[: match.ply])), partial(self._think, match.copy(), self._judged)
        )
        if not board_at_rest or (found := self._thinker.collect()) is None:
            return False
        if self._asking:
            self.shown, self._asking = int(found[0].argmax()), False
        else:
            self._judge(float(found[0][match.moves[self._judged]]), found[1])
        return True

    def close(self) -> None:
        self._thinker.close()

    def _think(self, match: Match, ply: int, budget: Budget) -> tuple[Array, Array | None]:
        """The scores where the solver stood, and where the reply is due."""
        plies = PLIES[self.puzzle.kind] - ply
        replies = None if match.ply == ply or match.outcome else scores_of(match.turn, plies - 1, budget)
        match.go_to(ply)
        return scores_of(match.turn, plies, budget), replies

    def _judge(self, score: float, replies: Array | None) -> None:
        match, plies = self.sitting.match, PLIES[self.puzzle.kind] - self._judged
        defending, other, before = self.puzzle.kind == "defend", MARKS[match.position.side], match.copy()
        right = score > -PROVEN if defending else score >= WIN - plies
        before.go_to(self._judged)
        if replies is not None and (score < -PROVEN or (right and not defending)):
            super().play(random.choice((replies == replies.max()).nonzero()[0].tolist()))
        self._judged = match.ply
        if right and not defending and not match.outcome:
            self._resume(f"Right. Now win in {counted((plies - 1) // 2, 'move')}.")
        elif right:
            self.state, self.locked = "solved", "this puzzle is solved"
            self.words = (
                f"Solved. After any other move {other} wins within two moves." if defending else "Solved."
            )
        else:
            self.state, self.locked = "wrong", "try again first"
            self.words = sentence(
                losing_line(before, match.moves[before.ply])
                or (
                    f"that lets {other} win in {counted(round(WIN + score) // 2, 'move')}"
                    if score < -PROVEN
                    else f"that does not win in {counted((plies + 1) // 2, 'move')}"
                )
            )

    def _resume(self, words: str) -> None:
        self._thinker.cancel()
        self.state, self.words, self.locked, self.shown, self._asking = "solving", words, "", None, False
