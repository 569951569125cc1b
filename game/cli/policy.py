"""Work with policy files."""

import argparse
from dataclasses import fields

import numpy as np

from ai.agent import Agent
from ai.errors import InputError
from ai.learning.evaluation import measure
from ai.players.policy import PolicyPlayer
from ai.players.random import RandomPlayer
from ai.prune import Pruning, prune
from game.cli.arguments import Parser, file_path, number
from game.store.atomic import check_writable
from game.store.policies import load_agent, save_agent
from game.wording import file_size


def add_arguments(parser: Parser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)
    cut = actions.add_parser("prune", help="make a table smaller, and report what that costs")
    cut.add_argument("file", type=file_path, metavar="FILE")
    cut.add_argument("--out", type=file_path, required=True, metavar="FILE")
    count = number(int, 1, 10**9)
    cut.add_argument("--min-visits", type=count, metavar="N", help="keep positions met at least this often")
    cut.add_argument(
        "--min-moves", type=count, metavar="N", help="keep positions with at least this many moves tried"
    )
    cut.add_argument(
        "--min-value", type=number(float, -1e9, 1e9), metavar="V", help="keep values of at least this"
    )
    cut.add_argument("--top", type=count, metavar="K", help="keep the best K moves of each position")
    cut.add_argument("--decimals", type=number(int, 0, 30), metavar="N", help="round the values")
    cut.add_argument(
        "--games",
        type=count,
        default=10_000,
        metavar="N",
        help="to measure by, against random (default: 10,000)",
    )
    cut.set_defaults(run=run_prune)


def _summary(agent: Agent, size: int, games: int) -> str:
    mine, theirs = np.random.default_rng(0).spawn(2)
    tally = measure(PolicyPlayer(agent.policy, mine), RandomPlayer(agent.policy.rules, theirs), games)
    return f"{agent.card.size:,} positions, {file_size(size)}; against random over {games:,} games {tally}"


def run_prune(arguments: argparse.Namespace) -> None:
    pruning = Pruning(**{field.name: getattr(arguments, field.name) for field in fields(Pruning)})
    agent = load_agent(arguments.file, getattr(arguments, "game", None))
    size = arguments.file.stat().st_size
    if pruning == Pruning():
        raise InputError("say what to cut: --min-visits, --min-moves, --min-value, --top or --decimals")
    check_writable(arguments.out)
    pruned = prune(agent, pruning)
    save_agent(pruned, arguments.out)
    print("before:", _summary(agent, size, arguments.games))
    print("after: ", _summary(pruned, arguments.out.stat().st_size, arguments.games))
