"""Seating four players round the table."""

from functools import partial
from typing import Final

from ....players.spec import LADDER, PERSON, PlayerSpec
from ....players.wording import describe
from ....rules.catalogue import ALL_GAMES, CATALOGUE, TEAM_GAME
from ....rules.notation import MARKS, parse_position
from ....text.translation import tr
from ...board import painter
from ...context import Ui
from ...controls import Action
from ...layout import Area, around
from ...metrics import Height, Space
from ...theme import STRONG
from ...widgets.buttons import button
from ...widgets.popups import dropdown

_EXAMPLE: Final = "3...4/...../2.1../...../1...3 1"
_SEAT_WIDTH: Final = 190
_LESSON_WIDTH: Final = 280
_LEAST_BOARD: Final = 80
_LARGEST_BOARD: Final = 340


def draw_table_for_four(ui: Ui, area: Area, seats: list[PlayerSpec], lesson: Action) -> None:
    """Draw a board with a choice of player at each side. A choice is written into `seats`."""
    rules = ALL_GAMES[TEAM_GAME]
    footer = area.cut_bottom(Height.CONTROL, Space.MEDIUM).middle(_LESSON_WIDTH, Height.CONTROL)
    button(ui, "new:lesson", footer, tr("How the dot works"), lesson)
    seat_height = ui.leading(STRONG) + Space.HAIR + Height.CONTROL
    room = area.inset(_SEAT_WIDTH + Space.LARGE, seat_height + Space.LARGE)
    size = max(_LEAST_BOARD, min(room.w, room.h, _LARGEST_BOARD))
    board = painter.draw_position(
        ui, area.middle(size, size), rules, parse_position(rules, _EXAMPLE)
    )
    painter.draw_seats(ui, board, None)
    offered = (PERSON, *(LADDER[name] for name in CATALOGUE[TEAM_GAME].characters))
    players = {player: describe(player, rules)[0] for player in offered}
    for seat, player in enumerate(seats):
        dx, dy = painter.towards(seat)
        x = area.centerx + dx * ((size + _SEAT_WIDTH) / 2 + Space.LARGE)
        y = area.centery + dy * ((size + seat_height) / 2 + Space.LARGE)
        place = around((x, y), _SEAT_WIDTH, seat_height)
        mark = MARKS[rules.side_of(seat)]
        caption = tr("Seat {number} plays {mark}", number=seat + 1, mark=mark)
        ui.text(caption, place.cut_top(ui.leading(STRONG), Space.HAIR), STRONG, align="centre")
        dropdown(ui, f"new:seat:{seat}", place, players, player, partial(seats.__setitem__, seat))
