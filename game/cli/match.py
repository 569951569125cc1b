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
from ..players.tournament import MatchResult, play_match
from ..rules import Game
from ..storage.atomic import check_writable, new_id, reserved, write_file
from ..storage.folders import user_path
from .arguments import Parser, add_game, add_seed, aligned, chosen_rules, number, progress_bar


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


Results = dict[tuple[int, int], MatchResult]


def _keep(folder: Path, count: int, game: Game, names: tuple[str, str]) -> None:
    with reserved(folder / f"game-{count:04}.txt") as path:
        write_file(path, Record(game, names, time.strftime("%Y-%m-%d %H:%M")).text())


def _play(arguments: argparse.Namespace, names: list[str], results: Results) -> None:
    """Fills `results` as it goes, so that an interrupted match has them too."""
    rules, pairs, count = chosen_rules(arguments), list(combinations(range(len(names)), 2)), 0
    *streams, openings = np.random.default_rng(arguments.seed).spawn(len(names) + 1)
    with ExitStack() as stack:
        players = [
            stack.enter_context(closing(player_named(name, rules, rng)))
            for name, rng in zip(names, streams, strict=True)
        ]
        bar = stack.enter_context(progress_bar(arguments.games * len(pairs), "game", leave=False, delay=0.5))
        for pair in pairs:
            hero, other = (players[index] for index in pair)
            usual = 0 if RandomPlayer in (type(hero), type(other)) else 2
            result = MatchResult(usual if arguments.opening is None else arguments.opening)
            for game, side in play_match(
                rules, hero, other, arguments.games, result.opening, arguments.ms, openings
            ):
                result.add(game, side)
                results[pair], count, seated = result, count + 1, (names[pair[side]], names[pair[1 - side]])
                if game.declared:
                    bar.write(
                        f"game {count}: {seated[game.position.side]} forfeits. {game.declared.detail}",
                        sys.stderr,
                    )
                if arguments.save:
                    _keep(arguments.save, count, game, seated)
                bar.set_postfix_str("{} won, {} drawn, {} lost".format(*result.tally), refresh=False)
                bar.update()


def _figures(result: MatchResult) -> dict[str, object]:
    tally, difference = result.tally, elo(result.tally.score)
    return {
        "wins": tally.won,
        "draws": tally.drawn,
        "losses": tally.lost,
        "score": tally.score,
        "interval": interval(tally, result.distinct),
        "elo": difference if math.isfinite(difference) else None,
        "forfeits": result.forfeits,
        "distinct": result.distinct,
    }


def _variety(results: Results) -> str:
    distinct = sum(result.distinct for result in results.values())
    games = sum(result.tally.games for result in results.values())
    openings = " or ".join(map(str, sorted({result.opening for result in results.values()})))
    return f"distinct games: {distinct} of {games}; random opening plies: {openings}"


def _pair_summary(names: list[str], results: Results) -> Iterator[str]:
    result = results[0, 1]
    yield f"{names[0]} against {names[1]}: {summary(result.tally, result.distinct)}"
    yield _variety(results)
    if any(result.forfeits):
        first, second = result.forfeits
        yield f"forfeits, counted as losses: {first} by {names[0]}, {second} by {names[1]}"


def _cross_table(names: list[str], results: Results) -> Iterator[str]:
    tallies = {pair: result.tally for pair, result in results.items()}
    tallies |= {(second, first): Tally(*reversed(tally)) for (first, second), tally in tallies.items()}
    places = range(len(names))
    rows = [["won-drawn-lost", *(str(place + 1) for place in places), "score", "forfeits"]]
    for row, name in enumerate(names):
        own = [tallies.get((row, column)) for column in places]
        scores = [tally.score for tally in own if tally]
        forfeits = sum(result.forfeits[pair.index(row)] for pair, result in results.items() if row in pair)
        counts = ("{}-{}-{}".format(*tally) if tally else "." for tally in own)
        rows.append(
            [f"{row + 1} {name}", *counts, f"{np.mean(scores):.1%}" if scores else ".", str(forfeits)]
        )
    yield aligned(rows)
    yield _variety(results)


def _report(names: list[str], results: Results, as_json: bool) -> str:
    if not as_json:
        return "\n".join((_pair_summary if len(names) == 2 else _cross_table)(names, results))
    pairs = [
        {"first": names[one], "second": names[two]} | _figures(result)
        for (one, two), result in results.items()
    ]
    return json.dumps(_figures(results[0, 1]) if len(names) == 2 else {"pairs": pairs})


def run(arguments: argparse.Namespace) -> None:
    names, results = [arguments.first, *arguments.rest], Results()
    if arguments.save:
        check_writable(arguments.save / f"{new_id()}.txt")
    try:
        _play(arguments, names, results)
    finally:
        if results:
            print(_report(names, results, arguments.json), flush=True)
