"""The two variants of 5x5 Quixo."""

from typing import Final

from ....app.play.new_games import NewGames
from ....rules import CATALOGUE, DEFAULT_GAME
from ....text.translation import tr
from ...blocks import Block, Draw, column, paragraph
from ...context import Ui
from ...layout import Area
from ...metrics import Space
from ...theme import BODY, TITLE
from ...widgets.buttons import segmented, switch
from ...widgets.forms import labelled
from .option_dialog import option_dialog

_CONTROL_WIDTH: Final = 230


def draw_variants(new_games: NewGames, ui: Ui) -> None:
    choices = new_games.choices

    def draw_setup(area: Area) -> None:
        most = CATALOGUE[DEFAULT_GAME].setup_cubes
        counts = {cubes: str(cubes or tr("Off")) for cubes in range(most + 1)}
        chosen = choices.setup_cubes
        segmented(ui, "setup", area, counts, chosen, lambda n: new_games.choose(setup_cubes=n))

    def draw_fill(area: Area) -> None:
        switch(ui, "fill", area, "", choices.fill_wins, lambda on: new_games.choose(fill_wins=on))

    def variant(name: str, control: Draw, words: str) -> Block:
        title = labelled(ui, name, control, _CONTROL_WIDTH, style=TITLE)
        return column([title, paragraph(ui, words, BODY, ui.theme.muted)], Space.TIGHT)

    setup = tr(
        "Before play, the sides take turns to place this many cubes each. Every one is answered "
        "by an opposing cube on the cell opposite. The centre stays blank."
    )
    fill = tr(
        "Whoever turns the last blank wins, if that move completes no line. Games with "
        "trained agents or bots keep the standard rules. A variant earns no stars."
    )
    content = [
        variant(tr("Symmetric setup"), draw_setup, setup),
        variant(tr("Filling the board wins"), draw_fill, fill),
    ]
    option_dialog(ui, tr("Variants of Quixo"), column(content, Space.LARGE), "variants:done")
