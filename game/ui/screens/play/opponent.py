"""The card at the top of the Play screen: who is playing."""

from dataclasses import replace
from functools import partial
from typing import Final

from ....app.play.session import Session
from ....app.services import Services
from ....bridge import DEFAULT_DEPTH, DEFAULT_RATE
from ....coach.moods import Mood, mood_of
from ....players.spec import LADDER, PERSON, Kind
from ....rules import CATALOGUE, MARKS
from ....text.translation import tr
from ...board import art
from ...board.view import BoardView
from ...context import Ui
from ...controls import Control
from ...faces import draw_face, draw_stars
from ...layout import Area, Spot, around
from ...theme import BODY, CREAM, DISPLAY, HEADLINE, INK, SPEECH, STRONG, TITLE, Style
from ...widgets.buttons import card
from ...widgets.popups import Item, open_menu
from ...widgets.slider import slider
from ..base import panel

_RATES: Final = [step / 20 for step in range(21)]
_DEPTHS: Final = range(1, 7)


def draw_players(ui: Ui, services: Services, side: Area, board: BoardView) -> None:
    """Cuts its card off the top of the side."""
    session = services.sessions.current
    if session.for_four:
        _draw_four(ui, services, side.cut_top(172, 10))
    elif session.seats.between_friends:
        _draw_friends(ui, services, side.cut_top(138, 12))
    elif session.people:
        _draw_opponent(ui, services, side, board)
    else:
        for seat in (0, 1):
            inside = panel(ui, side.cut_top(86, 8)).inset(-6, -4)
            draw_face(ui, inside.cut_left(54, 10), session.seats[seat].player)
            _draw_name(ui, services, inside, seat, TITLE)


def _draw_four(ui: Ui, services: Services, area: Area) -> None:
    """Each seat, with an arrow to its side of the table. A click changes who sits there."""
    session = services.sessions.current
    rows = panel(ui, area).inset(-10, -10)
    players = [PERSON, *(LADDER[name] for name in CATALOGUE[session.game.rules.name].characters)]
    for seat, player in enumerate(session.seats.players):
        line = rows.cut_top(40)
        name = f"seat:{seat}"
        items = [
            Item(
                str(one),
                services.sessions.describe(one)[0],
                partial(session.set_seat, seat, one),
                chosen=one == player,
            )
            for one in players
        ]
        to_move = seat == session.to_move.number and not session.game.outcome
        if ui.add(Control(name, line, partial(open_menu, ui, name, items))) or to_move:
            ui.box(line, ui.theme.raised, 10)
        ui.focus_ring(name, line.inset(3), 6)
        inside = line.inset(8, 4)
        ui.disc(badge := inside.cut_left(28, 8).center, 28, art.INKS[seat % 2])
        ui.text(str(seat + 1), around(badge, 28), STRONG, CREAM, "centre")
        ui.icon("arrow", inside.cut_right(20, 4).center, 18, ui.theme.muted, (seat + 1) % 4)
        if player.character:
            draw_face(ui, inside.cut_right(32, 4), player, Mood.THINKING if to_move else Mood.CALM)
        ui.text(services.sessions.naming.seat(session, session.seats[seat]), inside, TITLE)


def _draw_friends(ui: Ui, services: Services, area: Area) -> None:
    session = services.sessions.current
    inside = panel(ui, area).inset(-4, -2)
    score = services.sessions.score(session)
    for seat in (0, 1):
        line = inside.cut_top(52, 6)
        side = session.seats[seat].side
        ui.stamp(
            art.cube(ui.pixels(48), side, seat, session.seats.swapped), line.cut_left(48, 12).center
        )
        ui.text(str(score[seat]) if score else "", line.cut_right(44, 4), DISPLAY, align="right")
        ui.text(services.sessions.names(session)[side], line, Style(22, "SemiBold"))


def _draw_opponent(ui: Ui, services: Services, side: Area, board: BoardView) -> None:
    session = services.sessions.current
    size = 104 if side.w > 290 else 70
    opponent = session.opponent
    game = session.game
    speech = services.chatter.line(session)
    area = side.cut_top(size + 32, 10)
    if opponent.character:
        card(ui, "opponent", area, lambda: open_menu(ui, "opponent", _difficulties(services), 330))
    else:
        ui.box(area, ui.theme.panel, 16)
    inside = area.inset(16 if size > 80 else 10, 16)
    mine = session.seats.opponent.side
    mood = ui.keep("mood", lambda: [Mood.CALM])
    if not board.busy:  # it reacts when the cube has landed
        mood[0] = mood_of(game, mine, session.thinking) if not session.setup else Mood.CALM
    draw_face(ui, inside.cut_left(size, size * 0.15), opponent, mood[0], _watched(ui, board))
    if opponent.character:
        ui.icon("chevron", (area.right - 16, area.y + 18), 16, ui.theme.muted, 1)
        stars = services.history.stars(session.profile, game.rules.name, opponent.character)
        inside = inside.middle(inside.w, 84) if size > 80 else inside.inset(0, -4)
        draw_stars(ui, inside.cut_bottom(24, 2).cut_left(78), stars)
    _draw_name(ui, services, inside, session.seats.opponent.number, HEADLINE)
    said = ui.keep("speech", lambda: [speech])
    if not board.busy:
        said[0] = speech
    if said[0]:
        _draw_bubble(ui, side, said[0], area.x + 14 + size / 2)


def _watched(ui: Ui, board: BoardView) -> Spot:
    """The cube that is in the air, or else the pointer on the board, or else the last cube moved."""
    geometry = board.geometry
    game = board.model.game
    if board.motion.busy:
        return geometry.spot(max(board.motion.pieces(), key=lambda piece: piece.lift).place)
    if ui.controls.pointer and geometry.frame.collidepoint(ui.controls.pointer):
        return ui.controls.pointer
    return (
        geometry.centre(game.rules.paths[game.node.move].put) if game.ply else geometry.frame.center
    )


def _draw_bubble(ui: Ui, side: Area, words: str, mouth: float) -> None:
    style = SPEECH if side.w > 290 else STRONG
    if (height := ui.paragraph_height(words, side.w - 32, style) + 24) > side.h:
        return
    side.cut_top(6)
    bubble = side.cut_top(height, 12)
    ui.icon("pointer", (mouth, bubble.y - 3), 28, CREAM, 3)
    ui.box(bubble, CREAM, 14)
    ui.paragraph(words, bubble.inset(16, 12), style, INK)


def _draw_name(ui: Ui, services: Services, area: Area, seat: int, style: Style) -> None:
    session = services.sessions.current
    player = session.seats[seat].player
    offered = CATALOGUE[session.game.rules.name].characters
    (name, detail) = services.sessions.describe(player)
    mark = MARKS[session.seats[seat].side]
    line = area.cut_top(ui.leading(style) / ui.text_scale - 2)
    ui.text(name, Area(line.x, line.y, line.w - 12, line.h), style)
    if player.character in offered:
        detail = tr(
            "{rank} of {count}", rank=offered.index(player.character) + 1, count=len(offered)
        )
    words = tr("{detail} · plays {mark}", detail=detail, mark=mark)
    tuned = player.kind in (Kind.MINIMUDDLED, Kind.MINIMAX)
    if player.character or tuned:
        ui.text(words, area.cut_top(20), BODY, ui.theme.muted)
    else:
        ui.paragraph(words, area.cut_top(40), BODY, ui.theme.muted)
    _draw_tuning(ui, session, seat, area.cut_top(22))


def _draw_tuning(ui: Ui, session: Session, seat: int, line: Area) -> None:
    """A slider, for an opponent that has something to adjust."""
    player = session.seats[seat].player
    name = f"seat:{seat}:tune"

    def change(number: float) -> None:
        session.set_seat(seat, replace(player, number=number))

    if player.kind is Kind.MINIMUDDLED:
        slider(
            ui, name, line, _RATES, DEFAULT_RATE if player.number is None else player.number, change
        )
    elif player.kind is Kind.MINIMAX and not CATALOGUE[session.game.rules.name].solved:
        slider(ui, name, line, _DEPTHS, player.number or DEFAULT_DEPTH, change)


def _difficulties(services: Services) -> list[Item | str]:
    session = services.sessions.current
    items = list[Item | str]([tr("Change opponent now")])
    for name in CATALOGUE[session.game.rules.name].characters:
        label, detail = services.sessions.describe(LADDER[name])
        change = partial(session.set_seat, session.seats.opponent.number, LADDER[name])
        items.append(Item(name, label, change, detail, session.opponent.character == name))
    return items
