"""The games: their rules, their notation, and a game as a tree of moves."""

from .catalogue import CATALOGUE, DEFAULT_GAME, GAMES, rules_named, trainable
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
