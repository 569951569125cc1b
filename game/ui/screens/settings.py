"""The Settings screen."""

from functools import partial
from typing import Final

from ... import VERSION
from ...app.services import Services
from ...text.translation import LANGUAGES, phrases, tr
from ..context import Ui
from ..layout import Area
from ..routes import Go, Route
from ..sound import Sounds
from ..theme import SMALL, TITLE
from ..widgets.buttons import button, segmented, switch
from ..widgets.popups import dropdown
from ..widgets.slider import slider
from .base import Screen, panel, title

_WHEN: Final = phrases({"off": "Never", "auto": "In easy games", "on": "Always"})
# For each setting: its title, a line about it, and its choices unless it is a switch.
_ROWS: Final[dict[str, tuple[str, str, dict[str, str]]]] = phrases(
    {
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
        "threats": ("Show threats", "A line that the other side can finish", _WHEN),
        "warning": ("Warn me", "Before I complete the other side's line", _WHEN),
        "chatter": ("Opponents talk", "A short line now and then", {}),
        "full_screen": ("Full screen", "Also with F11", {}),
    }
)


class SettingsScreen(Screen):
    """Shows the settings."""

    def __init__(self, services: Services, go: Go, sounds: Sounds) -> None:
        super().__init__(services, go)
        self._sounds = sounds

    def draw(self, ui: Ui, area: Area) -> Area:
        preferences = self.services.preferences
        page = area.middle(760, 690)
        title(ui, page, tr("Settings"))
        rows = panel(ui, page.cut_top(482, 8)).inset(6, 0)
        languages = {"system": tr("As the system"), **LANGUAGES}
        place = _row(ui, rows, tr("Language"), tr("Translated by a model, and not yet checked"))
        dropdown(
            ui,
            "language",
            place,
            languages,
            preferences.language,
            partial(setattr, preferences, "language"),
        )
        detail = tr("M mutes it") if self._sounds.available else tr("No speakers were found")
        line = _row(ui, rows, tr("Sound"), detail)
        switch(
            ui,
            "sound",
            line.cut_right(90, 10),
            "",
            preferences.sound,
            partial(self._set_sound, "sound"),
        )
        change = partial(self._set_sound, "volume") if preferences.sound else None
        slider(ui, "volume", line, range(0, 101, 10), preferences.volume, change)
        for name, (label, detail, choices) in _ROWS.items():
            place = _row(ui, rows, tr(label), tr(detail))
            value = getattr(preferences, name)
            change = partial(setattr, preferences, name)
            if choices:
                segmented(
                    ui,
                    name,
                    place,
                    {key: tr(words) for key, words in choices.items()},
                    value,
                    change,
                )
            else:
                switch(ui, name, place.cut_right(90), "", value, change)
        rows = panel(ui, page.cut_top(82, 6)).inset(6, 0)
        place = _row(ui, rows, tr("Your own opponent"), tr("Watch a machine learn, then play it"))
        button(
            ui,
            "train",
            place.cut_right(220),
            tr("Train a new agent"),
            partial(self.go, Route.TRAIN),
            primary=True,
        )
        words = tr(
            "Cubeline {version}. Your games, settings and agents are kept in {folder}",
            version=VERSION,
            folder=self.services.folder,
        )
        ui.paragraph(words, page, SMALL, ui.theme.muted, "centre")
        return area.cut_right(360)

    def _set_sound(self, name: str, value: object) -> None:
        setattr(self.services.preferences, name, value)
        self._sounds.play("land2")


def _row(ui: Ui, rows: Area, label: str, detail: str) -> Area:
    """Returns the place for its control."""
    line = rows.cut_top(50).inset(0, 4)
    control = line.cut_right(min(340, line.w * 0.55), 16)
    ui.text(label, line.cut_top(23), TITLE)
    ui.text(detail, line, SMALL, ui.theme.muted)
    return control.middle(control.w, 38)
