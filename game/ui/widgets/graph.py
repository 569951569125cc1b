"""The learning curve: won, drawn and lost against games practised."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np
import pygame

from ...bridge import Array, Point, Training
from ...text.numbers import percent
from ..context import Ui
from ..controls import Control
from ..keys import Key
from ..layout import Area, Spot, around
from ..paint.canvas import Canvas
from ..theme import SMALL, SMALL_STRONG, Colour, mix
from .axes import Axes

_MOST_DRAWN: Final = 200  # points on a line; beyond that, neighbours are pooled
_LABEL_GAP: Final = 16
_DASHES: Final = ((7, 5), (13, 5))  # of the earlier runs, which must be told apart without colour


@dataclass(frozen=True)
class Plot:
    """What a learning graph shows."""

    run: Training
    stage_names: tuple[str, ...]
    logarithmic: bool = False
    earlier: tuple[tuple[str, Training], ...] = ()


def _series(curve: Sequence[Point]) -> tuple[Array, Array]:
    """Games, and the three shares at each."""
    tested = [
        point for point in curve if point.tally.games
    ] or curve  # a run that is stopped may end untested
    table = np.array([(games, *tally) for games, tally in tested], float)
    if len(table) > _MOST_DRAWN:
        own = _MOST_DRAWN // 4  # the early points, where the curve is steep, stay as they are
        starts = np.unique([*range(own), *np.linspace(own, len(table) - 1, _MOST_DRAWN - own, dtype=int)])
        table = np.add.reduceat(table, starts) / np.diff(starts, append=len(table))[:, None]
    return table[:, 0], table[:, 1:] / np.maximum(1, table[:, 1:].sum(axis=1, keepdims=True))


def _spread(heights: Sequence[float], top: float, bottom: float) -> list[float]:
    """Labels as near those heights as they can be without overlapping."""
    placed, order = list(heights), sorted(range(len(heights)), key=heights.__getitem__)
    for index in order:
        placed[index] = max(placed[index], top)
        top = placed[index] + _LABEL_GAP
    for index in reversed(order):
        placed[index] = min(placed[index], bottom)
        bottom = placed[index] - _LABEL_GAP
    return placed


def _draw_stages(canvas: Canvas, axes: Axes, plot: Plot) -> None:
    theme, area, start = canvas.theme, axes.area, 0
    for index, (stage, name) in enumerate(zip(plot.run.settings.stages, plot.stage_names, strict=True)):
        left, right = (float(axes.x(min(games, axes.end))) for games in (start, start + stage.games))
        start += stage.games
        if index % 2:
            canvas.box(Area(left, area.y, right - left, area.h), mix(theme.panel, theme.raised, 0.6), 0)
        if right - left > 30:
            canvas.text(name, Area(left + 4, area.y + 3, right - left - 6, 16), SMALL, theme.muted)


def _draw_references(canvas: Canvas, axes: Axes, plot: Plot) -> None:
    """The share won by random play and by earlier runs."""
    area, muted = axes.area, canvas.theme.muted
    if plot.run.chance.games:
        y = float(axes.y(plot.run.chance.shares[0]))
        canvas.dashed([(area.x, y), (area.right, y)], muted, 1.5, (2, 5))
    for (_, run), dashes in zip(plot.earlier, _DASHES, strict=False):
        games, shares = _series(run.curve)
        reach = np.append(games[games < axes.end], min(axes.end, games[-1]))
        spots = zip(
            axes.x(reach).tolist(), axes.y(np.interp(reach, games, shares[:, 0])).tolist(), strict=True
        )
        canvas.dashed(list(spots), mix(canvas.theme.panel, canvas.theme.good, 0.6), 1.5, dashes)


def _draw_key(canvas: Canvas, line: Area, plot: Plot) -> None:
    theme = canvas.theme
    entries = [("random play", (2, 5), theme.muted)] * bool(plot.run.chance.games)
    faint = mix(theme.panel, theme.good, 0.6)
    entries += [(name, dashes, faint) for (name, _), dashes in zip(plot.earlier, _DASHES, strict=False)]
    if entries:
        line.cut_left(canvas.text("Won by", line, SMALL, theme.muted), 10)
    for index, (name, dashes, colour) in enumerate(entries):
        sample = line.cut_left(31, 7)
        canvas.dashed([sample.midleft, sample.midright], colour, 1.5, dashes)
        room = Area(line.x, line.y, line.w / (len(entries) - index), line.h)
        line.cut_left(canvas.text(name, room, SMALL, theme.muted), 14)


def _lines(canvas: Canvas) -> tuple[tuple[int, str, Colour], ...]:
    return (1, "drawn", canvas.theme.level), (2, "lost", canvas.theme.bad), (0, "won", canvas.theme.good)


def _draw_marker(canvas: Canvas, spot: Spot, word: str, colour: Colour) -> None:
    """Each line has its own shape, so that it can be followed without telling colours apart."""
    if word == "won":
        canvas.disc(spot, 8, colour)
    elif word == "drawn":
        canvas.box(around(spot, 8), canvas.theme.panel, 0)
        canvas.box(around(spot, 8), colour, 0, line=1.5)
    else:
        canvas.icon("close", spot, 15, colour)


def _draw_curves(canvas: Canvas, axes: Axes, curve: Sequence[Point]) -> None:
    games, shares = _series(curve)
    xs, ys = axes.x(games).tolist(), axes.y(shares).T.tolist()
    heights = _spread([line[-1] for line in ys], axes.area.top, axes.area.bottom - 3)
    for index, word, colour in _lines(canvas):
        canvas.line(list(zip(xs, ys[index], strict=True)), colour, 2)
        for x in np.arange(xs[-1], xs[0] - 0.1, -70).tolist():
            _draw_marker(canvas, (x, float(np.interp(x, xs, ys[index]))), word, colour)
        words = f"{percent(shares[-1, index])} {word}"
        label = Area(xs[-1] + 9, heights[index] - 7, canvas.width(words, SMALL_STRONG), 14)
        canvas.box(label.inset(-3, 0), canvas.theme.panel, 3)
        canvas.text(words, label, SMALL_STRONG, colour)


def _draw_reading(ui: Ui, axes: Axes, plot: Plot, point: Point) -> None:
    theme, area, x = ui.theme, axes.area, float(axes.x(point.games))
    ui.hairline((x, area.top), (x, area.bottom), theme.muted)
    for index, _, colour in _lines(ui):
        ui.disc((x, float(axes.y(point.tally.shares[index]))), 9, colour)
    lines = [f"After {point.games:,} games", f"Of {point.tally.games:,} tests: {point.tally}"]
    for name, run in plot.earlier:
        if run.games >= point.games:
            games, tally = min(run.curve, key=lambda other: abs(other.games - point.games))
            lines.append(f"{name}: {tally.shares[0]:.1%} won after {games:,}")
    box = Area(0, 0, min(area.w, max(ui.width(line, SMALL) for line in lines) + 24), 19 * len(lines) + 14)
    box.midleft = (x + 12 if x < area.centerx else x - 12 - box.w), area.centery
    box.clamp_ip(area.inset(-40, -8))
    ui.box(box, theme.back, 8)
    ui.box(box, theme.chosen, 8, line=1)
    inside = box.inset(11, 7)
    for index, line in enumerate(lines):
        ui.text(line, inside.cut_top(19), SMALL if index else SMALL_STRONG)


def graph(ui: Ui, area: Area, plot: Plot) -> None:
    rect, curve = ui.rect(area), plot.run.curve

    def axes_in(whole: Area) -> Axes:
        return Axes(whole, curve, plot.run.settings.games, plot.logarithmic)

    def render() -> pygame.Surface:
        canvas = Canvas(pygame.Surface(rect.size, 0, ui.surface), ui.scale, ui.theme, ui.text_scale)
        canvas.surface.fill(ui.theme.panel)
        axes = axes_in(canvas.area)
        if len(plot.stage_names) > 1:
            _draw_stages(canvas, axes, plot)
        axes.draw(canvas)
        _draw_key(canvas, Area(0, canvas.area.h - 17, axes.area.right - 110, 16), plot)
        _draw_references(canvas, axes, plot)
        if curve:
            _draw_curves(canvas, axes, curve)
        return canvas.surface

    ui.surface.blit(ui.keep(("graph", plot, rect.size, ui.scale, ui.theme, ui.text_scale), render), rect)
    if not curve:
        return
    axes, back = axes_in(Area(area)), ui.keep("graph:back", lambda: [0])  # points from the end, by keyboard

    def key(pressed: Key) -> bool:
        steps = {"left": 1, "right": -1, "home": len(curve), "end": -len(curve)}
        back[0] = max(0, min(back[0] + steps.get(pressed.name, 0), len(curve) - 1))
        return pressed.name in steps

    hovered = ui.add(Control("graph", axes.area.inset(-8), key=key))
    if ui.has_focus("graph"):
        ui.focus_ring("graph", axes.area, 4)
        _draw_reading(ui, axes, plot, curve[max(0, len(curve) - 1 - back[0])])
    elif hovered and ui.controls.pointer:
        xs = axes.x(np.array([point.games for point in curve]))
        _draw_reading(ui, axes, plot, curve[int(abs(xs - ui.controls.pointer[0]).argmin())])
