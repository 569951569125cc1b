"""A teacher stops only for what is proven, and seldom."""

import pytest

from ai.players.base import Budget
from game.coach.facts import winning_moves
from game.coach.reasons import Fault
from game.coach.teaching import Demonstration, Patience, correction_of, last_chance
from game.rules.catalogue import GAMES
from game.storage.solutions import solution_of
from tests.examples import MINI, QUIXO, TICTACTOE, game_of, random_game

LOST = ["b2", "b1", "a1", "c3", "a3", "a2", "c1"]  # O is lost from its first move


def correction(rules, start, moves):
    return correction_of(rules, game_of(rules, start, moves).node, Budget())


@pytest.mark.parametrize("rules", [TICTACTOE, MINI, GAMES["quixo4"]], ids=lambda one: one.name)
def test_on_a_solved_board_it_is_sure_of_just_the_moves_that_change_the_result(rules):
    def result(node):
        [score] = solution_of(rules).scores(node.position.batch()).tolist()
        return (score > 0) - (score < 0)

    seen = set()
    for seed in range(3):
        for node in random_game(rules, seed).main_line[1:-1][:14]:
            found = correction_of(rules, node, Budget())
            changed = result(node.parent) != -result(node)
            assert bool(found and found.is_sure) == changed
            seen.add(changed)
    assert seen == {True, False}


def test_an_opinion_is_no_correction():
    # Taking its own cube gives a blank away, which Master dislikes and no short search refutes.
    assert correction(QUIXO, None, ["a1-a5", "e1-e5", "a5-a1"]) is None


def test_it_keeps_quiet_soon_after_a_stop_unless_the_move_loses_at_once():
    slow = correction(TICTACTOE, None, ["a3", "b2", "c1", "a1"])
    fatal = correction(TICTACTOE, None, ["a3", "b2", "b3", "a1"])
    assert not Patience(stopped_at=1).stops_for(slow)
    assert Patience(stopped_at=1).stops_for(fatal)
    assert not Patience(stopped_at=1, declined=True).stops_for(fatal)
    assert Patience(stopped_at=slow.ply).stops_for(slow)


def test_the_last_chance_is_the_last_move_that_could_have_held():
    found = last_chance(game_of(TICTACTOE, moves=LOST), 1, Budget())
    assert (found.ply, found.mistake.fault) == (1, Fault.ALLOWS_WIN)


@pytest.mark.parametrize(
    ("moves", "played", "arrows"),
    [(["a3", "b2", "b3", "a1"], 1, 1), (["a3", "b2", "c1", "a1"], 2, 2), (LOST[:2], 5, 1)],
    ids=["open line", "two threats", "win in three"],
)
def test_a_correction_is_played_out_until_its_reason_can_be_seen(moves, played, arrows):
    shown = Demonstration(TICTACTOE, correction(TICTACTOE, None, moves))
    while shown.waiting:
        shown.step()
    position = shown.game.position
    winner_to_move = TICTACTOE.passed(position) if position.side else position
    assert (shown.game.ply, len(shown.arrows)) == (played, arrows)
    assert set(shown.arrows) <= set(winning_moves(TICTACTOE, winner_to_move))
