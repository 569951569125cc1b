"""Two ways to step a network's weights down a gradient, and one to steady the result."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from ..models.network import Network
from ..rules import Array

_MOMENTUM: Final = 0.9
_MEMORY: Final = 0.99  # of each gradient's size


class Adam:
    """Each weight follows its recent gradients, divided by how large those have been."""

    def __init__(self, arrays: Sequence[Array]) -> None:
        self._arrays = arrays
        self._means = [np.zeros_like(array) for array in arrays]
        self._squares = [np.zeros_like(array) for array in arrays]
        self._steps = 0

    def step(self, gradients: Sequence[Array], rate: float) -> None:
        self._steps += 1
        # Both averages start at zero, and so run low at first.
        rate *= (1 - _MEMORY**self._steps) ** 0.5 / (1 - _MOMENTUM**self._steps)
        for index, gradient in enumerate(gradients):
            # The tiny terms keep idle averages from becoming subnormal numbers, which are slow.
            self._means[index] += (1 - _MOMENTUM) * (gradient - self._means[index] + 1e-20)
            self._arrays[index][...] -= rate * self._direction(index, gradient)

    def _direction(self, index: int, gradient: Array) -> Array:
        square = self._squares[index]
        square += (1 - _MEMORY) * (gradient * gradient - square + 1e-16)
        direction: Array = self._means[index] / np.sqrt(square)
        return direction


class Muon(Adam):
    """A descent that steps a layer equally far in all directions. It pays in a long run."""

    def _direction(self, index: int, gradient: Array) -> Array:
        if gradient.ndim == 1 or gradient.shape[1] == 1:
            return super()._direction(index, gradient)
        ahead = _MOMENTUM * self._means[index] + (1 - _MOMENTUM) * gradient
        even = _evened(ahead) if ahead.shape[0] <= ahead.shape[1] else _evened(ahead.T).T
        direction: Array = 0.3 * max(ahead.shape) ** 0.5 * even + 0.02 * self._arrays[index]
        return direction


class Average:
    """A moving average of the weights, over the latest tenth of their steps and at most `span`."""

    def __init__(self, network: Network, span: int) -> None:
        self.network = network.copy()
        self._followed = network
        self._span = span
        self._steps = 0

    def step(self) -> None:
        self._steps += 1
        share = 1 / min(1 + self._steps / 10, self._span)
        for mean, array in zip(self.network.arrays, self._followed.arrays, strict=True):
            mean += share * (array - mean)


def _evened(matrix: Array) -> Array:
    """Return the matrix with its singular values brought near 1, by Newton-Schulz steps."""
    even: Array = matrix / (np.linalg.norm(matrix) + 1e-12)
    for _ in range(4):
        square = even @ even.T
        even = 3.4445 * even + (2.0315 * (square @ square) - 4.775 * square) @ even
    return even
