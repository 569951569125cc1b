"""The three games."""

from typing import Final

from ai.errors import InputError, quoted
from game.rules.grid import GridGame
from game.rules.quixo import Quixo
from game.rules.tictactoe import TicTacToe

GAMES: Final[dict[str, GridGame]] = {
    game.name: game for game in (TicTacToe(), Quixo("quixo3", "Mini Quixo", 3), Quixo("quixo", "Quixo", 5))
}
DEFAULT_GAME: Final = "quixo"


def game_named(name: str, variant: str = "standard") -> GridGame:
    if name not in GAMES:
        raise InputError(f"unknown game {quoted(name)}: choose {', '.join(GAMES)}")
    if variant != GAMES[name].variant:
        raise InputError(f"unknown rule variant {quoted(variant)}")
    return GAMES[name]
