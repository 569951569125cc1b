"""The two variants of 5x5 Quixo."""

from ....app.play.new_games import NewGames
from ....rules import CATALOGUE
from ....text.translation import tr
from ...context import Ui
from ...theme import BODY, TITLE
from ...widgets.buttons import button, segmented, switch
from ...widgets.popups import dialog


def draw_variants(new_games: NewGames, ui: Ui) -> None:
    area = dialog(ui, tr("Variants of Quixo"), 600, 420)
    muted = ui.theme.muted
    button(
        ui, "variants:done", area.cut_bottom(44).cut_right(160), tr("Done"), ui.close, primary=True
    )
    line = area.cut_top(36, 4)
    counts = {cubes: str(cubes or tr("Off")) for cubes in range(CATALOGUE["quixo"].setup_cubes + 1)}
    segmented(
        ui,
        "setup",
        line.cut_right(230),
        counts,
        new_games.choices.setup_cubes,
        lambda cubes: new_games.choose(setup_cubes=cubes),
    )
    ui.text(tr("Symmetric setup"), line, TITLE)
    words = tr(
        "Before play, the sides take turns to place this many cubes each. Every one is answered by an "
        "opposing cube on the cell opposite. The centre stays blank."
    )
    ui.paragraph(words, area, BODY, muted)
    area.cut_top(18)
    line = area.cut_top(32, 4)
    switch(
        ui,
        "fill",
        line.cut_right(90),
        "",
        new_games.choices.fill_wins,
        lambda on: new_games.choose(fill_wins=on),
    )
    ui.text(tr("Filling the board wins"), line, TITLE)
    words = tr(
        "Whoever turns the last blank wins, if that move completes no line. Games with "
        "trained agents or bots keep the standard rules. A variant earns no stars."
    )
    ui.paragraph(words, area, BODY, muted)
