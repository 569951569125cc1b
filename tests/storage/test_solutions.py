"""The shipped solutions, and what rests on them."""

import numpy as np

from ai import NEVER, Analyst, Turn
from game.arena.match import fair_opening
from game.installation import POLICIES
from game.players.factory import master_policy
from game.rules.notation import move_name
from game.storage import solutions
from game.storage.solutions import DeferredSolution, solution_of
from tests.ai.examples import small_games
from tests.examples import MINI, QUIXO, batch_of, game_of, rng


@small_games
def test_match_openings_vary_and_leave_the_result_with_best_play_as_it_was(rules):
    openings = {tuple(fair_opening(rules, 4, rng(seed))) for seed in range(20)}
    positions = batch_of(
        game_of(rules, None, [move_name(rules, move) for move in moves]).position
        for moves in openings
    )
    assert len(openings) > 10
    assert set(np.sign(solution_of(rules).scores(positions))) == {1 if rules is MINI else 0}


def test_an_analysis_reads_a_deferred_table_only_when_it_gets_there(monkeypatch):
    asked = []
    monkeypatch.setattr(solutions, "solution_of", lambda one: asked.append(one) or solution_of(one))
    Analyst(QUIXO, master_policy(QUIXO), DeferredSolution(QUIXO)).analyse(
        Turn(QUIXO.start), 50, NEVER
    )
    assert asked == []
    start = Turn(MINI.start)
    assert Analyst(MINI, None, DeferredSolution(MINI)).analyse(start, 1, NEVER).best.wins
    assert set(asked) == {MINI}


def test_all_shipped_files_stay_small():
    assert (POLICIES / "quixo4.table").stat().st_size < 6e6
    assert sum(path.stat().st_size for path in POLICIES.iterdir()) < 16e6
