"""One game: its moves, undo and redo, and how it ends. The window and the commands share it."""

from dataclasses import dataclass
from enum import StrEnum

from ai.players.base import Turn
from ai.rules import DRAWN, GOING, WON, Position, legal_moves, play
from game.errors import IllegalMoveError
from game.rules.grid import GridGame
from game.rules.notation import move_name, parse_move


class Reason(StrEnum):
    LINE = "line"
    OPPONENTS_LINE = "opponent's line"  # the loser's own move completed it
    FULL_BOARD = "full board"
    REPETITION = "repetition"
    QUIET = "no blank turned"
    LAST_BLANK = "last blank"  # in the variant where that wins
    FORFEIT = "forfeit"


@dataclass(frozen=True)
class Outcome:
    winner: int | None
    reason: Reason
    lines: tuple[int, ...] = ()  # the winner's, as bitboards
    detail: str = ""  # of a forfeit


class Match:
    """`moves[:ply]` have been played; any after those were undone and can be redone."""

    def __init__(self, game: GridGame, start: Position | None = None) -> None:
        self.game = game
        self.moves: list[int] = []
        self.positions = [start or Position()]
        self.ply = 0
        self.forfeit = ""  # why the side to move after the last move gave the game up, if it did

    def copy(self) -> "Match":
        twin = Match(self.game)
        twin.moves, twin.positions = list(self.moves), list(self.positions)
        twin.ply, twin.forfeit = self.ply, self.forfeit
        return twin

    def whole(self) -> "Match":
        """A copy with nothing undone."""
        twin = self.copy()
        twin.ply = len(twin.moves)
        return twin

    @property
    def position(self) -> Position:
        return self.positions[self.ply]

    @property
    def turn(self) -> Turn:
        now, first = self.position, self.ply
        count = (now.mine | now.theirs).bit_count()
        while (
            first and (self.positions[first - 1].mine | self.positions[first - 1].theirs).bit_count() == count
        ):
            first -= 1
        return Turn(now, tuple(self.positions[first : self.ply]))

    @property
    def outcome(self) -> Outcome | None:
        game, now = self.game, self.position
        verdict = game.verdict(now.mine, now.theirs)
        if self.forfeit and self.ply == len(self.moves):
            return Outcome(1 - now.side, Reason.FORFEIT, detail=self.forfeit)
        if verdict == DRAWN:
            return Outcome(None, Reason.FULL_BOARD)
        if verdict != GOING:
            board = now.mine if verdict == WON else now.theirs
            lines = game.lines_in(board)
            if verdict == WON:
                # A mark cannot make the opponent's line: that position was typed in as it stands.
                return Outcome(now.side, Reason.OPPONENTS_LINE if game.slides else Reason.LINE, lines)
            return Outcome(1 - now.side, Reason.LINE if lines else Reason.LAST_BLANK, lines)
        earlier = self.turn.earlier
        if earlier.count(now) + 1 >= game.repetition_limit:
            return Outcome(None, Reason.REPETITION)
        return Outcome(None, Reason.QUIET) if len(earlier) >= game.quiet_limit else None

    @property
    def legal_moves(self) -> list[int]:
        return [] if self.outcome else legal_moves(self.game, self.position)

    def play(self, move: int) -> None:
        if not 0 <= move < len(self.game.moves):
            raise IllegalMoveError(f"illegal move: {self.game.title} has no move number {move}")
        self.play_text(move_name(self.game, move))

    def play_text(self, text: str) -> None:
        if self.outcome:
            raise IllegalMoveError(f"illegal move {' '.join(text.split())[:20]}: the game is over")
        move = parse_move(self.game, self.position, text)
        if self.moves[self.ply : self.ply + 1] != [move] or self.forfeit:
            self.forfeit = ""
            del self.moves[self.ply :], self.positions[self.ply + 1 :]
            self.positions.append(play(self.game, self.position, move))
            self.moves.append(move)
        self.ply += 1

    def go_to(self, ply: int) -> None:
        """Undo or redo, as far as there are moves."""
        self.ply = max(0, min(ply, len(self.moves)))
