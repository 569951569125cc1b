"""Games and matches between two computer players."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Final, NamedTuple, TypeVar

from numpy.random import Generator

from ..bridge import (
    NEVER,
    Budget,
    Cancellable,
    CancelToken,
    ForfeitError,
    InputError,
    Player,
    RandomPlayer,
    Tally,
    lookahead,
    measure,
    proven_results,
)
from ..formats.record import Record
from ..players.external.bot import StartError
from ..rules import CATALOGUE, Game, GridRules
from ..rules.game import Ending, Outcome
from ..storage.solutions import solution_of

T = TypeVar("T")
_USUAL_OPENING: Final = 2  # random plies, which keep two players from repeating one game


class AbsentError(InputError):
    """A player did not load or start, so there is no game and nobody wins."""

    def __init__(self, player: Player, cause: StartError) -> None:
        super().__init__(cause.reason, **cause.facts)
        self.player = player


class PlayedGame(NamedTuple):
    """A finished game, small enough to pass between processes and to keep by the thousand."""

    moves: bytes
    side: int  # that of the match's first player
    winner: int | None
    forfeit: str  # what the loser did, if it forfeited
    handicap: int = 0

    @classmethod
    def of(cls, game: Game, side: int) -> "PlayedGame":
        winner = game.outcome.winner if game.outcome else None
        forfeit = game.declared.detail if game.declared else ""
        return cls(bytes(game.moves), side, winner, forfeit, game.handicap)

    @property
    def loser(self) -> int | None:
        """Return 0 if the match's first player lost, 1 if the second did, or None for a draw."""
        if self.winner is None:
            return None
        return 1 if self.winner == self.side else 0

    def replayed(self, rules: GridRules) -> Game:
        """Return the whole game, standing at its end."""
        game = Game(rules, rules.start_with(self.handicap), self.moves)
        if self.forfeit:
            game.declare(Outcome(self.winner, Ending.FORFEIT, detail=self.forfeit))
        return game

    def by_side(self, pair: Sequence[T]) -> tuple[T, T]:
        """Return the two names or numbers of the match's players in the order X, O."""
        first, second = pair
        return (first, second) if self.side == 0 else (second, first)

    def record(self, rules: GridRules, names: Sequence[str]) -> Record:
        """Return the game as a record dated now. `names` are in the order of the match."""
        return Record(self.replayed(rules), self.by_side(names), time.strftime("%Y-%m-%d %H:%M"))


@dataclass
class MatchResult:
    """The games of one match so far, from the point of view of its first player."""

    opening: int  # random plies before each game
    tally: Tally = field(default_factory=Tally)
    forfeits: list[int] = field(default_factory=lambda: [0, 0])
    _seen: set[int] = field(default_factory=set)

    @property
    def distinct(self) -> int:
        return len(self._seen)

    def count(self, game: PlayedGame) -> None:
        self.tally = self.tally.plus(Tally.of(game.winner, game.side))
        self._seen.add(hash(tuple(game.moves)))
        if game.forfeit and game.loser is not None:
            self.forfeits[game.loser] += 1


@dataclass
class Match:
    """Two players who take turns to start. Each random opening is played once from each side.

    With a handicap, the first player has it and so starts every game.
    """

    rules: GridRules
    first: Player
    second: Player
    rng: Generator  # for the openings
    opening: int | None = None  # random plies; by default 2, or none against a random player
    ms: float | None = None  # a ceiling on each move's time
    handicap: int = 0

    @property
    def opening_plies(self) -> int:
        if self.opening is not None:
            return self.opening
        varied = isinstance(self.first, RandomPlayer) or isinstance(self.second, RandomPlayer)
        return 0 if varied else _USUAL_OPENING

    def play(self, games: int, token: CancelToken = NEVER) -> Iterator[PlayedGame]:
        """Yield each game as it ends, until the token is cancelled.

        Raise AbsentError if a player does not load or start.
        """
        lineups = ((self.first, self.second), (self.second, self.first))
        for number in range(games):
            side = 0 if self.handicap else number % 2
            if side == 0:
                opening = fair_opening(self.rules, self.opening_plies, self.rng, self.handicap)
            game = play_game(self.rules, lineups[side], opening, self.ms, token, self.handicap)
            if token.cancelled:
                return
            yield PlayedGame.of(game, side)

    def result(self, games: int) -> MatchResult:
        """Play that many games, and return their totals."""
        result = MatchResult(self.opening_plies)
        for game in self.play(games):
            result.count(game)
        return result


def play_batched(first: Player, second: Player, games: int, token: CancelToken = NEVER) -> Tally:
    """Return the first player's tally over training's test games, which are played all at once.

    This is far quicker than a Match, but keeps no moves and has no openings and no other programs.
    Raise CancelledError if the token is cancelled.
    """
    return measure(Cancellable(first, token), Cancellable(second, token), games)


def fair_opening(rules: GridRules, plies: int, rng: Generator, handicap: int = 0) -> list[int]:
    """Return random first moves that give nothing away, and do not end the game."""
    game = Game(rules, rules.start_with(handicap))
    while game.ply < plies:
        game.play(int(rng.choice(_fair_moves(game))))
        if game.outcome:
            return game.moves[:-1]
    return game.moves


def _fair_moves(game: Game) -> Sequence[int]:
    """Return the moves that keep the best result, as far as a solution or two plies can tell."""
    rules = game.rules
    legal = game.legal_moves
    if not rules.searchable:
        return legal
    batch = game.position.batch()
    if CATALOGUE[rules.name].solved:
        [scores] = solution_of(rules).move_scores(batch)
    else:
        [scores] = lookahead.move_scores(rules, batch, 2)
    results = proven_results(scores)
    best = results[legal].max()
    sound = [move for move in legal if results[move] == best]
    # A move that turns no blank would change the handicap by a cube.
    turning = [move for move in sound if rules.owner(game.position, rules.paths[move].take) is None]
    return turning if game.handicap and turning else sound


def play_game(
    rules: GridRules,
    players: tuple[Player, Player],
    opening: Sequence[int] = (),
    ms: float | None = None,
    token: CancelToken = NEVER,
    handicap: int = 0,
) -> Game:
    """Play one game between X and O. It is returned unfinished if the token is cancelled."""
    game = Game(rules, rules.start_with(handicap), opening)
    while not (game.outcome or token.cancelled):
        player = players[game.position.side]
        try:
            game.play(player.choose(game.turn, Budget(ms)))
        except StartError as error:
            raise AbsentError(player, error) from None
        except ForfeitError as error:
            game.forfeit(str(error))
    return game
