"""The Player screen: who is playing, and what they have earned."""

from functools import partial
from typing import Final

from ...app.people.achievements import Achievements
from ...arena.glicko import CHARACTER_RATINGS, Rating
from ...players.spec import LADDER
from ...rules import CATALOGUE, DEFAULT_GAME, GAMES
from ...text.results import game_titles
from ...text.translation import local, tr, tr_n
from ..blocks import Block, column, line, paragraph, place_bottom, place_middle, place_top, row
from ..context import Ui
from ..faces import draw_face, draw_stars
from ..layout import Area, around
from ..metrics import Height, Icon, Space, Width
from ..theme import BODY, DISPLAY, LARGE, SMALL, SPEECH, TITLE
from ..widgets.buttons import button, heading
from ..widgets.field import field
from ..widgets.popups import dropdown
from .base import Screen
from .pages import panel

_LOADING: Final = "…"
_UNDO_SECONDS: Final = 30
_UPRIGHT_PANEL: Final = 440
_PANEL_SHARES: Final = (5, 6)
_ADD_WIDTH: Final = 170
_SWITCH_WIDTH: Final = 260
# The table of results: face and name, stars, won, drawn and lost.
_COLUMN_SHARES: Final = (3, 2, 1, 1.2, 1)
_HIGHEST_ROW: Final = 60
_STARS_WIDTH: Final = 78
# The graph of ratings.
_MOST_POINTS: Final = 120
_RATING_MARGIN: Final = 130  # rating points above and below the curve
_FACE: Final = 32
_CURVE_WIDTH: Final = 3
_LAST_POINT: Final = 11


class PlayerScreen(Screen):
    """Shows the current player's stars and rating, and switches between players."""

    margin = Space.SECTION
    _game = DEFAULT_GAME

    def draw(self, ui: Ui, area: Area) -> Area:
        achievements = self.services.achievements
        self._draw_people(ui, area.cut_top(Height.BUTTON, Space.LARGE))
        if ui.upright:
            left = area.cut_top(_UPRIGHT_PANEL, Space.LARGE)
            right = area
        else:
            left, right = area.columns(_PANEL_SHARES, Space.LARGE)
        inside = panel(ui, left)
        heading(ui, inside, tr("Your name"))
        self._draw_name(ui, inside.cut_top(Height.BUTTON, Space.LARGE))
        place_top(inside, self._figures(ui, achievements), Space.LARGE)
        if achievements:
            _draw_rating(ui, inside, achievements.ratings)
        else:
            words = tr("Loading: {share:.0%}", share=self.services.history.loading)
            ui.text(words, inside, LARGE, ui.theme.muted, "centre")
        self._draw_standings(ui, panel(ui, right), achievements)
        return right.cut_right(min(right.w, Width.SIDE))

    def _draw_people(self, ui: Ui, area: Area) -> None:
        profiles = self.services.profiles

        def change(profile_id: str) -> None:
            self.services.sessions.set_player(profiles.with_id(profile_id))

        add = area.cut_right(_ADD_WIDTH, Space.MEDIUM)
        button(ui, "player:add", add, tr("Add a player"), partial(self._add, ui))
        if len(profiles.all) > 1:
            names = {profile.id: profiles.name_of(profile) for profile in profiles.all}
            place = area.cut_right(min(area.w / 2, _SWITCH_WIDTH), Space.MEDIUM)
            dropdown(ui, "player:switch", place, names, profiles.current.id, change)
        ui.text(tr("Hello, {name}", name=profiles.name_of(profiles.current)), area, DISPLAY)

    def _draw_name(self, ui: Ui, area: Area) -> None:
        profiles = self.services.profiles
        current = profiles.current
        if len(profiles.all) > 1:
            place = area.cut_right(area.h, Space.SMALL)
            button(ui, "player:remove", place, "", self._remove, icon="bin")
        rename = partial(profiles.rename, current)
        hint = profiles.name_of(current)
        field(ui, "player:name", area, current.name, rename, hint, style=SPEECH, subject=current.id)

    def _figures(self, ui: Ui, achievements: Achievements | None) -> Block:
        def figure(value: object, label: str) -> Block:
            number = line(ui, str(value), DISPLAY, ui.theme.accent, "centre")
            return column([number, line(ui, label, BODY, ui.theme.muted, "centre")], 0)

        stars = sum(map(achievements.stars, GAMES)) if achievements else _LOADING
        rating = _LOADING
        if achievements:
            rating = str(achievements.ratings[-1].shown) if achievements.ratings[1:] else "?"
        figures = [
            figure(stars, tr("stars")),
            figure(len(self.services.profiles.current.solved), tr("puzzles solved")),
            figure(rating, tr("rating")),
        ]
        return row(figures, gap=0)

    def _add(self, ui: Ui) -> None:
        self.services.sessions.set_player(self.services.profiles.add())
        ui.controls.focus("player:name")

    def _remove(self) -> None:
        profiles = self.services.profiles
        sessions = self.services.sessions
        gone = profiles.current

        def undo() -> None:
            profiles.set_removed(gone, False)
            sessions.set_player(gone)

        profiles.set_removed(gone, True)
        sessions.set_player(profiles.current)
        self.services.notices.say(
            lambda: tr("{name} was removed.", name=profiles.name_of(gone)),
            (lambda: tr("Undo"), undo),
            _UNDO_SECONDS,
        )

    def _draw_standings(self, ui: Ui, area: Area, achievements: Achievements | None) -> None:
        muted = ui.theme.muted
        standings = (achievements or Achievements()).standings
        offered = CATALOGUE[self._game].characters
        names = [
            name for name in LADDER if name in offered or standings[self._game, name].tally.games
        ]
        place = area.cut_top(Height.CONTROL, Space.SMALL)
        dropdown(
            ui, "player:game", place, game_titles(), self._game, partial(setattr, self, "_game")
        )
        words = tr("A star each for a win, a win with no help, and a win moving second.")
        place_bottom(area, paragraph(ui, words, SMALL, muted), Space.TIGHT)
        labels = "", "", tr("Won"), tr("Drawn"), tr("Lost")
        headings = [line(ui, label, SMALL, muted, "right") for label in labels]
        place_top(area, row(headings, _COLUMN_SHARES, gap=0), Space.TIGHT)
        height = min(_HIGHEST_ROW, area.h / max(1, len(names)))
        for name in names:
            standing = standings[self._game, name]
            who, stars, *counts = area.cut_top(height).columns(_COLUMN_SHARES)
            draw_face(ui, who.cut_left(height, Space.SMALL).inset(Space.HAIR), LADDER[name])
            ui.text(self.services.sessions.describe(LADDER[name])[0], who, TITLE)
            earned = len(standing.stars) if achievements else None
            draw_stars(ui, stars.middle(_STARS_WIDTH, Icon.MEDIUM), earned)
            if standing.tally.games:
                for count, place in zip(standing.tally, counts, strict=True):
                    ui.text(local(f"{count:,}"), place, LARGE, align="right")


def _draw_rating(ui: Ui, area: Area, ratings: list[Rating]) -> None:
    """Draw how the rating has gone. The first of the ratings is the one before any game."""
    games = len(ratings) - 1
    if not games:
        words = tr(
            "To get a rating, finish a game of Quixo against the computer with no hint or undo."
        )
        note = paragraph(ui, words, LARGE, ui.theme.muted, "centre")
        place_middle(area, note, area.w - Space.SECTION)
        return
    words = tr_n(
        "After one game, give or take {margin:.0f}",
        "After {count:,} games, give or take {margin:.0f}",
        games,
        margin=2 * ratings[-1].deviation,
    )
    place_bottom(area, line(ui, words, BODY, ui.theme.muted, "centre"), Space.SMALL)
    # The points are thinned from the end, so that the latest rating is among them.
    step = len(ratings) // _MOST_POINTS + 1
    _draw_curve(ui, area, [rating.value for rating in reversed(ratings[::-step])])


def _draw_curve(ui: Ui, area: Area, values: list[float]) -> None:
    """Draw the ratings in order, against a line and a face for each character near them."""
    low = min(values) - _RATING_MARGIN
    high = max(values) + _RATING_MARGIN
    faces = area.cut_left(_FACE)
    plot = area.inset(Space.MEDIUM, Space.LARGE)

    def height(value: float) -> float:
        return plot.bottom - plot.h * (value - low) / (high - low)

    for name, rating in CHARACTER_RATINGS.items():
        if low < rating.value < high:
            y = height(rating.value)
            ui.hairline((plot.x, y), (plot.right, y), ui.theme.raised)
            draw_face(ui, around((faces.centerx, y), _FACE), LADDER[name])
    step = plot.w / (len(values) - 1)
    spots = [(plot.x + step * index, height(value)) for index, value in enumerate(values)]
    ui.line(spots, ui.theme.accent, _CURVE_WIDTH)
    ui.disc(spots[-1], _LAST_POINT, ui.theme.accent)
