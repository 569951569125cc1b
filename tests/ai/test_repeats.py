"""Players value a move that draws as a draw."""

from dataclasses import replace

import numpy as np
import pytest

from ai.learning.evaluation import measure
from ai.models.entries import Entries
from ai.models.folding import Folding
from ai.models.tabular import MoveTable
from ai.repeats import MoveDraws
from game.players.factory import player_named
from game.rules.catalogue import ALL_GAMES
from game.rules.notation import move_name, parse_move
from game.storage.policies import load_agent, save_agent
from tests.ai.examples import choices
from tests.examples import MINI, QUIXO, SHUFFLE, finished, game_of, rng, run_of

JUDGES = ["neural", "minimax:1", "minimax", "minimuddled:0:2", "balsa", "birch", "oak", "hickory"]
O_BEHIND = "XX.../..XX./.XX.X/...X./...OO"
O_AHEAD = "XX.../..OO./.OO.O/...O./...OO"
TEAMS = ALL_GAMES["teams"]


def ends_the_game(name, game):
    """Return the set of answers to whether the player's move ends the game, over a few tries."""
    answers = set()
    for move in choices(name, game.rules, game, 6):
        then = game.copy(game.ply)
        then.play_text(move)
        answers.add(bool(then.outcome))
    return answers


@pytest.mark.parametrize("name", JUDGES)
@pytest.mark.parametrize(("rows", "draws"), [(O_BEHIND, True), (O_AHEAD, False)])
def test_it_takes_a_draw_when_behind_and_not_when_ahead(name, rows, draws):
    game = game_of(QUIXO, f"{rows} X", [*SHUFFLE, SHUFFLE[0]])
    assert ends_the_game(name, game) == {draws}


@pytest.mark.parametrize(
    ("rows", "draws"),
    [("22.11/..22./.22../..2../44.33", True), ("22.11/..11./.11../..1../44.33", False)],
)
def test_the_search_for_four_takes_a_draw_when_behind_and_not_when_ahead(rows, draws):
    game = game_of(TEAMS, f"{rows} 2", (["b5-a5", "d1-e1", "b1-a1", "d5-e5"] * 2)[:-1])
    assert ends_the_game("oak", game) == {draws}


def table_that_knows(game, values):
    """Return a table with those values for moves of the game's position, and no other moves."""
    folding = Folding(QUIXO, symmetry=False)
    columns = np.array([parse_move(QUIXO, game.position, move) for move in values], np.uint8)
    entries = Entries(
        folding.keys(game.position.batch()),
        np.ones(1, np.uint32),
        np.array([len(values)], np.uint8),
        columns,
        np.array(list(values.values()), np.float32),
    )
    return MoveTable(folding, entries, -np.inf)


@pytest.mark.parametrize("ordered", [False, True])
@pytest.mark.parametrize(
    ("plies", "other", "reward", "shuffles"),
    [
        (0, 0.8, 0, True),
        (1, 0.8, 0, False),  # it would go round once, and the other move is nearly as good
        (1, 0.3, 0, True),
        (2, 0.3, 0, False),  # the other side could draw
        (2, -0.3, 0, True),
        (3, 0.3, 0, False),  # it would draw
        (3, 0.3, 0.5, True),
        (3, -0.3, -1, False),
    ],
)
def test_a_table_weighs_its_draw_reward(plies, other, reward, shuffles, ordered):
    game = game_of(QUIXO, f"{O_AHEAD} {'OX'[plies % 2]}", (SHUFFLE * 2)[3 - plies : 3])
    table = table_that_knows(game, {"d1-e1": 0.9, "a3-e3": other})
    table = replace(table, draws=(9, reward), ordered=ordered)
    [move] = table.choose(game.turn.batch(QUIXO), rng())
    assert move_name(QUIXO, move) == ("d1-e1" if shuffles else "a3-e3")


@pytest.mark.parametrize(("learner", "draws"), [("qtable", (0.2, -1)), ("values", (0.1, -0.5))])
def test_a_table_keeps_its_draw_rewards_in_its_file(learner, draws, tmp_path):
    agent = finished(run_of(MINI, 50, learner=learner, draw_first=0.2, draw_second=-1, gamma=0.5))
    save_agent(agent, tmp_path / "table.npz")
    assert agent.policy.draws == load_agent(tmp_path / "table.npz").policy.draws == draws


def test_the_shipped_network_does_not_shuffle_its_wins_away():
    # Blind to the draw rules, it drew a quarter of these games.
    players = (player_named(name, QUIXO, rng()) for name in ("neural", "minimuddled:0.1:1"))
    assert measure(*players, 200).drawn < 25


def test_a_repeat_costs_a_share_of_the_lead_and_never_a_nearer_win():
    never = np.zeros(4, bool)
    scores = np.array([0.5, -0.5, 997, 995])
    valued = MoveDraws(never, never, np.array([True, True, True, False])).valued(scores, 0)
    assert valued[:2] == pytest.approx([0.4, -0.5])
    assert valued.argmax() == 2
