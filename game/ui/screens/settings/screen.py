"""The Settings screen."""

from collections.abc import Callable
from functools import partial

from .... import VERSION
from ....app.services import Services
from ...context import Ui
from ...layout import Area
from ...sound import Sounds
from ...theme import ANIMATIONS, SMALL, STRONG, THEMES
from ...widgets.buttons import button, segmented, switch
from ..base import Screen, panel
from ..play.screen import STARTERS
from ..play.seats import level_control, level_name


class SettingsScreen(Screen):
    """Shows the settings."""

    def __init__(self, services: Services, go: Callable[[str], None], sounds: Sounds) -> None:
        super().__init__(services, go)
        self._sounds = sounds

    def draw(self, ui: Ui, area: Area) -> Area:
        sessions, preferences, muted = self.services.sessions, self.services.preferences, ui.theme.muted
        page = area.middle(700, 590)
        rows = panel(ui, page.cut_top(432, 12)).inset(6, 0)

        def row(title: str, detail: str) -> Area:
            line = rows.cut_top(50).inset(0, 5)
            control = line.cut_right(340, 16)
            ui.text(title, line.cut_top(20), STRONG)
            ui.text(detail, line, SMALL, muted)
            return control.middle(control.w, 36)

        level = sessions.current.opponent.level
        about = level_name(ui, "level", level) or "No level is playing just now"
        level_control(
            ui, "level", row("Difficulty", about), level, partial(sessions.set_level, everywhere=True)
        )
        starts = row("Who starts", "Whoever starts plays X")
        segmented(ui, "starts", starts, STARTERS, preferences.starts, sessions.set_starts)
        warnings = {"off": "Never", "auto": "In easy games", "on": "Always"}
        warn = row("Warn me", "Before I complete the other side's line")
        segmented(
            ui, "warning", warn, warnings, preferences.warning, partial(setattr, preferences, "warning")
        )
        aids = row("Aids", "Shown while you play").columns([6, 5], 24)
        for name, label, place in zip(
            ("lead_bar", "show_threats"), ("Who leads", "Threats"), aids, strict=True
        ):
            switch(ui, name, place, label, getattr(preferences, name), partial(setattr, preferences, name))
        speeds = {name: name.capitalize() for name in ANIMATIONS}
        speed = row("Animation", "Choose Off for reduced motion")
        segmented(
            ui, "animation", speed, speeds, preferences.animation, partial(setattr, preferences, "animation")
        )
        themes = {name: name.capitalize() for name in THEMES}
        theme = row("Theme", "The colours of the window")
        segmented(ui, "theme", theme, themes, preferences.theme, partial(setattr, preferences, "theme"))
        sound = row(
            "Sound",
            "Soft wooden knocks; M mutes them" if self._sounds.available else "No speakers were found",
        )
        switch(ui, "sound", sound.cut_right(90), "", preferences.sound, self._set_sound)
        full = row("Full screen", "Also with F11").cut_right(90)
        switch(
            ui, "full screen", full, "", preferences.full_screen, partial(setattr, preferences, "full_screen")
        )

        rows = panel(ui, page.cut_top(82, 10)).inset(6, 0)
        train = row("Your own opponent", "Watch a machine learn, then play it")
        button(
            ui, "train", train.cut_right(220), "Train a new agent", partial(self.go, "train"), primary=True
        )
        words = f"Cubeline {VERSION}. Your games, settings and agents are kept in {self.services.folder}"
        ui.paragraph(words, page, SMALL, muted, "centre")
        return area.cut_right(360)

    def _set_sound(self, on: bool) -> None:
        self.services.preferences.sound = on
        self._sounds.play("land")
