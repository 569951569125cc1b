"""Which player of a file is made, and with which arguments."""

from types import ModuleType

import pytest

from ai import InputError
from game.api.loading import IncompleteCall, find_player, make_players
from game.players.external.calls import parse_call

PLAYS = "    def make_move(self, game): pass\n"


def module_of(source):
    module = ModuleType("mine")
    exec(source, vars(module))
    return module


def made(source, call):
    return make_players(module_of(source).A, [parse_call(call, side) for side in (0, 1)])


def told(parameters, call="A"):
    """Return the arguments that the players for X and for O were made with."""
    source = f"class A:\n{PLAYS}    def __init__(self, {parameters}): self.got = locals()\n"
    return [tuple(player.got.values())[1:] for player in made(source, call)]


@pytest.mark.parametrize(
    ("parameters", "as_x", "as_o"),
    [
        ("player_id=0", (0,), (1,)),
        ("depth=1, playerIdx=1", (1, 0), (1, 1)),
        ("player", (0,), (1,)),
        ("*, symbol: 'int | None' = None", (0,), (1,)),
        ("my_id=0, opponent_id=1", (0, 1), (1, 0)),
        ("mark='X'", ("X",), ("O",)),
        ("is_first=True", (True,), (False,)),
    ],
)
def test_a_player_is_told_its_side_with_nothing_typed(parameters, as_x, as_o):
    assert told(parameters) == [as_x, as_o]


def test_other_parameters_keep_their_defaults_and_one_player_takes_both_sides():
    parameters = "seed=0, player=None, id='ann', side=5, maximizing_player=True, player_name=None"
    assert told(parameters) == [(0, None, "ann", 5, True, None)] * 2
    as_x, as_o = made(f"class A:\n{PLAYS}", "A")
    assert as_x is as_o


def test_what_is_typed_comes_first():
    assert told("colour, player_id=0", "A(SIDE, 7)") == [(0, 7), (1, 7)]


def test_only_what_is_missing_is_asked_for():
    with pytest.raises(IncompleteCall) as raised:
        told("depth, player_id, name, rate=1, *more, **rest", "A(2)")
    assert raised.value.missing == ["name"]
    with pytest.raises(InputError, match=r"A cannot take those arguments.*'deep'"):
        told("depth=1", "A(deep=2)")


def test_a_function_takes_its_arguments_after_the_game_or_else_makes_the_player():
    assert made("def A(game, a, b): return game, a, b", "A(2, b=SIDE)")[1]("g") == ("g", 2, 1)
    assert made("def A(a, side): return lambda g: (a, side)", "A(2)")[1]("g") == (2, 1)
    with pytest.raises(InputError, match="not a player"):
        made("def A(position): return 'e3-a3'", "A(2)")


def test_a_game_with_make_move_is_no_player():
    game = f"class Quixo:\n{PLAYS}    get_board = check_winner = None\n"
    assert find_player(module_of(f"{game}class A:\n{PLAYS}"), "", []) == "A"


def test_the_courses_main_file_plays_the_player_that_it_imports_and_not_its_sample():
    module = module_of(f"class RandomPlayer:\n{PLAYS}class A:\n{PLAYS}    __module__ = 'other'\n")
    assert find_player(module, "*", [module.A]) == "A"
