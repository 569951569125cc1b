"""Stepping a network's weights down a gradient, and steadying the result."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from ..models.network import Network
from ..rules import Array

_MOMENTUM: Final = 0.9
_MEMORY: Final = 0.99  # of each gradient's size
_STEP: Final = 0.3  # makes a layer's step about as large as Adam's would be
_DECAY: Final = 0.02  # draws the weights towards zero


class Muon:
    """A descent that steps each layer equally far in all directions, however steep they are.

    The biases and the last layer have no such directions, and follow Adam's rule.
    """

    def __init__(self, arrays: Sequence[Array]) -> None:
        self._arrays = arrays
        self._means = [np.zeros_like(array) for array in arrays]
        self._squares = [np.zeros_like(array) for array in arrays]
        self._steps = 0

    def step(self, gradients: Sequence[Array], rate: float) -> None:
        self._steps += 1
        # Adam's two averages start at zero, and so run low at first.
        correction = (1 - _MEMORY**self._steps) ** 0.5 / (1 - _MOMENTUM**self._steps)
        parts = zip(self._arrays, gradients, self._means, self._squares, strict=True)
        for array, gradient, mean, square in parts:
            # The tiny terms keep idle averages from becoming subnormal numbers, which are slow.
            mean += (1 - _MOMENTUM) * (gradient - mean + 1e-20)
            if gradient.ndim == 1 or gradient.shape[1] == 1:
                square += (1 - _MEMORY) * (gradient * gradient - square + 1e-16)
                array -= rate * correction * mean / np.sqrt(square)
            else:
                even = _evened(_MOMENTUM * mean + (1 - _MOMENTUM) * gradient)
                array -= rate * (_STEP * max(array.shape) ** 0.5 * even + _DECAY * array)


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
    if matrix.shape[0] > matrix.shape[1]:  # the steps cost less on a wide matrix
        return _evened(matrix.T).T
    even: Array = matrix / (np.linalg.norm(matrix) + 1e-12)
    for _ in range(4):
        square = even @ even.T
        even = 3.4445 * even + (2.0315 * (square @ square) - 4.775 * square) @ even
    return even
