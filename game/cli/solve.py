"""Work out the exact result of every 4x4 board, or of every 5x5 board with one blank or none."""

import argparse
import sys
import time

from .. import bridge as ai
from ..rules.catalogue import two_player_rules
from ..storage.atomic import replacing
from ..storage.outputs import SOLUTION_OUTPUT, check_outputs
from ..text.numbers import file_size
from .arguments import Parser, add_game, chosen_rules, file_path


def add_arguments(parser: Parser) -> None:
    add_game(parser)
    parser.add_argument("--out", type=file_path, required=True, metavar="FILE")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    check_outputs((arguments.out, SOLUTION_OUTPUT))
    solution = ai.Solution(two_player_rules(chosen_rules(arguments).name))
    began = time.perf_counter()
    solution.work_out(lambda left: print(f"{left:,} entries to settle", file=sys.stderr))
    with replacing(arguments.out) as stream:
        solution.write(stream)
    totals = solution.totals()
    if solution.whole:
        rows = {"all boards": totals.sum(axis=0)}
    else:
        rows = {"no blank": totals[0], "one blank": totals[1]}
    for name, counts in rows.items():
        print("{}, for the side to move: {:,} won, {:,} lost, {:,} drawn".format(name, *counts))
    print(f"the longest forced result takes {solution.longest} plies")
    size = file_size(arguments.out.stat().st_size)
    print(f"solved in {time.perf_counter() - began:.0f} s; saved {arguments.out}, {size}")
