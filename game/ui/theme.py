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

    table: Colour = (38, 66, 61)  # in the middle of the window
    table_edge: Colour = (23, 39, 37)
    back: Colour = (13, 22, 21)
    panel: Colour = (19, 32, 30)
    raised: Colour = (47, 68, 64)
    hovered: Colour = (56, 79, 74)
    chosen: Colour = (62, 88, 82)
    text: Colour = (247, 242, 231)
    muted: Colour = (203, 203, 190)
    disabled: Colour = (118, 134, 128)
    accent: Colour = (246, 184, 75)
    on_accent: Colour = (32, 25, 12)
    good: Colour = (112, 214, 172)
    level: Colour = (186, 204, 226)
    bad: Colour = (255, 160, 130)


THEMES: Final = {
    "dark": Theme(),
    "light": Theme(
        table=(238, 232, 216),
        table_edge=(222, 213, 192),
        back=(236, 231, 222),
        panel=(252, 250, 246),
        raised=(242, 237, 227),
        hovered=(228, 221, 208),
        chosen=(212, 202, 184),
        text=(36, 31, 25),
        muted=(80, 72, 62),
        disabled=(150, 142, 130),
        accent=(128, 68, 0),
        on_accent=(255, 252, 245),
        good=(0, 98, 68),
        level=(84, 90, 110),
        bad=(164, 42, 14),
    ),
}


# The same in either theme.
GOLD: Final = (246, 184, 64)
RED: Final = (240, 78, 60)
GREEN: Final = (92, 214, 160)
CREAM: Final = (247, 241, 230)
INK: Final = (44, 30, 16)

TEXT_SIZES: Final = {"normal": 1.0, "large": 1.12, "larger": 1.25}
# An animation's share of its normal length: by the setting, and by the pace of two computers.
ANIMATIONS: Final = {"off": 0.0, "fast": 0.5, "normal": 1.0, "slow": 1.7}
PACES: Final = {"slow": 1.0, "normal": 1.0, "fast": 0.5, "fastest": 0.15}


class Style(NamedTuple):
    """A size and weight of type."""

    size: float
    weight: str = "Regular"


WEIGHTS: Final = ("Regular", "Medium", "SemiBold")
DISPLAY: Final = Style(34, "SemiBold")
HEADLINE: Final = Style(26, "SemiBold")
SPEECH: Final = Style(19, "Medium")
BUTTON: Final = Style(17, "SemiBold")
TITLE: Final = Style(18, "Medium")
STRONG: Final = Style(15, "Medium")
LARGE: Final = Style(17)
BODY: Final = Style(15)
SMALL: Final = Style(13.5)
SMALL_STRONG: Final = Style(13.5, "Medium")
HEADING: Final = Style(12, "SemiBold")
