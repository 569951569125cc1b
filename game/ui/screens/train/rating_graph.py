"""An agent's rating during a run, on an axis that the characters' faces mark."""

from functools import partial
from itertools import cycle, islice
from typing import Final

import numpy as np

from ....bridge import Training
from ....coach.moods import Mood
from ....players.spec import LADDER
from ....players.wording import describe, thinking_label
from ....rules.catalogue import CATALOGUE, GAMES
from ....text.translation import phrases, tr
from ....training.axis import GamesAxis
from ....training.strength import Strength, beatable, passes, strengths
from ...context import Ui
from ...controls import Part
from ...faces import draw_face
from ...layout import Area, Spot, around
from ...metrics import Icon, Space
from ...paint.canvas import Canvas
from ...theme import SMALL, SMALL_STRONG, Colour
from ...widgets.axes import LEFT_MARGIN, Axes, plot_area, spread
from ...widgets.gradual import Steps, gradual_picture

_FEWEST_FACES: Final = 4
_FACE_SIZES: Final = (42, 34, 28, 22, 16, 12, 8)  # few, because a face is slow to paint anew
_LEAST_FACE: Final = 24
_LINE: Final = 3.5
_DASHES: Final = (8, 5)
_KEY_SAMPLE: Final = 22  # the length of a line in the key
_ROOM_BELOW: Final = 20  # rating points, under the lowest of the curve


def _title(game: str, character: str) -> str:
    return describe(LADDER[character], GAMES[game])[0]


def _axes(whole: Area, games: GamesAxis, marks: list[int], ratings: list[float]) -> Axes:
    """Return axes that hold the marks, which ascend, and all but the lowest of the ratings."""
    step = (marks[-1] - marks[0]) / (len(marks) - 1)
    low = min(marks[0] - step / 2, min([marks[0], *ratings]) - _ROOM_BELOW)
    high = max([marks[-1], *ratings]) + step / 2
    return Axes(plot_area(whole), games, max(low, marks[0] - 2 * step), high)


def _passed(game: str, run: Training) -> dict[str, bool]:
    """Return the characters that it has passed, and for each whether that took thinking."""
    thinking = dict.fromkeys(passes(game, run, thinking=True), True)
    return thinking | dict.fromkeys(passes(game, run), False)


def _key(game: str, curves: list[list[Strength]]) -> list[tuple[str, bool]]:
    """Return the words for each curve, and whether it is of thinking.

    On a solved board a rating would invite comparison with perfect play, so there it has none.
    """
    rows = []
    for *_, (point, rating, low, high) in curves:
        words = thinking_label(point.thinking) if point.thinking else tr("At a glance")
        if not CATALOGUE[game].solved:
            how = words if len(curves) > 1 else tr("Rating")
            sentence = phrases("{how}: {rating:.0f} ({low:.0f} to {high:.0f})")
            words = tr(sentence, how=how, rating=rating, low=low, high=high)
        elif len(curves) == 1:
            break
        rows.append((words, bool(point.thinking)))
    return rows


def _ink(canvas: Canvas, thinking: bool) -> Colour:
    return canvas.theme.level if thinking else canvas.theme.accent


def _draw_line(canvas: Canvas, spots: list[Spot], thinking: bool) -> None:
    """Draw a curve. Thinking is dashed, so that the two differ in more than colour."""
    ink = _ink(canvas, thinking)
    if thinking and len(spots) > 1:
        canvas.dashed(spots, ink, _LINE, _DASHES)
    else:
        canvas.line(spots, ink, _LINE)


def _draw_characters(
    canvas: Canvas, axes: Axes, game: str, shown: dict[str, int], passed: dict[str, bool]
) -> Steps:
    theme = canvas.theme
    levels = axes.y(np.array(list(shown.values())))
    # Faces that would be tiny in one column take turns between two.
    room = min(-np.diff(levels))
    staggered = room < _LEAST_FACE
    if staggered:
        room = min([LEFT_MARGIN / 2, *levels[:-2] - levels[2:]])
    size = next((size for size in _FACE_SIZES if size <= room - Space.HAIR), _FACE_SIZES[-1])
    shifts = cycle((-1, 1) if staggered else (0,))
    # Neighbours' names may need more room than their lines leave.
    places = spread(levels.tolist(), SMALL.size * canvas.text_scale, 0, axes.area.bottom)
    for (name, rating), place in zip(shown.items(), places, strict=True):
        yield
        y = axes.draw_grid_line(canvas, rating)
        shift = next(shifts) * (size / 2 + Space.HAIR)
        face = around((axes.area.x - LEFT_MARGIN / 2 + shift, y), size)
        canvas.box(face.inset(-1), theme.disabled, size / 5)  # Ebony is as dark as the panel
        draw_face(canvas, face, LADDER[name], Mood.WORRIED if name in passed else Mood.CALM)
        left = axes.area.right + Space.MEDIUM
        label = Area(left, place, canvas.area.w - left, 0)
        if name in passed:
            label.cut_left(canvas.text(_title(game, name), label, SMALL_STRONG), Space.SMALL)
            ink = _ink(canvas, passed[name])
            canvas.icon("tick", label.cut_left(Icon.SMALL).center, Icon.SMALL, ink)
        else:
            canvas.text(_title(game, name), label, SMALL, theme.muted)


def _curves(game: str, run: Training) -> list[list[Strength]]:
    """Return the curve of thinking and the curve at a glance, as far as the run has them."""
    return [curve for thinking in (True, False) if (curve := strengths(game, run, thinking))]


def draw_ratings(game: str, run: Training, games: GamesAxis, canvas: Canvas) -> Steps:
    curves = _curves(game, run)
    characters = beatable(game)
    ratings = [strength.rating for curve in curves for strength in curve]
    reached = sum(rating <= max(ratings, default=0) for rating in characters.values())
    shown = dict(islice(characters.items(), max(_FEWEST_FACES, reached + 1)))
    axes = _axes(canvas.area, games, list(shown.values()), ratings)
    yield from _draw_characters(canvas, axes, game, shown, _passed(game, run))
    yield
    axes.draw_games(canvas)
    for curve in curves:
        yield
        thinking = bool(curve[0].point.thinking)
        at, middle, low, high = np.array([(one.point.games, *one[1:]) for one in curve]).T
        spots = axes.spots(at, middle)
        canvas.shape(axes.band(at, low, high), _ink(canvas, thinking), 0.22)
        _draw_line(canvas, spots, thinking)
        canvas.disc(spots[-1], Icon.SMALL, _ink(canvas, thinking))
    yield
    _draw_key(canvas, axes, game, curves)


def _draw_key(canvas: Canvas, axes: Axes, game: str, curves: list[list[Strength]]) -> None:
    """Draw the key in a corner that is free: below curves that have climbed, and else above."""
    key = _key(game, curves)
    widest = max((canvas.width(words, SMALL) for words, _ in key), default=0)
    width = min(axes.area.w, _KEY_SAMPLE + widest + 2 * Space.SMALL)
    rows = Area(axes.area.x, 0, width, len(key) * canvas.leading(SMALL))
    if curves and axes.y(curves[-1][-1].rating) < axes.area.centery:
        rows.bottomright = axes.area.bottomright
    for words, thinking in key:
        row = rows.cut_top(canvas.leading(SMALL))
        canvas.box(row, canvas.theme.panel, 0)
        sample = row.cut_left(_KEY_SAMPLE, Space.SMALL)
        _draw_line(canvas, [sample.midleft, sample.midright], thinking)
        canvas.text(words, row, SMALL)


def rating_graph(ui: Ui, area: Area, game: str, run: Training, games: GamesAxis) -> None:
    """Draw the run's rating among the characters, of which the game must have two or more."""
    if ui.listening:
        words = tr("Graph. It has passed nobody yet.")
        if names := ", ".join(_title(game, name) for name in _passed(game, run)):
            words = tr("Graph. It has passed: {names}.", names=names)
        keys = (label for label, _ in _key(game, _curves(game, run)))
        ui.mention(Part("rating", "image", " ".join([words, "; ".join(keys)]).strip(), area))
    gradual_picture(
        ui,
        "rating",
        area,
        (game, run.rating_points, games),
        partial(draw_ratings, game, run, games),
    )
