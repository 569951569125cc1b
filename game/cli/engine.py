"""Answer each line `ROWS SIDE MS [MOVE ...]` with a move."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import closing

import numpy as np

from ..bridge import Budget, InputError, Option, Player
from ..players.factory import checked_player
from ..players.names import NAMES
from ..rules import CATALOGUE, Game, GridRules, RulesProblem, move_name, parse_position
from ..storage.solutions import solution_of
from .arguments import Parser, add_game, add_seed, chosen_rules
from .problems import CommandProblem

LONGEST_LINE = 100_000
_MS = Option("MS", "The time limit, MS,", "", int, 0, 10**9)


def add_arguments(parser: Parser) -> None:
    add_game(parser)
    parser.add_argument("--player", required=True, metavar="P", help=NAMES)
    add_seed(parser)
    parser.set_defaults(run=run)


class Engine:
    """Answers the lines of the engine protocol."""

    def __init__(self, rules: GridRules, player: Player) -> None:
        self._rules = rules
        self._player = player
        rules.prepare()  # or making their tables would be on the first move's clock
        if CATALOGUE[rules.name].solved:
            solution_of(rules)

    def answer(self, line: str) -> str:
        rules = self._rules
        words = line.removeprefix("\ufeff").split()
        if len(line.rstrip("\r\n")) > LONGEST_LINE:
            raise InputError(CommandProblem.LONG_LINE, most=LONGEST_LINE)
        if len(words) < 3:
            raise InputError(CommandProblem.BAD_REQUEST)
        budget = Budget(_MS.parse(words[2]))
        game = Game(rules, parse_position(rules, " ".join(words[:2])))
        for word in words[3:]:
            game.play_text(word)
        if game.outcome:
            raise InputError(RulesProblem.GAME_OVER)
        return move_name(rules, self._player.choose(game.turn, budget))


def _lines() -> Iterator[str]:
    """Yield the lines of standard input, and of a line that is too long only the start."""
    while line := sys.stdin.readline(LONGEST_LINE + 2):  # with room for its line ending
        rest = line
        while len(rest) > LONGEST_LINE and not rest.endswith("\n"):
            rest = sys.stdin.readline(LONGEST_LINE + 2)
        yield line


def run(arguments: argparse.Namespace) -> None:
    rules = chosen_rules(arguments)
    rng = np.random.default_rng(arguments.seed)
    with closing(checked_player(arguments.player, rules, rng)) as player:
        engine = Engine(rules, player)
        for line in _lines():
            try:
                print(engine.answer(line), flush=True)
            except InputError as error:
                print("error", error, flush=True)
