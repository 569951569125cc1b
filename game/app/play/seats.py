"""Who sits where at a game."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from msgspec.structs import asdict

from ...formats.schemas import Person
from ...players.spec import EASIEST, PERSON, PlayerSpec
from ...rules import GridRules


@dataclass(frozen=True)
class Seat:
    """One place at the table, and who has it."""

    player: PlayerSpec
    side: int  # 0 for X, which starts, and 1 for O
    name: str = ""  # a person's, as it was typed
    profile: str | None = None  # that person's id among this computer's players; None for a guest
    remote: bool = False  # whether that person's moves come by message
    number: int = 0  # from 0, round the table
    wins: int = 0  # in a series between two people
    mover: PlayerSpec | None = None  # who has made this side's moves, if it has made any

    @property
    def is_person(self) -> bool:
        return self.player == PERSON

    @property
    def person(self) -> Person:
        return Person(self.name, self.profile, self.remote)


@dataclass(frozen=True)
class Seats:
    """The seats of one game, in order round the table.

    Of two, the first is the user's own and is red, whichever side it plays.
    """

    all: tuple[Seat, ...]
    named: bool = False  # whether the two were asked for their names, even if they gave none

    @classmethod
    def around(cls, players: Iterable[PlayerSpec], first_side: int = 0) -> "Seats":
        """Seat the players so that the sides alternate, and the first plays `first_side`."""
        seats = (
            Seat(player, (first_side + number) % 2, number=number)
            for number, player in enumerate(players)
        )
        return cls(tuple(seats))

    @classmethod
    def default(cls, rules: GridRules) -> "Seats":
        """Seat people against the easiest character."""
        return cls.around([PERSON, EASIEST] * (rules.seats // 2))

    def __iter__(self) -> Iterator[Seat]:
        return iter(self.all)

    def __getitem__(self, number: int) -> Seat:
        return self.all[number]

    def team(self, side: int) -> list[Seat]:
        """Return the seats that play that side, in the order of play."""
        return [seat for seat in self if seat.side == side]

    def of(self, side: int) -> Seat:
        """Return the seat that plays that side, or the first of two partners."""
        return self.team(side)[0]

    def in_turn(self, turn: int) -> Seat:
        """Return the seat that has that turn in each round, counted from X's first."""
        partner, side = divmod(turn, 2)
        return self.team(side)[partner]

    @property
    def by_side(self) -> tuple[Seat, Seat]:
        """Return the seats of X and O."""
        return self.of(0), self.of(1)

    @property
    def players(self) -> list[PlayerSpec]:
        return [seat.player for seat in self]

    @property
    def opponent(self) -> Seat:
        """Return the seat that the difficulty control changes."""
        first, second, *_ = self
        return first if second.is_person and not first.is_person else second

    @property
    def swapped(self) -> bool:
        """Return whether the first seat plays O, which gives X and O each other's colours."""
        return self[0].side == 1

    @property
    def between_friends(self) -> bool:
        return self.players == [PERSON, PERSON]

    @property
    def remote(self) -> Seat | None:
        """Return the seat whose moves come by message, or None."""
        return next((seat for seat in self if seat.remote and self.between_friends), None)

    @property
    def friends(self) -> tuple[Person, Person] | None:
        """Return the two people as a file keeps them, or None if nobody asked their names."""
        return (self[0].person, self[1].person) if self.named else None

    def changed(self, number: int, **changes: Any) -> "Seats":
        """Return these seats with some fields of one of them changed."""
        seats = list(self)
        seats[number] = replace(seats[number], **changes)
        return replace(self, all=tuple(seats))

    def with_friends(self, friends: Sequence[Person] | None) -> "Seats":
        """Return these seats with those people's names on them, in order."""
        seats = replace(self, named=bool(friends))
        for number, person in enumerate(friends or ()):
            seats = seats.changed(number, **asdict(person))
        return seats
