"""What the Play screen says of a game that is going on: whose turn it is, and one thing more."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from ....app.play.session import Session
from ....app.services import Services
from ....coach.facts import threats
from ....players.spec import PERSON
from ....rules import move_name
from ....text.translation import phrases, tr, tr_n
from ...board import art
from ...board.view import BOARD, BoardView
from ...context import Ui
from ...layout import Area
from ...theme import HEADLINE, LARGE, Colour
from ...widgets.buttons import button, progress_bar


class Aside(NamedTuple):
    """A line under the headline, from the coach or about an overlay."""

    words: str
    colour: Colour


def threat_words(session: Session, names: Sequence[str]) -> str:
    rules = session.game.rules
    position = session.game.position
    if not (lines := set(threats(rules, position).values())):
        return ""
    name = names[1 - position.side]
    if 0 in lines:
        return tr("Careful! {name} can turn the last blank.", name=name)
    return tr_n(
        "Careful! {name} can finish the red line.",
        "Careful! {name} can finish either red line.",
        len(lines),
        name=name,
    )


def _headline(services: Services, at_rest: bool) -> tuple[str, int]:
    """The words, and the side that they are about."""
    session = services.sessions.current
    names = services.sessions.names(session)
    side = session.game.position.side
    if session.paused and session.clock:
        return tr("Paused"), side
    if session.for_four:
        node = session.game.node if at_rest else session.game.node.parent or session.game.node
        name = services.sessions.naming.seat(session, session.seat_at(node))
        words = phrases(
            "{name} to move"
            if session.person_to_move
            else "Paused"
            if session.paused
            else "{name} is thinking"
        )
        return tr(words if at_rest else phrases("{name} played"), name=name), node.position.side
    if (
        not at_rest
        and session.game.ply
        and (session.game.outcome or session.seats.of(1 - side).player != PERSON)
    ):
        return (
            tr("You played")
            if session.you == 1 - side
            else tr("{name} played", name=names[1 - side])
        ), 1 - side
    if session.person_to_move:
        return (
            tr("Your move") if session.you == side else tr("{name} to move", name=names[side])
        ), side
    return (tr("Paused") if session.paused else tr("{name} is thinking", name=names[side])), side


def _detail(ui: Ui, services: Services, board: BoardView, aside: Aside | None) -> Aside:
    session = services.sessions.current
    theme = ui.theme
    game = session.game
    if board.hand.complaint:
        return Aside(board.hand.complaint, theme.bad)
    if board.busy or not session.person_to_move:
        return Aside("", theme.muted)
    if session.setup:
        return Aside(tr("Choose a blank cube. The one opposite takes the other mark."), theme.muted)
    if aside:
        return aside
    if board.hand.picked is None and game.ply > 3 and not ui.has_focus(BOARD):
        name = services.sessions.naming.seat(
            session, session.seat_at(game.main_line[game.ply - 1])
        )
        return Aside(
            tr("{name} played {move}.", name=name, move=move_name(game.rules, game.node.move)),
            theme.muted,
        )
    return Aside(board.instruction(ui), theme.muted)


def draw_status(
    ui: Ui, services: Services, side: Area, board: BoardView, aside: Aside | None
) -> None:
    """Cuts its card off the bottom of the side."""
    session = services.sessions.current
    theme = ui.theme
    wide = side.w > 290
    at_rest = not (
        board.busy or session.game.outcome
    )  # a last move stays the news while its line lights up
    (headline, about) = _headline(services, at_rest)
    detail = _detail(ui, services, board, aside)
    progress = services.computers.progress
    yours = session.person_to_move and not board.busy
    pausable = (session.computer_to_move and not session.people) or (
        session.paused and not session.game.outcome
    )
    if yours:
        ui.announce("turn", headline, session.game.node)
    if aside and aside.colour == theme.good:
        ui.announce("hint", aside.words)
    width = side.w - (110 if wide else 28)
    below = max(
        ui.paragraph_height(detail.words, width, LARGE), ui.leading(LARGE) * (1 if wide else 2)
    )
    if pausable or progress is not None:
        below = 54
    area = side.cut_bottom(max(104, 34 + below + 36), 12)
    ui.box(area, theme.panel, 16)
    if yours:
        ui.box(area, theme.accent, 16, line=2)
    inside = area.inset(16 if wide else 14, 16)
    cube = inside.cut_left(64, 14) if wide else Area(inside.x, inside.y, 34, 34)
    ui.stamp(art.cube(ui.pixels(cube.w), about, 0, session.seats.swapped), cube.center)
    line = inside.cut_top(34, 3)
    line.cut_left(0 if wide else 44)
    ui.text(headline, line, HEADLINE, theme.accent if yours else theme.text)
    if pausable:
        label, icon = (tr("Go on"), "play") if session.paused else (tr("Pause"), "pause")
        button(
            ui,
            "pause",
            inside.cut_bottom(40),
            label,
            partial(session.pause, not session.paused),
            session.paused,
            icon,
        )
    elif progress is not None:
        progress_bar(ui, inside.cut_top(7), progress)
        if not session.opponent.runs_code:
            button(
                ui, "move now", inside.cut_bottom(38), tr("Move now"), services.computers.move_now
            )
    else:
        ui.paragraph(detail.words, inside, LARGE, detail.colour)
