"""Who plays: the two seat cards, the list to choose from, and the difficulty."""

from collections.abc import Callable
from functools import partial
from typing import Final

from ai.players.level import LADDER
from ai.players.minimax import DEFAULT_DEPTH
from ai.players.minimuddled import DEFAULT_RATE
from ai.rules import is_small
from game.home import Home
from game.roster import PLAIN_PLAYERS, parse_player
from game.rules.notation import MARKS
from game.sitting import AGENT, PERSON
from game.ui.board import art
from game.ui.context import Ui
from game.ui.controls import Control
from game.ui.layout import Area
from game.ui.theme import SMALL, STRONG, Style
from game.ui.widgets.buttons import segmented
from game.ui.widgets.popups import Item, open_menu
from game.ui.widgets.slider import slider

LEVELS: Final = {number: str(number) for number in range(1, len(LADDER) + 1)}
_NAME: Final = Style(17, "Medium")
_RATES: Final = [step / 20 for step in range(21)]
_DEPTHS: Final = range(1, 7)


def level_control(ui: Ui, name: str, area: Area, level: int | None, change: Callable[[int], None]) -> None:
    segmented(ui, name, area, LEVELS, level, change, STRONG)


def level_name(ui: Ui, name: str, level: int | None) -> str:
    """Of the level that is pointed at in the control of that name, or else of the present one."""
    number = next((number for number in LEVELS if ui.controls.hovered == f"{name}:{number}"), level)
    return LADDER[number - 1].name if number else ""


def _choices(home: Home, seat: int) -> list[Item | str]:
    host = home.host
    seated = host.sitting.seats[seat]

    def item(player: str) -> Item:
        chosen = player in (seated, seated.partition(":")[0])
        title, detail = host.describe(seated if chosen else player)
        return Item(player, title, partial(host.seat, seat, seated if chosen else player), detail, chosen)

    home.library.rescan()
    agents = [item(AGENT + listing.id) for listing in home.library.listings(host.game.name)]
    return [
        item(PERSON),
        *["Your agents"] * bool(agents),
        *agents,
        "Levels",
        *(item(f"level:{number}") for number in LEVELS),
        "Classic opponents",
        *(item(player) for player in PLAIN_PLAYERS),
        *[item(seated)] * seated.lower().startswith(("cmd:", "policy:", "master")),
    ]


def _tuning(ui: Ui, home: Home, seat: int, line: Area) -> None:
    """A slider at the end of the line, for an opponent that has something to adjust."""
    host, name = home.host, f"seat:{seat}:tune"
    player = host.sitting.seats[seat]
    kind = player.partition(":")[0]
    if kind == "minimuddled":
        rate = parse_player(player).number
        rate = DEFAULT_RATE if rate is None else rate
        slider(ui, name, line.cut_right(92, 4), _RATES, rate, lambda new: host.seat(seat, f"{kind}:{new}"))
    elif kind == "minimax" and not is_small(host.game):
        depth = parse_player(player).number or DEFAULT_DEPTH
        slider(ui, name, line.cut_right(92, 4), _DEPTHS, depth, lambda new: host.seat(seat, f"{kind}:{new}"))


def seat_card(ui: Ui, home: Home, seat: int, area: Area, active: bool) -> None:
    host, theme, name = home.host, ui.theme, f"seat:{seat}"
    sitting = host.sitting
    side, player = sitting.seat_of(seat), sitting.seats[seat]
    title, detail = host.describe(player)
    if player == PERSON:
        title = "You" if sitting.you == side else f"Player {MARKS[side]}"
        detail = "your move" if active else f"playing {MARKS[side]}"
    hovered = ui.add(Control(name, area, lambda: open_menu(ui, name, _choices(home, seat), 340)))
    ui.box(area, theme.hovered if hovered else theme.raised, 11)
    if active:
        ui.box(area, theme.accent, 11, line=2)
    inside = area.inset(11, 8)
    ui.stamp(art.cube(ui.pixels(42), side), inside.cut_left(42, 11).center)
    ui.icon("chevron", inside.cut_right(16, 4).center, 14, theme.muted, 1)
    line = inside.cut_top(inside.h * 0.55)
    _tuning(ui, home, seat, line)
    ui.text(title, line, _NAME)
    ui.text(detail[:1].upper() + detail[1:], inside, SMALL, theme.accent if active else theme.muted)
    ui.focus_ring(name, area, 11)
