"""Play computer players against each other: two in a match, or more in a round robin."""

import argparse
import math
import os
from collections.abc import Generator, Iterator
from contextlib import closing, nullcontext

import numpy as np

from ..arena.entrants import Entrant, distinct_names, entrants_in, left_out, named_apart
from ..arena.journal import Journal, header_for
from ..arena.match import AbsentError, Match
from ..arena.round_robin import Batch, MatchRules, Standings, cannot_play, play_round_robin
from ..bridge import NEVER, InputError
from ..players.factory import checked_player, player_named
from ..players.names import NAMES
from ..players.problems import PlayerProblem
from ..players.spec import Kind, parse_player, recognised
from ..rules.handicap import MOST_HANDICAP
from ..storage.atomic import check_writable, new_id
from ..storage.folders import user_folder, user_path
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
    words = "start a tournament afresh, and not from where the same one was stopped"
    parser.add_argument("--restart", action="store_true", help=words)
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


def _journal(arguments: argparse.Namespace, entrants: list[Entrant]) -> Journal:
    header = header_for(entrants, _terms(arguments), seeded=arguments.seed is not None)
    journal = Journal(user_folder() / "tournaments", entrants, header, warn)
    if arguments.restart:
        journal.discard()
    return journal


def _terms(arguments: argparse.Namespace) -> MatchRules:
    game = chosen_rules(arguments).name
    return MatchRules(game, arguments.games, arguments.seed or 0, arguments.ms, arguments.opening)


def _tournament_games(
    arguments: argparse.Namespace, entrants: list[Entrant], journal: Journal, kept: list[Batch]
) -> Generator[Batch, None, None]:
    """Yield the games that were kept, and then the rest as they are played and written down."""

    def absent(entrant: Entrant, cause: str) -> None:
        """Stop for a player that was named, but only leave out one that came from a folder."""
        if entrant.player in (arguments.first, *arguments.rest):
            raise cannot_play(entrant, cause)
        warn(cannot_play(entrant, cause))

    yield from kept
    rest = play_round_robin(entrants, journal.header.terms, NEVER, absent=absent, kept=kept)
    try:
        for batch in rest:
            journal.add(batch)
            yield batch
    finally:
        journal.flush()
        rest.close()


def _play(
    arguments: argparse.Namespace,
    entrants: list[Entrant],
    standings: Standings,
    journal: Journal | None,
) -> None:
    """Fill the standings and write the outputs as it goes, so that a stopped match has them.

    A match between two named players has no journal.
    """
    rules = chosen_rules(arguments)
    terms = _terms(arguments)
    told = set()
    stored_names = distinct_names(map(_stored_name, entrants))
    kept = journal.resume() if journal else []
    batches = _pair_games(arguments, entrants)
    if journal:
        batches = _tournament_games(arguments, entrants, journal, kept)
    total = arguments.games * math.comb(len(entrants), 2)
    with (
        Keeper() as keeper,
        progress_bar(total, "game", leave=False, delay=0.5) as bar,
        closing(batches),
    ):
        for index, batch in enumerate(batches):
            first = terms.first_number(batch, len(entrants))
            with stop_signals_deferred() if arguments.csv or arguments.save else nullcontext():
                standings.add(batch)
                if arguments.csv:  # a batch can take less time than writing the file
                    keeper.refresh(arguments.csv, standings.csv)
                for count, game in enumerate(batch.games if arguments.save else (), first):
                    path = arguments.save / f"game-{count:04}.txt"
                    names = [stored_names[entrant] for entrant in batch.pair]
                    if index >= len(kept) or not os.path.exists(path):  # noqa: PTH110 (never raises)
                        keeper.add(path, game.record(rules, names).text())
            for count, fault in _forfeits(batch, entrants, first):
                if not journal or fault not in told:
                    warn(f"game {count}: {fault}")
                    told.add(fault)
            if not journal:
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
    if spec.kind is not Kind.PYTHON:
        return entrant.name
    # In a class, everyone's player may be called MyPlayer.
    return f"{entrant.name} (Python)" if entrant.folder else spec.stored_name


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
    journal = None if duel else _journal(arguments, entrants)
    try:
        _play(arguments, entrants, standings, journal)
    except KeyboardInterrupt:
        total = arguments.games * math.comb(len(entrants), 2)
        advice = "; the same command goes on from there" if journal and standings.played else ""
        warn(f"stopped after {standings.played} of {total} games{advice}")
        raise
    finally:
        if standings.results:
            print(report(standings, duel, arguments.json, arguments.handicap), flush=True)
    if journal:
        journal.discard()  # only now, when nothing more can go wrong
