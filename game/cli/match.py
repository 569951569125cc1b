"""Play computer players against each other: two in a match, or more in a round robin."""

import argparse
import math
import os
import secrets
from collections.abc import Generator, Iterator
from contextlib import closing, nullcontext
from functools import partial
from itertools import combinations

import numpy as np

from ..arena.entrants import Entrant, distinct_names, entrants_in, left_out, named_apart
from ..arena.match import AbsentError, Match
from ..arena.round_robin import Batch, MatchRules, Standings, cannot_play, play_round_robin
from ..bridge import NEVER, InputError
from ..players.factory import checked_player, player_named
from ..players.names import NAMES
from ..players.problems import PlayerProblem
from ..players.spec import Kind, parse_player, recognised
from ..rules.handicap import MOST_HANDICAP
from ..storage.atomic import check_writable, new_id, write_file
from ..storage.folders import user_path
from ..storage.outputs import STANDINGS_OUTPUT, check_outputs
from ..storage.signals import stop_signals_deferred
from .arguments import (
    Parser,
    add_game,
    add_seed,
    chosen_rules,
    file_path,
    number,
    progress_bar,
    warn,
)
from .keeping import Keeper
from .standings import report


def add_arguments(parser: Parser) -> None:
    add_game(parser)
    parser.add_argument("first", metavar="P1", help=f"a folder of entrants, or {NAMES}")
    parser.add_argument("rest", metavar="P2", nargs="*")
    parser.add_argument(
        "--games",
        type=number(int, 1, 10**7),
        default=100,
        metavar="N",
        help="for each pair (default: 100)",
    )
    parser.add_argument(
        "--ms", type=number(int, 0, 10**9), metavar="N", help="a ceiling on each move's time"
    )
    words = "random plies that start each pair of games (default: 2, or 0 against random)"
    parser.add_argument("--opening", type=number(int, 0, 20), metavar="N", help=words)
    parser.add_argument(
        "--handicap",
        type=number(int, 0, MOST_HANDICAP),
        default=0,
        metavar="N",
        help="P1 plays X in every game, and starts with N cubes turned (quixo only)",
    )
    parser.add_argument("--save", type=user_path, metavar="FOLDER", help="write each game there")
    parser.add_argument("--csv", type=file_path, metavar="FILE", help="write the standings there")
    add_seed(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(run=run)


def _entrants(arguments: argparse.Namespace) -> list[Entrant]:
    entrants = []
    for word in (arguments.first, *arguments.rest):
        if not recognised(word) and os.path.isdir(user_path(word)):  # noqa: PTH112 (never raises)
            entrants += entrants_in(user_path(word))
            if missing := left_out(user_path(word), entrants):
                warn(missing)
        else:
            player_named(word, chosen_rules(arguments), np.random.default_rng())
            entrants.append(Entrant(word, word))
    if len(entrants) < 2:
        raise InputError(PlayerProblem.FEW_ENTRANTS)
    return named_apart(entrants)


def _pair_games(
    arguments: argparse.Namespace, entrants: list[Entrant]
) -> Generator[Batch, None, None]:
    """Play two named players in this process, so that a bot of theirs runs only once."""
    rules = chosen_rules(arguments)
    first_rng, second_rng, opening_rng = np.random.default_rng(arguments.seed).spawn(3)
    with (
        closing(checked_player(entrants[0].player, rules, first_rng)) as first,
        closing(checked_player(entrants[1].player, rules, second_rng)) as second,
    ):
        match = Match(
            rules, first, second, opening_rng, arguments.opening, arguments.ms, arguments.handicap
        )
        try:
            for index, game in enumerate(match.play(arguments.games)):
                yield Batch((0, 1), index, match.opening_plies, [game])
        except AbsentError as error:
            raise cannot_play(entrants[0 if error.player is first else 1], error) from None


def _batches(
    arguments: argparse.Namespace, entrants: list[Entrant], duel: bool
) -> Generator[Batch, None, None]:
    if duel:
        return _pair_games(arguments, entrants)

    def absent(entrant: Entrant, cause: str) -> None:
        """Stop for a player that was named, but only leave out one that came from a folder."""
        if entrant.player in (arguments.first, *arguments.rest):
            raise cannot_play(entrant, cause)
        warn(cannot_play(entrant, cause))

    seed = secrets.randbits(32) if arguments.seed is None else arguments.seed
    terms = MatchRules(
        chosen_rules(arguments).name, arguments.games, seed, arguments.ms, arguments.opening
    )
    return play_round_robin(entrants, terms, NEVER, absent=absent)


def _play(
    arguments: argparse.Namespace, entrants: list[Entrant], standings: Standings, duel: bool
) -> None:
    """Fill the standings and write the outputs as it goes, so that a stopped match has them."""
    rules = chosen_rules(arguments)
    told = set()
    stored_names = distinct_names(map(_stored_name, entrants))
    pairs = {pair: index for index, pair in enumerate(combinations(range(len(entrants)), 2))}
    with (
        Keeper() as keeper,
        progress_bar(arguments.games * len(pairs), "game", leave=False, delay=0.5) as bar,
        closing(_batches(arguments, entrants, duel)) as batches,
    ):
        for batch in batches:
            first = pairs[batch.pair] * arguments.games + batch.first_game + 1
            with stop_signals_deferred() if arguments.csv or arguments.save else nullcontext():
                standings.add(batch)
                if arguments.csv and duel:  # one game can take less time than writing the file
                    keeper.refresh(arguments.csv, standings.csv)
                elif arguments.csv:
                    keeper.save(arguments.csv, partial(write_file, content=standings.csv()))
                for count, game in enumerate(batch.games if arguments.save else (), first):
                    record = game.record(rules, [stored_names[entrant] for entrant in batch.pair])
                    keeper.add(arguments.save / f"game-{count:04}.txt", record.text())
            for count, fault in _forfeits(batch, entrants, first):
                if duel or fault not in told:
                    warn(f"game {count}: {fault}")
                    told.add(fault)
            if duel:
                won, drawn, lost = standings.results[0, 1].tally
                bar.set_postfix_str(f"{won} won, {drawn} drawn, {lost} lost", refresh=False)
            bar.update(len(batch.games))


def _forfeits(batch: Batch, entrants: list[Entrant], first: int) -> Iterator[tuple[int, str]]:
    """Yield the number of each forfeited game, counting from `first`, and who did what."""
    for count, game in enumerate(batch.games, first):
        if game.forfeit and game.loser is not None:
            yield count, f"{entrants[batch.pair[game.loser]].name} forfeits. {game.forfeit}"


def _stored_name(entrant: Entrant) -> str:
    spec = parse_player(entrant.player)
    return spec.stored_name if spec.kind is Kind.PYTHON else entrant.name


def run(arguments: argparse.Namespace) -> None:
    chosen_rules(arguments).start_with(arguments.handicap)  # refuses a board that has none
    entrants = _entrants(arguments)
    standings = Standings([entrant.name for entrant in entrants])
    named = [arguments.first, *arguments.rest]
    duel = len(named) == 2 and [entrant.player for entrant in entrants] == named
    if arguments.handicap and not duel:
        raise InputError(PlayerProblem.HANDICAP_FOR_TWO)
    check_outputs((arguments.csv, STANDINGS_OUTPUT))
    if arguments.save:
        check_writable(arguments.save / f"{new_id()}.txt")
    try:
        _play(arguments, entrants, standings, duel)
    except KeyboardInterrupt:
        total = arguments.games * math.comb(len(entrants), 2)
        warn(f"stopped after {standings.played} of {total} games")
        raise
    finally:
        if standings.results:
            print(report(standings, duel, arguments.json, arguments.handicap), flush=True)
