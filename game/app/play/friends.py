"""Two people who play each other: who they are among this computer's players, and their names."""

from ...formats.schemas import Person
from ...storage.policies import clean_name
from ...text.translation import tr
from ..people.profiles import Profiles

Friends = tuple[Person, Person]


def colour_name(seat: int) -> str:
    """Return what to show for someone who has given no name. It is never stored."""
    return tr("Blue") if seat else tr("Red")


def identified(friends: Friends, profiles: Profiles) -> Friends:
    """Return the pair with each player's present name, and an id for whoever bears a player's name.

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


def same_people(one: Friends, other: Friends) -> bool:
    """Say whether the same two people have the same seats."""
    return all(map(_same_person, one, other))


def _same_person(one: Person, other: Person) -> bool:
    if None not in (one.profile, other.profile) and one.profile != other.profile:
        return False
    return one.name.casefold() == other.name.casefold()
