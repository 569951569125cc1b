"""A network learns Quixo by actor-critic, in plain NumPy, until it passes Cherry.

Run `python network.py [SEED]`. It needs `pip install "cubeline[rl]"`.
"""

import sys
import time

import cubeline
import gymnasium
import numpy as np
from threadpoolctl import threadpool_limits

GAMES_AT_ONCE = 512
STEPS = 500
HIDDEN_UNITS = 128
DISCOUNT = 0.9  # a nearer win is worth more
LEARNING_RATE = 0.003


class Network:
    """One hidden layer, then a logit for each action and the value of the position."""

    def __init__(self, inputs, actions, rng):
        self.hidden = rng.standard_normal((inputs + 1, HIDDEN_UNITS), np.float32) / inputs**0.5
        self.output = np.zeros((HIDDEN_UNITS, actions + 1), np.float32)
        self.squares = [np.zeros_like(self.hidden), np.zeros_like(self.output)]

    def forward(self, planes):
        """Return the inputs, the hidden units, the logits and the values of a batch."""
        inputs = np.ones((len(planes), len(self.hidden)), np.float32)  # the last is a bias
        inputs[:, :-1] = planes.reshape(len(planes), -1)
        units = np.maximum(inputs @ self.hidden, 0)
        outputs = units @ self.output
        return inputs, units, outputs[:, :-1], outputs[:, -1]

    def learn(self, inputs, units, direction):
        """Move the outputs in that direction, by a step of RMSProp."""
        gradients = inputs.T @ (direction @ self.output.T * (units > 0)), units.T @ direction
        layers = self.hidden, self.output
        for weights, square, gradient in zip(layers, self.squares, gradients, strict=True):
            square += 0.01 * (gradient**2 - square)
            weights += LEARNING_RATE * gradient / (np.sqrt(square) + 1e-3)

    def __call__(self, game):
        """Return its likeliest move. This makes the network a player."""
        _, _, logits, _ = self.forward(game.observation()[None])
        return game.move(np.where(game.action_mask(), logits[0], -np.inf).argmax())


def train(steps, seed):
    """Return a network that has learned from that many steps of all the games against Cherry."""
    rng = np.random.default_rng(seed)
    envs = gymnasium.make_vec("cubeline/Quixo-v0", num_envs=GAMES_AT_ONCE, opponent="cherry")
    planes, info = envs.reset(seed=seed)
    network = Network(planes[0].size, envs.single_action_space.n, rng)
    for _ in range(steps):
        mask = info["action_mask"]
        inputs, units, logits, values = network.forward(planes)
        # A finished game has no legal action. A finite penalty keeps its row free of NaN.
        logits = np.where(mask, logits, -1e9)
        chances = np.exp(logits - logits.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        actions = (logits + rng.gumbel(size=logits.shape)).argmax(axis=1)  # drawn by those chances

        planes, rewards, terminated, _, info = envs.step(actions)
        *_, next_values = network.forward(planes)
        advantages = rewards + DISCOUNT * next_values * ~terminated - values
        advantages *= mask.any(axis=1)  # the step that resets a game teaches nothing

        # Make an action likelier if it turned out better than expected, and correct the value.
        direction = np.column_stack([np.eye(mask.shape[1])[actions] - chances, np.ones(len(mask))])
        network.learn(inputs, units, (direction * advantages[:, None]).astype(np.float32))
    envs.close()
    return network


if __name__ == "__main__":
    seed = int(sys.argv[1]) if len(sys.argv) > 1 else 1
    began = time.process_time()
    with threadpool_limits(1):  # on matrices this small, more threads only compete
        network = train(STEPS, seed)
    print(f"Trained in {time.process_time() - began:.1f} s of processor time.")
    print(cubeline.match(network, "cherry", games=100, seed=seed))
