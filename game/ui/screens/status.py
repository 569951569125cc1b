"""What the Play screen says of the game: whose turn it is, and what to do."""

from functools import partial

from game.home import Home
from game.host import Host
from game.rules.notation import MARKS, move_name
from game.training.insight import Values
from game.ui.board.values import UNSEEN
from game.ui.board.view import BoardView
from game.ui.context import Ui
from game.ui.layout import Area
from game.ui.theme import SMALL, STRONG, TITLE
from game.ui.widgets.buttons import button
from game.wording import counted, ending


def prompt(ui: Ui, home: Home, board: BoardView, values: Values | None) -> str:
    sitting = home.host.sitting
    match = sitting.match
    if match.outcome and not board.motion.busy:
        return "{}. {}".format(*ending(match.game, match.outcome, sitting.you))
    if sitting.to_place:
        return "Choose a blank cube. The one opposite takes the other mark." * sitting.person_to_move
    if home.preferences.show_values and sitting.learned_player and board.hand.picked is None:
        name = home.host.describe(sitting.learned_player)[0]
        unseen = "pruned or never seen" if sitting.learned_player == "q" else "never seen"
        gaps = f"; {UNSEEN} is {unseen}" * (None in values.moves.values() if values else False)
        key = f" An arrow points to where the cube goes in{gaps}." * match.game.slides
        return f"{name}'s values.{key}"
    return board.instruction(ui)


def _status(host: Host, at_rest: bool) -> tuple[str, str]:
    sitting, match = host.sitting, host.sitting.match
    side, outcome = match.position.side, match.outcome
    if outcome and at_rest:
        return ending(match.game, outcome, sitting.you)
    last = "A new game."
    if sitting.to_place:
        last = f"Setting up: {counted(sitting.to_place, 'cube')} to place."
    elif match.ply:
        mover = "You" if sitting.you == 1 - side else MARKS[1 - side]
        last = f"{mover} played {move_name(match.game, match.moves[match.ply - 1])}."
    if outcome:
        return "", last
    if sitting.person_to_move:
        return "Your move" if sitting.you == side else f"{MARKS[side]} to move", last
    if sitting.paused:
        return "Paused", last
    return (
        f"{host.describe(sitting.player(side))[0]} is thinking"
        if sitting.people
        else f"{MARKS[side]} to move",
        last,
    )


def draw_status(ui: Ui, host: Host, area: Area, at_rest: bool) -> None:
    sitting, theme = host.sitting, ui.theme
    ui.box(area, theme.back, 10)
    inside = area.inset(14, 9)
    if sitting.computer_to_move and (sitting.paused or not sitting.people):
        label, icon = ("Go on", "play") if sitting.paused else ("Pause", "pause")
        place = Area(inside.cut_right(88, 6).move(4, 0)).inset(0, 4)
        button(ui, "pause", place, label, partial(host.pause, not sitting.paused), sitting.paused, icon)
    headline, detail = _status(host, at_rest)
    ended = sitting.match.outcome and at_rest
    ui.text(headline, inside.cut_top(23), TITLE if ended else STRONG, theme.accent if ended else theme.text)
    ui.text(detail, inside, SMALL, theme.text if ended else theme.muted)
