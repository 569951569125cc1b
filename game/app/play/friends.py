"""Two people who play each other: who they are among this computer's players, and their names."""

from ...formats.schemas import Person
from ...storage.policies import clean_name
from ...text.translation import tr
from ..people.profiles import Profiles
from .seats import Seat, Seats

Friends = tuple[Person, Person]


def name_of(person: Person, profiles: Profiles) -> str:
    """Return what to call that person. What stands in for a missing name is never stored."""
    if person.name:
        return person.name
    if person.profile is None:
        return tr("Guest")
    return profiles.name_of(profiles.with_id(person.profile))


def pair_key(friends: Friends) -> tuple[str, int]:
    """Return one key for two people in either order, and 1 or -1 for the order that they are in."""
    first, second = (
        f"guest:{one.name.casefold()}" if one.profile is None else f"player:{one.profile}"
        for one in friends
    )
    return " ".join(sorted((first, second))), 1 if first <= second else -1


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
            return Person(clean_name(profile.name) or name, profile.id, person.remote)
    for profile in free:
        if name and clean_name(profile.name).casefold() == name.casefold():
            return Person(clean_name(profile.name), profile.id, person.remote)
    return Person(name, None, person.remote)


def up_to_date(seats: Seats, profiles: Profiles) -> Seats:
    """Return the seats with their people `identified`."""
    return seats.with_friends(identified(seats.friends, profiles)) if seats.friends else seats


def earlier_seats(new: Seats, old: Seats, profiles: Profiles) -> list[tuple[Seat, Seat]]:
    """Pair each person's new seat with their old one. Unless the two are the same, return none."""
    first, second = up_to_date(old, profiles)
    orders = [(first, second), (second, first)]
    # Two people with no names fit either way round, and only an id tells them apart.
    for order in sorted(orders, key=lambda order: order[0].profile != new[0].profile):
        if all(map(_same_person, new, order)):
            return list(zip(new, order, strict=True))
    return []


def _same_person(one: Seat, other: Seat) -> bool:
    if None not in (one.profile, other.profile) and one.profile != other.profile:
        return False
    return one.name.casefold() == other.name.casefold()
