"""An agent's rating during a run, on an axis that the characters' faces mark."""

from functools import partial
from itertools import islice
from typing import Final

import numpy as np

from ....bridge import Training
from ....coach.moods import Mood
from ....players.spec import LADDER
from ....players.wording import describe
from ....rules.catalogue import GAMES
from ....text.translation import tr
from ....training.axis import GamesAxis
from ....training.strength import character_ratings, passes, strengths
from ...context import Ui
from ...controls import Part
from ...faces import draw_face
from ...layout import Area, around
from ...metrics import Icon, Space
from ...paint.canvas import Canvas
from ...theme import BODY, STRONG
from ...widgets.axes import LEFT_MARGIN, Axes, plot_area
from ...widgets.gradual import Steps, gradual_picture

_FEWEST_FACES: Final = 4
_FACE_SIZES: Final = (42, 34, 28, 22, 16, 12, 8)  # few, because a face is slow to paint anew
_LINE: Final = 3.5
_ROOM_BELOW: Final = 20  # rating points, under the lowest of the curve


def _title(game: str, character: str) -> str:
    return describe(LADDER[character], GAMES[game])[0]


def _axes(whole: Area, games: GamesAxis, marks: list[int], ratings: list[float]) -> Axes:
    """Return axes that hold the marks, which ascend, and all but the lowest of the ratings."""
    step = (marks[-1] - marks[0]) / (len(marks) - 1)
    low = min(marks[0] - step / 2, min([marks[0], *ratings]) - _ROOM_BELOW)
    high = max([marks[-1], *ratings]) + step / 2
    return Axes(plot_area(whole), games, max(low, marks[0] - 2 * step), high)


def _draw(game: str, run: Training, games: GamesAxis, canvas: Canvas) -> Steps:
    theme = canvas.theme
    curve = strengths(game, run)
    passed = passes(game, run)
    characters = character_ratings(game)
    ratings = [strength.rating for strength in curve]
    reached = sum(rating <= max(ratings, default=0) for rating in characters.values())
    shown = dict(islice(characters.items(), max(_FEWEST_FACES, reached + 1)))
    marks = list(shown.values())
    axes = _axes(canvas.area, games, marks, ratings)
    room = min(-np.diff(axes.y(np.array(marks)))) - Space.HAIR
    size = next((size for size in _FACE_SIZES if size <= room), _FACE_SIZES[-1])
    for name, rating in shown.items():
        yield
        y = axes.draw_grid_line(canvas, rating)
        face = around((axes.area.x - LEFT_MARGIN / 2, y), size)
        canvas.box(face.inset(-1), theme.disabled, size / 5)  # Ebony is as dark as the panel
        draw_face(canvas, face, LADDER[name], Mood.WORRIED if name in passed else Mood.CALM)
        left = axes.area.right + Space.MEDIUM
        label = Area(left, y, canvas.area.w - left, 0)
        if name in passed:
            label.cut_left(canvas.text(_title(game, name), label, STRONG), Space.SMALL)
            canvas.icon("tick", label.cut_left(Icon.SMALL).center, Icon.SMALL, theme.good)
        else:
            canvas.text(_title(game, name), label, BODY, theme.muted)
    yield
    axes.draw_games(canvas)
    if curve:
        yield
        at, middle, low, high = np.array([(one.point.games, *one[1:]) for one in curve]).T
        spots = axes.spots(at, middle)
        canvas.shape(axes.band(at, low, high), theme.accent, 0.22)
        canvas.line(spots, theme.accent, _LINE)
        canvas.disc(spots[-1], Icon.SMALL, theme.accent)


def rating_graph(ui: Ui, area: Area, game: str, run: Training, games: GamesAxis) -> None:
    """Draw the run's rating among the characters, of which the game must have two or more."""
    if ui.listening:
        words = tr("Graph. It has passed nobody yet.")
        if names := ", ".join(_title(game, name) for name in passes(game, run)):
            words = tr("Graph. It has passed: {names}.", names=names)
        ui.mention(Part("rating", "image", words, area))
    gradual_picture(
        ui, "rating", area, (game, run.rating_points, games), partial(_draw, game, run, games)
    )
