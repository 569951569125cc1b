"""One name means one player, wherever it is used."""

import numpy as np
import pytest

from ai.errors import InputError
from ai.migrations import migrate_header
from game.players.factory import player_named, practice_opponents
from game.players.spec import parse_player
from game.rules import rules_named
from game.rules.catalogue import CATALOGUE, GAMES
from game.training.defaults import classic_opponents
from tests.examples import QUIXO, random_game, rng, turns_of

SEARCHERS = {
    "minimax": 3,
    "minimax-fixed": 3,
    "minimuddled": 3,
    "minimuddled:0.5": 3,
    "minimax:1": 1,
    "minimax-fixed:2": 2,
    "minimuddled:0.1:1": 1,
}


@pytest.mark.parametrize(("name", "depth"), SEARCHERS.items())
def test_a_minimax_looks_as_deep_in_training_as_in_a_match(name, depth):
    assert practice_opponents(QUIXO)(name, rng()).search_depth == depth
    assert player_named(name, QUIXO, rng()).search_depth == depth
    assert str(parse_player(name)) == name


def test_the_practice_opponents_on_the_large_board_spell_a_quick_depth():
    names = classic_opponents(QUIXO)
    assert [player_named(name, QUIXO, rng()).search_depth for name in names] == [0, 1, 1, 2]


@pytest.mark.parametrize(
    ("level", "character"),
    list(enumerate(["balsa", "pine", "walnut", "maple", "maple", "hickory", "ebony"], 1)),
)
def test_a_level_is_refused_with_the_name_to_use(level, character):
    with pytest.raises(InputError, match=f"Use {character}"):
        parse_player(f"level:{level}")


@pytest.mark.parametrize(
    ("game", "version", "stored", "meant"),
    [
        ("quixo", 2, "minimax", "minimax:1"),
        ("quixo", 2, "minimax:2", "minimax:2"),
        ("quixo", 1, "Minimax-Fixed", "minimax-fixed:1"),
        ("quixo", 2, "minimuddled", "minimuddled:0.1:1"),
        ("quixo", 2, "minimuddled:0.25", "minimuddled:0.25:1"),
        ("quixo", 1, "level:3", "walnut"),
        ("quixo4", 2, "minimax", "minimax"),
        ("quixo", 3, "minimax", "minimax"),
    ],
)
def test_a_stored_run_keeps_its_opponents(game, version, stored, meant):
    def header(name):
        settings = {"measure": name, "stages": [{"against": name, "games": 5}]}
        return {"game": game, "runs": [{"settings": settings}], "report": [[name, [1, 0, 0]]]}

    migrate_header(migrated := header(stored), version)
    assert migrated == header(meant)
    assert str(parse_player(meant)) == meant


@pytest.mark.parametrize("name", ["q", "neural", "policy:mine.npz", "cmd:python bot.py"])
def test_a_player_that_cannot_know_a_variant_is_refused_for_it(name):
    with pytest.raises(InputError, match="only the standard rules"):
        player_named(name, rules_named("quixo", "fill"), np.random.default_rng(0))


@pytest.mark.parametrize("game", [name for name in GAMES if CATALOGUE[name].solved])
def test_a_practice_opponent_is_the_character_of_that_name(game):
    rules = GAMES[game]
    turns = turns_of(random_game(rules, 0).positions[:-1:2] * 5)
    for name in CATALOGUE[game].characters:
        practising = practice_opponents(rules)(name, rng()).choose_many(turns)
        assert (practising == player_named(name, rules, rng()).choose_many(turns)).all()
