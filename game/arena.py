"""Games between two computer players."""

from collections.abc import Iterator

from numpy.random import Generator

from ai.learning.evaluation import Tally
from ai.players.base import Budget, ForfeitError, Player
from ai.rules import is_small
from ai.search.lookahead import PROVEN, move_scores
from ai.search.solver import solve
from game.match import Match
from game.rules.grid import GridGame


def fair_opening(game: GridGame, plies: int, rng: Generator) -> list[int]:
    """Random moves that give nothing away: on a solved board, the result with best play stays the same."""
    match = Match(game)
    while match.ply < plies:
        batch = match.position.batch()
        scores = (solve(game).move_scores(batch) if is_small(game) else move_scores(game, batch, 2))[0]
        results = (scores > PROVEN).astype(int) - (scores < -PROVEN)
        legal = match.legal_moves
        best = results[legal].max()
        match.play(int(rng.choice([move for move in legal if results[move] == best])))
        if match.outcome:
            return match.moves[:-1]
    return match.moves


def play_game(game: GridGame, players: tuple[Player, Player], opening: list[int], ms: float | None) -> Match:
    match = Match(game)
    for move in opening:
        match.play(move)
    while not match.outcome:
        try:
            match.play(players[match.position.side].choose(match.turn, Budget(ms)))
        except ForfeitError as error:
            match.forfeit = str(error)
    return match


def play_match(
    game: GridGame, hero: Player, other: Player, games: int, opening: int, ms: float | None, rng: Generator
) -> Iterator[tuple[Match, int]]:
    """Each game, and the hero's side in it. Each opening is played twice, once from each side."""
    moves: list[int] = []
    for number in range(games):
        seat = number % 2
        if seat == 0:
            moves = fair_opening(game, opening, rng)
        yield play_game(game, (other, hero) if seat else (hero, other), moves, ms), seat


def result_for(match: Match, side: int) -> Tally:
    return Tally.of(match.outcome.winner if match.outcome else None, side)
