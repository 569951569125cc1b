"""The games: their rules, their notation, and a game as a tree of moves."""

from .catalogue import ALL_GAMES, CATALOGUE, DEFAULT_GAME, GAMES, TEAM_GAME, rules_named, trainable
from .errors import NotationError, RulesProblem
from .game import Ending, Game, Node, Outcome
from .grid import GridRules, MovePath
from .notation import (
    MARKS,
    board_rows,
    cell_name,
    move_name,
    parse_move,
    parse_position,
    position_text,
)
from .setup import choose_cell, open_cells, placed, setup_refusal
