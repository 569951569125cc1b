"""Who is playing, and what they have earned."""

from functools import partial
from typing import Final

from ...app.people.achievements import Achievements
from ...arena.glicko import CHARACTER_RATINGS, Rating
from ...players.spec import LADDER
from ...rules import CATALOGUE, DEFAULT_GAME, GAMES
from ...text.results import game_titles
from ...text.translation import local, tr, tr_n
from ..context import Ui
from ..faces import draw_face, draw_stars
from ..layout import Area, around
from ..theme import BODY, DISPLAY, LARGE, SMALL, SPEECH, TITLE
from ..widgets.buttons import button, heading
from ..widgets.field import field
from ..widgets.popups import dropdown
from .base import Screen, panel

_MOST_POINTS: Final = 120
_LOADING: Final = "…"


class PlayerScreen(Screen):
    """Shows the current player's stars and rating, and switches between players."""

    margin = 26
    _game = DEFAULT_GAME

    def draw(self, ui: Ui, area: Area) -> Area:
        services = self.services
        profiles = self.services.profiles
        achievements = services.achievements
        current = profiles.current
        self._draw_people(ui, area.cut_top(48, 16))
        left, right = (area.cut_top(440, 16), area) if ui.upright else area.columns([5, 6], 16)
        inside = panel(ui, left)
        heading(ui, inside, tr("Your name"))
        line = inside.cut_top(48, 16)
        if len(profiles.all) > 1:
            button(ui, "player:remove", line.cut_right(48, 8), "", self._remove, icon="bin")
        field(
            ui,
            "player:name",
            line,
            current.name,
            partial(profiles.rename, current),
            profiles.name_of(current),
            style=SPEECH,
            subject=current.id,
        )
        stars = rating = _LOADING
        if achievements:
            stars = str(sum(map(achievements.stars, GAMES)))
            rating = str(achievements.ratings[-1].shown) if achievements.ratings[1:] else "?"
        figures = {
            tr("stars"): stars,
            tr("puzzles solved"): str(len(current.solved)),
            tr("rating"): rating,
        }
        for (label, figure), place in zip(
            figures.items(), inside.cut_top(72, 16).columns(3), strict=True
        ):
            ui.text(figure, place.cut_top(46), DISPLAY, ui.theme.accent, "centre")
            ui.text(label, place, BODY, ui.theme.muted, "centre")
        if achievements:
            self._draw_rating(ui, inside, achievements.ratings)
        else:
            words = tr("Loading: {share:.0%}", share=services.history.loading)
            ui.text(words, inside, LARGE, ui.theme.muted, "centre")
        self._draw_standings(ui, panel(ui, right), achievements)
        return right.cut_right(min(right.w, 360))

    def _draw_people(self, ui: Ui, line: Area) -> None:
        profiles = self.services.profiles
        choose = self.services.sessions.set_player
        button(
            ui, "player:add", line.cut_right(170, 12), tr("Add a player"), partial(self._add, ui)
        )
        people = {one.id: one for one in profiles.all}
        if len(people) > 1:
            names = {key: profiles.name_of(one) for key, one in people.items()}
            place = line.cut_right(min(line.w * 0.5, 260), 12)

            def change(key: str) -> None:
                choose(people[key])

            dropdown(ui, "player:switch", place, names, profiles.current.id, change)
        ui.text(tr("Hello, {name}", name=profiles.name_of(profiles.current)), line, DISPLAY)

    def _add(self, ui: Ui) -> None:
        self.services.sessions.set_player(self.services.profiles.add())
        ui.controls.focus("player:name")

    def _remove(self) -> None:
        profiles = self.services.profiles
        sessions = self.services.sessions
        gone = self.services.profiles.current

        def undo() -> None:
            profiles.set_removed(gone, False)
            sessions.set_player(gone)

        profiles.set_removed(gone, True)
        sessions.set_player(profiles.current)
        self.services.notices.say(
            lambda: tr("{name} was removed.", name=profiles.name_of(gone)),
            (lambda: tr("Undo"), undo),
            30,
        )

    def _draw_rating(self, ui: Ui, area: Area, ratings: list[Rating]) -> None:
        theme = ui.theme
        if len(ratings) < 2:
            words = tr(
                "To get a rating, finish a game of Quixo against the computer with no hint or undo."
            )
            ui.paragraph(words, area.middle(area.w - 30, 90), LARGE, theme.muted, "centre")
            return
        ui.text(
            tr_n(
                "After one game, give or take {margin:.0f}",
                "After {count:,} games, give or take {margin:.0f}",
                len(ratings) - 1,
                margin=2 * ratings[-1].deviation,
            ),
            area.cut_bottom(22, 10),
            BODY,
            theme.muted,
            "centre",
        )
        values = [rating.value for rating in ratings[:: -(len(ratings) // _MOST_POINTS + 1)]][::-1]
        low = min(values) - 130
        high = max(values) + 130
        plot = Area(area.x + 44, area.y + 16, area.w - 56, area.h - 32)

        def height(value: float) -> float:
            return plot.bottom - plot.h * (value - low) / (high - low)

        for name, rating in CHARACTER_RATINGS.items():
            if low < rating.value < high:
                ui.hairline(
                    (plot.x, height(rating.value)), (plot.right, height(rating.value)), theme.raised
                )
                draw_face(ui, around((area.x + 18, height(rating.value)), 32), LADDER[name])
        spots = [
            (plot.x + plot.w * index / (len(values) - 1), height(value))
            for index, value in enumerate(values)
        ]
        ui.line(spots, theme.accent, 3)
        ui.disc(spots[-1], 11, theme.accent)

    def _draw_standings(self, ui: Ui, area: Area, achievements: Achievements | None) -> None:
        theme = ui.theme
        standings = (achievements or Achievements()).standings
        offered = [
            name
            for name in LADDER
            if name in CATALOGUE[self._game].characters or standings[self._game, name].tally.games
        ]
        dropdown(
            ui,
            "player:game",
            area.cut_top(38, 8),
            game_titles(),
            self._game,
            partial(setattr, self, "_game"),
        )
        words = tr("A star each for a win, a win with no help, and a win moving second.")
        ui.paragraph(
            words, area.cut_bottom(ui.paragraph_height(words, area.w, SMALL), 4), SMALL, theme.muted
        )
        widths = [3, 2, 1, 1.2, 1]
        for label, place in zip(
            (tr("Won"), tr("Drawn"), tr("Lost")), area.cut_top(24).columns(widths)[2:], strict=True
        ):
            ui.text(label, place, SMALL, theme.muted, "right")
        height = min(60, area.h / len(offered))
        for name in offered:
            standing = standings[self._game, name]
            who, stars, *counts = area.cut_top(height).columns(widths)
            draw_face(ui, who.cut_left(height, 8).inset(3), LADDER[name])
            ui.text(self.services.sessions.describe(LADDER[name])[0], who, TITLE)
            draw_stars(ui, stars.middle(78, 24), len(standing.stars) if achievements else None)
            for count, place in zip(standing.tally, counts, strict=True):
                ui.text(
                    local(f"{count:,}") if standing.tally.games else "", place, LARGE, align="right"
                )
