"""Play two computer players against each other, in both colours."""

import argparse
import json

import numpy as np

from ai.learning.evaluation import Tally
from ai.players.random import RandomPlayer
from game.arena import play_match
from game.cli.arguments import Parser, add_game, add_seed, chosen_game, number, progress_bar
from game.roster import NAMES, make_player


def add_arguments(parser: Parser) -> None:
    add_game(parser)
    parser.add_argument("first", metavar="P1", help=NAMES)
    parser.add_argument("second", metavar="P2")
    parser.add_argument("--games", type=number(int, 1, 10**7), default=100, metavar="N", help="default: 100")
    parser.add_argument("--ms", type=number(int, 0, 10**9), metavar="N", help="a ceiling on each move's time")
    parser.add_argument(
        "--opening",
        type=number(int, 0, 20),
        metavar="N",
        help="random plies that start each pair of games (default: 2, or 0 against random)",
    )
    add_seed(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    game, names = chosen_game(arguments), (arguments.first, arguments.second)
    *streams, openings = np.random.default_rng(arguments.seed).spawn(3)
    first, second = (make_player(name, game, rng) for name, rng in zip(names, streams, strict=True))
    opening = arguments.opening
    if opening is None:
        opening = 0 if RandomPlayer in (type(first), type(second)) else 2
    tally = Tally()
    with progress_bar(arguments.games, " games", leave=False, delay=0.5) as bar:
        for tally in play_match(game, first, second, arguments.games, opening, arguments.ms, openings):
            bar.set_postfix_str("{} won, {} drawn, {} lost".format(*tally), refresh=False)
            bar.update()
    if arguments.json:
        print(json.dumps({"wins": tally.won, "draws": tally.drawn, "losses": tally.lost}))
    else:
        print("{} against {}: {} won, {} drawn, {} lost, score {:.1%}".format(*names, *tally, tally.score))
