"""The predictor of the bundled scorers. `training/scorers.py` fits it, and `bundled/fast.md` explains its parts.

Each part is a function of the standardised inputs. Its `slopes`, times the inputs, add up to its rise from inputs of 0.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lesbar.models.calibration import Calibration
from lesbar.models.kernels import Kernel, secant
from lesbar.models.predictors import Prediction, Predictor
from lesbar.models.scaling import Floats, Scaler


@dataclass(frozen=True)
class Line:
    weights: Floats
    offset: float

    def __call__(self, inputs: Floats) -> Floats:
        return inputs @ self.weights + self.offset


@dataclass(frozen=True)
class Network:
    """One hidden layer of SiLU units."""

    weights: NDArray[np.float16]  # (inputs, units)
    biases: Floats
    output: Line

    @cached_property
    def _weights(self) -> Floats:
        return self.weights.astype(np.float64)

    def __call__(self, inputs: Floats) -> Floats:
        return self.output(_silu(inputs @ self._weights + self.biases))

    def slopes(self, inputs: Floats) -> Floats:
        sums = inputs @ self._weights
        return (secant(_silu(sums + self.biases) - _silu(self.biases), sums) * self.output.weights) @ self._weights.T


@dataclass(frozen=True)
class Neighbours:
    """A Gaussian process's mean: each rated sentence moves the scores of those that resemble it."""

    kernel: Kernel
    anchors: NDArray[np.float16]  # the kernel's points for the rated sentences
    weights: Floats

    @cached_property
    def _anchors(self) -> Floats:
        return self.anchors.astype(np.float64)

    def __call__(self, inputs: Floats) -> Floats:
        covariance = np.zeros((len(inputs), len(self.anchors)))
        self.kernel.add_covariance(covariance, self.kernel.points(inputs), self._anchors)
        return covariance @ self.weights

    def slopes(self, inputs: Floats) -> Floats:
        return self.kernel.slopes(inputs, np.zeros_like(inputs[:1]), self._anchors, self.weights)


@dataclass(frozen=True)
class ScorerPredictor(Predictor):
    """A network for all genres, corrected by people's ratings as far as a sentence is like those that they rated."""

    scaler: Scaler
    network: Network
    topics: tuple[Neighbours, ...]
    encyclopedic: Line  # the log-odds that a sentence is encyclopedia prose; `line` and `style` count by that chance
    line: Line  # a second opinion, which takes the place of the network's by `line_share`
    line_share: float
    style: Neighbours
    sd: float
    calibration: Calibration
    scale: tuple[float, float]
    margin: float = 0.3

    def predict(self, values: Floats, texts: Sequence[str] | None = None) -> Prediction:
        mean = self._bent(self._parts(self.scaler.transform(values))[0])
        return mean, self.sd * np.sqrt(self.calibration.factor(mean))

    def _parts(self, inputs: Floats) -> tuple[Floats, Floats, Floats]:
        """The score before it is bent, the chance of encyclopedia prose, and the correction for such prose."""
        general, chance = self.network(inputs), sigmoid(self.encyclopedic(inputs))
        correction = self.line_share * (self.line(inputs) - general) + self.style(inputs)
        return general + sum(topic(inputs) for topic in self.topics) + chance * correction, chance, correction

    def _bent(self, scores: Floats) -> Floats:
        """Within `margin` of an end of the scale, scores only approach it. Clipping would tie the easiest texts."""
        inner = scores.clip(self.scale[0] + self.margin, self.scale[1] - self.margin)
        return inner + self.margin * np.sign(inner - scores) * np.expm1(-np.abs(inner - scores) / self.margin)

    def contributions(self, values: Floats) -> Floats:
        inputs = self.scaler.transform(values)
        score, chance, correction = (part[:, None] for part in self._parts(inputs))
        usual_score, usual_chance, usual_correction = self._parts(np.zeros_like(inputs[:1]))
        of_network = self.network.slopes(inputs)
        of_correction = self.line_share * (self.line.weights - of_network) + self.style.slopes(inputs)
        odds = self.encyclopedic.weights
        of_chance = secant(chance - usual_chance, (inputs @ odds)[:, None]) * odds
        # The change of a product is the change of each factor times the mean of the other.
        of_product = ((chance + usual_chance) * of_correction + (correction + usual_correction) * of_chance) / 2
        slopes = of_network + sum(topic.slopes(inputs) for topic in self.topics) + of_product
        bending = secant(self._bent(score) - self._bent(usual_score), score - usual_score, flat=1)
        return self.scaler.widened(bending * slopes * inputs, values)


def sigmoid(values: Floats) -> Floats:
    return (1 + np.tanh(values / 2)) / 2


def _silu(values: Floats) -> Floats:
    return values * sigmoid(values)
