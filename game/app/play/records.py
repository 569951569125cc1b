"""Turns a session into a record, and a record into seats at which its game can go on."""

import time
from copy import copy
from dataclasses import replace

from ...formats.record import Record
from ...formats.schemas import Person
from ...players.spec import (
    EASIEST,
    PERSON,
    PlayerSpec,
    facing_person,
    only_person,
    recognised,
    team_of,
)
from ..people.profiles import Profiles
from .friends import earlier_seats, up_to_date
from .naming import Naming
from .seats import Seats
from .session import Session


def record_of(session: Session, naming: Naming) -> Record:
    x, o = up_to_date(session.seats, naming.profiles).by_side
    return Record(
        session.game,
        (naming.stored(session, x.side), naming.stored(session, o.side)),
        time.strftime("%Y-%m-%d %H:%M"),
        helped=session.eligibility.helped,
        practice=not session.counts,
        names=(x.name, o.name),
        profile=session.profile if session.profile in session.owners else session.owners[0],
        side_profiles=(x.profile, o.profile) if session.seats.between_friends else (None, None),
        clock=copy(session.clock),
    )


def given_up(record: Record, session: Session) -> Record:
    """Return the record as a rated loss to the character against whom the game got under way."""
    character = session.eligibility.rated_against
    players = (character, str(PERSON)) if session.you == 1 else (str(PERSON), character)
    return replace(record, players=players, abandoned=True)


def seats_for(record: Record, old: Session, usual: PlayerSpec, profiles: Profiles) -> Seats:
    """Return who goes on with that game, on the board where `old` is.

    A file may name a person or a character. The `usual` opponent stands in for any other player.
    """
    if record.game.rules.has_partners:
        return _teams(record)
    players = [recognised(name) for name in record.players]
    opponent = facing_person(players)
    if opponent == PERSON:
        return _friends(record, old.seats, profiles)
    if not (opponent and opponent.character):
        opponent = usual if usual.knows(record.game.rules) else EASIEST
    you = only_person(players)
    seats = Seats.around([PERSON, opponent], record.game.position.side if you is None else you)
    if any(record.names):
        return seats.with_friends([Person(record.names[seat.side]) for seat in seats])
    return seats


def _teams(record: Record) -> Seats:
    rounds = zip(*map(team_of, record.players), strict=True)
    named = (player for both in rounds for player in both)
    return Seats.around(player if player and player.character else PERSON for player in named)


def _friends(record: Record, old: Seats, profiles: Profiles) -> Seats:
    """Give X the first seat, unless the same two people have their seats and a score already."""
    people = list(map(Person, record.names, record.side_profiles))
    seats = up_to_date(Seats.around([PERSON, PERSON]).with_friends(people), profiles)
    for seat, earlier in earlier_seats(seats, old, profiles) if old.named else ():
        seats = seats.changed(
            earlier.number, side=seat.side, name=seat.name, profile=seat.profile, wins=earlier.wins
        )
    return seats
