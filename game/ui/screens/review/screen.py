"""The Review screen. It works on a copy, so the game itself is untouched."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Final

from ....app.services import Services
from ....coach.reasons import CoachProblem, Flaw
from ....coach.review import Review
from ....coach.sandbox import Sandbox
from ....coach.wording import comment_text
from ....formats.record import Record
from ....players.spec import only_person, recognised
from ....rules import DEFAULT_GAME, GAMES, MARKS, Game, move_name
from ....text.results import ending
from ....text.translation import explain, tr
from ... import clipboard
from ...board.aids import draw_blunder
from ...board.view import BoardView
from ...context import Ui
from ...keys import Key
from ...layout import Area
from ...sound import Sounds
from ...theme import BODY, SMALL, STRONG, TITLE
from ...widgets.buttons import button, heading
from ...widgets.moves import move_list, walk
from ..base import Screen, board_and_side, panel
from .lead import lead_graph

_TITLES: Final = {
    None: "{mark} played {move} here",
    Flaw.MISTAKE: "{mark} played {move} here: a mistake",
    Flaw.MISSED_WIN: "{mark} played {move} here: a missed win",
}


class ReviewScreen(Screen):
    """Steps through a game with the coach's comments."""

    margin = 0

    def __init__(self, services: Services, go: Callable[[str], None], sounds: Sounds) -> None:
        super().__init__(services, go)
        self.sandbox = Sandbox(Game(GAMES[DEFAULT_GAME]))
        self.board = BoardView(self.sandbox, services.preferences, sounds)
        self.review = Review(self.sandbox.game)
        self._record = Record(self.sandbox.game)
        self._led = False  # whether it has gone to the turning point, or the user somewhere else

    def enter(self, detail: str) -> None:
        record = self.services.analyses.under_review
        if record and record is not self._record:
            self._record, game = record, record.game
            # With no moves to look back on, it is a board to try moves out on.
            self.sandbox.locked = CoachProblem.REVIEWING if game.moves else None
            self.sandbox.game, you = game, only_person([recognised(name) for name in record.players])
            self.board.swapped, self.board.cheers_for = you == 1, (0, 1) if you is None else (you,)
            self.review, self._led = Review(game), not (game.moves and game.outcome)

    def update(self, seconds: float) -> bool:
        advisor, game = self.services.analyses, self.sandbox.game
        if game.moves != self.review.moves:
            self.review = Review(game)
        review, before = self.review, self.review.done
        review.update(partial(advisor.known, review.rules))
        missing = [turn for turn, analysis in zip(review.turns, review.analyses, strict=True) if not analysis]
        advisor.want(review.rules, [*review.turns[game.ply : game.ply + 1], *missing[-1:]])
        self._led |= game.ply != len(game.moves)
        if not (self._led or missing):
            self._led = True
            game.go_to(game.ply if review.turning_point is None else review.turning_point)
        return self.board.update(seconds) or review.done != before

    def key(self, ui: Ui, key: Key) -> bool:
        if key.command and key.name == "c":
            self._copy()
        elif key.command and key.name == "s":
            self.save_record(replace(self._record, game=self.sandbox.game).whole())
        elif not (
            self.sandbox.locked and walk(self.sandbox.game, self.sandbox.game.go_to, key)
        ) and not self.board.key(ui, key):
            if key.name != "escape":
                return False
            self.go("back")
        return True

    def draw(self, ui: Ui, area: Area) -> Area:
        review, game = self.review, self.sandbox.game
        area, inside = board_and_side(ui, area, 330, 440)
        inside = panel(ui, inside)
        known = game.ply < len(review.analyses) and game.moves == review.moves
        analysis = review.analyses[game.ply] if known else None
        self.board.draw(ui, area, analysis.line[0] if analysis else None)
        judgement = review.judgements.get(game.ply)
        if analysis and judgement and judgement.flaw and not self.board.busy:
            draw_blunder(ui, self.board.geometry, game.moves[game.ply])
        names = "  ".join(move_name(game.rules, move) for move in analysis.line[:6]) if analysis else ""
        best = tr("Best play: {moves}", moves=names) if names else ""
        first, second = inside.columns(2, 24) if ui.upright else (inside, inside)
        top = first.cut_top(30, 6)
        button(ui, "review:back", top.cut_right(68, 6), "Back", partial(self.go, "back"))
        button(ui, "review:copy", top.cut_right(68, 6), "Copy", self._copy)
        top.cut_left(ui.text("Review" if self.sandbox.locked else "Analysis", top, TITLE), 10)
        if review.done < len(review.turns) > 1:
            ui.text(f"{review.done / len(review.turns):.0%}", top, SMALL, ui.theme.muted)
        lead_graph(ui, first.cut_top(150, 10), review, game.ply, game.go_to)
        self._draw_comment(ui, first.cut_top(first.h if ui.upright else 128 * ui.text_scale, 6))
        self.board.draw_prompt(ui, second.cut_top(2 * ui.leading(BODY), 8), best)
        self._draw_buttons(ui, second.cut_bottom(42, 8), second.cut_bottom(36, 8))
        corner = Area(second)
        heading(ui, second, "Moves")
        marks = {ply: explain(one.flaw) for ply, one in review.judgements.items() if one.flaw}
        move_list(ui, game, game.go_to, second, marks if self.sandbox.locked else None)
        return corner

    def _draw_comment(self, ui: Ui, area: Area) -> None:
        review, game, theme = self.review, self.sandbox.game, ui.theme
        ply, mover = game.ply, MARKS[game.position.side]
        flaw = review.judgements[ply].flaw if ply in review.judgements else None
        if game.outcome:
            title, words = ending(game.rules, game.outcome)
        else:
            move = move_name(game.rules, game.moves[ply]) if game.node.children else ""
            turning = "{mark} played {move} here: the turning point"
            title = turning if ply == review.turning_point else _TITLES[flaw]
            title = tr(title if move else "{mark} to move", mark=mover, move=move)
            words = comment_text(review, ply) if game.moves == review.moves else ""
        ui.box(area, theme.back, 10)
        inside = area.inset(14, 10)
        ui.text(title, inside.cut_top(22, 3), STRONG, theme.bad if flaw else theme.text)
        ui.paragraph(words or "Thinking", inside, SMALL, theme.text if words else theme.muted)

    def _draw_buttons(self, ui: Ui, lower: Area, upper: Area) -> None:
        sandbox, game, point = self.sandbox, self.sandbox.game, self.review.turning_point
        back, turning, on = upper.columns([1, 3, 1], 6)
        earlier, later = partial(game.go_to, game.ply - 1), partial(game.go_to, game.ply + 1)
        button(ui, "review:earlier", back, "", earlier if game.ply else None, icon="back")
        go_there = None if point is None else partial(game.go_to, point)
        button(ui, "review:turning", turning, "Turning point", go_there)
        button(ui, "review:later", on, "", later if game.node.children else None, icon="chevron")
        label = "Try again from here" if sandbox.locked else "Play from here"
        button(ui, "review:again", lower, label, None if game.outcome else self._try_again, primary=True)

    def _copy(self) -> None:
        clipboard.copy_and_say(
            self.services.notices, replace(self._record, game=self.sandbox.game).whole().text()
        )

    def _try_again(self) -> None:
        game = self.sandbox.game.up_to(self.sandbox.game.ply)
        self.services.sessions.take_up(replace(self._record, game=game), "The game goes on from that move.")
        self.go("play")
