"""A small neural network that says what a position is worth to the side to move, from -1 to 1."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Annotated, Any, Final, Self

import msgspec
import numpy as np
from numpy.random import Generator

from ..errors import FileProblem, require
from ..rules import GOING, WORTH_TO_MOVER, Array, Positions, Rules, children, pack
from .inputs import Inputs
from .policy import Policy, ReadArray, spread

_ROWS_PER_PASS: Final = 384  # keeps the layers in the processor's cache


@dataclass(frozen=True, eq=False)
class Network:
    """Layers of rectified units, then one tanh. The first layer's bias is an input, always on."""

    inputs: Inputs
    weights: tuple[Array, ...]
    biases: tuple[Array, ...]  # of each layer after the first

    @classmethod
    def fresh(cls, inputs: Inputs, sizes: tuple[int, ...], rng: Generator) -> "Network":
        weights = [
            rng.standard_normal(shape, np.float32) * (2 / shape[0]) ** 0.5
            for shape in pairwise((inputs.count, *sizes, 1))
        ]
        weights[-1] *= 0.05  # it starts with hardly an opinion
        return cls(
            inputs,
            tuple(weights),
            tuple(np.zeros(layer.shape[1], np.float32) for layer in weights[1:]),
        )

    @property
    def arrays(self) -> tuple[Array, ...]:
        return self.weights + self.biases

    @property
    def size(self) -> int:
        return sum(array.size for array in self.arrays)

    def copy(self) -> "Network":
        parts = (tuple(array.copy() for array in part) for part in (self.weights, self.biases))
        return Network(self.inputs, *parts)

    def with_inputs(self, inputs: Inputs) -> "Network":
        """Return a copy with the same values, which has yet to learn what further inputs mean."""
        twin = self.copy()
        first = np.pad(twin.weights[0], ((0, inputs.count - self.inputs.count), (0, 0)))
        return Network(inputs, (first, *twin.weights[1:]), twin.biases)

    def _layers(self, words: Array) -> list[Array]:
        """Return what each layer holds, from the inputs to the one number before the tanh."""
        bits = np.unpackbits(words, axis=1, count=len(self.weights[0]), bitorder="little")
        bits = bits.astype(self.weights[0].dtype)
        layers = [bits, bits @ self.weights[0]]
        for weights, biases in zip(self.weights[1:], self.biases, strict=True):
            # NumPy takes a maximum several times faster against a row of zeros than against one.
            np.maximum(layers[-1], np.zeros(len(weights), weights.dtype), out=layers[-1])
            layers.append(layers[-1] @ weights)
            layers[-1] += biases
        return layers

    def values(self, packed: Array) -> Array:
        sums = np.empty(len(packed), self.weights[0].dtype)
        words = self.inputs.words(packed)
        for start in range(0, len(packed), _ROWS_PER_PASS):
            part = slice(start, start + _ROWS_PER_PASS)
            sums[part] = self._layers(words[part])[-1][:, 0]
        return np.tanh(sums, out=sums)

    def gradients(self, packed: Array, targets: Array) -> tuple[float, tuple[Array, ...]]:
        """Return the mean loss, and its gradient for each of `arrays`.

        The loss is cross-entropy, whose gradient before the tanh is the value less the target.
        """
        *layers, sums = self._layers(self.inputs.words(packed))
        loss = float(np.mean(np.logaddexp(sums, -sums) - targets[:, None] * sums))
        error = (np.tanh(sums) - targets[:, None]) / len(packed)
        weights = []
        biases = []
        for index in reversed(range(len(layers))):
            weights.append(layers[index].T @ error)
            if index:
                biases.append(error.sum(axis=0))
                error = error @ self.weights[index].T
                error *= layers[index] > 0
        return loss, (*reversed(weights), *reversed(biases))


class _StoredNetwork(msgspec.Struct):
    layers: Annotated[int, msgspec.Meta(ge=2, le=6)]
    gamma: Annotated[float, msgspec.Meta(ge=0, le=1)]
    searched: bool
    lines: bool = False
    oriented: bool = False


@dataclass(eq=False)
class NetworkPolicy(Policy):
    """Q(s, a) is minus the discounted value of the next position, or exact if the game ends."""

    rules: Rules
    network: Network
    gamma: float
    # A network that learned under a search has never met a win in one: the rules tell it of those.
    searched: bool = False

    def __post_init__(self) -> None:
        self.cost = len(self.rules.moves) * (0.15 + self.network.size / 35_000)

    @property
    def size(self) -> int:
        return self.network.size

    def snapshot(self) -> "NetworkPolicy":
        return replace(self)

    def stored(self) -> tuple[object, dict[str, Array]]:
        network = self.network
        arrays = {f"weights{index}": array for index, array in enumerate(network.weights)}
        arrays |= {f"biases{index}": array for index, array in enumerate(network.biases, 1)}
        inputs = network.inputs
        model = _StoredNetwork(
            len(network.weights), float(self.gamma), self.searched, inputs.lines, inputs.oriented
        )
        return model, arrays

    @classmethod
    def from_stored(cls, rules: Rules, model: dict[str, Any], read: ReadArray) -> Self:
        stored = msgspec.convert(model, _StoredNetwork)
        weights = tuple(read(f"weights{index}", ("<f4",), 2) for index in range(stored.layers))
        biases = tuple(read(f"biases{index}", ("<f4",)) for index in range(1, stored.layers))
        inputs = Inputs(rules, stored.lines, stored.oriented)
        takes, gives = zip(*(array.shape for array in weights), strict=True)
        require(
            (*takes, 1) == (inputs.count, *gives)
            and tuple(map(len, biases)) == gives[1:]
            and all(0 < units <= 4096 for units in gives)
            and all(abs(array).max() < 1000 for array in weights + biases),
            FileProblem.WRONG_MODEL,
        )
        return cls(rules, Network(inputs, weights, biases), stored.gamma, stored.searched)

    def statistics(self, size: str) -> list[str]:
        layers = self.network.weights
        widths = ", ".join(str(layer.shape[1]) for layer in layers)
        weights = np.concatenate([layer.ravel() for layer in layers])
        return [f"entries: {size}, in layers of {widths}", f"weights: {spread(weights)}"]

    def ruled(self, positions: Positions) -> Array:
        legal, after = children(self.rules, positions)
        over = self.rules.verdict(after.mine, after.theirs) != GOING
        legal[legal] = over | (self.searched & self.rules.can_win(after.mine, after.theirs))
        return legal

    def values(self, positions: Positions) -> Array:
        legal, after = children(self.rules, positions)
        verdict = self.rules.verdict(after.mine, after.theirs)
        # A quarter of the moves lead where another does.
        distinct, which = np.unique(pack(self.rules, after), return_inverse=True)
        worth = self.network.values(distinct).take(which)
        if self.searched:
            worth[self.rules.can_win(after.mine, after.theirs)] = 1
        values = np.zeros(legal.shape, np.float32)
        values[legal] = np.where(
            verdict == GOING, -self.gamma * worth, WORTH_TO_MOVER.take(verdict)
        )
        return values
