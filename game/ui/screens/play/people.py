"""The cards that list every seat: for two friends, and for two teams."""

from functools import partial
from typing import Final

from ....app.play.seats import Seat
from ....app.services import Services
from ....coach.moods import Mood
from ....players.spec import LADDER, PERSON
from ...blocks import Block, boxed, column, fixed
from ...board import art
from ...context import Ui
from ...controls import Control
from ...faces import draw_face
from ...layout import Area, around
from ...metrics import Height, Icon, Radius, Space
from ...theme import CREAM, DISPLAY, STRONG, TITLE, Style
from ...widgets.popups import Item, open_menu
from .cards import on_panel
from .stars import seated_woods

_NAME: Final = Style(22, "SemiBold")


def friends_card(ui: Ui, services: Services) -> Block:
    """Return each person's cube, name and wins."""
    session = services.sessions.current
    score = services.sessions.score(session)

    def draw(seat: Seat, area: Area) -> None:
        wood = seated_woods(services)[seat.side]
        cube = art.cube(ui.pixels(area.h), seat.side, seat.number, session.seats.swapped, wood)
        ui.stamp(cube, area.cut_left(area.h, Space.MEDIUM).center)
        wins = str(score[seat.number]) if score else ""
        area.cut_right(ui.text(wins, area, DISPLAY, align="right"), Space.SMALL)
        ui.text(services.sessions.naming.seat(session, seat), area, _NAME)

    return boxed(ui, column(fixed(Height.BUTTON, partial(draw, seat)) for seat in session.seats))


def teams_card(ui: Ui, services: Services) -> Block:
    """Return each seat, with an arrow to its side of the table. A click changes who sits there."""
    seats = services.sessions.current.seats
    rows = [fixed(Height.CONTROL, partial(_draw_partner, ui, services, seat)) for seat in seats]
    return on_panel(ui, column(rows, 0), Space.SMALL)


def _draw_partner(ui: Ui, services: Services, seat: Seat, area: Area) -> None:
    session = services.sessions.current
    name = f"seat:{seat.number}"
    to_move = seat == session.to_move and not session.game.outcome
    if ui.add(Control(name, area, partial(_open_players, ui, services, name, seat))) or to_move:
        ui.box(area, ui.theme.raised, Radius.CONTROL)
    ui.focus_ring(name, area.inset(Space.TIGHT), Radius.INNER)
    inside = area.inset(Space.SMALL, Space.TIGHT)
    badge = inside.cut_left(Icon.LARGE, Space.SMALL).center
    ui.disc(badge, Icon.LARGE, art.INKS[seat.side])
    ui.text(str(seat.number + 1), around(badge, Icon.LARGE), STRONG, CREAM, "centre")
    arrow = inside.cut_right(Icon.MEDIUM, Space.TIGHT).center
    quarter_turns = seat.number + 1  # from the right, as the first seat is at the bottom
    ui.icon("arrow", arrow, Icon.NORMAL, ui.theme.muted, quarter_turns)
    if seat.player.character:
        mood = Mood.THINKING if to_move else Mood.CALM
        draw_face(ui, inside.cut_right(inside.h, Space.TIGHT), seat.player, mood)
    ui.text(services.sessions.naming.seat(session, seat), inside, TITLE)


def _open_players(ui: Ui, services: Services, opener: str, seat: Seat) -> None:
    session = services.sessions.current
    items = [
        Item(
            str(player),
            services.sessions.describe(player)[0],
            partial(session.set_seat, seat.number, player),
            chosen=player == seat.player,
        )
        for player in (PERSON, *(LADDER[name] for name in session.info.characters))
    ]
    open_menu(ui, opener, items)
