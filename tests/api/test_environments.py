"""The PettingZoo and Gymnasium environments."""

import copy
import pickle
from contextlib import closing
from functools import partial

import numpy as np
import pytest

import game as cubeline
from game.rules.catalogue import GAMES
from game.storage.policies import shipped_path
from tests.examples import OPENING, QUIXO, SHUFFLE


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
    assert env.last()[4]["reason"] == "repetition"


COPIES = [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))]
O_WINS_NEXT = "XX./OO./X.. O"


def first_move(game):
    return game.legal_moves[0]


def single(opponent):
    import gymnasium

    return gymnasium.make("cubeline/Quixo-v0", opponent=opponent)


def vector(opponent):
    import gymnasium

    return gymnasium.make_vec("cubeline/Quixo-v0", 3, opponent=opponent)


def play_on(env, info, steps):
    """Play the first legal action. Return the positions on the way, and the last info."""
    positions = []
    for _ in range(steps):
        *_, info = env.step(info["action_mask"].argmax(axis=-1))
        positions.append(np.ravel(info["position"]).tolist())
    return positions, info


def used_player():
    player = cubeline.player("hickory")
    player(cubeline.Game())
    return player


@pytest.mark.parametrize("make", [single, vector])
@pytest.mark.parametrize(
    "opponent",
    [
        lambda: "oak",
        lambda: first_move,
        used_player,
        lambda: cubeline.load(shipped_path(QUIXO, "neural")),
        lambda: cubeline.train("quixo", "qtable", games=20),
    ],
)
def test_a_copy_in_mid_game_goes_on_alike_and_apart(make, opponent):
    env = make(opponent())
    _, info = play_on(env, env.reset(seed=1)[1], 2)
    twins = [duplicate(env) for duplicate in COPIES]
    positions, _ = play_on(env, info, 3)
    assert [play_on(twin, info, 3)[0] for twin in twins] == [positions, positions]


def test_a_copy_has_a_python_player_of_its_own(tmp_path):
    (tmp_path / "bot.py").write_text("def move(game): return game.legal_moves[0]")
    with closing(vector(f"py:{tmp_path / 'bot.py'}")) as env:
        _, info = play_on(env, env.reset(seed=1)[1], 1)
        twin = copy.deepcopy(env)
        positions, _ = play_on(env, info, 2)
    with closing(twin):
        assert play_on(twin, info, 2)[0] == positions


@pytest.mark.parametrize("duplicate", COPIES)
def test_a_copy_of_the_pettingzoo_environment_keeps_its_game_and_history(duplicate):
    env = cubeline.pettingzoo_env("quixo")
    env.reset()
    actions = [cubeline.Game().legal_moves.index(move) for move in OPENING + SHUFFLE * 2]
    for action in actions[:-1]:
        env.step(action)
    twin = duplicate(env)
    twin.step(actions[-1])
    assert (twin.last()[4]["reason"], env.last()[4]["reason"]) == ("repetition", None)


def test_pettingzoo_starts_from_a_position_and_names_an_illegal_action():
    env = cubeline.pettingzoo_env("tictactoe")
    env.reset(options={"position": O_WINS_NEXT})
    assert env.agent_selection == "player_1"
    assert env.last()[4] == {"seat": 1, "position": O_WINS_NEXT, "reason": None}
    env.step(0)
    ends = {}
    for name in env.agent_iter():
        _, reward, terminated, truncated, info = env.last()
        ends[name] = (reward, terminated, truncated, info["reason"])
        env.step(None)
    assert ends == {
        "player_0": (0, True, False, "illegal action"),
        "player_1": (-1, True, False, "illegal action"),
    }


@pytest.mark.parametrize(
    ("options", "seat", "position"),
    [
        ({"position": O_WINS_NEXT}, 1, O_WINS_NEXT),
        ({"position": O_WINS_NEXT, "seat": 0}, 0, "XXO/OO./X.. X"),
        ({"seat": "X"}, 0, ".../.../... X"),
        ({"seat": np.int64(1)}, 1, "X../.../... O"),
    ],
)
def test_reset_takes_a_position_and_a_seat(options, seat, position):
    env = cubeline.gymnasium_env("tictactoe", first_move)
    for seed in range(4):
        planes, info = env.reset(seed=seed, options=options)
        assert (info["seat"], info["position"], info["reason"]) == (seat, position, None)
        game = cubeline.Game("tictactoe", position)
        assert np.array_equal(planes, game.observation())
        assert np.array_equal(info["action_mask"], game.action_mask())


@pytest.mark.parametrize(
    ("action", "reward", "reason"), [(5, 1, "line"), (0, -1, "illegal action"), (8, -1, "line")]
)
def test_info_says_why_an_episode_ended(action, reward, reason):
    env = cubeline.gymnasium_env("tictactoe", first_move)
    env.reset(options={"position": O_WINS_NEXT})
    _, paid, terminated, _, info = env.step(action)
    assert (paid, terminated, info["reason"]) == (reward, True, reason)
    assert not info["action_mask"].any()


@pytest.mark.parametrize("make", [single, vector])
@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"side": 0}, "not 'side'"),
        ({"seat": 2}, "0 for X or 1 for O"),
        ({"seat": [0]}, "0 for X or 1 for O"),
        ({"position": O_WINS_NEXT}, "5 rows"),
        ({"position": "XXXXX/...../...../...../..... O"}, "game is over"),
    ],
)
def test_wrong_options_are_refused(make, options, said):
    with pytest.raises(cubeline.InputError, match=said):
        make("random").reset(options=options)


@pytest.mark.parametrize("make", [single, vector])
def test_after_an_opponents_error_nobody_plays_its_move(make):
    from gymnasium.error import ResetNeeded

    env = make(lambda game: "c3-c1")
    _, info = env.reset(options={"seat": 0})
    with pytest.raises(cubeline.IllegalMoveError):
        play_on(env, info, 1)
    with pytest.raises(ResetNeeded):
        play_on(env, info, 1)


def test_an_agent_for_another_game_is_refused_at_once():
    with pytest.raises(cubeline.InputError, match="plays tictactoe, not quixo"):
        single(cubeline.train("tictactoe", games=10))
