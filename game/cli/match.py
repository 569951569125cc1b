"""Play computer players against each other, in both colours: two in a match, or more in a round robin."""

import argparse
import json
import math
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from itertools import combinations
from pathlib import Path

import numpy as np

from ..bridge import RandomPlayer, Tally
from ..formats.record import Record
from ..players.factory import player_named
from ..players.rating import elo, interval, summary
from ..players.spec import NAMES
from ..players.tournament import play_match, result_for
from ..rules import Game
from ..storage.atomic import check_writable, unused, write_file
from ..storage.folders import user_path
from .arguments import Parser, add_game, add_seed, chosen_rules, number, progress_bar
from .signals import tidy_exit


def add_arguments(parser: Parser) -> None:
    add_game(parser)
    parser.add_argument("first", metavar="P1", help=NAMES)
    parser.add_argument("rest", metavar="P2", nargs="+")
    parser.add_argument(
        "--games", type=number(int, 1, 10**7), default=100, metavar="N", help="for each pair (default: 100)"
    )
    parser.add_argument("--ms", type=number(int, 0, 10**9), metavar="N", help="a ceiling on each move's time")
    words = "random plies that start each pair of games (default: 2, or 0 against random)"
    parser.add_argument("--opening", type=number(int, 0, 20), metavar="N", help=words)
    parser.add_argument("--save", type=user_path, metavar="FOLDER", help="write each game there")
    add_seed(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(run=run)


def _keep(folder: Path, count: int, game: Game, names: tuple[str, str]) -> None:
    record = Record(game, names, time.strftime("%Y-%m-%d %H:%M"))
    write_file(unused(folder / f"game-{count:04}.txt"), record.text())


def _play(arguments: argparse.Namespace, names: list[str]) -> dict[tuple[int, int], Tally]:
    rules, pairs = chosen_rules(arguments), list(combinations(range(len(names)), 2))
    *streams, openings = np.random.default_rng(arguments.seed).spawn(len(names) + 1)
    results, count = dict.fromkeys(pairs, Tally()), 0
    with ExitStack() as stack:
        stack.enter_context(tidy_exit())
        players = [
            stack.enter_context(closing(player_named(name, rules, rng)))
            for name, rng in zip(names, streams, strict=True)
        ]
        bar = stack.enter_context(progress_bar(arguments.games * len(pairs), "game", leave=False, delay=0.5))
        for pair in pairs:
            hero, other = (players[index] for index in pair)
            usual = 0 if RandomPlayer in (type(hero), type(other)) else 2
            opening = usual if arguments.opening is None else arguments.opening
            for game, seat in play_match(
                rules, hero, other, arguments.games, opening, arguments.ms, openings
            ):
                results[pair], count = results[pair].plus(result_for(game, seat)), count + 1
                seated = names[pair[seat]], names[pair[1 - seat]]
                if game.declared:
                    bar.write(
                        f"game {count}: {seated[game.position.side]} forfeits. {game.declared.detail}",
                        sys.stderr,
                    )
                if arguments.save:
                    _keep(arguments.save, count, game, seated)
                bar.set_postfix_str("{} won, {} drawn, {} lost".format(*results[pair]), refresh=False)
                bar.update()
    return results


def _figures(tally: Tally) -> dict[str, object]:
    difference = elo(tally.score)
    counts = {"wins": tally.won, "draws": tally.drawn, "losses": tally.lost}
    rating = difference if math.isfinite(difference) else None
    return counts | {"score": tally.score, "interval": interval(tally), "elo": rating}


def _cross_table(names: list[str], results: dict[tuple[int, int], Tally]) -> Iterator[str]:
    results = results | {
        (second, first): Tally(*reversed(tally)) for (first, second), tally in results.items()
    }
    places = range(len(names))
    rows = [["won-drawn-lost", *(str(place + 1) for place in places), "score"]]
    for row, name in enumerate(names):
        tallies = [results.get((row, column)) for column in places]
        score = sum(tally.score for tally in tallies if tally) / (len(names) - 1)
        counts = ("{}-{}-{}".format(*tally) if tally else "." for tally in tallies)
        rows.append([f"{row + 1} {name}", *counts, f"{score:.1%}"])
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *cells in rows:
        yield "  ".join(
            [name.ljust(first), *(cell.rjust(width) for cell, width in zip(cells, widths, strict=True))]
        )


def run(arguments: argparse.Namespace) -> None:
    names = [arguments.first, *arguments.rest]
    if arguments.save:
        check_writable(unused(arguments.save / "game.txt"))
    results = _play(arguments, names)
    if len(names) == 2:
        tally = results[0, 1]
        words = f"{names[0]} against {names[1]}: {summary(tally)}"
        print(json.dumps(_figures(tally)) if arguments.json else words)
    elif arguments.json:
        pairs = [
            {"first": names[first], "second": names[second]} | _figures(tally)
            for (first, second), tally in results.items()
        ]
        print(json.dumps({"pairs": pairs}))
    else:
        print("\n".join(_cross_table(names, results)))
