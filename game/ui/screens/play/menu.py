"""The Play screen's menu of things that are wanted now and then, and the variants of a new game."""

from collections.abc import Callable
from functools import partial

from ....app.services import Services
from ....bridge import TABLES
from ....rules import CATALOGUE, position_text
from ... import clipboard
from ...context import Ui
from ...keys import COMMAND_NAME
from ...theme import BODY, STRONG
from ...widgets.buttons import button, segmented, switch
from ...widgets.popups import Item, dialog


def toggle_values(services: Services) -> None:
    if services.sessions.current.learned_player:
        services.preferences.toggle("show_values")
    else:
        services.notices.say(
            "Only a trained opponent has values to show: choose Q-table, Neural or one of your agents."
        )


def copy_game(services: Services) -> None:
    clipboard.copy_and_say(services.notices, services.sessions.record(services.sessions.current).text())


def extras(services: Services, review: Callable[[], None], paste: Callable[[], None]) -> list[Item | str]:
    preferences, session = services.preferences, services.sessions.current

    def toggle(name: str, label: str) -> Item:
        return Item(name, label, partial(preferences.toggle, name), chosen=getattr(preferences, name))

    showing = preferences.show_values and session.learned_player is not None
    position = position_text(session.game.rules, session.game.position)
    items: list[Item | str] = [
        Item("review", "Review this game", review, "R"),
        Item("copy", "Copy the game", partial(copy_game, services), f"{COMMAND_NAME}+C"),
        Item("position", "Copy the position", partial(clipboard.copy_and_say, services.notices, position)),
        Item("paste", "Paste a game or position", paste, f"{COMMAND_NAME}+V"),
        "Show",
        toggle("lead_bar", "Who is ahead"),
        toggle("show_threats", "The other side's threats"),
        Item("values", "Its learned values", partial(toggle_values, services), "V", showing),
    ]
    agent_id, library = session.opponent.agent_id or "", services.library
    if (
        agent_id in library
        and library[agent_id].info.learner in TABLES
        and not services.lab.in_training(agent_id)
    ):
        learns = agent_id in preferences.pupils
        change = partial(preferences.set_pupil, agent_id, not learns)
        items += ["Your agent", Item("learns", "Learns from our games", change, chosen=learns)]
    return items


def draw_variants(services: Services, ui: Ui) -> None:
    preferences, muted = services.preferences, ui.theme.muted
    area = dialog(ui, "Variants of Quixo", 560, 410)

    def begin() -> None:
        ui.close()
        services.sessions.switch("quixo")
        services.sessions.new_game()

    line = area.cut_top(36, 4)
    counts = {cubes: str(cubes or "Off") for cubes in range(CATALOGUE["quixo"].setup_cubes + 1)}
    change = partial(setattr, preferences, "setup_cubes")
    segmented(ui, "setup", line.cut_right(230), counts, preferences.setup_cubes, change)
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
