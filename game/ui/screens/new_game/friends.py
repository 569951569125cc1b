"""The two seats of a game between people, each chosen from the players or given to a guest."""

from functools import partial
from typing import Final

from ....app.play.friends import name_of
from ....app.services import Services
from ....formats.schemas import Person, Profile
from ....storage.policies import clean_name
from ....text.translation import tr, tr_n
from ...blocks import column, fixed, line, place_bottom
from ...board import art
from ...context import Ui
from ...layout import Area
from ...metrics import Height, Space, Width
from ...theme import LARGE, SPEECH
from ...widgets.popups import Item, menu_button
from ..pages import panel
from ..people import ask_for_name
from ..play.stars import chosen_wood
from .selection import Selection

_CARD_HEIGHT: Final = 360
_CUBE: Final = 170


def draw_friends(ui: Ui, services: Services, area: Area, selection: Selection) -> None:
    """Draw each person's cube, above their wins against the other and the menu of names."""
    score = selection.friends_score()
    places = area.middle(Width.PAGE, _CARD_HEIGHT).columns(len(selection.friends), Space.WIDE)
    for number, place in enumerate(places):
        person = selection.friends[number]
        inside = panel(ui, place).inset(Space.MEDIUM)
        wins = tr_n("One win", "{count} wins", score[number]) if score and any(score) else ""
        facts = " · ".join(filter(None, [wins, tr("Plays by message") if person.remote else ""]))
        menu = partial(
            menu_button,
            ui,
            f"new:seat:{number}",
            label=name_of(person, services.profiles),
            items=partial(_items, ui, services, selection, number),
            style=SPEECH,
        )
        below = [line(ui, facts, LARGE, ui.theme.muted, "centre"), fixed(Height.BUTTON, menu)]
        place_bottom(inside, column(below), Space.MEDIUM)
        size = min(_CUBE, inside.w, inside.h)
        swapped = selection.handicap < 0
        side = 1 - number if swapped else number
        wood = chosen_wood(services, person.profile)
        ui.stamp(art.cube(ui.pixels(size), side, number, swapped, wood), inside.center)


def _items(ui: Ui, services: Services, selection: Selection, number: int) -> list[Item | str]:
    profiles = services.profiles
    seated = selection.friends[number]

    def offer(name: str, person: Person) -> Item:
        same_name = person.profile is not None or person.name == seated.name
        chosen = person.profile == seated.profile and same_name
        choose = partial(selection.seat, number, person)
        return Item(name, name_of(seated if chosen else person, profiles), choose, chosen=chosen)

    def seat(profile: Profile) -> None:
        selection.seat(number, Person(profile=profile.id, remote=seated.remote))

    def rename(profile: Profile, name: str) -> None:
        profiles.rename(profile, name)
        seat(profile)

    items = [offer(f"player:{one.id}", Person(profile=one.id)) for one in profiles.all]
    items += [offer(f"guest:{one.name}", one) for one in selection.guests]
    for one in profiles.all:
        if one.id == seated.profile and not clean_name(one.name):
            label = tr("Type your name")
            ask = partial(ask_for_name, ui, label, seated.name, partial(rename, one))
            items.append(Item("name", label, ask))
    # A guest who becomes a player under the same name keeps the score.
    name = seated.name if seated.profile is None else ""
    label = tr("Add a player")
    add = partial(ask_for_name, ui, label, name, lambda typed: seat(profiles.named(typed)))
    far = partial(selection.toggle_remote, number)
    by_message = Item("remote", tr("Plays by message"), far, chosen=seated.remote)
    return [*items, Item("add", label, add), tr("Far away"), by_message]
