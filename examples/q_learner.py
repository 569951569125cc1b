"""Q-learning by self-play at tic-tac-toe, with a learning curve and a report card."""

import random
from collections import defaultdict

import cubeline

ALPHA = 0.9
GAMMA = 0.9
EPSILON = 0.6
q = defaultdict(float)  # by position and move, for the side that makes the move


def greedy(game):
    position = game.position
    return max(game.legal_moves, key=lambda move: q[position, move])


def practise():
    game = cubeline.Game("tictactoe")
    while not game.outcome:
        position = game.position
        move = random.choice(game.legal_moves) if random.random() < EPSILON else greedy(game)
        game.play(move)
        if game.outcome:
            target = 1 if game.outcome.winner else 0
        else:  # what is good for the other side is bad for this one
            target = -GAMMA * q[game.position, greedy(game)]
        q[position, move] += ALPHA * (target - q[position, move])


random.seed(1)
curve = cubeline.Curve(game="tictactoe", against="random", seed=1, name="My Q-learner")
for games in range(10_001):
    if games in (0, 300, 1_000, 3_000, 10_000):
        print(curve.add(greedy, games=games))
    practise()
curve.save("q_learner.csv")
curve.plot("q_learner.png")
print(cubeline.report(greedy, game="tictactoe"))
