"""Games between two computer players."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from numpy.random import Generator

from ..bridge import (
    NEVER,
    Budget,
    CancelToken,
    ForfeitError,
    InputError,
    Player,
    RandomPlayer,
    Tally,
    lookahead,
    solve,
)
from ..formats.record import Record
from ..players.external.bot import StartError
from ..rules import CATALOGUE, Game, GridRules
from ..rules.game import Ending, Outcome


class AbsentError(InputError):
    """A player did not load or start, so there is no game and nobody wins."""

    def __init__(self, player: Player, cause: StartError) -> None:
        super().__init__(cause.reason, **cause.facts)
        self.player = player


def fair_opening(rules: GridRules, plies: int, rng: Generator) -> list[int]:
    """Random moves that give nothing away: on a solved board, the result with best play stays the same."""
    game = Game(rules)
    while game.ply < plies:
        if rules.seats > 2:
            game.play(int(rng.choice(game.legal_moves)))
            if game.outcome:
                return game.moves[:-1]
            continue
        batch = game.position.batch()
        solved = CATALOGUE[rules.name].solved
        scores = (
            solve(rules).move_scores(batch) if solved else lookahead.move_scores(rules, batch, 2)
        )[0]
        results = (scores > lookahead.PROVEN).astype(int) - (scores < -lookahead.PROVEN)
        legal = game.legal_moves
        best = results[legal].max()
        game.play(int(rng.choice([move for move in legal if results[move] == best])))
        if game.outcome:
            return game.moves[:-1]
    return game.moves


def usual_opening(*players: Player) -> int:
    return 0 if any(isinstance(player, RandomPlayer) for player in players) else 2


def play_game(
    rules: GridRules,
    players: tuple[Player, Player],
    opening: list[int],
    ms: float | None,
    token: CancelToken = NEVER,
) -> Game:
    game = Game(rules, moves=opening)
    while not (game.outcome or token.cancelled):
        player = players[game.position.side]
        try:
            game.play(player.choose(game.turn, Budget(ms)))
        except StartError as error:
            raise AbsentError(player, error) from None
        except ForfeitError as error:
            game.forfeit(str(error))
    return game


def play_match(
    rules: GridRules,
    hero: Player,
    other: Player,
    games: int,
    opening: int,
    ms: float | None,
    rng: Generator,
    token: CancelToken = NEVER,
) -> Iterator[tuple[Game, int]]:
    """Each game, and the hero's side in it. Each opening is played twice, once from each side."""
    moves: list[int] = []
    for number in range(games):
        seat = number % 2
        if seat == 0:
            moves = fair_opening(rules, opening, rng)
        yield play_game(rules, (other, hero) if seat else (hero, other), moves, ms, token), seat


@dataclass
class MatchResult:
    """The games of one pair so far, for the first of the two."""

    opening: int  # random plies before each game
    tally: Tally = field(default_factory=Tally)
    forfeits: list[int] = field(default_factory=lambda: [0, 0])
    _seen: set[int] = field(default_factory=set)

    @property
    def distinct(self) -> int:
        return len(self._seen)

    def add(self, game: Game, side: int) -> None:
        self.count(PlayedGame.of(game, side))

    def count(self, game: "PlayedGame") -> None:
        self.tally = self.tally.plus(Tally.of(game.winner, game.side))
        self._seen.add(hash(tuple(game.moves)))
        if game.forfeit:
            self.forfeits[game.winner == game.side] += 1


class PlayedGame(NamedTuple):
    """A finished game, small enough to pass between processes and to keep by the thousand."""

    moves: bytes
    side: int  # of the first of its pair
    winner: int | None
    forfeit: str

    @classmethod
    def of(cls, game: Game, side: int) -> "PlayedGame":
        winner = game.outcome.winner if game.outcome else None
        forfeit = game.declared.detail if game.declared else ""
        return cls(bytes(game.moves), side, winner, forfeit)

    def record(self, rules: GridRules, names: Sequence[str]) -> Record:
        """Return it as a record dated now. `names` are the pair's, in the pair's order."""
        game = Game(rules, moves=self.moves)
        if self.forfeit:
            game.declare(Outcome(self.winner, Ending.FORFEIT, detail=self.forfeit))
        return Record(
            game, (names[self.side], names[1 - self.side]), time.strftime("%Y-%m-%d %H:%M")
        )
