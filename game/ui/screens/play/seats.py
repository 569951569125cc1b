"""Who plays: the two seat cards, the list to choose from, and the difficulty."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Final

from ....app.services import Services
from ....bridge import DEFAULT_DEPTH, DEFAULT_RATE, LADDER
from ....players.spec import CLASSICS, LEVELS, PERSON, Kind, PlayerSpec
from ....rules import CATALOGUE, MARKS
from ...board import art
from ...context import Ui
from ...controls import Control
from ...layout import Area
from ...theme import SMALL, STRONG, Style
from ...widgets.buttons import segmented
from ...widgets.popups import Item, open_menu
from ...widgets.slider import slider

LEVEL_LABELS: Final = {number: str(number) for number in range(1, len(LADDER) + 1)}
_NAME: Final = Style(17, "Medium")
_RATES: Final = [step / 20 for step in range(21)]
_DEPTHS: Final = range(1, 7)


def level_control(ui: Ui, name: str, area: Area, level: int | None, change: Callable[[int], None]) -> None:
    segmented(ui, name, area, LEVEL_LABELS, level, change, STRONG)


def level_name(ui: Ui, name: str, level: int | None) -> str:
    """Of the level that is pointed at in the control of that name, or else of the present one."""
    number = next((number for number in LEVEL_LABELS if ui.controls.hovered == f"{name}:{number}"), level)
    return LADDER[number - 1].name if number else ""


def _choices(services: Services, seat: int) -> list[Item | str]:
    sessions = services.sessions
    seated = sessions.current.seats[seat]

    def item(player: PlayerSpec) -> Item:
        chosen = player in (seated, PlayerSpec(seated.kind))  # a classic opponent keeps its tuning
        title, detail = sessions.describe(seated if chosen else player)
        change = partial(sessions.current.set_seat, seat, seated if chosen else player)
        return Item(str(player), title, change, detail, chosen)

    services.library.rescan()
    agents = [
        item(PlayerSpec(Kind.AGENT, text=one.id))
        for one in services.library.listings(services.preferences.game)
    ]
    yours: list[Item | str] = ["Your agents", *agents] if agents else []
    return [
        item(PERSON),
        *yours,
        "Levels",
        *map(item, LEVELS.values()),
        "Classic opponents",
        *(item(PlayerSpec(kind)) for kind in CLASSICS),
        *([item(seated)] if seated.kind in (Kind.COMMAND, Kind.POLICY, Kind.MASTER) else []),
    ]


def _tuning(ui: Ui, services: Services, seat: int, line: Area) -> None:
    """A slider at the end of the line, for an opponent that has something to adjust."""
    session, name = services.sessions.current, f"seat:{seat}:tune"
    player = session.seats[seat]

    def change(number: float) -> None:
        session.set_seat(seat, replace(player, number=number))

    if player.kind is Kind.MINIMUDDLED:
        rate = DEFAULT_RATE if player.number is None else player.number
        slider(ui, name, line.cut_right(92, 4), _RATES, rate, change)
    elif player.kind is Kind.MINIMAX and not CATALOGUE[session.game.rules.name].solved:
        slider(ui, name, line.cut_right(92, 4), _DEPTHS, player.number or DEFAULT_DEPTH, change)


def seat_card(ui: Ui, services: Services, seat: int, area: Area, active: bool) -> None:
    sessions, theme, name = services.sessions, ui.theme, f"seat:{seat}"
    session = sessions.current
    side, player = session.seat_of(seat), session.seats[seat]
    title, detail = sessions.describe(player)
    if player == PERSON:
        title = "You" if session.you == side else f"Player {MARKS[side]}"
        detail = "Your move" if active else f"Playing {MARKS[side]}"
    hovered = ui.add(Control(name, area, lambda: open_menu(ui, name, _choices(services, seat), 340)))
    ui.box(area, theme.hovered if hovered else theme.raised, 11)
    if active:
        ui.box(area, theme.accent, 11, line=2)
    inside = area.inset(11, 8)
    ui.stamp(art.cube(ui.pixels(42), side), inside.cut_left(42, 11).center)
    ui.icon("chevron", inside.cut_right(16, 4).center, 14, theme.muted, 1)
    line = inside.cut_top(inside.h * 0.55)
    _tuning(ui, services, seat, line)
    ui.text(title, line, _NAME)
    ui.text(detail, inside, SMALL, theme.accent if active else theme.muted)
    ui.focus_ring(name, area, 11)
