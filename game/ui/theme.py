"""Colours and type."""

from dataclasses import dataclass
from typing import Final, NamedTuple

Colour = tuple[int, int, int]


def mix(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


@dataclass(frozen=True)
class Theme:
    """The colours of the window."""

    back: Colour = (24, 26, 33)
    panel: Colour = (33, 36, 46)
    raised: Colour = (44, 48, 60)
    hovered: Colour = (54, 59, 75)
    chosen: Colour = (66, 72, 92)
    text: Colour = (238, 239, 243)
    muted: Colour = (170, 176, 192)
    disabled: Colour = (104, 110, 127)
    accent: Colour = (242, 184, 75)
    on_accent: Colour = (32, 25, 12)
    good: Colour = (92, 200, 160)
    level: Colour = (186, 192, 208)
    bad: Colour = (244, 134, 100)


THEMES: Final = {
    "dark": Theme(),
    "light": Theme(
        back=(236, 231, 222),
        panel=(252, 250, 246),
        raised=(240, 235, 226),
        hovered=(228, 221, 208),
        chosen=(212, 202, 184),
        text=(36, 31, 25),
        muted=(88, 80, 69),
        disabled=(150, 142, 130),
        accent=(140, 76, 0),
        on_accent=(255, 252, 245),
        good=(0, 108, 76),
        level=(84, 90, 110),
        bad=(174, 48, 18),
    ),
}


# How long an animation takes against its normal length: by the setting, and by the pace of two computers.
ANIMATIONS: Final = {"off": 0.0, "fast": 0.5, "normal": 1.0, "slow": 1.7}
PACES: Final = {"slow": 1.0, "normal": 1.0, "fast": 0.5, "fastest": 0.15}


class Style(NamedTuple):
    """A size and weight of type."""

    size: float
    weight: str = "Regular"


WEIGHTS: Final = ("Regular", "Medium", "SemiBold")
LOGO: Final = Style(23, "SemiBold")
TITLE: Final = Style(18, "Medium")
STRONG: Final = Style(15, "Medium")
LARGE: Final = Style(16.5)
BODY: Final = Style(15)
SMALL: Final = Style(13.5)
SMALL_STRONG: Final = Style(13.5, "Medium")
HEADING: Final = Style(12, "SemiBold")
