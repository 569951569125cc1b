"""The named spacings and sizes of the window, in layout units. Sizes of type are in `theme.py`."""

from typing import Final


class Space:
    """Gaps between things, and the padding inside them."""

    HAIR: Final = 2
    TIGHT: Final = 4
    SMALL: Final = 8
    MEDIUM: Final = 12
    LARGE: Final = 16
    WIDE: Final = 20
    SECTION: Final = 28


class Height:
    """Heights of controls. Text takes its height from its style."""

    BAR: Final = 6
    ROW: Final = 32  # in a menu or a list, and a compact button
    CONTROL: Final = 38  # a field, a row of choices, an ordinary button
    BUTTON: Final = 48  # a screen's main actions


class Width:
    """Widths of the parts that several screens have."""

    SIDE: Final = 360  # the panel beside a board or a graph
    DIALOG: Final = 460
    PAGE: Final = 760  # a page of settings or text


class Radius:
    """How round corners are."""

    INNER: Final = 7  # a highlight inside a control
    CONTROL: Final = 9
    BUTTON: Final = 12
    PANEL: Final = 16


class Icon:
    """Sizes of icons."""

    SMALL: Final = 14
    NORMAL: Final = 16
    MEDIUM: Final = 22
    LARGE: Final = 28
