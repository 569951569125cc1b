"""A game as it sits on the table: who plays which side, and where undo and redo lead."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Final

from ai.rules import Position, is_small
from game import placing
from game.match import Match
from game.roster import SHIPPED, parse_player
from game.rules import game_named
from game.rules.grid import GridGame
from game.rules.notation import MARKS, move_name, parse_position, position_text
from game.store import documents

VERSION: Final = 1
PERSON: Final = "person"
AGENT: Final = "agent:"  # followed by an id in the user's library
SEVERAL: Final = "several players"
EASY: Final = "level:1"


def only_person(players: Sequence[str]) -> int | None:
    """Given who plays X and O: the side to address as "you", if just one is a person."""
    return players.index(PERSON) if players.count(PERSON) == 1 else None


def facing_person(players: Sequence[str]) -> str:
    """Given who plays X and O: whom a person plays, or nothing if neither is one."""
    return players[1 - players.index(PERSON)] if PERSON in players else ""


@dataclass(eq=False)
class Sitting:
    """Seat 0 is "me" and seat 1 is "them". X always starts, so who starts is who has X."""

    match: Match
    seats: list[str] = field(default_factory=lambda: [PERSON, EASY])
    x_seat: int = 0
    paused: bool = False
    helped: bool = False  # whether a person has had a hint or taken a move back
    practice: bool = False  # as in `Record`
    movers: list[str] = field(default_factory=lambda: ["", ""])  # who has moved for each side
    to_place: int = 0  # turns that are left of a symmetric setup
    placed: list[int] = field(default_factory=list)
    ended_with: list[int] | None = None  # so that one ending is not counted twice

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
        return only_person([self.player(0), self.player(1)])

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

    @property
    def names(self) -> list[str]:
        """For the record: who played X and O."""
        return [mover or self.player(side) for side, mover in enumerate(self.movers)]

    @property
    def untouched(self) -> bool:
        """Whether no person has yet done anything in it."""
        match, fresh = (
            self.match,
            self.match.positions[0] == Position() or (len(self.placed), self.you) == (1, 1),
        )
        return fresh and self.undo_ply is None and match.ply == len(match.moves)

    @property
    def left_open(self) -> bool:
        """Whether there is a game or a position in it that has not been played to its end."""
        return bool(self.match.moves or not self.untouched) and not self.match.whole().outcome

    def note_mover(self) -> None:
        match, side = self.match, self.match.position.side
        self.movers[side] = self.player(side) if self.movers[side] in ("", self.player(side)) else SEVERAL
        self.helped |= match.ply < len(match.moves) and bool(self.people)

    def place(self, cell: int) -> None:
        self.match = Match(self.match.game, placing.placed(self.match.game, self.match.position, cell))
        self.placed.append(cell)
        self.to_place -= 1

    def take_back_cube(self) -> bool:
        """Undo the setup as far as a person's last turn in it, unless play has begun."""
        turns = [turn for turn in range(len(self.placed)) if turn % 2 in self.people and not self.match.moves]
        if turns:
            kept, self.to_place = self.placed[: turns[-1]], self.to_place + len(self.placed)
            self.match, self.placed, self.paused = Match(self.match.game), [], False
            for cell in kept:
                self.place(cell)
        return bool(turns)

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

    def rematch(self, starts: str, game: GridGame, cubes: int) -> "Sitting":
        x_seat = {"me": 0, "them": 1, "alternate": 1 - self.x_seat, "random": random.randrange(2)}[starts]
        return Sitting(Match(game), list(self.seats), x_seat, to_place=2 * cubes)

    def to_json(self) -> dict[str, Any]:
        match, game = self.match, self.match.game
        return {
            "game": game.name,
            "variant": game.variant,
            "start": position_text(game, match.positions[0]),
            "moves": [move_name(game, move) for move in match.moves],
            "ply": match.ply,
            "forfeit": match.forfeit,
            "seats": [_harmless(seat) for seat in self.seats],
            "movers": list(self.movers),
            "helped": self.helped,
            "practice": self.practice,
            "placed": list(self.placed),
            "to_place": self.to_place,
            "my_mark": MARKS[self.x_seat],
            "paused": self.paused,
        }

    @classmethod
    def from_json(cls, data: dict[str, Any], game: GridGame) -> "Sitting":
        """The moves are replayed, so a saved game is checked by the rules themselves."""
        game = game_named(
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
        sitting = cls(match, [_harmless(seat) for seat in seats], MARKS.index(mark))
        sitting.paused, sitting.helped, sitting.practice = (
            documents.field(data, name, bool) for name in ("paused", "helped", "practice")
        )
        sitting.movers = documents.field(
            data, "movers", list, lambda names: list(map(type, names)) == [str, str]
        )
        sitting.placed = documents.field(
            data,
            "placed",
            list,
            lambda cells: all(type(cell) is int and 0 <= cell < game.cells for cell in cells),
        )
        most = 0 if match.moves or is_small(game) else 2 * placing.MOST_CUBES
        sitting.to_place = documents.field(data, "to_place", int, range(most + 1).__contains__)
        match.forfeit = documents.field(data, "forfeit", str)
        sitting.ended_with = list(match.moves) if match.outcome else None
        return sitting


def _harmless(seat: str) -> str:
    """A command is never taken from a file: its seat comes back as a person."""
    return PERSON if seat.partition(":")[0].strip().lower() == "cmd" else seat
