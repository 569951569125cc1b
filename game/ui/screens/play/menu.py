"""The Play screen's menu of things that are wanted now and then."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from ....app.services import Services
from ....text.translation import tr
from ...context import Ui
from ...keys import COMMAND_NAME
from ...widgets.dialogs import confirm
from ...widgets.popups import Item
from .overlays import shows_lead, shows_threats
from .rated import HelpQuestion

# The plies after which a draw can be offered, and a game resigned.
_EARLIEST_OFFER: Final = 2
_EARLIEST_RESIGNATION: Final = 3


def toggle_values(services: Services) -> None:
    if services.sessions.current.learned_player:
        services.preferences.toggle("show_values")
    else:
        services.notices.say(
            lambda: tr(
                "Only a trained opponent has values to show: Q-table, Neural or one of your agents."
            )
        )


def game_items(ui: Ui, services: Services) -> Iterator[Item]:
    """Yield the actions on the game that make sense as it stands."""
    session = services.sessions.current
    game = session.game
    you = session.you
    if (game.outcome or session.to_move.remote) and session.undo_ply is not None:
        yield Item("undo", tr("Undo"), session.undo, f"{COMMAND_NAME}+Z")
    if session.redo_ply is not None:
        yield Item("redo", tr("Redo"), session.redo, f"{COMMAND_NAME}+Y")
    if session.person_to_move and game.ply >= _EARLIEST_OFFER:
        question = tr("Do you both agree to a draw?")
        ask = partial(confirm, ui, question, tr("Agree"), session.agree_draw)
        offer = ask if you is None else services.computers.offer_draw
        yield Item("draw", tr("Offer a draw"), offer)
    if session.people and game.ply >= _EARLIEST_RESIGNATION and not game.outcome:
        side = game.position.side if you is None else you
        if remote := session.seats.remote:
            side = 1 - remote.side
        name = services.sessions.naming.side(session, side)
        question = tr(
            "{name}, give up this game?" if you is None else "Give up this game?", name=name
        )
        ask = partial(confirm, ui, question, tr("Resign"), partial(session.resign, side))
        yield Item("resign", tr("Resign"), ask)


def view_items(ui: Ui, services: Services, question: HelpQuestion) -> Iterator[Item | str]:
    """Yield the switches for what is shown, under their headings."""
    preferences = services.preferences
    session = services.sessions.current

    def show_lead() -> None:
        preferences.lead_bar = True
        if not shows_lead(preferences, session):
            session.note_help()

    yield tr("Show")
    lead = shows_lead(preferences, session)
    hide_lead = partial(preferences.toggle, "lead_bar")
    ask_for_lead = partial(question.before, ui, tr("Who leads"), show_lead)
    yield Item("lead_bar", tr("Who leads"), hide_lead if lead else ask_for_lead, chosen=lead)
    threats = shows_threats(preferences, session)
    toggle_threats = partial(setattr, preferences, "threats", "off" if threats else "on")
    yield Item("threats", tr("Threats"), toggle_threats, chosen=threats)
    if session.learned_player:
        toggle = partial(toggle_values, services)
        yield Item("values", tr("Its learned values"), toggle, "V", preferences.show_values)
    agent_id = session.opponent.agent_id or ""
    if _takes_lessons(services, agent_id):
        learns = agent_id in preferences.pupils
        change = partial(preferences.set_pupil, agent_id, not learns)
        yield tr("Your agent")
        yield Item("learns", tr("Learns from our games"), change, chosen=learns)


def _takes_lessons(services: Services, agent_id: str) -> bool:
    return (
        agent_id in services.library
        and services.library[agent_id].info.spec.takes_lessons
        and not services.lab.in_training(agent_id)
    )
