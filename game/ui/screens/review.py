"""The Review screen. It works on a copy, so the game itself is untouched."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.coach.review import Review
from game.desk import Desk
from game.home import Home
from game.record import Record
from game.rules.notation import MARKS, move_name
from game.ui.board.aids import draw_blunder
from game.ui.board.view import BoardView
from game.ui.context import Ui
from game.ui.keys import Key
from game.ui.layout import Area
from game.ui.screens.extras import copy_text
from game.ui.screens.moves import move_list, walk
from game.ui.screens.screen import Screen, board_and_panel
from game.ui.sound import Sounds
from game.ui.theme import SMALL, STRONG, TITLE
from game.ui.widgets.buttons import button, heading
from game.ui.widgets.lead import lead_graph
from game.wording import ending


class ReviewScreen(Screen):
    def __init__(self, home: Home, go: Callable[[str], None], sounds: Sounds) -> None:
        super().__init__(home, go)
        self.desk = Desk(home.host.sitting.match.copy())
        self.board = BoardView(self.desk, home.preferences, sounds)
        self.review = Review(self.desk.sitting.match)
        self._record = Record(self.desk.sitting.match)
        self._led = False  # whether it has gone to the turning point, or the user somewhere else

    def enter(self) -> None:
        record = self.home.under_review
        if record and record is not self._record:
            self._record, match = record, record.match
            # With no moves to look back on, it is a board to try moves out on.
            self.desk.locked = "to play on, choose Try again from here" * bool(match.moves)
            self.desk.show(match)
            self.review, self._led = Review(match), not (match.moves and match.outcome)

    def update(self, seconds: float) -> bool:
        advisor, match = self.home.advisor, self.desk.sitting.match
        if match.moves != self.review.moves:
            self.review = Review(match)
        review, before = self.review, self.review.done
        review.update(partial(advisor.known, review.game))
        missing = [turn for turn, analysis in zip(review.turns, review.analyses, strict=True) if not analysis]
        advisor.want(review.game, [*review.turns[match.ply : match.ply + 1], *missing[-1:]])
        self._led |= match.ply != len(match.moves)
        if not (self._led or missing):
            self._led = True
            self.desk.go_to(review.turning_point)
        return self.board.update(seconds) or review.done != before

    def key(self, ui: Ui, key: Key) -> bool:
        if key.command and key.name == "c":
            self._copy()
        elif not (self.desk.locked and walk(self.desk, key)) and not self.board.key(ui, key):
            if key.name != "escape":
                return False
            self.go("back")
        return True

    def draw(self, ui: Ui, area: Area) -> Area:
        review, match = self.review, self.desk.sitting.match
        area, line, inside = board_and_panel(ui, area, 400)
        analysis = (
            review.analyses[match.ply]
            if match.ply < len(review.analyses) and match.moves == review.moves
            else None
        )
        self.board.draw(ui, area, analysis.line[0] if analysis else None)
        judgement = review.judgements.get(match.ply)
        if analysis and judgement and judgement.mark and not self.board.motion.busy:
            draw_blunder(ui, self.board.geometry, match.moves[match.ply])
        best = (
            "Best play: " + "  ".join(move_name(match.game, move) for move in analysis.line[:6])
            if analysis
            else ""
        )
        self.board.draw_prompt(ui, line, best)
        first, second = inside.columns(2, 24) if ui.upright else (inside, inside)
        top = first.cut_top(30, 6)
        button(ui, "review:back", top.cut_right(68, 6), "Back", partial(self.go, "back"))
        button(ui, "review:copy", top.cut_right(68, 6), "Copy", self._copy)
        top.cut_left(ui.text("Review" if self.desk.locked else "Analysis", top, TITLE), 10)
        if review.done < len(review.turns) > 1:
            ui.text(f"{review.done / len(review.turns):.0%}", top, SMALL, ui.theme.muted)
        lead_graph(ui, first.cut_top(150, 10), review, match.ply, self.desk.go_to)
        self._draw_comment(ui, first.cut_top(first.h if ui.upright else 124, 10))
        self._draw_buttons(ui, second.cut_bottom(42, 8), second.cut_bottom(36, 8))
        corner = Area(second)
        heading(ui, second, "Moves")
        marks = {ply: judgement.mark for ply, judgement in review.judgements.items()}
        move_list(ui, self.desk, second, marks if self.desk.locked else None)
        return corner

    def _draw_comment(self, ui: Ui, area: Area) -> None:
        review, match, theme = self.review, self.desk.sitting.match, ui.theme
        ply, mover = match.ply, MARKS[match.position.side]
        mark = review.judgements[ply].mark if ply in review.judgements else ""
        if match.outcome:
            title, words = ending(match.game, match.outcome)
        else:
            title = (
                f"{mover} played {move_name(match.game, match.moves[ply])} here"
                if ply < len(match.moves)
                else f"{mover} to move"
            )
            title += ": the turning point" if ply == review.turning_point else f": a {mark}" * bool(mark)
            words = review.comment(ply) if match.moves == review.moves else ""
        ui.box(area, theme.back, 10)
        inside = area.inset(14, 10)
        ui.text(title, inside.cut_top(22, 3), STRONG, theme.bad if mark else theme.text)
        ui.paragraph(words or "Thinking", inside, SMALL, theme.text if words else theme.muted)

    def _draw_buttons(self, ui: Ui, lower: Area, upper: Area) -> None:
        desk, match, point = self.desk, self.desk.sitting.match, self.review.turning_point
        back, turning, on = upper.columns([1, 3, 1], 6)
        button(
            ui,
            "review:earlier",
            back,
            "",
            partial(desk.go_to, match.ply - 1) if match.ply else None,
            icon="back",
        )
        button(
            ui,
            "review:turning",
            turning,
            "Turning point",
            None if point is None else partial(desk.go_to, point),
        )
        button(
            ui,
            "review:later",
            on,
            "",
            partial(desk.go_to, match.ply + 1) if match.ply < len(match.moves) else None,
            icon="chevron",
        )
        label = "Try again from here" if desk.locked else "Play from here"
        button(ui, "review:again", lower, label, None if match.outcome else self._try_again, primary=True)

    def _copy(self) -> None:
        copy_text(self.home, "game", replace(self._record, match=self.desk.sitting.match.whole()).text())

    def _try_again(self) -> None:
        match = self.desk.sitting.match.copy()
        del match.moves[match.ply :], match.positions[match.ply + 1 :]
        match.forfeit = ""
        self.home.host.take_up(replace(self._record, match=match), "The game goes on from that move.")
        self.go("play")
