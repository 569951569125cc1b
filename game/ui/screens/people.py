"""The question of who is playing, and the dialog that asks for a player's name."""

import math
from collections.abc import Callable
from functools import partial
from typing import Final

from ...bridge import LONGEST_NAME, InputError
from ...formats.schemas import Profile
from ...rules import GAMES
from ...text.translation import tr, tr_n
from ..blocks import Block, column, fixed, line, padded, paragraph, place_top
from ..context import Ui
from ..keys import DIRECTIONS, Key
from ..layout import Area, around
from ..metrics import Height, Space, Width
from ..routes import Route
from ..theme import DISPLAY, GOLD, GREEN, HEADLINE, INK, LARGE, SPEECH, Colour, Style
from ..widgets.buttons import card
from ..widgets.dialogs import dialog
from ..widgets.field import field
from ..widgets.forms import button_block
from ..widgets.scroll import scrolling
from .base import Screen

_CARD_WIDTH: Final = 210
_BADGE: Final = 104
_ADD_WIDTH: Final = 210
_INITIAL: Final = Style(48, "SemiBold")
_COLOURS: Final = (GOLD, (140, 196, 250), GREEN, (250, 156, 140), (206, 176, 250), (226, 218, 196))


def ask_for_name(
    ui: Ui, title: str, name: str, accept: Callable[[str], object], advice: str = ""
) -> None:
    """Open a dialog with one field. `accept` may refuse the name with an InputError.

    `advice` is for a name that is not the user's own, and stands above the field.
    """
    typed = [name]

    def finish() -> None:
        accept(typed[0])
        ui.close()

    def commit(text: str) -> None:
        typed[0] = text
        if ui.controls.focused == "name":  # by Enter, and not by leaving the field
            finish()

    def draw(ui: Ui) -> None:
        def draw_field(area: Area) -> None:
            if advice:
                field(ui, "name", area, typed[0], commit, title, most=LONGEST_NAME)
            else:
                field(ui, "name", area, typed[0], commit, tr("Type your name"), style=SPEECH)

        def done() -> None:
            try:
                finish()
            except InputError as error:
                ui.refuse(error)
                ui.controls.focus("name")

        above = paragraph(ui, advice) if advice else None
        button = button_block(ui, "name:done", tr("Done"), done, True, height=Height.BUTTON)
        dialog(ui, title, column([above, fixed(Height.BUTTON, draw_field), button], Space.MEDIUM))

    ui.open(draw, "name")


class WhoScreen(Screen):
    """Offers a card for each player, at a start with more than one."""

    margin = Space.SECTION

    def draw(self, ui: Ui, area: Area) -> Area:
        profiles = self.services.profiles.all
        across = min(len(profiles), max(1, int(area.w // (_CARD_WIDTH + Space.WIDE))))
        cards = [
            self._card(ui, profile, _COLOURS[number % len(_COLOURS)])
            for number, profile in enumerate(profiles)
        ]
        height = cards[0].height(_CARD_WIDTH) + Space.WIDE
        heading = padded(line(ui, tr("Who is playing?"), DISPLAY, align="centre"), 0, Space.WIDE)
        around_cards = heading.height(area.w) + Height.BUTTON + Space.SMALL
        page = area.middle(
            across * (_CARD_WIDTH + Space.WIDE) - Space.WIDE,
            around_cards + height * math.ceil(len(cards) / across),
        )
        place_top(page, heading)
        foot = page.cut_bottom(Height.BUTTON, Space.SMALL).middle(_ADD_WIDTH, Height.BUTTON)
        with scrolling(ui, "who", page) as rest:
            for start in range(0, len(cards), across):
                places = rest.cut_top(height - Space.WIDE, Space.WIDE).columns(across, Space.WIDE)
                for block, place in zip(cards[start:], places, strict=False):
                    block.draw(place)
        add = partial(ask_for_name, ui, tr("Add a player"), "", self._add)
        button_block(ui, "who:add", tr("Add a player"), add, height=Height.BUTTON).draw(foot)
        return area.cut_right(Width.SIDE)

    def _card(self, ui: Ui, profile: Profile, colour: Colour) -> Block:
        profiles = self.services.profiles
        name = profiles.name_of(profile)

        def draw_badge(area: Area) -> None:
            ui.disc(area.center, _BADGE, colour)
            ui.text(name[0].upper(), around(area.center, _BADGE), _INITIAL, INK, "centre")

        parts = [
            fixed(_BADGE + Space.MEDIUM, draw_badge),
            line(ui, name, HEADLINE, align="centre"),
            line(ui, self._detail(profile), LARGE, ui.theme.muted, "centre"),
        ]
        content = padded(column(parts, Space.TIGHT), Space.MEDIUM, Space.WIDE)

        def draw(area: Area) -> None:
            control = f"who:{profile.id}"
            card(ui, control, area, partial(self._choose, profile), profile is profiles.current)
            ui.controls.all[control].name = name
            content.draw(area)

        return Block(content.height, draw)

    def _detail(self, profile: Profile) -> str:
        if self.services.sessions.game_going(profile, self.services.preferences.game):
            return tr("Has a game going")
        achievements = self.services.history.achievements(profile.id)
        stars = sum(map(achievements.stars, GAMES)) if achievements else 0
        return tr_n("One star", "{count} stars", stars) if stars else ""

    def _choose(self, profile: Profile) -> None:
        self.services.sessions.set_player(profile)
        self.go(Route.PLAY)

    def _add(self, name: str) -> None:
        self._choose(self.services.profiles.named(name))

    def key(self, ui: Ui, key: Key) -> bool:
        current = self.services.profiles.current
        if key.name in DIRECTIONS:
            ui.controls.focus(ui.controls.focused or f"who:{current.id}")
            ui.controls.step_focus(sum(DIRECTIONS[key.name]))
        elif key.activates or key.name == "escape":
            self._choose(current)
        else:
            return False
        return True
