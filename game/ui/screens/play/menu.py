"""The Play screen's menu of things that are wanted now and then."""

import io
from functools import partial

import pygame

from ....app.play.session import Session
from ....app.services import Services
from ....bridge import TABLES, Position
from ....formats.schemas import Preferences
from ....players.spec import LADDER
from ....rules import GridRules
from ....text.translation import tr
from ...board import painter
from ...board.geometry import Geometry
from ...board.motion import Motion
from ...context import Ui
from ...keys import COMMAND_NAME
from ...paint.canvas import Canvas
from ...theme import THEMES
from ...widgets.popups import Item, confirm


def toggle_values(services: Services) -> None:
    if services.sessions.current.learned_player:
        services.preferences.toggle("show_values")
    else:
        services.notices.say(
            lambda: tr(
                "Only a trained opponent has values to show: Q-table, Neural or one of your agents."
            )
        )


def game_items(ui: Ui, services: Services) -> list[Item | str]:
    """Only those that make sense just now."""
    session = services.sessions.current
    items = list[Item | str]()
    if session.game.outcome and session.undo_ply is not None:
        items.append(Item("undo", tr("Undo"), session.undo, f"{COMMAND_NAME}+Z"))
    if session.redo_ply is not None:
        items.append(Item("redo", tr("Redo"), session.redo, f"{COMMAND_NAME}+Y"))
    if session.person_to_move and session.game.ply > 1:
        agree = partial(
            confirm, ui, tr("Do you both agree to a draw?"), tr("Agree"), session.agree_draw
        )
        items.append(
            Item(
                "draw",
                tr("Offer a draw"),
                services.computers.offer_draw if session.you is not None else agree,
            )
        )
    if session.people and session.game.ply > 2 and not session.game.outcome:
        side = session.game.position.side if session.you is None else session.you
        name = services.sessions.names(session)[side]
        resign = partial(session.resign, side)
        question = tr(
            "{name}, give up this game?" if session.you is None else "Give up this game?", name=name
        )
        items.append(
            Item("resign", tr("Resign"), partial(confirm, ui, question, tr("Resign"), resign))
        )
    return items


def view_items(services: Services) -> list[Item | str]:
    preferences = services.preferences
    session = services.sessions.current
    library = services.library
    items: list[Item | str] = [
        tr("Show"),
        Item(
            "lead_bar",
            tr("Who leads"),
            partial(preferences.toggle, "lead_bar"),
            chosen=preferences.lead_bar,
        ),
    ]
    shown = shows_threats(preferences, session)
    items.append(
        Item(
            "threats",
            tr("Threats"),
            partial(setattr, preferences, "threats", "off" if shown else "on"),
            chosen=shown,
        )
    )
    if session.learned_player:
        items.append(
            Item(
                "values",
                tr("Its learned values"),
                partial(toggle_values, services),
                "V",
                preferences.show_values,
            )
        )
    agent_id = session.opponent.agent_id or ""
    if (
        agent_id in library
        and library[agent_id].info.learner in TABLES
        and not services.lab.in_training(agent_id)
    ):
        learns = agent_id in preferences.pupils
        change = partial(preferences.set_pupil, agent_id, not learns)
        items += [
            tr("Your agent"),
            Item("learns", tr("Learns from our games"), change, chosen=learns),
        ]
    return items


def is_easy(session: Session) -> bool:
    return session.opponent.character in list(LADDER)[:3]


def shows_threats(preferences: Preferences, session: Session) -> bool:
    return {"on": True, "off": False, "auto": is_easy(session)}[preferences.threats]


def board_picture(rules: GridRules, position: Position, swapped: bool) -> bytes:
    """A PNG."""
    canvas = Canvas(pygame.Surface((1000, 1000)), 1.25, THEMES["dark"])
    stream = io.BytesIO()
    geometry = Geometry(rules, canvas.area.inset(24), canvas.scale, swapped=swapped)
    canvas.surface.fill(canvas.theme.table)
    painter.draw_tray(canvas, geometry)
    painter.draw_coordinates(canvas, geometry)
    for piece in Motion(rules, position).pieces():
        painter.draw_piece(canvas, geometry, piece)
    pygame.image.save(canvas.surface, stream, "png")
    return stream.getvalue()
