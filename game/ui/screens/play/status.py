"""What the Play screen says of the game: whose turn it is, and what to do."""

from functools import partial

from ....app.services import Services
from ....app.sessions import Sessions
from ....rules import MARKS, move_name
from ....text.results import ending
from ....text.translation import tr, tr_n
from ....training.insight import Values
from ...board.values import UNSEEN
from ...board.view import BoardView
from ...context import Ui
from ...layout import Area
from ...theme import SMALL, STRONG, TITLE
from ...widgets.buttons import button


def prompt(ui: Ui, services: Services, board: BoardView, values: Values | None) -> str:
    session = services.sessions.current
    game = session.game
    if game.outcome and not board.busy:
        return "{}. {}".format(*ending(game.rules, game.outcome, session.you))
    if session.to_place:
        return "Choose a blank cube. The one opposite takes the other mark." if session.open_cells() else ""
    if services.preferences.show_values and session.learned_player and board.hand.picked is None:
        name = services.sessions.describe(session.learned_player)[0]
        sentences = [tr("{name}'s values.", name=name)]
        if game.rules.slides:
            sentences.append(tr("An arrow points to where the cube goes in."))
        if game.rules.slides and values and None in values.moves.values():
            sentences.append(tr("{sign} is pruned or never seen.", sign=UNSEEN))
        return " ".join(sentences)
    return board.instruction(ui)


def _status(sessions: Sessions, at_rest: bool) -> tuple[str, str]:
    session, game = sessions.current, sessions.current.game
    side, outcome = game.position.side, game.outcome
    if outcome and at_rest:
        return ending(game.rules, outcome, session.you)
    last = "A new game."
    if session.to_place:
        last = tr_n("Setting up: one cube to place.", "Setting up: {count} cubes to place.", session.to_place)
    elif game.ply:
        mover = "You" if session.you == 1 - side else MARKS[1 - side]
        last = f"{mover} played {move_name(game.rules, game.moves[game.ply - 1])}."
    if outcome:
        return "", last
    if session.person_to_move:
        return "Your move" if session.you == side else f"{MARKS[side]} to move", last
    if session.paused:
        return "Paused", last
    thinking = tr("{name} is thinking", name=sessions.describe(session.player(side))[0])
    return thinking if session.people else f"{MARKS[side]} to move", last


def draw_status(ui: Ui, sessions: Sessions, area: Area, at_rest: bool) -> None:
    session, theme = sessions.current, ui.theme
    ui.box(area, theme.back, 10)
    inside = area.inset(14, 9)
    if session.computer_to_move and (session.paused or not session.people):
        label, icon = ("Go on", "play") if session.paused else ("Pause", "pause")
        place = Area(inside.cut_right(88, 6).move(4, 0)).inset(0, 4)
        button(ui, "pause", place, label, partial(session.pause, not session.paused), session.paused, icon)
    headline, detail = _status(sessions, at_rest)
    ended = session.game.outcome and at_rest
    ui.text(headline, inside.cut_top(23), TITLE if ended else STRONG, theme.accent if ended else theme.text)
    ui.text(detail, inside, SMALL, theme.text if ended else theme.muted)
