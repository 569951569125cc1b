"""What the history keeps of each record: enough to list it and to count it."""

import os
from pathlib import Path
from typing import Final, Literal

from msgspec import Struct

from ...arena.handicaps import MOST_RATED
from ...bridge import Position
from ...formats.record import Record
from ...players.spec import PERSON, PlayerSpec, facing_person, only_person, recognised, team_of
from ...rules import CATALOGUE, Ending
from ...rules.catalogue import ALL_GAMES

Filter = Literal["all", "won", "lost", "unfinished"]
_BARELY_BEGUN: Final = 2  # plies


class Entry(Struct, frozen=True, array_like=True, gc=False):
    """The summary of one game in the folder of records."""

    # Bytes, since a path need not be valid Unicode, and thousands of Paths would slow the start.
    file: bytes
    name: bytes  # the file's own name, which gives the order of the games
    part: int  # which of the file's games
    game: str
    profile: str
    side_profiles: tuple[str | None, str | None]
    date: str
    players: tuple[str, str]  # their own names, where the record has them
    seated: tuple[str, str]  # as the record has them: "person", or a computer player
    you: int | None  # the person's side, if there is just one person
    character: str | None  # whom that person played
    position: Position  # the last
    winner: int | None
    finished: bool  # a rated game that was left is finished, and lost
    agreed: bool  # it ended in a draw by agreement
    plies: int
    handicap: int  # X's
    helped: bool
    time_odds: bool  # the person began with more time than the computer
    abandoned: bool  # a rated loss, whatever help was taken before it
    practice: bool
    usual: bool  # a first try, under the standard rules and from the empty board or a handicap
    clock: tuple[tuple[int, int], int] | None  # X's and O's seconds at the start, and the increment

    @classmethod
    def of(cls, record: Record, path: Path, part: int = 0) -> "Entry":
        game = record.game
        seats = _seats(game.rules.name, record.players)
        you = only_person(seats)
        opponent = facing_person(seats)
        winner = game.outcome.winner if game.outcome else None
        if record.abandoned and you is not None:
            winner = 1 - you
        standard = game.rules is ALL_GAMES[game.rules.name]
        from_start = game.root.position == game.rules.start_with(game.handicap)
        return cls(
            file=os.fsencode(path),
            name=os.fsencode(path.name),
            part=part,
            game=game.rules.name,
            profile=record.profile,
            side_profiles=record.side_profiles,
            date=record.date,
            players=(record.names[0] or record.players[0], record.names[1] or record.players[1]),
            seated=record.players,
            you=you,
            character=opponent.character if opponent else None,
            position=Position(game.position.mine, game.position.theirs, game.position.side),
            winner=winner,
            finished=bool(game.outcome) or winner is not None,
            agreed=bool(game.outcome and game.outcome.reason is Ending.AGREEMENT),
            plies=game.ply,
            handicap=game.handicap,
            helped=record.helped,
            time_odds=you is not None and _had_more_time(record, you),
            abandoned=record.abandoned,
            practice=record.practice,
            usual=standard and not record.practice and from_start,
            clock=(record.clock.start, record.clock.increment) if record.clock else None,
        )

    @property
    def path(self) -> Path:
        return Path(os.fsdecode(self.file))

    @property
    def key(self) -> bytes:
        """What tells this game from every other, even after its file is set aside."""
        return b"%s:%d" % (self.name, self.part)

    @property
    def seats(self) -> tuple[PlayerSpec | None, ...]:
        return _seats(self.game, self.seated)

    @property
    def cubes(self) -> int:
        """Return the person's handicap, or if negative the opponent's."""
        return -self.handicap if self.you == 1 else self.handicap

    @property
    def counts(self) -> bool:
        """Return whether this is a person's finished first try against one character."""
        return self.usual and self.finished and self.character is not None

    @property
    def owners(self) -> set[str]:
        """Return the ids of the players whose game it is."""
        return {owner for owner in (self.profile, *self.side_profiles) if owner is not None}

    @property
    def rated(self) -> bool:
        """Return whether the result moves the rating, or will once it has one."""
        at_stake = self.abandoned or not (self.helped or self.time_odds)
        measured = CATALOGUE[self.game].rated and self.cubes <= MOST_RATED
        return at_stake and self.usual and bool(self.character) and measured

    def side_of(self, profile: str) -> int | None:
        """Return the side that this player had, or None if the record does not say."""
        if profile in self.side_profiles:
            return self.side_profiles.index(profile)
        return self.you

    @property
    def filters(self) -> tuple[Filter, ...]:
        """Return the lists that show the game to the player who began it."""
        return self.filters_for(self.profile)

    def filters_for(self, profile: str) -> tuple[Filter, ...]:
        """Return that player's lists that show it. A game left after one move is in none."""
        if not self.finished:
            return () if self.usual and self.plies <= _BARELY_BEGUN else ("all", "unfinished")
        side = self.side_of(profile)
        if side is None or self.winner is None:
            return ("all",)
        return "all", "won" if self.winner == side else "lost"


def _had_more_time(record: Record, side: int) -> bool:
    return record.clock is not None and record.clock.start[side] > record.clock.start[1 - side]


def _seats(game: str, players: tuple[str, str]) -> tuple[PlayerSpec | None, ...]:
    """Return who played X and O, or None if unknown. A team with a person counts as a person."""
    if ALL_GAMES[game].has_partners:
        return tuple(PERSON if PERSON in team_of(name) else None for name in players)
    return tuple(map(recognised, players))
