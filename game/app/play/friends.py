"""Two people who play each other: who they are among this computer's players, and their names."""

from ...formats.schemas import Person
from ...storage.policies import clean_name
from ...text.translation import tr
from ..people.profiles import Profiles
from .seats import Seat, Seats

Friends = tuple[Person, Person]


def colour_name(number: int) -> str:
    """Return what to show on that seat for someone who has given no name. It is never stored."""
    return tr("Blue") if number else tr("Red")


def identified(friends: Friends, profiles: Profiles) -> Friends:
    """Return the pair with each player's present name, and an id for whoever has such a name.

    One player never has both seats: the other is a guest.
    """
    first = _identified(friends[0], profiles, taken=friends[1].profile)
    return first, _identified(friends[1], profiles, taken=first.profile)


def _identified(person: Person, profiles: Profiles, taken: str | None) -> Person:
    name = clean_name(person.name)
    free = [one for one in (profiles.current, *profiles.all) if one.id != taken]
    for profile in free:
        if profile.id == person.profile:
            return Person(clean_name(profile.name) or name, profile.id)
    for profile in free:
        if name and clean_name(profile.name).casefold() == name.casefold():
            return Person(clean_name(profile.name), profile.id)
    return Person(name)


def retyped(person: Person, name: str, profiles: Profiles) -> Person:
    """Return who has a seat once that name is typed on it. A player with no name keeps the seat."""
    named = _identified(Person(name), profiles, taken=None)
    nameless = [one.id for one in profiles.all if not clean_name(one.name)]
    if named.profile is None and person.profile in nameless:
        return Person(named.name, person.profile)
    return named


def up_to_date(seats: Seats, profiles: Profiles) -> Seats:
    """Return the seats with their people `identified`."""
    return seats.with_friends(identified(seats.friends, profiles)) if seats.friends else seats


def earlier_seats(new: Seats, old: Seats, profiles: Profiles) -> list[tuple[Seat, Seat]]:
    """Pair each person's new seat with their old one. Unless the two are the same, return none."""
    first, second = up_to_date(old, profiles)
    for order in (first, second), (second, first):
        if all(map(_same_person, new, order)):
            return list(zip(new, order, strict=True))
    return []


def _same_person(one: Seat, other: Seat) -> bool:
    if None not in (one.profile, other.profile) and one.profile != other.profile:
        return False
    return one.name.casefold() == other.name.casefold()
