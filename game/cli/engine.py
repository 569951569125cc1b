"""Answer each line `ROWS SIDE MS [MOVE ...]` with a move."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import closing

import numpy as np

from ai.errors import InputError
from ai.learning.settings import Option
from ai.players.base import Budget, Player
from ai.rules import is_small
from ai.search.solver import solve
from game.cli.arguments import Parser, add_game, add_seed, chosen_game
from game.cli.signals import tidy_exit
from game.match import Match
from game.roster import NAMES, make_player
from game.rules.grid import GridGame
from game.rules.notation import move_name, parse_position

LONGEST_LINE = 100_000
_MS = Option("MS", "the time limit, MS,", "", int, 0, 10**9)


def add_arguments(parser: Parser) -> None:
    add_game(parser)
    parser.add_argument("--player", required=True, metavar="P", help=NAMES)
    add_seed(parser)
    parser.set_defaults(run=run)


class Engine:
    def __init__(self, game: GridGame, player: Player) -> None:
        self._game = game
        self._player = player
        self._match = Match(game)
        # The rules make their tables when first asked, which must not be on the first move's clock.
        game.can_win(*self._match.position.batch()[:2])
        game.verdict(0, 0)
        if is_small(game):
            solve(game)

    def answer(self, line: str) -> str:
        game, words = self._game, line.removeprefix("\ufeff").split()
        if len(line) > LONGEST_LINE:
            raise InputError(f"a line may have {LONGEST_LINE:,} characters at most")
        if len(words) < 3:
            raise InputError("expected ROWS SIDE MS [MOVE ...]")
        budget = Budget(_MS.parse(words[2]))
        start = parse_position(game, " ".join(words[:2]))
        # A request mostly repeats the last one's moves, and replaying those would eat into the time limit.
        if start != self._match.positions[0]:
            self._match = Match(game, start)
        match = self._match
        match.go_to(0)
        for word in words[3:]:
            if match.ply < len(match.moves) and word == move_name(game, match.moves[match.ply]):
                match.go_to(match.ply + 1)
            else:
                match.play_text(word)
        if match.outcome:
            raise InputError("the game is over")
        return move_name(game, self._player.choose(match.turn, budget))


def _lines() -> Iterator[str]:
    """Of one that is too long, only the start."""
    while line := sys.stdin.readline(LONGEST_LINE + 1):
        rest = line
        while len(rest) > LONGEST_LINE and not rest.endswith("\n"):
            rest = sys.stdin.readline(LONGEST_LINE + 1)
        yield line


def run(arguments: argparse.Namespace) -> None:
    game = chosen_game(arguments)
    with (
        tidy_exit(),
        closing(make_player(arguments.player, game, np.random.default_rng(arguments.seed))) as player,
    ):
        engine = Engine(game, player)
        for line in _lines():
            try:
                print(engine.answer(line), flush=True)
            except InputError as error:
                print("error", error, flush=True)
