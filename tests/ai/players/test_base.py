"""What every player must do."""

import threading
from functools import cache

import numpy as np
import pytest

from ai import CHARACTERS, CancelToken
from ai.batch import Games
from ai.players.base import Budget
from ai.rules import Position, legal_mask, legal_moves
from ai.turn import Turn, Turns
from game.arena.match import play_game
from game.players.factory import player_named, practice_opponents
from game.rules.catalogue import GAMES
from game.rules.notation import move_name
from tests import oracle
from tests.ai.examples import stalling_moves
from tests.examples import QUIXO, batch_of, random_game, rng

BATCHED = ["random", "minimax", "minimax:2", "minimax-fixed", "minimuddled", "q", "balsa", "maple"]
PLAYERS = [*BATCHED, "pine", "walnut", "oak", "hickory", "ebony"]
every_game = pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)


@every_game
@pytest.mark.parametrize("name", PLAYERS)
def test_every_player_plays_a_whole_legal_game_and_repeats_it_from_a_seed(rules, name, monkeypatch):
    monkeypatch.setattr("ai.players.styled._FULL_WORK", 500)
    # The deepest characters join late on the large board, where a whole game would take long.
    opening = (
        random_game(rules, 3).moves[:-4] if rules is QUIXO and name in ("hickory", "ebony") else []
    )
    seat = PLAYERS.index(name) % 2

    def playout():
        players = player_named(name, rules, rng(1)), player_named("random", rules, rng(2))
        return play_game(rules, players[::-1] if seat else players, opening, None)

    game = playout()
    history = [oracle.empty(rules.size, rules.slides)]
    for move in game.moves:
        assert move_name(rules, move) in oracle.moves(history[-1])
        history.append(oracle.after(history[-1], move_name(rules, move)))
    assert oracle.ending(history) == {0: "X", 1: "O", None: "draw"}[game.outcome.winner]
    assert playout().moves == game.moves


@every_game
@pytest.mark.parametrize("name", BATCHED)
def test_every_player_gives_a_batch_legal_moves(rules, name):
    positions = batch_of(
        position for seed in range(3) for position in random_game(rules, seed).positions[:-1:2]
    )
    moves = practice_opponents(rules)(name, rng()).choose_many(Turns.of(positions))
    assert legal_mask(rules, positions)[np.arange(positions.size), moves].all()


@cache
def stalled_turns(rules):
    """Return an early turn and the last few, from games that go round in circles."""
    dice = rng()
    games = Games(rules, 3)
    history = [[], [], []]
    while games.playing.size:
        turns = games.take()
        for index, number in enumerate(games.playing):
            history[number].append(turns.one(rules, index))
        games.play(stalling_moves(rules, turns.positions, dice))
    return [turn for turns in history for turn in (turns[1], *turns[-3:])]


@every_game
@pytest.mark.parametrize("name", sorted({*BATCHED, "neural", "minimax:3", *dict(CHARACTERS)}))
def test_every_player_moves_in_a_batch_as_it_does_at_the_board(rules, name, monkeypatch):
    monkeypatch.setattr("ai.players.styled._FULL_WORK", 50)
    alone, batched = (player_named(name, rules, rng()) for _ in range(2))
    turns = stalled_turns(rules)
    moves = [alone.choose(turn, Budget()) for turn in turns]
    assert [batched.choose_many(turn.batch(rules))[0] for turn in turns] == moves


@every_game
@pytest.mark.parametrize("name", [*PLAYERS, "minimax:12"])
def test_every_player_still_moves_when_it_has_no_time(rules, name):
    game = random_game(rules, 0)
    game.go_to(4)
    assert player_named(name, rules, rng()).choose(game.turn, Budget(0)) in game.legal_moves


def test_a_search_that_would_never_end_stops_when_it_is_cancelled():
    searching = threading.Event()
    answers = []

    class Watched(CancelToken):
        @property
        def cancelled(self):
            searching.set()
            return super().cancelled

    budget = Budget()
    player = player_named("minimax:12", QUIXO, rng())
    budget.limit = Watched(budget)
    thread = threading.Thread(
        target=lambda: answers.append(player.choose(Turn(Position()), budget)), daemon=True
    )
    thread.start()
    assert searching.wait(30)
    budget.cancel()
    thread.join(30)
    assert answers[0] in legal_moves(QUIXO, Position())
