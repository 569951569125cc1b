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
from ..metrics import Icon, Radius, Space
from ..paint.canvas import Canvas
from ..theme import HEADLINE, SMALL, SMALL_STRONG, TITLE, mix
from .axes import LEFT_MARGIN, Axes, plot_area, spread
from .gradual import Steps, gradual_picture

SYMBOLS: Final = {"alpha": "α", "gamma": "γ", "epsilon": "ε"}  # noqa: RUF001

_WON, _DRAWN, _LOST = range(3)  # their places in a tally
_MOST_DRAWN: Final = 200  # points on a line; beyond that, neighbours are pooled
_LOSS_SCALES: Final = (0.02, 0.1, 0.2, 0.4, 0.6, 1.0)  # tops for the axis of losses alone
_TINTS: Final = (0.55, 0.3, 0.32)  # how strongly the areas won, drawn and lost are coloured
_BOLD_LINE: Final = 4
_THIN_LINE: Final = 1.5
_REFERENCE_DASHES: Final = ((2, 5), (7, 5), (13, 5))  # to tell them apart without colour
_MARK_DASHES: Final = (4, 4)
_MARK_ROWS: Final = 3  # the labels of marks take turns among these, so that neighbours stay clear
_KEY_SAMPLE: Final = 31  # the length of a line in the key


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
        """Return which of won, drawn and lost is the bold line."""
        return _LOST if self.losses else _WON


def _series(curve: Sequence[Point]) -> tuple[Array, Array, Array]:
    """Return the games, the three shares at each, and how many tests those rest on."""
    # A stopped run may end untested.
    tested = [point for point in curve if point.tally.games] or curve
    table = np.array([(games, *tally) for games, tally in tested], float)
    if len(table) > _MOST_DRAWN:
        kept = _MOST_DRAWN // 4  # the early points, where the curve is steep, stay as they are
        pooled = np.linspace(kept, len(table) - 1, _MOST_DRAWN - kept, dtype=int)
        starts = np.unique([*range(kept), *pooled])
        table = np.add.reduceat(table, starts) / np.diff(starts, append=len(table))[:, None]
    tests = np.maximum(1, table[:, 1:].sum(axis=1))
    return table[:, 0], table[:, 1:] / tests[:, None], tests


def _axes(whole: Area, plot: Plot) -> Axes:
    area = plot_area(whole, plot.labelled)
    area.cut_top(Space.WIDE)  # for the key
    if not plot.losses:
        return Axes(area, plot.games)
    runs = plot.run, *(run for _, run in plot.earlier)
    most = max((point.tally.shares[_LOST] for run in runs for point in run.curve), default=1)
    return Axes(area, plot.games, high=next(top for top in _LOSS_SCALES if top >= most))


def _draw_marks(canvas: Canvas, axes: Axes, plot: Plot) -> Steps:
    """Mark where a stage begins, and where a setting was changed."""
    area = axes.area
    stages = plot.run.settings.stages
    starts = accumulate((stage.games for stage in stages), initial=0)
    marks = list(zip(starts, plot.stage_names, strict=False)) if len(stages) > 1 else []
    marks += [
        (games, tr("{symbol} = {value:g}", symbol=SYMBOLS[name], value=value))
        for games, name, value in plot.run.adjustments
    ]
    height = canvas.leading(SMALL)
    for index, (games, words) in enumerate(mark for mark in marks if mark[0] < axes.games.end):
        x = float(axes.x(games))
        canvas.dashed([(x, area.y), (x, area.bottom)], canvas.theme.text, 1, _MARK_DASHES)
        width = canvas.width(words, SMALL) + Space.MEDIUM
        top = area.bottom - (height + Space.TIGHT) * (1 + index % _MARK_ROWS)
        place = Area(min(x + Space.TIGHT, area.right - width), top, width, height)
        canvas.box(place, canvas.theme.panel, Space.TIGHT)
        canvas.text(words, place, SMALL, align="centre")
        yield


def _draw_references(canvas: Canvas, axes: Axes, plot: Plot) -> Steps:
    """Draw the bold line's share for random play and for earlier runs, with their key."""
    end = plot.run.games or axes.games.end
    lines = []
    if plot.run.chance.games:
        level = np.full(2, plot.run.chance.shares[plot.bold])
        lines.append((tr("random play"), axes.spots(np.array([0, end]), level)))
    for name, run in plot.earlier:
        games, shares, _ = _series(run.curve)
        reach = np.append(games[games < end], min(end, games[-1]))
        lines.append((name, axes.spots(reach, np.interp(reach, games, shares[:, plot.bold]))))
    ink = canvas.theme.muted
    key = Area(axes.area.x, 0, canvas.area.w - axes.area.x, canvas.leading(SMALL))
    for index, (name, spots) in enumerate(lines):
        yield
        canvas.dashed(spots, ink, _THIN_LINE, _REFERENCE_DASHES[index])
        sample = key.cut_left(_KEY_SAMPLE, Space.SMALL)
        canvas.dashed([sample.midleft, sample.midright], ink, _THIN_LINE, _REFERENCE_DASHES[index])
        room = key.columns(len(lines) - index)[0]
        key.cut_left(canvas.text(name, room, SMALL, ink), Space.LARGE)


def _draw_areas(canvas: Canvas, axes: Axes, plot: Plot) -> Steps:
    theme = canvas.theme
    games, shares, tests = _series(plot.run.curve)
    parts = [_LOST] if plot.losses else [_WON, _DRAWN, _LOST]
    edges = np.vstack([np.zeros(len(games)), shares.T[parts].cumsum(axis=0)])
    inks = (theme.good, theme.level, theme.bad)
    for part, low, high in zip(parts, edges, edges[1:], strict=False):
        yield
        canvas.shape(axes.band(games, low, high), mix(theme.panel, inks[part], _TINTS[part]))
    yield
    bold = shares[:, plot.bold]
    if plot.interval:
        low, high = intervals(bold * tests, np.zeros_like(tests), (1 - bold) * tests)
        yield
        canvas.shape(axes.band(games, low, high), theme.text, 0.35)
    canvas.line(axes.spots(games, bold), inks[plot.bold], _BOLD_LINE)
    yield
    middles = axes.y((edges[1:, -1] + edges[:-1, -1]) / 2).tolist()
    room = axes.area.inset(Space.SMALL)
    left = float(axes.x(games[-1])) + Space.MEDIUM
    for part, y in zip(parts, spread(middles, Space.SECTION, room.top, room.bottom), strict=True):
        words = tr(SHARE_WORDS[part], share=percent(shares[-1, part]))
        style = HEADLINE if part == plot.bold else TITLE
        canvas.text(words, Area(left, y, canvas.area.w - left, 0), style, inks[part])


def draw_wins(plot: Plot, canvas: Canvas) -> Steps:
    axes = _axes(canvas.area, plot)
    axes.draw_shares(canvas)
    if plot.labelled:
        axes.draw_games(canvas)
    if any(point.tally.games for point in plot.run.curve):
        yield from _draw_areas(canvas, axes, plot)
    yield from _draw_references(canvas, axes, plot)
    yield from _draw_marks(canvas, axes, plot)


def _draw_reading(ui: Ui, axes: Axes, plot: Plot, point: Point) -> None:
    """Mark a point, and give its figures in a box beside it."""
    theme = ui.theme
    area = axes.area
    x = float(axes.x(point.games))
    ui.hairline((x, area.top), (x, area.bottom), theme.text)
    ui.disc((x, float(axes.y(point.tally.shares[plot.bold]))), Icon.SMALL, theme.text)
    lines = [
        tr("After {games:,} games", games=point.games),
        tr("Of {tests:,} tests: {tally}", tests=point.tally.games, tally=tally_words(point.tally)),
    ]
    for name, run in plot.earlier:
        if run.games >= point.games:
            tally = min(run.curve, key=lambda other: abs(other.games - point.games)).tally
            lines.append(f"{name}: {tally_words(tally)}")
    room = Area(area.x - LEFT_MARGIN, area.y, area.w + 3 * LEFT_MARGIN, area.h)
    width = min(room.w, max(ui.width(line, SMALL) for line in lines) + 2 * Space.WIDE)
    box = Area(0, 0, width, ui.leading(SMALL) * len(lines) + 2 * Space.SMALL)
    box.midleft = x + Space.MEDIUM, area.centery
    if x >= area.centerx:
        box.right = x - Space.MEDIUM
    box.clamp_ip(room)
    ui.box(box, theme.back)
    ui.box(box, theme.chosen, line=1)
    inside = box.inset(Space.MEDIUM, Space.SMALL)
    for index, line in enumerate(lines):
        ui.text(line, inside.cut_top(ui.leading(SMALL)), SMALL if index else SMALL_STRONG)


@dataclass
class _Cursor:
    """The point of a curve that the keyboard has chosen."""

    back: int = 0  # from the last

    def key(self, points: int, pressed: Key) -> bool:
        steps = {"left": 1, "right": -1, "home": points, "end": -points}
        self.back = max(0, min(self.back + steps.get(pressed.name, 0), points - 1))
        return pressed.name in steps


def graph(ui: Ui, area: Area, plot: Plot) -> None:
    """Draw the learning curve, and the figures of the point that the user is pointing at."""
    gradual_picture(ui, "graph", area, plot, partial(draw_wins, plot))
    curve = plot.run.curve
    if not curve:
        return
    axes = _axes(area, plot)
    cursor = ui.keep("graph:cursor", _Cursor)
    reading = curve[max(0, len(curve) - 1 - cursor.back)]
    sentence = tr(
        "Graph. Untrained: {first}. After {games:,} games: {last}.",
        first=tally_words(curve[0].tally),
        games=reading.games,
        last=tally_words(reading.tally),
    )
    key = partial(cursor.key, len(curve))
    reach = axes.area.inset(-Space.SMALL)
    hovered = ui.add(Control("graph", reach, key=key, role="image", name=sentence))
    if ui.has_focus("graph"):
        ui.focus_ring("graph", axes.area, Radius.INNER)
        _draw_reading(ui, axes, plot, reading)
    elif hovered and ui.controls.pointer:
        xs = axes.x(np.array([point.games for point in curve]))
        _draw_reading(ui, axes, plot, curve[int(abs(xs - ui.controls.pointer[0]).argmin())])
