"""The Settings screen. A setting is a field of `Preferences` and a row of `_SETTINGS`."""

from collections.abc import Callable
from functools import partial
from typing import Final

from ... import VERSION
from ...formats.schemas import Preferences, When
from ...text.translation import LANGUAGES, phrases, tr
from ..blocks import Block, boxed, column, paragraph, place_top
from ..context import Ui
from ..layout import Area
from ..metrics import Space, Width
from ..routes import Route
from ..sound import Sounds
from ..theme import SMALL, TITLE
from ..widgets.buttons import button, segmented, switch
from ..widgets.forms import labelled
from ..widgets.popups import dropdown
from ..widgets.scroll import scrolling
from ..widgets.slider import slider
from .base import Screen
from .pages import title

_CONTROL_WIDTH: Final = 340
_SWITCH_WIDTH: Final = 90
_VOLUMES: Final = range(0, 101, 10)

# A setting's choices with their labels, None for a switch, or a function that draws its control.
_Control = dict[str, str] | Callable[[Ui, Preferences, Area], None] | None


def _draw_languages(ui: Ui, preferences: Preferences, area: Area) -> None:
    languages = {"system": tr("As the system"), **LANGUAGES}
    change = partial(setattr, preferences, "language")
    dropdown(ui, "language", area, languages, preferences.language, change)


def _draw_sound(ui: Ui, preferences: Preferences, area: Area) -> None:
    def change(name: str, value: object) -> None:
        setattr(preferences, name, value)
        Sounds(preferences).play("land2")

    place = area.cut_right(_SWITCH_WIDTH, Space.MEDIUM)
    switch(ui, "sound", place, "", preferences.sound, partial(change, "sound"))
    change_volume = partial(change, "volume") if preferences.sound else None
    slider(ui, "volume", area, _VOLUMES, preferences.volume, change_volume)


_WHEN: Final[dict[When, str]] = phrases({"off": "Never", "auto": "In easy games", "on": "Always"})


def _draw_warning(ui: Ui, preferences: Preferences, area: Area) -> None:
    def change(when: When) -> None:
        preferences.warning = when
        preferences.threats = when

    labels = {when: tr(words) for when, words in _WHEN.items()}
    segmented(ui, "warning", area, labels, preferences.warning, change)


# For each field of `Preferences` that is shown: its title, a line about it, and its control.
_SETTINGS: Final[dict[str, tuple[str, str, _Control]]] = phrases(
    {
        "language": ("Language", "Translated by a model, and not yet checked", _draw_languages),
        "sound": ("Sound", "M mutes it", _draw_sound),
        "text_size": (
            "Text size",
            "Of all the words in the window",
            {"normal": "Normal", "large": "Large", "larger": "Larger"},
        ),
        "theme": ("Theme", "The colours of the window", {"dark": "Dark", "light": "Light"}),
        "animation": (
            "Animation",
            "Choose Off for reduced motion",
            {"off": "Off", "fast": "Fast", "normal": "Normal", "slow": "Slow"},
        ),
        "warning": ("Warn me", "Of their threats, and before I complete their line", _draw_warning),
        "chatter": ("Opponents talk", "A short line now and then", None),
        "full_screen": ("Full screen", "Also with F11", None),
    }
)


class SettingsScreen(Screen):
    """Shows the settings, which scroll if the window is too low for them."""

    def draw(self, ui: Ui, area: Area) -> Area:
        page = area.middle(Width.PAGE, area.h)
        title(ui, page, tr("Settings"))
        settings = column([self._row(ui, name) for name in _SETTINGS], Space.SMALL)
        about = tr(
            "Cubeline {version}. Your games, settings and agents are kept in {folder}",
            version=VERSION,
            folder=self.services.folder,
        )
        footer = paragraph(ui, about, SMALL, ui.theme.muted, "centre")
        with scrolling(ui, "settings", page) as rows:
            place_top(rows, column([boxed(ui, settings), boxed(ui, self._training(ui)), footer]))
        return area.cut_right(Width.SIDE)

    def _row(self, ui: Ui, name: str) -> Block:
        label, detail, control = _SETTINGS[name]
        preferences = self.services.preferences
        value = getattr(preferences, name)
        change = partial(setattr, preferences, name)

        def draw(area: Area) -> None:
            if callable(control):
                control(ui, preferences, area)
            elif control:
                labels = {choice: tr(words) for choice, words in control.items()}
                segmented(ui, name, area, labels, value, change)
            else:
                switch(ui, name, area.cut_right(_SWITCH_WIDTH), "", value, change)

        if control is _draw_sound and not Sounds.available:
            detail = phrases("No speakers were found")
        return labelled(ui, tr(label), draw, _CONTROL_WIDTH, tr(detail), TITLE)

    def _training(self, ui: Ui) -> Block:
        def draw(area: Area) -> None:
            button(ui, "train", area, tr("Train a new agent"), partial(self.go, Route.TRAIN), True)

        detail = tr("Watch a machine learn, then play it")
        return labelled(ui, tr("Your own opponent"), draw, _CONTROL_WIDTH, detail, TITLE)
