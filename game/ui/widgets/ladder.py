"""An agent's rating during a run, on an axis that the characters' faces mark."""

from functools import partial
from itertools import islice
from typing import Final

import numpy as np

from ...bridge import Training
from ...coach.moods import Mood
from ...players.spec import LADDER
from ...players.wording import describe
from ...rules.catalogue import GAMES
from ...text.translation import tr
from ...training.axis import GamesAxis
from ...training.strength import character_ratings, passes, strengths
from ..context import Ui
from ..controls import Part
from ..faces import draw_face
from ..layout import Area, around
from ..paint.canvas import Canvas
from ..theme import BODY, STRONG, mix
from .axes import Axes, plot_area

_FEWEST_FACES: Final = 4


def _draw(game: str, run: Training, games: GamesAxis, canvas: Canvas) -> None:
    theme = canvas.theme
    curve = strengths(game, run)
    passed = passes(game, run)
    ratings = character_ratings(game)
    best = max((strength.rating for strength in curve), default=0)
    reached = sum(rating <= best for rating in ratings.values())
    shown = dict(islice(ratings.items(), max(_FEWEST_FACES, reached + 1)))
    low = min(shown.values())
    high = max(shown.values())
    step = (high - low) / (len(shown) - 1)
    lowest = min((strength.rating for strength in curve), default=low)
    axes = Axes(
        plot_area(canvas.area),
        games,
        max(low - 2 * step, min(low - step / 2, lowest - 20)),
        max(high, best) + step / 2,
    )
    area = axes.area
    size = min(42, min(-np.diff(axes.y(np.array(list(shown.values()))))) - 2)
    for name, rating in shown.items():
        y = float(axes.y(rating))
        title = describe(LADDER[name], GAMES[game])[0]
        canvas.hairline((area.x, y), (area.right, y), mix(theme.panel, theme.chosen, 0.75))
        mood = Mood.WORRIED if name in passed else Mood.CALM
        face = around((area.x - 30, y), max(8, size))
        canvas.box(face.inset(-1), theme.disabled, face.w * 0.2)  # Ebony is as dark as the panel
        draw_face(canvas, face, LADDER[name], mood)
        line = Area(area.right + 10, y - 10, canvas.area.w - area.right - 10, 20)
        line.cut_left(
            canvas.text(
                title,
                line,
                STRONG if name in passed else BODY,
                None if name in passed else theme.muted,
            ),
            6,
        )
        if name in passed:
            canvas.icon("tick", line.cut_left(14).center, 14, theme.good)
    axes.draw_games(canvas)
    if curve:
        at, middle, bottom, top = np.array([(one.point.games, *one[1:]) for one in curve]).T
        canvas.shape(axes.band(at, bottom, top), theme.accent, 0.22)
        canvas.line(spots := axes.spots(at, middle), theme.accent, 3.5)
        canvas.disc(spots[-1], 14, theme.accent)


def ladder_graph(ui: Ui, area: Area, game: str, run: Training, games: GamesAxis) -> None:
    if ui.listening:
        names = ", ".join(describe(LADDER[name], GAMES[game])[0] for name in passes(game, run))
        words = (
            tr("Graph. It has passed: {names}.", names=names)
            if names
            else tr("Graph. It has passed nobody yet.")
        )
        ui.mention(Part("ladder", "image", words, area))
    ui.picture((game, run.ladder, games), area, partial(_draw, game, run, games))
