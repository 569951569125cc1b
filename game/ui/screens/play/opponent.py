"""The cards at the top of the Play screen, which say who is playing."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Final

from ....app.play.seats import Seat
from ....app.play.session import Session
from ....app.services import Services
from ....bridge import DEFAULT_DEPTH, DEFAULT_RATE
from ....coach.moods import Mood, mood_of
from ....players.spec import LADDER, Kind, PlayerSpec
from ....rules import MARKS
from ....text.translation import tr
from ...blocks import Block, column, fixed, line, padded, paragraph
from ...board.view import BoardView
from ...context import Ui
from ...faces import draw_face, draw_stars
from ...layout import Area, Spot
from ...metrics import Icon, Radius, Space
from ...theme import BODY, CREAM, HEADLINE, INK, SPEECH, STRONG, TITLE, Style
from ...widgets.buttons import card
from ...widgets.popups import Item, open_menu
from ...widgets.slider import slider
from .cards import backed, is_wide, on_panel, pictured, place_if_room
from .people import friends_card, teams_card
from .rated import rated_sign

_RATES: Final = [step / 20 for step in range(21)]
_DEPTHS: Final = range(1, 7)
_LARGE_FACE: Final = 104
_FACE: Final = 70
_SMALL_FACE: Final = 54
_STARS_WIDTH: Final = 78
_MENU_WIDTH: Final = 330
# Quarter turns of an icon that points to the right.
_DOWN: Final = 1
_UP: Final = 3

Change = Callable[[PlayerSpec], None]  # seats another opponent


@dataclass
class _Reaction:
    """The opponent's face and words, which change only once a cube has landed."""

    mood: Mood = Mood.CALM
    speech: str = ""


def draw_players(ui: Ui, services: Services, side: Area, board: BoardView, change: Change) -> None:
    """Draw who is playing, and cut that off the top of the side."""
    session = services.sessions.current
    if session.game.rules.has_partners:
        place_if_room(side, teams_card(ui, services))
    elif session.seats.between_friends:
        place_if_room(side, friends_card(ui, services))
    elif session.people:
        _draw_opponent(ui, services, side, board, change)
    else:
        for seat in session.seats:
            face = partial(draw_face, ui, player=seat.player)
            about = _about(ui, services, seat, TITLE, is_wide(side))
            content = pictured(_SMALL_FACE, face, about, Space.SMALL)
            place_if_room(side, on_panel(ui, content, Space.MEDIUM))


def _draw_opponent(
    ui: Ui, services: Services, side: Area, board: BoardView, change: Change
) -> None:
    session = services.sessions.current
    seat = session.seats.opponent
    reaction = ui.keep("reaction", _Reaction)
    if not board.busy:
        mood = mood_of(session.game, seat.side, session.thinking)
        reaction.mood = Mood.CALM if session.setup else mood
        reaction.speech = services.chatter.line(session)
    wide = is_wide(side)
    size = _LARGE_FACE if wide else _FACE
    padding = Space.LARGE if wide else Space.SMALL
    face = partial(
        draw_face, ui, player=seat.player, mood=reaction.mood, watching=_watched(ui, board)
    )
    about = column(
        [
            _about(ui, services, seat, HEADLINE, wide),
            _stars(ui, services),
            rated_sign(ui, services),
        ],
        Space.TIGHT,
    )
    content = padded(pictured(size, face, about, padding), padding, padding)
    place_if_room(side, backed(partial(_draw_background, ui, services, change), content))
    if reaction.speech:
        mouth = side.x + padding + size / 2
        place_if_room(side, bubble(ui, reaction.speech, SPEECH if wide else STRONG, mouth))


def _draw_background(ui: Ui, services: Services, change: Change, area: Area) -> None:
    """Draw the opponent's panel. A character's opens the list of the others."""
    if services.sessions.current.character:
        card(ui, "opponent", area, partial(_open_difficulties, ui, services, change))
        corner = area.right - Space.LARGE, area.y + Space.LARGE
        ui.icon("chevron", corner, Icon.NORMAL, ui.theme.muted, _DOWN)
    else:
        ui.box(area, ui.theme.panel, Radius.PANEL)


def _stars(ui: Ui, services: Services) -> Block | None:
    session = services.sessions.current
    if not session.character:
        return None
    stars = services.history.stars(session.profile, session.game.rules.name, session.character)
    return fixed(Icon.MEDIUM, lambda area: draw_stars(ui, area.cut_left(_STARS_WIDTH), stars))


def _watched(ui: Ui, board: BoardView) -> Spot:
    """Return where the opponent looks: at a cube in the air, the pointer, or the last move."""
    geometry = board.geometry
    game = board.model.game
    if board.motion.busy:
        return geometry.spot(max(board.motion.pieces(), key=lambda piece: piece.lift).place)
    if ui.controls.pointer and geometry.frame.collidepoint(ui.controls.pointer):
        return ui.controls.pointer
    if game.ply:
        return geometry.centre(game.rules.paths[game.node.move].put)
    return geometry.frame.center


def bubble(ui: Ui, words: str, style: Style, mouth: float) -> Block:
    def draw_outline(area: Area) -> None:
        ui.icon("pointer", (mouth, area.y - Space.HAIR), Icon.LARGE, CREAM, _UP)
        ui.box(area, CREAM, Radius.PANEL)

    content = padded(paragraph(ui, words, style, INK), Space.LARGE, Space.MEDIUM)
    return padded(backed(draw_outline, content), 0, Space.HAIR)


def _about(ui: Ui, services: Services, seat: Seat, style: Style, wide: bool) -> Block:
    """Return a computer's name, what it is, its mark, and any slider that adjusts it."""
    session = services.sessions.current
    offered = session.info.characters
    name, detail = services.sessions.describe(seat.player)
    if seat.player.character and session.info.rated:
        rating = session.info.rating_of(seat.player.character)
        detail = tr("Rating {rating:.0f}", rating=rating) if wide else f"{rating:.0f}"
    elif seat.player.character in offered:
        rank = offered.index(seat.player.character) + 1
        detail = tr("{rank} of {count}", rank=rank, count=len(offered))
    words = tr("{detail} · plays {mark}", detail=detail, mark=MARKS[seat.side])
    text = line if seat.player.character else paragraph

    def draw_name(area: Area) -> None:
        area.cut_right(Space.LARGE)  # where the card's chevron is
        ui.text(name, area, style)

    title = fixed(ui.leading(style), draw_name)
    return column([title, text(ui, words, BODY, ui.theme.muted), _tuning(ui, session, seat)], 0)


def _tuning(ui: Ui, session: Session, seat: Seat) -> Block | None:
    """Return a slider, for a computer that has something to adjust."""
    player = seat.player
    name = f"seat:{seat.number}:tune"

    def change(number: float) -> None:
        session.set_seat(seat.number, replace(player, number=number))

    if player.kind is Kind.MINIMUDDLED:
        rate = DEFAULT_RATE if player.number is None else player.number
        return fixed(Icon.MEDIUM, lambda area: slider(ui, name, area, _RATES, rate, change))
    if player.kind is Kind.MINIMAX and not session.info.solved:
        depth = player.number or DEFAULT_DEPTH
        return fixed(Icon.MEDIUM, lambda area: slider(ui, name, area, _DEPTHS, depth, change))
    return None


def _open_difficulties(ui: Ui, services: Services, change: Change) -> None:
    session = services.sessions.current
    items: list[Item | str] = [tr("Change opponent now")]
    for name in session.info.characters:
        label, detail = services.sessions.describe(LADDER[name])
        choose = partial(change, LADDER[name])
        items.append(Item(name, label, choose, detail, session.character == name))
    open_menu(ui, "opponent", items, _MENU_WIDTH)
