"""Check that this copy finds its data and can draw, play and train."""

import argparse
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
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
from ..players.external.modules import PLAYERS_MODULES
from ..players.factory import player_named
from ..rules import CATALOGUE, GAMES
from ..storage.folders import HOME_VARIABLE, log_folder
from ..storage.solutions import solution_of
from ..text.translation import CATALOGS, LANGUAGES
from ..ui.problems import SelfTestProblem
from .arguments import Parser
from .desktop import require_pygame

_PLAYER: Final = """\
import cubeline
shelve.open("shelf").close()
def move(game):
    print("thinking")
    return game.copy().legal_moves[0] if exit else ""
"""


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


def _compiled_module() -> Path | None:
    """Return the file of a compiled module that a player can be given a copy of."""
    for name in ("_lsprof", "cmath", "_lzma", "select"):
        if file := getattr(import_module(name), "__file__", None):
            return Path(file)
    return None


def _write_player(folder: Path) -> None:
    modules = list(PLAYERS_MODULES)
    if compiled := _compiled_module():
        (folder / "beside").mkdir()
        shutil.copy(compiled, folder / "beside")
        modules.append(f"beside.{compiled.name.partition('.')[0]}")
    (folder / "first.py").write_text(f"import {', '.join(modules)}\n{_PLAYER}")


def _processes() -> str:
    with tempfile.TemporaryDirectory() as name, _home_in(Path(name)):
        folder = Path(name)
        _write_player(folder)
        entrants = [*entrants_in(folder), Entrant("random", "random")]
        batches = play_round_robin(entrants, MatchRules("quixo3", 2, 0), NEVER, workers=1)
        if faults := [game.forfeit for batch in batches for game in batch.games if game.forfeit]:
            raise InputError(SelfTestProblem.NOTICE, notice=faults[0])
        if not any(b"first: thinking" in log.read_bytes() for log in log_folder().glob("*.log")):
            raise InputError(SelfTestProblem.NO_PRINTS)
    return "a Python player imported its modules, played in a worker process, and was heard"


@contextmanager
def _home_in(folder: Path) -> Iterator[None]:
    """Keep the user's own log out of it, in this process and in those that it starts."""
    before = os.environ.get(HOME_VARIABLE, "")
    os.environ[HOME_VARIABLE] = str(folder)
    try:
        yield
    finally:
        os.environ[HOME_VARIABLE] = before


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
