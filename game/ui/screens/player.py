"""The Player screen: who is playing, and what they have earned."""

from datetime import date
from functools import partial
from typing import Final

from ...app.people.achievements import Achievements
from ...coach.puzzle_wording import habit_text
from ...players.spec import LADDER
from ...rules import CATALOGUE, DEFAULT_GAME, GAMES
from ...text.results import game_titles
from ...text.translation import local, tr
from ..blocks import Block, column, line, paragraph, place_bottom, place_top, row
from ..context import Ui
from ..controls import Control
from ..faces import draw_face, draw_stars
from ..layout import Area
from ..metrics import Height, Icon, Radius, Space, Width
from ..routes import Route
from ..theme import BODY, DISPLAY, LARGE, SMALL, SPEECH, TITLE
from ..widgets.buttons import button, heading
from ..widgets.chapter import chapter_link
from ..widgets.field import field
from ..widgets.forms import button_block, heading_block
from ..widgets.popups import dropdown
from .base import Screen
from .pages import panel
from .play.stars import open_stars
from .player_rating import draw_rating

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
        if advice := self._advice(ui):
            place_bottom(inside, advice, Space.LARGE)
        if achievements:
            draw_rating(ui, inside, achievements)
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
        rating = achievements.rating if achievements else None
        figures = [
            figure(stars, tr("stars")),
            figure(len(self.services.profiles.current.solved), tr("puzzles solved")),
        ]
        if rating is not None:
            figures.append(figure(rating, tr("rating")))
        return row(figures, gap=0)

    def _advice(self, ui: Ui) -> Block | None:
        """Return the commonest mistake and the ways to work on it, or None if there is none."""
        summary = self.services.notebooks.current.summary(date.today())
        if not summary.ideas:
            return None
        [(idea, count)] = summary.ideas.most_common(1)
        share = tr("{rank} of {count}", rank=count, count=summary.ideas.total())
        title = heading_block(ui, tr("Commonest mistake"))
        habit = line(ui, f"{habit_text(idea)} ({share})", TITLE)
        due = tr("Practise your mistakes ({count})", count=len(summary.due))
        practise = button_block(ui, "player:mistakes", due, partial(self.go, Route.MISTAKES))
        chapter = chapter_link(ui, self.go, idea)
        return column([title, habit, chapter, practise if summary.due else None])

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

    def _draw_row_button(self, ui: Ui, area: Area, character: str) -> None:
        name = f"player:stars:{character}"
        place = area.inset(-Space.TIGHT, 0)
        click = partial(open_stars, ui, self.services, self.go, self._game, character)
        if ui.add(Control(name, place, click)):
            ui.box(place, ui.theme.raised, Radius.CONTROL)
        ui.focus_ring(name, place.inset(Space.TIGHT))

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
        words = tr("Click a character to see its stars and its wood.")
        place_bottom(area, paragraph(ui, words, SMALL, muted), Space.TIGHT)
        labels = "", "", tr("Won"), tr("Drawn"), tr("Lost")
        headings = [line(ui, label, SMALL, muted, "right") for label in labels]
        place_top(area, row(headings, _COLUMN_SHARES, gap=0), Space.TIGHT)
        height = min(_HIGHEST_ROW, area.h / max(1, len(names)))
        for name in names:
            standing = standings[self._game, name]
            place = area.cut_top(height)
            self._draw_row_button(ui, place, name)
            who, stars, *counts = place.columns(_COLUMN_SHARES)
            draw_face(ui, who.cut_left(height, Space.SMALL).inset(Space.HAIR), LADDER[name])
            ui.text(self.services.sessions.describe(LADDER[name])[0], who, TITLE)
            earned = len(standing.stars) if achievements else None
            draw_stars(ui, stars.middle(_STARS_WIDTH, Icon.MEDIUM), earned)
            if standing.tally.games:
                for count, place in zip(standing.tally, counts, strict=True):
                    ui.text(local(f"{count:,}"), place, LARGE, align="right")
