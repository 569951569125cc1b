"""Seating four players round the table."""

from functools import partial

from ....players.spec import LADDER, PERSON, PlayerSpec
from ....players.wording import describe
from ....rules.catalogue import ALL_GAMES, CATALOGUE
from ....rules.notation import MARKS, parse_position
from ....text.translation import tr
from ...board import painter
from ...context import Ui
from ...controls import Action
from ...layout import Area, around
from ...theme import STRONG
from ...widgets.buttons import button
from ...widgets.popups import dropdown


def draw_table_for_four(ui: Ui, area: Area, seats: list[PlayerSpec], lesson: Action) -> None:
    rules = ALL_GAMES["teams"]
    button(
        ui, "new:lesson", area.cut_bottom(40, 14).middle(280, 40), tr("How the dot works"), lesson
    )
    size = max(80, min(area.h - 170, area.w - 420, 340))
    board = area.middle(size, size)
    position = parse_position(rules, "3...4/...../2.1../...../1...3 1")
    painter.draw_seats(ui, painter.draw_position(ui, board, rules, position), None)
    players = {
        one: describe(one, rules)[0]
        for one in (PERSON, *(LADDER[name] for name in CATALOGUE[rules.name].characters))
    }
    for seat, player in enumerate(seats):
        dx, dy = painter.towards(seat)
        place = around(
            (board.centerx + dx * (size / 2 + 110), board.centery + dy * (size / 2 + 48)), 190, 66
        )
        ui.text(
            tr("Seat {number} plays {mark}", number=seat + 1, mark=MARKS[seat % 2]),
            place.cut_top(24, 2),
            STRONG,
            align="centre",
        )
        dropdown(ui, f"new:seat:{seat}", place, players, player, partial(seats.__setitem__, seat))
