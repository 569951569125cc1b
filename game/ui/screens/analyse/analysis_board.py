"""The Analyse screen. It works on a copy, so the game on the Play screen is untouched."""

from dataclasses import replace
from functools import partial
from typing import Final

from ....app.services import Services
from ....bridge import Analysis
from ....coach.sandbox import Sandbox
from ....coach.study import Study
from ....coach.wording import better_move
from ....formats.annotations import MOST_COMMENT
from ....rules.catalogue import DEFAULT_GAME, GAMES
from ....rules.game import Game, Node
from ....text.numbers import short_count
from ....text.results import ending
from ....text.translation import phrases, tr
from ... import clipboard
from ...board.aids import draw_results
from ...board.arrows import RANK_COLOURS, draw_best_moves, draw_move_arrow
from ...board.typed_move import ask_for_move
from ...board.view import BOARD, BoardView
from ...context import Ui
from ...controls import Control
from ...keys import COMMAND_NAME, DIRECTIONS, Key
from ...layout import Area
from ...routes import Go, Route
from ...sound import Sounds
from ...theme import BODY, HEADLINE, RED, SMALL
from ...widgets.buttons import button
from ...widgets.field import field
from ...widgets.popups import Item, open_menu
from ...widgets.scroll import scrolling
from ..base import Screen, panel
from .lead import draw_accuracy, lead_graph
from .lines import draw_lines, drill_words, position_words
from .tree import move_tree

_SECONDS_PER_MOVE: Final = 1.3
_COMMENT: Final = "analyse:comment"
_STEPS: Final = {"left": -1, "right": 1, "home": -10_000, "end": 10_000}


class AnalyseScreen(Screen):
    """A board on which either side moves, the engine's best lines, the tree of moves and the graph."""

    margin = 16

    def __init__(self, services: Services, go: Go, sounds: Sounds) -> None:
        super().__init__(services, go)
        self.board = BoardView(Sandbox(Game(GAMES[DEFAULT_GAME])), services.preferences, sounds)
        self._follows_play = True  # whether the tab brings up the game that is being played
        self._leading: Node | None = (
            None  # while the user stays here, it will go to the turning point
        )
        self._notches = self._since_move = 0.0
        self._watched: Node | None = None  # while the user stays here, the game plays itself out

    @property
    def _study(self) -> Study:
        assert self.services.studies.current
        return self.services.studies.current

    def enter(self, route: Route, agent_id: str) -> None:
        studies = self.services.studies
        studies.close_if_foreign()
        if route.page:
            self._follows_play = False
        elif not studies.current and self.services.sessions.current.untouched:
            studies.open_latest()
        if not studies.current or (self._follows_play and not studies.changed):
            self._take_game()
        self._leading = self._study.game.node if route.page and self._study.game.outcome else None

        self._watched = None
        if route is Route.ANALYSE_WATCH:
            self._study.game.go_to(0)
            self._leading = None
            self._watched = self._study.game.node

    def _take_game(self) -> None:
        session = self.services.sessions.current
        self._follows_play = True
        if session.game.ply:
            session.note_help()
        record = self.services.sessions.record(session)
        self.services.studies.open(replace(record, game=record.game.copy(record.game.ply)))

    def update(self, seconds: float) -> bool:
        changed = self.services.studies.watch()
        study = self._study
        self.board.hand.model = study
        self.board.swapped = study.you == 1
        if self._leading is study.game.node and (point := study.review.turning_point) is not None:
            study.game.go_to(point + 1)
            self._leading = None
        watching = self._watched is study.game.node and bool(study.game.node.children)
        self._since_move += seconds
        if watching and self._since_move > _SECONDS_PER_MOVE:
            study.step(1)
            self._watched = study.game.node
            self._since_move = 0.0
        return self.board.update(seconds, 1 if watching else 0.5) or changed

    def key(self, ui: Ui, key: Key) -> bool:
        study = self._study
        if key.command and key.name in ("c", "s"):
            self._copy() if key.name == "c" else self.save_record(study.record, annotated=True)
        elif key.command and key.name == "z" and (undo := self.services.studies.undo):
            undo()
        elif key.name in _STEPS:
            study.step(_STEPS[key.name])
        elif key.name in ("up", "down"):
            study.step_sideways(DIRECTIONS[key.name][1])
        elif key == Key("t"):
            ask_for_move(ui, self.board.hand)
        elif key.name == "delete" and study.game.ply:
            self.services.studies.delete_move()
        elif not self.board.key(ui, key):
            if key.name != "escape":
                return False
            self.go(Route.BACK)
        return True

    def _wheel(self, notches: float) -> None:
        self._notches -= notches
        self._study.step(steps := int(self._notches))
        self._notches -= steps

    def draw(self, ui: Ui, area: Area) -> Area:
        study = self.board.hand.model = self._study
        ui.add(Control("analyse", Area(area), wheel=self._wheel, tabbed=False))
        if ui.controls.focused == BOARD and not ui.controls.by_keyboard:
            ui.controls.focus(None)  # after a click the arrow keys still step
        if ui.controls.focused == _COMMENT:
            self._leading = self._watched = None  # the move stays while it is commented on
        side = panel(
            ui, area.cut_bottom(380, 12) if ui.upright else area.cut_right(area.w * 0.37, 16)
        )
        if study.game.moves:
            below = panel(ui, area.cut_bottom(area.h * 0.27, 14)).inset(-8)
            draw_accuracy(ui, below.cut_top(22).inset(10, 0), study.review)
            lead_graph(ui, below, study, self.board.swapped)
        at_mistake = study.shows_answer or (study.drill and study.drill.hides_answer)
        analysis = None if at_mistake else self.services.studies.analysis
        self._draw_board(ui, area.middle(area.h, area.w), study, analysis)
        first, second = side.columns(2, 20) if ui.upright else (side, side)
        self._draw_title(ui, first.cut_top(36, 8), study, analysis)
        draw_lines(ui, first, study, analysis)
        words = drill_words(study) or position_words(study, analysis)
        ui.announce("analysis", words)
        note = first.cut_top(first.h if ui.upright else 5 * ui.leading(BODY) + 18, 8)
        ui.box(note, ui.theme.back, 10)
        with scrolling(ui, "analyse:words", note.inset(12, 9), by_keys=True) as rows:
            ui.paragraph(self.board.hand.complaint or words, rows, BODY)
        self._draw_buttons(ui, second.cut_bottom(42, 8), study)
        node = study.game.node
        place = second.cut_bottom(34, 8)
        field(
            ui,
            _COMMENT,
            place,
            node.comment,
            partial(study.comment, node),
            tr("Add a comment"),
            most=MOST_COMMENT,
            subject=node,
        )
        move_tree(ui, second, study)
        return second

    def _draw_board(self, ui: Ui, area: Area, study: Study, analysis: Analysis | None) -> None:
        board = self.board
        drill = study.drill
        board.draw(ui, area)
        if board.busy:
            return
        if drill and drill.hides_answer:
            draw_move_arrow(ui, board.geometry, study.review.moves[drill.ply], RED, 0.8)
        elif drill and study.shows_answer:
            draw_move_arrow(
                ui, board.geometry, better_move(study.review, drill.ply), RANK_COLOURS[0]
            )
        if analysis and board.hand.picked is None:
            draw_best_moves(
                ui, board.geometry, [line[0] for line in (analysis.line, *analysis.others)]
            )
            if analysis.exact:
                draw_results(ui, board.geometry, analysis.values)

    def _draw_title(self, ui: Ui, line: Area, study: Study, analysis: Analysis | None) -> None:
        more = partial(open_menu, ui, "analyse:more", self._menu(ui, study), 300)
        button(ui, "analyse:more", line.cut_right(40, 8), "", more, icon="more")
        game = study.game
        words = (
            ending(game.rules, game.outcome)[0]
            if game.outcome
            else tr("{name} to move", name=game.rules.marks[game.rules.seat(game.position)])
        )
        line.cut_left(ui.text(words, line, HEADLINE), 8)
        if study.drill:
            detail = tr(
                "{rank} of {count}", rank=study.drill.number + 1, count=len(study.drill.plies)
            )
        elif analysis and (analysis.work > 1 or analysis.exact):
            detail = (
                tr("Exact")
                if analysis.exact
                else tr("{count} positions", count=short_count(analysis.work))
            )
        else:
            return
        ui.text(detail, line, SMALL, ui.theme.muted, "right")

    def _draw_buttons(self, ui: Ui, line: Area, study: Study) -> None:
        game = study.game
        drill = study.drill
        if drill:
            show, following = line.columns(2, 8)
            reveal = partial(setattr, drill, "state", "shown") if drill.hides_answer else None
            button(ui, "analyse:show", show, tr("Show the move"), reveal)
            last = drill.number + 1 == len(drill.plies)
            button(
                ui,
                "analyse:next",
                following,
                tr("Done") if last else tr("Next"),
                study.next_mistake,
                not reveal,
            )
            return
        button(
            ui,
            "analyse:earlier",
            line.cut_left(42, 6),
            "",
            partial(study.step, -1) if game.ply else None,
            icon="back",
        )
        later = partial(study.step, 1) if game.node.children else None
        button(ui, "analyse:later", line.cut_left(42, 8), "", later, icon="chevron")
        if not study.on_main_line:
            button(ui, "analyse:game", line, tr("Back to the game"), study.back_to_game, True)
        elif study.review.done == len(study.review.turns) and study.review.mistakes(study.you):
            button(
                ui, "analyse:drill", line, tr("Learn from your mistakes"), study.begin_drill, True
            )
        else:
            button(
                ui,
                "analyse:play",
                line,
                tr("Play from here"),
                None if game.node.outcome else self._play_on,
            )

    def _menu(self, ui: Ui, study: Study) -> list[Item | str]:
        game = study.game
        point = study.review.turning_point
        items = list[Item | str]()
        if not study.on_main_line:
            items.append(Item("promote", tr("Make this the main line"), study.promote))
        if game.ply:
            items.append(
                Item(
                    "delete", tr("Delete from this move"), self.services.studies.delete_move, "Del"
                )
            )
        if point is not None:
            items.append(
                Item(
                    "turning",
                    tr("Go to the turning point"),
                    partial(study.visit, game.main_line[point + 1]),
                )
            )
        if not game.node.outcome:
            items.append(Item("play", tr("Play from here"), self._play_on))
        return [
            *items,
            Item("type", tr("Type a move"), partial(ask_for_move, ui, self.board.hand), "T"),
            Item("current", tr("Take it from my game"), self._take_game),
            Item("set up", tr("Set up a position"), partial(self.go, Route.SET_UP)),
            tr("Files"),
            Item(
                "save",
                tr("Save the game"),
                partial(self.save_record, study.record, True),
                f"{COMMAND_NAME}+S",
            ),
            Item("copy", tr("Copy the game"), self._copy, f"{COMMAND_NAME}+C"),
        ]

    def _copy(self) -> None:
        clipboard.copy_and_say(self.services.notices, self._study.record.annotated_text())

    def _play_on(self) -> None:
        study = self._study
        game = Game(study.game.rules, study.game.root.position, study.game.line_to(study.game.node))
        self.services.sessions.take_up(
            replace(study.record, game=game, clock=None),
            phrases("The game goes on from that move."),
        )
        self.go(Route.PLAY)
