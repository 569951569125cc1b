"""Check that this copy finds its data and can draw, play and train."""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Final

import numpy as np

from ai.errors import InputError
from ai.learning.evaluation import measure
from game.cli.arguments import Parser
from game.cli.window import require_pygame
from game.roster import SHIPPED, make_player
from game.rules import GAMES
from game.store.folders import ASSETS


def add_arguments(parser: Parser) -> None:
    parser.set_defaults(run=run)


def _data() -> str:
    if not (ASSETS / "icon.png").is_file():
        raise InputError(f"the icon is missing from {ASSETS}")
    rng = np.random.default_rng(0)
    for game in GAMES.values():
        for kind in SHIPPED:
            tally = measure(make_player(kind, game, rng), make_player("random", game, rng), 200)
            if tally.score < 0.75:
                raise InputError(f"{kind} plays {game.title} badly: against random, {tally}")
    return f"{len(GAMES) * len(SHIPPED)} shipped policies load, and beat random"


def _window() -> str:
    require_pygame()
    from game.ui.rehearsal import rehearse

    with tempfile.TemporaryDirectory() as folder:
        return rehearse(Path(folder))


_CHECKS: Final[dict[str, Callable[[], str]]] = {"data": _data, "window": _window}


def run(arguments: argparse.Namespace) -> int:
    status = 0
    for name, check in _CHECKS.items():
        try:
            print(f"ok, {name}: {check()}", flush=True)
        except InputError as error:
            print(f"FAILED, {name}: {error}", flush=True)
            status = 1
    return status
