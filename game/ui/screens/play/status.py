"""What the Play screen says of a game that is going on: whose turn it is, and one thing more."""

from typing import Final

from ....app.play.seats import Seat
from ....app.play.session import Session
from ....app.services import Services
from ....rules import move_name
from ....text.translation import tr
from ...blocks import Block, column, fixed, line, padded, paragraph
from ...board import art
from ...board.view import BOARD, BoardView
from ...context import Ui
from ...controls import Action
from ...layout import Area
from ...metrics import Height, Radius, Space
from ...theme import HEADLINE, LARGE
from ...widgets.buttons import progress_bar
from ...widgets.forms import button_block
from .cards import backed, pictured
from .overlays import Aside

_LARGE_CUBE: Final = 64
_SMALL_CUBE: Final = 34
_INSTRUCTED_PLIES: Final = 3  # after these, the last move is named in place of how to move


def status_block(
    ui: Ui, services: Services, wide: bool, board: BoardView, aside: Aside | None, hurry: Action
) -> Block:
    session = services.sessions.current
    theme = ui.theme
    mover = _still_in_the_news(session, board)
    headline = _headline(services, mover)
    yours = session.person_to_move and not (board.busy or session.to_move.remote)
    if yours:
        ui.announce("turn", headline, session.game.node)

    def draw_cube(area: Area) -> None:
        side = (mover or session.to_move).side
        cube = art.cube(ui.pixels(area.w), side, 0, session.seats.swapped, board.woods[side])
        ui.stamp(cube, area.center)

    def draw_panel(area: Area) -> None:
        ui.box(area, theme.panel, Radius.PANEL)
        if yours:
            ui.box(area, theme.accent, Radius.PANEL, line=Space.HAIR)

    title = line(ui, headline, HEADLINE, theme.accent if yours else theme.text)
    controls = None if board.hand.chosen else _controls(ui, services, hurry)
    below = controls or _words(ui, _detail(ui, services, board, aside), wide)
    if wide:
        content = pictured(_LARGE_CUBE, draw_cube, column([title, below], Space.TIGHT))
    else:
        content = column([pictured(_SMALL_CUBE, draw_cube, title, Space.SMALL), below], Space.TIGHT)
    return backed(draw_panel, padded(content, Space.LARGE if wide else Space.MEDIUM, Space.LARGE))


def _still_in_the_news(session: Session, board: BoardView) -> Seat | None:
    """Return who moved last, if the headline is about that move while it or its line is shown."""
    last = session.moved_last
    if not last or (session.paused and session.clock):
        return None
    worth_telling = session.game.rules.has_partners or last.remote or not last.is_person
    return last if session.game.outcome or (board.busy and worth_telling) else None


def _headline(services: Services, mover: Seat | None) -> str:
    session = services.sessions.current
    seat = mover or session.to_move
    name = services.sessions.naming.seat(session, seat)
    is_you = seat.side == session.you and not session.game.rules.has_partners
    if mover:
        return tr("You played") if is_you else tr("{name} played", name=name)
    if session.paused and (session.clock or not session.person_to_move):
        return tr("Paused")
    if session.person_to_move:
        return tr("Your move") if is_you else tr("{name} to move", name=name)
    return tr("{name} is thinking", name=name)


def _controls(ui: Ui, services: Services, hurry: Action) -> Block | None:
    """Return the button that pauses a game, or the progress of a long thought, if either is due."""
    session = services.sessions.current
    progress = services.computers.progress
    if session.paused and not session.game.outcome:
        return button_block(ui, "pause", tr("Go on"), session.toggle_pause, True, "play")
    if session.computer_to_move and not session.people:
        return button_block(ui, "pause", tr("Pause"), session.toggle_pause, icon="pause")
    if progress is None:
        return None
    bar = fixed(Height.BAR, lambda area: progress_bar(ui, area, progress))
    button = button_block(ui, "move now", tr("Move now"), hurry)
    return column([bar, None if session.opponent.runs_code else button])


def _words(ui: Ui, detail: Aside, wide: bool) -> Block:
    """Return the words with room for their usual length, so that the card seldom changes size."""
    text = paragraph(ui, detail.words, LARGE, detail.colour)
    least = ui.leading(LARGE) * (1 if wide else 2)
    return Block(lambda width: max(least, text.height(width)), text.draw)


def _detail(ui: Ui, services: Services, board: BoardView, aside: Aside | None) -> Aside:
    if board.hand.complaint:
        return Aside(board.hand.complaint, ui.theme.bad)
    if board.hand.premove is not None:
        ui.announce("premove", board.instruction(ui))
        return Aside(board.instruction(ui), ui.theme.text)
    if board.busy or not services.sessions.current.person_to_move:
        return Aside("", ui.theme.muted)
    return aside or Aside(_guidance(ui, services, board), ui.theme.muted)


def _guidance(ui: Ui, services: Services, board: BoardView) -> str:
    """Return what to do next, or for someone who knows that, what the last move was."""
    session = services.sessions.current
    game = session.game
    if session.setup:
        return tr("Choose a blank cube. The one opposite takes the other mark.")
    idle = board.hand.picked is None and not ui.has_focus(BOARD)
    if board.hand.picked is None and session.to_move.remote:
        return tr("Send them the game, and paste their reply.")
    if idle and session.moved_last and (game.ply > _INSTRUCTED_PLIES or session.seats.remote):
        name = services.sessions.naming.seat(session, session.moved_last)
        return tr("{name} played {move}.", name=name, move=move_name(game.rules, game.node.move))
    return board.instruction(ui)
