"""What the engine and the review say of the present position."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from ....bridge import Analysis
from ....coach.facts import LINES
from ....coach.reasons import Fault
from ....coach.study import Study
from ....coach.wording import judgement_text, standing_text, trend_text, value_text
from ....rules.notation import MARKS, move_name
from ....text.results import ending
from ....text.translation import phrases, tr
from ...board.arrows import RANK_COLOURS
from ...context import Ui
from ...controls import Control
from ...layout import Area
from ...metrics import Height, Radius, Space
from ...theme import BODY, STRONG

_DOT: Final = 12  # in the colour of the line's arrow
_VALUE_WIDTH: Final = 50  # at least
_DRILL_WORDS: Final = phrases(
    {
        "asking": "{mark} played {move} here. Find a better move.",
        "wrong": "That is no better. Try another.",
        "right": "Yes, that is better than {move}.",
    }
)


def draw_lines(ui: Ui, rows: Area, study: Study, analysis: Analysis | None) -> None:
    """Draw the best lines, and cut room for all three off the top of the area."""
    area = rows.cut_top(LINES * Height.ROW, Space.TIGHT)
    if not analysis:
        return
    for rank, moves in enumerate((analysis.line, *analysis.others)):
        row = area.cut_top(Height.ROW)
        ui.disc(row.cut_left(_DOT, Space.SMALL).center, _DOT, RANK_COLOURS[rank])
        words = value_text(analysis.values[moves[0]], study.game.position.side)
        ui.text(
            words, row.cut_left(max(_VALUE_WIDTH, ui.width(words, STRONG)), Space.TIGHT), STRONG
        )
        _draw_moves(ui, row, f"line:{rank + 1}", study, moves)


def _draw_moves(ui: Ui, row: Area, line_name: str, study: Study, moves: Sequence[int]) -> None:
    """Draw as many moves as fit. A click on one plays the line as far as that."""
    for number, move in enumerate(moves, 1):
        first = number == 1
        words = move_name(study.game.rules, move)
        style = STRONG if first else BODY
        width = ui.width(words, style) + Space.SMALL
        if width > row.w:
            break
        cell = row.cut_left(width)
        name = f"{line_name}:{number}"
        if ui.add(Control(name, cell, partial(study.play_line, moves[:number]), tabbed=first)):
            ui.box(cell.inset(0, Space.HAIR), ui.theme.raised, Radius.INNER)
        ui.text(words, cell, style, None if first else ui.theme.muted, "centre")
        ui.focus_ring(name, cell.inset(Space.TIGHT), Space.TIGHT)


def position_words(study: Study, analysis: Analysis | None) -> str:
    """Return the words on the position. On the main line they agree with the review's graph."""
    game = study.game
    review = study.review
    sentences = []
    if game.handicap and not game.ply:
        sentences.append(tr("X has a handicap of {cubes}.", cubes=game.handicap))
    if study.on_main_line and game.ply:
        sentences.append(judgement_text(review, game.ply - 1))
    if study.on_main_line and game.moves and game.ply < len(review.analyses):
        reviewed = review.analyses[game.ply]
        analysis = analysis if analysis and analysis.best.proven else reviewed
    if game.outcome:
        sentences.append(ending(game.rules, game.outcome)[1])
    if analysis:
        said = study.mistake and study.mistake.fault is Fault.ALLOWS_WIN
        sentences.append("" if said else standing_text(game.position, analysis))
        if study.on_main_line and not any(sentences[:-1]):
            sentences.append(trend_text(review, game.ply))
        if analysis.exact:
            sentences.append(
                tr("Each move shows its result: + wins and - loses in that many moves.")
            )
    return " ".join(filter(None, sentences))


def drill_words(study: Study) -> str:
    """Return what the drill says of the position on the board, or "" if it says nothing."""
    review = study.review
    drill = study.drill
    if not drill:
        return ""
    if drill.state == "shown":
        return judgement_text(review, drill.ply) if study.shows_answer else ""
    move = move_name(study.game.rules, review.moves[drill.ply])
    return tr(_DRILL_WORDS[drill.state], mark=MARKS[review.side(drill.ply)], move=move)
