"""The PettingZoo and Gymnasium environments."""

from functools import partial

import pytest

import game as cubeline
from game.rules.catalogue import GAMES
from tests.examples import OPENING, SHUFFLE


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", GAMES)
def test_the_environments_pass_their_libraries_checks(name):
    from gymnasium.utils.env_checker import check_env
    from pettingzoo.test import api_test, render_test, seed_test

    api_test(cubeline.pettingzoo_env(name), 200)
    seed_test(partial(cubeline.pettingzoo_env, name), 50)
    render_test(partial(cubeline.pettingzoo_env, name))
    check_env(env := cubeline.gymnasium_env(name, opponent="cherry"))
    assert env.action_masks().shape == (len(cubeline.Game(name).legal_moves),)


def test_an_agent_sees_its_own_plane_first_and_a_draw_rule_ends_the_episode():
    env, names = cubeline.pettingzoo_env("quixo"), cubeline.Game().legal_moves
    env.reset()
    env.step(names.index(OPENING[0]))
    assert [
        env.observe(agent)["observation"].sum(axis=(0, 1)).tolist() for agent in env.agents
    ] == [[1, 0], [0, 1]]
    for move in OPENING[1:] + SHUFFLE * 2:
        env.step(names.index(move))
    assert env.last()[1:4] == (0, True, False)
