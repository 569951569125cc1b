"""Count the exactly solved positions in which a player's move keeps the result."""

import argparse
import json
from contextlib import closing

import numpy as np

from ..bridge import Array, Budget, Positions, Turn
from ..players.factory import checked_player
from ..players.names import NAMES
from ..rules.catalogue import two_player_rules
from ..training.exam import exam_of
from .arguments import Parser, add_game, chosen_rules, number, progress_bar


def add_arguments(parser: Parser) -> None:
    add_game(parser)
    parser.add_argument("player", metavar="PLAYER", help=NAMES)
    parser.add_argument(
        "--ms", type=number(int, 0, 10**9), metavar="N", help="a ceiling on each move's time"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    rules = two_player_rules(chosen_rules(arguments).name)
    player = checked_player(arguments.player, rules, np.random.default_rng(0))
    exam = exam_of(rules)
    with closing(player), progress_bar(exam.size, " positions", leave=False) as bar:

        def choose(positions: Positions) -> Array:
            moves = []
            for index in range(positions.size):
                moves.append(player.choose(Turn(positions.one(index)), Budget(arguments.ms)))
                bar.update()
            return np.array(moves)

        right = exam.mark(choose)
    master = exam.master_share
    if arguments.json:
        references = {"random_share": exam.chance, "master_network_share": master}
        print(json.dumps({"right": right, "positions": exam.size, **references}))
        return
    print(f"{right:,} of {exam.size:,} positions right: {right / exam.size:.1%}")
    print(f"a random move: {exam.chance:.1%}")
    if master is not None:
        print(f"Master's network, with no search and no table: {master:.1%}")
