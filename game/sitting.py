"""A game as it sits on the table: who plays which side, and where undo and redo lead."""

import random
from dataclasses import dataclass, field
from typing import Any, Final

from game.match import Match
from game.roster import SHIPPED, parse_player
from game.rules import game_named
from game.rules.grid import GridGame
from game.rules.notation import MARKS, move_name, parse_position, position_text
from game.store import documents

VERSION: Final = 1
PERSON: Final = "person"
AGENT: Final = "agent:"  # followed by an id in the user's library
EASY: Final = "level:1"


@dataclass(eq=False)
class Sitting:
    """Seat 0 is "me" and seat 1 is "them". X always starts, so who starts is who has X."""

    match: Match
    seats: list[str] = field(default_factory=lambda: [PERSON, EASY])
    x_seat: int = 0
    paused: bool = False

    def seat_of(self, side: int) -> int:
        return side ^ self.x_seat

    def player(self, side: int) -> str:
        return self.seats[self.seat_of(side)]

    @property
    def people(self) -> list[int]:
        """The sides that a person plays."""
        return [side for side in (0, 1) if self.player(side) == PERSON]

    @property
    def you(self) -> int | None:
        """The side to address as "you", if one person plays."""
        return self.people[0] if len(self.people) == 1 else None

    @property
    def opponent_seat(self) -> int:
        """The seat that the difficulty control changes."""
        return 0 if self.seats[1] == PERSON != self.seats[0] else 1

    @property
    def level(self) -> int | None:
        kind, _, number = self.seats[self.opponent_seat].partition(":")
        return int(number) if kind == "level" and number.isdecimal() else None

    @property
    def learned_player(self) -> str | None:
        """A seated player who plays from learned values; of two, the one to move."""
        side = self.match.position.side
        players = (self.player(side), self.player(1 - side))
        return next((one for one in players if one in SHIPPED or one.startswith((AGENT, "policy:"))), None)

    @property
    def person_to_move(self) -> bool:
        return self.match.position.side in self.people and not self.match.outcome

    @property
    def computer_to_move(self) -> bool:
        return self.match.position.side not in self.people and not self.match.outcome

    def _is_stop(self, ply: int) -> bool:
        return not self.people or self.match.positions[ply].side in self.people

    @property
    def undo_ply(self) -> int | None:
        """Back to a person's last turn, taking the computer's reply with it."""
        return next(filter(self._is_stop, reversed(range(self.match.ply))), None)

    @property
    def redo_ply(self) -> int | None:
        last = len(self.match.moves)
        return (
            next(filter(self._is_stop, range(self.match.ply + 1, last)), last)
            if self.match.ply < last
            else None
        )

    def go_to(self, ply: int) -> None:
        self.match.go_to(ply)
        # A computer that moved at once would wipe out the moves that are being looked through.
        self.paused = self.computer_to_move and (ply < len(self.match.moves) or not self.people)

    def rematch(self, starts: str) -> "Sitting":
        x_seat = {"me": 0, "them": 1, "alternate": 1 - self.x_seat, "random": random.randrange(2)}[starts]
        return Sitting(Match(self.match.game), list(self.seats), x_seat)

    def to_json(self) -> dict[str, Any]:
        match, game = self.match, self.match.game
        return {
            "game": game.name,
            "variant": game.variant,
            "start": position_text(game, match.positions[0]),
            "moves": [move_name(game, move) for move in match.moves],
            "ply": match.ply,
            "seats": list(self.seats),
            "my_mark": MARKS[self.x_seat],
            "paused": self.paused,
        }

    @classmethod
    def from_json(cls, data: dict[str, Any], game: GridGame) -> "Sitting":
        """The moves are replayed, so a saved game is checked by the rules themselves."""
        game_named(
            documents.field(data, "game", str, game.name.__eq__), documents.field(data, "variant", str)
        )
        match = Match(game, parse_position(game, documents.field(data, "start", str)))
        for move in documents.field(data, "moves", list):
            match.play_text(move)
        match.go_to(documents.field(data, "ply", int))
        seats = documents.field(data, "seats", list, lambda seats: len(seats) == 2)
        for seat in seats:
            if seat != PERSON and not seat.startswith(AGENT):
                parse_player(seat)
        mark = documents.field(data, "my_mark", str, tuple(MARKS).__contains__)
        return cls(match, seats, MARKS.index(mark), documents.field(data, "paused", bool))
