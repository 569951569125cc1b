"""Things to click."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Final, TypeVar

from ...text.translation import phrases, tr
from ..context import Ui
from ..controls import Action, Control, Part
from ..keys import Key
from ..layout import Area
from ..theme import BODY, HEADING, SMALL_STRONG, STRONG, Style, mix

T = TypeVar("T")


# What a button that shows only an icon is called.
_ICON_NAMES: Final = phrases(
    {
        "close": "Close",
        "more": "More",
        "back": "Back",
        "chevron": "Next",
        "bin": "Delete",
        "play": "Go on",
        "pause": "Pause",
        "analyse": "Analyse",
    }
)


def heading(ui: Ui, area: Area, words: str) -> Area:
    """Cuts its line off the area, and returns what is left of that line."""
    line = area.cut_top(16, 6)
    line.cut_left(ui.text(words.upper(), line.inset(2, 0), HEADING, ui.theme.muted), 10)
    return line


def button(
    ui: Ui,
    name: str,
    area: Area,
    label: str,
    click: Action | None,
    primary: bool = False,
    icon: str | None = None,
    style: Style = STRONG,
) -> None:
    """With no `click` it is greyed out."""
    theme = ui.theme
    spoken = label or (tr(_ICON_NAMES[icon]) if icon and ui.listening else "")
    hovered = click is not None and ui.add(Control(name, area, click, name=spoken))
    if not click and spoken:
        ui.mention(Part(name, "button", spoken, area, enabled=False))
    if click and primary:
        fill = mix(theme.accent, theme.text, 0.22 * hovered)
        ink = theme.on_accent
    else:
        fill = theme.hovered if hovered else theme.raised
        ink = theme.text if click else theme.disabled
    ui.box(area, fill, 12 if area.h > 44 else 9)
    words = min(ui.width(label, style), area.w - (31 if icon else 8)) if label else 0
    inside = area.middle(words + (16 + 7 * bool(label) if icon else 0), area.h)
    if icon:
        ui.icon(icon, inside.cut_left(16, 7).center, 16, ink)
    if label:
        ui.text(label, inside, style, ink)
    ui.focus_ring(name, area)


def card(ui: Ui, name: str, area: Area, click: Action, chosen: bool = False) -> bool:
    """A large thing to click, for the caller to draw on. Returns whether the pointer is on it."""
    hovered = ui.add(Control(name, area, click, state=chosen))
    ui.box(area, ui.theme.raised if hovered else ui.theme.panel, 16)
    if chosen:
        ui.box(area, ui.theme.accent, 16, line=2.5)
    ui.focus_ring(name, area, 16)
    return hovered


def segmented(
    ui: Ui,
    name: str,
    area: Area,
    labels: Mapping[T, str],
    value: T | None,
    change: Callable[[T], object] | None,
    style: Style = SMALL_STRONG,
) -> None:
    """A row of choices: one stop for Tab, with the arrow keys choosing. With no `change` it is locked."""
    theme = ui.theme
    values = list(labels)

    def key(pressed: Key) -> bool:
        step = {"left": -1, "right": 1}.get(pressed.name)
        if step and change:
            at = values.index(value) + step if value is not None and value in labels else 0
            change(values[max(0, min(at, len(values) - 1))])
        return step is not None

    ui.box(area, theme.back, 10)
    if change:
        ui.add(
            Control(
                name,
                area,
                key=key,
                role="group",
                state="" if value is None else labels.get(value, ""),
            )
        )
    widths = [ui.width(label, style) for label in labels.values()]
    padding = max(6, min(26, (area.w - 6 - sum(widths)) / len(widths)))
    parts = area.inset(3).columns([width + padding for width in widths])
    for (choice, label), part in zip(labels.items(), parts, strict=True):
        hovered = change and ui.add(
            Control(
                f"{name}:{choice}",
                part,
                partial(change, choice),
                tabbed=False,
                role="radio",
                state=choice == value,
            )
        )
        if choice == value or hovered:
            ui.box(part, theme.chosen if choice == value and change else theme.raised, 7)
        ink = (
            theme.text if choice == value or hovered else theme.muted if change else theme.disabled
        )
        ui.text(label, part, style, ink, "centre")
    ui.focus_ring(name, area, 10)


def switch(
    ui: Ui, name: str, area: Area, label: str, on: bool, change: Callable[[bool], object] | None
) -> None:
    theme = ui.theme
    if change:
        ui.add(
            Control(name, Area(area), partial(change, not on), role="switch", name=label, state=on)
        )
    line = Area(area)
    track = line.cut_right(42, 8).middle(42, 24)
    share = ui.ease(name, float(on))
    ui.box(track, mix(theme.chosen, theme.accent if change else theme.disabled, share), 12)
    ui.disc((track.x + 12 + 18 * share, track.centery), 18, mix(theme.text, theme.on_accent, share))
    words = tr("On") if on else tr("Off")
    ui.text(words, line.cut_right(ui.width(words) + 1, 8), BODY, theme.muted, "right")
    ui.text(label, line)
    ui.focus_ring(name, track, 12)


def progress_bar(ui: Ui, area: Area, share: float) -> None:
    ui.box(area, ui.theme.raised, area.h / 2)
    if share > 0:
        ui.box(
            Area(area.x, area.y, max(area.h, area.w * share), area.h), ui.theme.accent, area.h / 2
        )
