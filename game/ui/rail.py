"""The column of tabs down the left of the window."""

from functools import partial
from typing import Final

from ..app.services import Services
from ..text.translation import phrases, tr
from .board import art
from .context import Ui
from .controls import Action, Control
from .layout import Area
from .metrics import Icon, Radius, Space
from .routes import Go, Route
from .theme import SMALL_STRONG
from .widgets.buttons import progress_bar

# Each has the icon that is named like its route.
_TABS: Final = phrases(
    {
        Route.PLAY: "Play",
        Route.LEARN: "Learn",
        Route.ANALYSE: "Analyse",
        Route.TRAIN: "AI lab",
        Route.AGENTS: "Agents",
    }
)
_WIDTH: Final = 84
_NARROW_WIDTH: Final = 68
_WIDE_WINDOW: Final = 1100
_LOGO: Final = 44
_TAB_HEIGHT: Final = 66


def draw_rail(
    ui: Ui, window: Area, services: Services, current: Route, go: Go, show_rules: Action
) -> None:
    """Draw the tabs, with `current` lit, and cut them off the left of the window."""
    rail = window.cut_left(_WIDTH if window.w > _WIDE_WINDOW else _NARROW_WIDTH)
    ui.box(rail, ui.theme.panel, radius=0)
    rail = rail.inset(Space.TIGHT, Space.LARGE)
    ui.stamp(art.cube(ui.pixels(_LOGO), 0), rail.cut_top(_LOGO + Space.TIGHT, Space.LARGE).center)

    def tab(route: Route, area: Area, label: str, icon: str) -> None:
        _draw_tab(ui, route, area, label, icon, partial(go, route), lit=route is current)
        share = _progress(services, route)
        if share is not None:
            progress_bar(ui, area.inset(Space.MEDIUM, 0).cut_bottom(Space.TIGHT), share)

    for route, label in _TABS.items():
        tab(route, rail.cut_top(_TAB_HEIGHT, Space.SMALL), tr(label), route)
    settings, player, rules = (rail.cut_bottom(_TAB_HEIGHT, Space.TIGHT) for _ in range(3))
    _draw_tab(ui, "help", rules, tr("Rules"), "help", show_rules, lit=False)
    tab(Route.PLAYER, player, services.profiles.name_of(services.profiles.current), "star")
    tab(Route.SETTINGS, settings, tr("Settings"), "settings")


def _draw_tab(
    ui: Ui, name: str, area: Area, label: str, icon: str, click: Action, lit: bool
) -> None:
    hovered = ui.add(Control(f"tab:{name}", area, click, state=lit))
    if hovered or lit:
        ui.box(area, ui.theme.raised, Radius.BUTTON)
    ink = ui.theme.accent if lit else ui.theme.muted
    inside = area.inset(-Space.TIGHT, Space.SMALL)
    ui.icon(icon, inside.cut_top(Icon.LARGE + Space.HAIR, Space.TIGHT).center, Icon.LARGE, ink)
    ui.text(label, inside, SMALL_STRONG, ink, "centre")
    ui.focus_ring(f"tab:{name}", area.inset(Space.TIGHT))


def _progress(services: Services, tab: Route) -> float | None:
    """Return how far the work behind a tab has come, or None if there is none."""
    if tab is Route.TRAIN and services.tasks.busy("training") and services.lab.training:
        assert services.lab.trainer
        return services.lab.trainer.progress.share
    if tab is Route.AGENTS and services.tasks.busy("transfers"):
        return services.transfers.progress
    return None
