"""The three games."""

from typing import Final

from ai.errors import InputError, quoted
from game.rules.grid import GridGame
from game.rules.quixo import FillingQuixo, Quixo
from game.rules.tictactoe import TicTacToe

GAMES: Final[dict[str, GridGame]] = {
    game.name: game for game in (TicTacToe(), Quixo("quixo3", "Mini Quixo", 3), Quixo("quixo", "Quixo", 5))
}
DEFAULT_GAME: Final = "quixo"
_VARIANTS: Final = {
    (game.name, game.variant): game for game in (*GAMES.values(), FillingQuixo("quixo", "Quixo", 5))
}


def game_named(name: str, variant: str = "standard") -> GridGame:
    if name not in GAMES:
        raise InputError(f"unknown game {quoted(name)}: choose {', '.join(GAMES)}")
    if (name, variant) not in _VARIANTS:
        raise InputError(f"unknown rule variant {quoted(variant)}")
    return _VARIANTS[name, variant]


def trainable(name: str, variant: str) -> GridGame:
    game = game_named(name, variant)
    if game is not GAMES[name]:
        raise InputError("agents are trained under the standard rules only")
    return game
