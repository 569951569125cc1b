"""Check that this copy finds its data and can draw, play and train."""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Final

import numpy as np

from ..arena.entrants import Entrant, entrants_in
from ..arena.match import play_batched
from ..arena.round_robin import MatchRules, play_round_robin
from ..bridge import NEVER, InputError
from ..formats.problems import FormatProblem
from ..formats.reader import decode
from ..installation import ASSETS
from ..players.factory import player_named
from ..rules import CATALOGUE, GAMES
from ..storage.solutions import solution_of
from ..text.translation import CATALOGS, LANGUAGES
from ..ui.problems import SelfTestProblem
from .arguments import Parser
from .desktop import require_pygame


def add_arguments(parser: Parser) -> None:
    parser.set_defaults(run=run)


def _data() -> str:
    if not (ASSETS / "icon.png").is_file():
        raise InputError(SelfTestProblem.NO_ICON, folder=ASSETS)
    if decode("e3\u2013a3".encode("cp1252")) != "e3\u2013a3":
        raise InputError(FormatProblem.NOT_TEXT)
    rng = np.random.default_rng(0)
    shipped = [(rules, kind) for rules in GAMES.values() for kind in CATALOGUE[rules.name].shipped]
    for rules, kind in shipped:
        agent = player_named(kind, rules, rng)
        tally = play_batched(agent, player_named("random", rules, rng), 200)
        if tally.score < 0.75:
            raise InputError(SelfTestProblem.WEAK, player=kind, game=rules.title, tally=tally)
        solution_of(rules)
    codes = LANGUAGES.keys() - {"en"}
    if missing := [code for code in codes if not (CATALOGS / f"{code}.mo").is_file()]:
        raise InputError(SelfTestProblem.NO_LANGUAGE, codes=", ".join(missing))
    return f"{len(shipped)} shipped policies beat random; the tables and languages are there"


def _processes() -> str:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "first.py").write_text(
            "import cubeline\ndef move(game): return game.copy().legal_moves[0]\n"
        )
        entrants = [*entrants_in(Path(folder)), Entrant("random", "random")]
        batches = play_round_robin(entrants, MatchRules("quixo3", 2, 0), NEVER)
        if faults := [game.forfeit for batch in batches for game in batch.games if game.forfeit]:
            raise InputError(SelfTestProblem.NOTICE, notice=faults[0])
    return "a Python player played in a worker process"


def _window() -> str:
    require_pygame()
    from ..ui.rehearsal import rehearse

    with tempfile.TemporaryDirectory() as folder:
        return rehearse(Path(folder))


_CHECKS: Final[dict[str, Callable[[], str]]] = {
    "data": _data,
    "processes": _processes,
    "window": _window,
}


def run(arguments: argparse.Namespace) -> int:
    status = 0
    for name, check in _CHECKS.items():
        try:
            print(f"ok, {name}: {check()}", flush=True)
        except InputError as error:
            print(f"FAILED, {name}: {error}", flush=True)
            status = 1
    return status
