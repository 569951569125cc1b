"""What the engine and the review say of the present position."""

from functools import partial

from ....bridge import Analysis
from ....coach.study import Study
from ....coach.wording import judgement_text, standing_text, trend_text, value_text
from ....rules.notation import MARKS, move_name
from ....text.results import ending
from ....text.translation import phrases, tr
from ...board.arrows import RANK_COLOURS
from ...context import Ui
from ...controls import Control
from ...layout import Area
from ...theme import BODY, STRONG


def draw_lines(ui: Ui, rows: Area, study: Study, analysis: Analysis | None) -> None:
    """Cuts room for three off the area. A click on a move plays the line as far as that."""
    game = study.game
    area = rows.cut_top(3 * 30, 8)
    for rank, moves in enumerate((analysis.line, *analysis.others) if analysis else ()):
        assert analysis
        line = area.cut_top(30)
        ui.disc(line.cut_left(12, 6).center, 12, RANK_COLOURS[rank])
        value = analysis.values[moves[0]]
        words = value_text(value, game.position.side)
        ui.text(words, line.cut_left(max(50, ui.width(words, STRONG)), 6), STRONG)
        for index, move in enumerate(moves):
            words = move_name(game.rules, move)
            style = BODY if index else STRONG
            if (width := ui.width(words, style) + 8) > line.w:
                break
            cell = line.cut_left(width)
            name = f"line:{rank + 1}:{index + 1}"
            if ui.add(
                Control(name, cell, partial(study.play_line, moves[: index + 1]), tabbed=not index)
            ):
                ui.box(cell.inset(0, 2), ui.theme.raised, 6)
            ui.text(words, cell, style, ui.theme.muted if index else None, "centre")
            ui.focus_ring(name, cell.inset(3), 4)


def position_words(study: Study, analysis: Analysis | None) -> str:
    """On the main line they come from the review, and so agree with its graph."""
    game = study.game
    review = study.review
    sentences = []
    if study.on_main_line and game.ply:
        sentences.append(judgement_text(review, game.ply - 1))
    if study.on_main_line and game.moves and game.ply < len(review.analyses):
        reviewed = review.analyses[game.ply]
        analysis = analysis if analysis and analysis.best.proven else reviewed
    if game.outcome:
        sentences.append(ending(game.rules, game.outcome)[1])
    if analysis:
        sentences.append(standing_text(game.position, analysis))
        if study.on_main_line and not any(sentences[:-1]):
            sentences.append(trend_text(review, game.ply))
        if analysis.exact:
            sentences.append(
                tr("Each move shows its result: + wins and - loses in that many moves.")
            )
    return " ".join(filter(None, sentences))


def drill_words(study: Study) -> str:
    """Return what the drill says of the position on the board, or "" if it says nothing."""
    rules = study.game.rules
    review = study.review
    drill = study.drill
    if not drill:
        return ""
    if drill.state == "shown":
        return judgement_text(review, drill.ply) if study.shows_answer else ""
    facts = {
        "mark": MARKS[review.side(drill.ply)],
        "move": move_name(rules, review.moves[drill.ply]),
    }
    words = phrases(
        {
            "asking": "{mark} played {move} here. Find a better move.",
            "wrong": "That is no better. Try another.",
            "right": "Yes, that is better than {move}.",
        }
    )
    return tr(words[drill.state], **facts)
