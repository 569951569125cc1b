"""The learning curve: won, drawn and lost as stacked areas, against games practised."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from typing import Final

import numpy as np

from ...arena.rating import intervals
from ...bridge import Array, Point, Training
from ...text.numbers import percent
from ...text.results import SHARE_WORDS, tally_words
from ...text.translation import tr
from ...training.axis import GamesAxis
from ..context import Ui
from ..controls import Control
from ..keys import Key
from ..layout import Area
from ..paint.canvas import Canvas
from ..theme import HEADLINE, SMALL, SMALL_STRONG, TITLE, mix
from .axes import Axes, plot_area, spread

_MOST_DRAWN: Final = 200  # points on a line; beyond that, neighbours are pooled
_DASHES: Final = (
    (2, 5),
    (7, 5),
    (13, 5),
)  # of the references, which must be told apart without colour
_SYMBOLS: Final = {"alpha": "α", "epsilon": "ε"}  # noqa: RUF001


@dataclass(frozen=True)
class Plot:
    """What a learning graph shows."""

    run: Training
    stage_names: tuple[str, ...]
    games: GamesAxis
    earlier: tuple[tuple[str, Training], ...] = ()
    interval: bool = False
    losses: bool = False  # alone, on an axis of their own size
    labelled: bool = True  # false if a graph below it labels the games

    @property
    def bold(self) -> int:
        """Which of won, drawn and lost is the bold line."""
        return 2 if self.losses else 0


def _series(curve: Sequence[Point]) -> tuple[Array, Array, Array]:
    """Games, the three shares at each, and how many tests those rest on."""
    tested = [
        point for point in curve if point.tally.games
    ] or curve  # a stopped run may end untested
    table = np.array([(games, *tally) for games, tally in tested], float)
    if len(table) > _MOST_DRAWN:
        own = _MOST_DRAWN // 4  # the early points, where the curve is steep, stay as they are
        starts = np.unique(
            [*range(own), *np.linspace(own, len(table) - 1, _MOST_DRAWN - own, dtype=int)]
        )
        table = np.add.reduceat(table, starts) / np.diff(starts, append=len(table))[:, None]
    tests = np.maximum(1, table[:, 1:].sum(axis=1))
    return table[:, 0], table[:, 1:] / tests[:, None], tests


def _axes(whole: Area, plot: Plot) -> Axes:
    area = plot_area(whole, plot.labelled)
    high = 1.0
    area.cut_top(22)  # for the key
    if plot.losses:
        runs = plot.run, *(run for _, run in plot.earlier)
        most = max((point.tally.shares[2] for run in runs for point in run.curve), default=1)
        high = next(top for top in (0.02, 0.1, 0.2, 0.4, 0.6, 1.0) if top >= most)
    return Axes(area, plot.games, 0, high)


def _draw_marks(canvas: Canvas, axes: Axes, plot: Plot) -> None:
    """Where a stage begins, and where a setting was changed."""
    area = axes.area
    stages = plot.run.settings.stages
    starts = accumulate((stage.games for stage in stages), initial=0)
    marks = list(zip(starts, plot.stage_names, strict=False)) if len(stages) > 1 else []
    marks += [
        (games, tr("{symbol} = {value:g}", symbol=_SYMBOLS[name], value=value))
        for games, name, value in plot.run.adjustments
    ]
    for index, (games, words) in enumerate(mark for mark in marks if mark[0] < axes.games.end):
        x = float(axes.x(games))
        width = canvas.width(words, SMALL) + 10
        canvas.dashed([(x, area.y), (x, area.bottom)], canvas.theme.text, 1, (4, 4))
        place = Area(min(x + 3, area.right - width), area.bottom - 22 * (1 + index % 3), width, 19)
        canvas.box(place, canvas.theme.panel, 4)
        canvas.text(words, place, SMALL, align="centre")


def _draw_references(canvas: Canvas, axes: Axes, plot: Plot) -> None:
    """The same share for random play and for earlier runs, with their key."""
    end = plot.run.games or axes.games.end
    chance = plot.run.chance
    ink = canvas.theme.muted
    lines = (
        [(tr("random play"), np.array([0, end]), np.full(2, chance.shares[plot.bold]))]
        if chance.games
        else []
    )
    for name, run in plot.earlier:
        games, shares, _ = _series(run.curve)
        reach = np.append(games[games < end], min(end, games[-1]))
        lines.append((name, reach, np.interp(reach, games, shares[:, plot.bold])))
    key = Area(axes.area.x, 2, canvas.area.w - axes.area.x, 18)
    for index, ((name, games, shares), dashes) in enumerate(zip(lines, _DASHES, strict=False)):
        canvas.dashed(axes.spots(games, shares), ink, 1.5, dashes)
        sample = key.cut_left(31, 7)
        canvas.dashed([sample.midleft, sample.midright], ink, 1.5, dashes)
        key.cut_left(
            canvas.text(name, Area(key.x, key.y, key.w / (len(lines) - index), key.h), SMALL, ink),
            14,
        )


def _draw_areas(canvas: Canvas, axes: Axes, plot: Plot) -> None:
    theme = canvas.theme
    (games, shares, tests) = _series(plot.run.curve)
    parts = [2] if plot.losses else [0, 1, 2]
    edges = np.vstack([np.zeros(len(games)), shares.T[parts].cumsum(axis=0)])
    inks = (theme.good, theme.level, theme.bad)
    depths = (0.55, 0.3, 0.32)
    for index, part in enumerate(parts):
        canvas.shape(
            axes.band(games, *edges[index : index + 2]), mix(theme.panel, inks[part], depths[part])
        )
    bold = shares[:, plot.bold]
    if plot.interval:
        low, high = intervals(bold * tests, np.zeros_like(tests), (1 - bold) * tests)
        canvas.shape(axes.band(games, low, high), theme.text, 0.35)
    canvas.line(axes.spots(games, bold), inks[plot.bold], 4)
    middles = axes.y((edges[1:, -1] + edges[:-1, -1]) / 2).tolist()
    heights = spread(middles, 28, axes.area.y + 8, axes.area.bottom - 8)
    left = float(axes.x(games[-1])) + 12
    for part, y in zip(parts, heights, strict=True):
        words = tr(SHARE_WORDS[part], share=percent(shares[-1, part]))
        place = Area(left, y - 14, canvas.area.w - left, 28)
        canvas.text(words, place, HEADLINE if part == plot.bold else TITLE, inks[part])


def _draw_reading(ui: Ui, axes: Axes, plot: Plot, point: Point) -> None:
    theme = ui.theme
    area = axes.area
    x = float(axes.x(point.games))
    ui.hairline((x, area.top), (x, area.bottom), theme.text)
    ui.disc((x, float(axes.y(point.tally.shares[plot.bold]))), 11, theme.text)
    lines = [
        tr("After {games:,} games", games=point.games),
        tr("Of {tests:,} tests: {tally}", tests=point.tally.games, tally=tally_words(point.tally)),
    ]
    for name, run in plot.earlier:
        if run.games >= point.games:
            tally = min(run.curve, key=lambda other: abs(other.games - point.games)).tally
            lines.append(f"{name}: {tally_words(tally)}")
    box = Area(
        0,
        0,
        min(area.w + 160, max(ui.width(line, SMALL) for line in lines) + 24),
        19 * len(lines) + 14,
    )
    box.midleft = (x + 12 if x < area.centerx else x - 12 - box.w), area.centery
    box.clamp_ip(area.inset(-50, -8).move(50, 0).union(area.inset(-50, 0)))
    ui.box(box, theme.back, 8)
    ui.box(box, theme.chosen, 8, line=1)
    inside = box.inset(11, 7)
    for index, line in enumerate(lines):
        ui.text(line, inside.cut_top(19), SMALL if index else SMALL_STRONG)


def _draw(plot: Plot, canvas: Canvas) -> None:
    axes = _axes(canvas.area, plot)
    axes.draw_shares(canvas)
    if plot.labelled:
        axes.draw_games(canvas)
    if any(point.tally.games for point in plot.run.curve):
        _draw_areas(canvas, axes, plot)
    _draw_references(canvas, axes, plot)
    _draw_marks(canvas, axes, plot)


def graph(ui: Ui, area: Area, plot: Plot) -> None:
    ui.picture(plot, area, partial(_draw, plot))
    if not (curve := plot.run.curve):
        return
    # points from the end, by keyboard
    axes = _axes(Area(area), plot)
    back = ui.keep("graph:back", lambda: [0])

    def key(pressed: Key) -> bool:
        steps = {"left": 1, "right": -1, "home": len(curve), "end": -len(curve)}
        back[0] = max(0, min(back[0] + steps.get(pressed.name, 0), len(curve) - 1))
        return pressed.name in steps

    reading = curve[max(0, len(curve) - 1 - back[0])]
    sentence = tr(
        "Graph. Untrained: {first}. After {games:,} games: {last}.",
        first=tally_words(curve[0].tally),
        games=reading.games,
        last=tally_words(reading.tally),
    )
    hovered = ui.add(Control("graph", axes.area.inset(-8), key=key, role="image", name=sentence))
    if ui.has_focus("graph"):
        ui.focus_ring("graph", axes.area, 4)
        _draw_reading(ui, axes, plot, reading)
    elif hovered and ui.controls.pointer:
        xs = axes.x(np.array([point.games for point in curve]))
        _draw_reading(ui, axes, plot, curve[int(abs(xs - ui.controls.pointer[0]).argmin())])
