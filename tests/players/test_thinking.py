"""`think:POSITIONS:FILE`: a user's network under Master's search."""

import pytest

from ai.errors import InputError
from ai.players.base import Budget
from game.players import factory
from game.players.factory import player_named
from game.players.spec import parse_player, parse_seat
from game.players.wording import describe
from game.rules import GAMES
from game.storage.policies import shipped_path
from tests.examples import OPENING, QUIXO, game_of, rng

NETWORK = shipped_path(QUIXO, "neural")


@pytest.mark.parametrize("file", ["mine.npz", r"C:\My agents\12:30.npz", "7"])
def test_a_name_parses_back(file):
    spec = parse_player(f"think:300:{file}")
    assert (spec.positions, spec.text, str(spec)) == (300, file, f"think:300:{file}")


def test_the_window_can_seat_an_agent_that_thinks():
    spec = parse_seat("think:2000:agent:abc")
    assert (spec.positions, spec.agent_id, str(spec)) == (2000, "abc", "think:2000:agent:abc")
    assert describe(spec, QUIXO)[1] == "Thinks through 2,000 positions"


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("think", "think:300:mine.npz"),
        ("think:300", "think:300:mine.npz"),
        ("think:mine.npz", "think:300:mine.npz"),
        (r"think:C:\mine.npz", "think:300:mine.npz"),
        ("think:0:mine.npz", "whole number from 1 to"),
        ("think:2.5:mine.npz", "whole number from 1 to"),
        (f"think:30:{shipped_path(QUIXO, 'q')}", "is a table"),
        (f"think:30:{shipped_path(GAMES['quixo3'], 'neural')}", "plays Mini Quixo, not Quixo"),
    ],
)
def test_what_cannot_think_is_refused_with_the_cause(name, words):
    with pytest.raises(InputError, match=words):
        player_named(name, QUIXO, rng())


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_it_searches_its_positions_with_nothing_of_masters(rules, monkeypatch):
    monkeypatch.delattr(factory, "solution_of")
    monkeypatch.delattr(factory, "master_policy")
    player = player_named(f"think:20:{shipped_path(rules, 'neural')}", rules, rng())
    game = game_of(rules, moves=OPENING if rules is QUIXO else ())
    budget = Budget()
    assert player.choose(game.turn, budget) in game.legal_moves
    assert budget.progress == 1
