"""Things to click."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Final, TypeVar

from ...text.translation import phrases, tr
from ..context import Ui
from ..controls import Action, Control, Part
from ..keys import Key
from ..layout import Area, clamp
from ..metrics import Height, Icon, Radius, Space
from ..theme import BODY, HEADING, SMALL_STRONG, STRONG, Style, mix

T = TypeVar("T")
_HEADING_HEIGHT: Final = 16
_SEGMENT_EDGE: Final = 3  # between a row of choices and the one that is lit
_SEGMENT_PADDING: Final = (6, 26)  # the least and the most around each label
_TRACK: Final = (42, 24)  # of a switch
_KNOB: Final = 18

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
    """Draw a heading and cut it off the area. Return what is left of its line."""
    line = area.cut_top(_HEADING_HEIGHT, Space.SMALL)
    width = ui.text(words.upper(), line.inset(Space.HAIR, 0), HEADING, ui.theme.muted)
    line.cut_left(width, Space.MEDIUM)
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
    """Draw a button. With no `click` it is greyed out."""
    theme = ui.theme
    spoken = tr(_ICON_NAMES[icon]) if icon and ui.listening and not label else label
    hovered = click is not None and ui.add(Control(name, area, click, name=spoken))
    if not click and spoken:
        ui.mention(Part(name, "button", spoken, area, enabled=False))
    if click and primary:
        fill = mix(theme.accent, theme.text, 0.22) if hovered else theme.accent
        ink = theme.on_accent
    else:
        fill = theme.hovered if hovered else theme.raised
        ink = theme.text if click else theme.disabled
    ui.box(area, fill, Radius.BUTTON if area.h >= Height.BUTTON else Radius.CONTROL)
    gap = Space.SMALL if label else 0
    icon_width = Icon.NORMAL + gap if icon else 0
    inside = area.middle(min(icon_width + ui.width(label, style), area.w - gap), area.h)
    if icon:
        ui.icon(icon, inside.cut_left(Icon.NORMAL, gap).center, Icon.NORMAL, ink)
    if label:
        ui.text(label, inside, style, ink)
    ui.focus_ring(name, area)


def card(ui: Ui, name: str, area: Area, click: Action, chosen: bool = False) -> bool:
    """Draw a clickable card for the caller to fill. Return whether the pointer is on it."""
    hovered = ui.add(Control(name, area, click, state=chosen))
    ui.box(area, ui.theme.raised if hovered else ui.theme.panel, Radius.PANEL)
    if chosen:
        ui.box(area, ui.theme.accent, Radius.PANEL, line=2.5)
    ui.focus_ring(name, area, Radius.PANEL)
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
    """Draw a row of choices. With no `change` it is locked.

    The row is one stop for Tab, and the arrow keys choose.
    """
    theme = ui.theme
    values = list(labels)

    def key(pressed: Key) -> bool:
        step = {"left": -1, "right": 1}.get(pressed.name)
        if step and change:
            at = values.index(value) + step if value is not None and value in labels else 0
            change(values[clamp(at, 0, len(values) - 1)])
        return step is not None

    ui.box(area, theme.back, Radius.CONTROL)
    if change:
        state = "" if value is None else labels.get(value, "")
        ui.add(Control(name, area, key=key, role="group", state=state))
    inside = area.inset(_SEGMENT_EDGE)
    widths = [ui.width(label, style) for label in labels.values()]
    padding = clamp((inside.w - sum(widths)) / len(widths), *_SEGMENT_PADDING)
    parts = inside.columns([width + padding for width in widths])
    for (choice, label), part in zip(labels.items(), parts, strict=True):
        chosen = choice == value
        hovered = change and ui.add(
            Control(
                f"{name}:{choice}",
                part,
                partial(change, choice),
                tabbed=False,
                role="radio",
                state=chosen,
            )
        )
        ink = theme.muted if change else theme.disabled
        if chosen or hovered:
            ui.box(part, theme.chosen if chosen and change else theme.raised, Radius.INNER)
            ink = theme.text
        ui.text(label, part, style, ink, "centre")
    ui.focus_ring(name, area)


def switch(
    ui: Ui, name: str, area: Area, label: str, on: bool, change: Callable[[bool], object] | None
) -> None:
    """Draw a label and an on-off switch. With no `change` it is locked."""
    theme = ui.theme
    if change:
        ui.add(
            Control(name, Area(area), partial(change, not on), role="switch", name=label, state=on)
        )
    line = Area(area)
    track = line.cut_right(_TRACK[0], Space.SMALL).middle(*_TRACK)
    radius = track.h / 2
    share = ui.ease(name, float(on))
    ui.box(track, mix(theme.chosen, theme.accent if change else theme.disabled, share), radius)
    knob = (track.x + radius + (track.w - track.h) * share, track.centery)
    ui.disc(knob, _KNOB, mix(theme.text, theme.on_accent, share))
    words = tr("On") if on else tr("Off")
    ui.text(words, line.cut_right(ui.width(words), Space.SMALL), BODY, theme.muted, "right")
    ui.text(label, line)
    ui.focus_ring(name, track, radius)


def progress_bar(ui: Ui, area: Area, share: float) -> None:
    radius = area.h / 2
    ui.box(area, ui.theme.raised, radius)
    if share > 0:
        ui.box(Area(area).cut_left(max(area.h, area.w * share)), ui.theme.accent, radius)
