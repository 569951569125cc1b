"""Opening the window. What was typed is checked first, so that a fault is told in the terminal."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

from ..bridge import CancelToken
from ..formats.reader import read_all
from ..players.factory import agent_player, checked_player
from ..players.spec import Kind, parse_player
from ..rules import DEFAULT_GAME, GAMES, GridRules
from ..storage.folders import user_path
from ..storage.policies import load_agent
from ..storage.signals import cancel_on_stop
from .arguments import chosen_rules
from .desktop import complain, require_pygame
from .startup import quick_imports


def _check(file: Path, rules: GridRules) -> None:
    """Raise InputError for a game or curves that cannot be read."""
    from ..app.transfers import is_curves, is_policy  # here, as most starts open no file
    from ..formats.curves import read_curves

    if is_curves(file):
        next(read_curves(file, most_rows=1))
    elif file.suffix != ".py" and not is_policy(file):
        read_all(file, rules)


def launch(arguments: argparse.Namespace) -> None:
    """Run the window until it is closed."""
    rules = getattr(arguments, "game", None)
    opponent = None if arguments.opponent is None else parse_player(arguments.opponent)
    if opponent and opponent.kind is Kind.POLICY:
        path = user_path(opponent.text)
        agent = load_agent(path, rules)
        agent_player(opponent, agent.policy, np.random.default_rng())
        rules = GAMES[agent.info.game]
        opponent = replace(opponent, text=str(path.absolute()))
    elif opponent and opponent.runs_code:
        checked_player(str(opponent), chosen_rules(arguments), np.random.default_rng()).close()
    file = arguments.open
    if file and sys.__stderr__:
        _check(file, rules or GAMES[DEFAULT_GAME])
    with quick_imports():
        require_pygame()
        from ..ui.app import Opening, open_window

    # A signal only sets a flag, so that the window closes between frames and saves everything.
    token = CancelToken()
    with cancel_on_stop(token):
        open_window(Opening(rules, opponent, file, arguments.first_frame), token, complain)
