"""The Play screen's menu of things that are wanted now and then, and the variants of a new game."""

from collections.abc import Callable
from functools import partial

from ai.errors import InputError
from ai.learning.settings import TABLES
from game.home import Home
from game.placing import MOST_CUBES
from game.rules.notation import position_text
from game.sitting import AGENT
from game.ui import clipboard
from game.ui.context import Ui
from game.ui.keys import COMMAND_NAME
from game.ui.theme import BODY, STRONG
from game.ui.widgets.buttons import button, segmented, switch
from game.ui.widgets.popups import Item, dialog


def toggle_values(home: Home) -> None:
    if home.host.sitting.learned_player:
        home.preferences.toggle("show_values")
    else:
        home.notices.say(
            "Only a trained opponent has values to show: choose Q-table, Neural or one of your agents."
        )


def copy_text(home: Home, what: str, text: str) -> None:
    try:
        clipboard.copy(text)
        home.notices.say(f"The {what} was copied.")
    except InputError as error:
        home.notices.refuse(error)


def copy_game(home: Home) -> None:
    copy_text(home, "game", home.host.record().text())


def extras(home: Home, review: Callable[[], None], paste: Callable[[], None]) -> list[Item | str]:
    preferences, sitting = home.preferences, home.host.sitting

    def toggle(name: str, label: str) -> Item:
        return Item(name, label, partial(preferences.toggle, name), chosen=getattr(preferences, name))

    showing = preferences.show_values and sitting.learned_player is not None
    position = position_text(sitting.match.game, sitting.match.position)
    items: list[Item | str] = [
        Item("review", "Review this game", review, "R"),
        Item("copy", "Copy the game", partial(copy_game, home), f"{COMMAND_NAME}+C"),
        Item("position", "Copy the position", partial(copy_text, home, "position", position)),
        Item("paste", "Paste a game or position", paste, f"{COMMAND_NAME}+V"),
        "Show",
        toggle("lead_bar", "Who is ahead"),
        toggle("show_threats", "The other side's threats"),
        Item("values", "Its learned values", partial(toggle_values, home), "V", showing),
    ]
    agent_id = sitting.seats[sitting.opponent_seat].removeprefix(AGENT)
    if (
        agent_id in home.library
        and home.library[agent_id].card.learner in TABLES
        and not home.in_training(agent_id)
    ):
        learns = agent_id in preferences.pupils
        change = partial(preferences.set_pupil, agent_id, not learns)
        items += ["Your agent", Item("learns", "Learns from our games", change, chosen=learns)]
    return items


def draw_variants(home: Home, ui: Ui) -> None:
    preferences, muted = home.preferences, ui.theme.muted
    area = dialog(ui, "Variants of Quixo", 560, 410)

    def begin() -> None:
        ui.close()
        home.host.switch("quixo")
        home.host.new_game()

    line = area.cut_top(36, 4)
    counts = {cubes: str(cubes or "Off") for cubes in range(MOST_CUBES + 1)}
    segmented(
        ui,
        "setup",
        line.cut_right(230),
        counts,
        preferences.setup_cubes,
        partial(setattr, preferences, "setup_cubes"),
    )
    ui.text("Symmetric setup", line, STRONG)
    ui.paragraph(
        "Before play, the sides take turns to place this many cubes each. Every one is answered by an "
        "opposing cube on the cell opposite. The centre stays blank.",
        area,
        BODY,
        muted,
    )
    area.cut_top(18)
    line = area.cut_top(32, 4)
    switch(
        ui, "fill", line.cut_right(90), "", preferences.fill_wins, partial(setattr, preferences, "fill_wins")
    )
    ui.text("Filling the board wins", line, STRONG)
    ui.paragraph(
        "Whoever turns the last blank wins, if that move completes no line. Levels, Minimax and the coach "
        "play by this rule; trained agents know only the standard game.",
        area,
        BODY,
        muted,
    )
    button(ui, "variant game", area.cut_bottom(42).cut_right(200), "New game of Quixo", begin, primary=True)
