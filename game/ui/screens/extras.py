"""The Play screen's menu of things that are wanted now and then."""

from functools import partial

from ai.learning.settings import TABLES
from game.home import Home
from game.sitting import AGENT
from game.ui.widgets.popups import Item


def toggle_values(home: Home) -> None:
    if home.host.sitting.learned_player:
        home.preferences.show_values = not home.preferences.show_values
    else:
        home.notices.say(
            "Only a trained opponent has values to show: choose Q-table, Neural or one of your agents."
        )


def extras(home: Home) -> list[Item | str]:
    preferences, sitting = home.preferences, home.host.sitting
    showing = preferences.show_values and sitting.learned_player is not None
    items: list[Item | str] = [
        Item("values", "Show its learned values", partial(toggle_values, home), "V", showing)
    ]
    agent_id = sitting.seats[sitting.opponent_seat].removeprefix(AGENT)
    if (
        agent_id in home.library
        and home.library[agent_id].card.learner in TABLES
        and not home.in_training(agent_id)
    ):
        learns = agent_id in preferences.pupils
        items.append(
            Item(
                "learns",
                "Learns from our games",
                partial(preferences.set_pupil, agent_id, not learns),
                chosen=learns,
            )
        )
    return items
