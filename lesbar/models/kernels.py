"""The covariance function of the Gaussian processes: a constant, plus a linear and a radial kernel per block."""

from dataclasses import dataclass
from types import ModuleType
from typing import Any, Literal

import numpy as np

from lesbar.models.rated import Indices
from lesbar.models.scaling import Floats

Shape = Literal["rbf", "matern"]


@dataclass(frozen=True)
class Block:
    """Some of the inputs, each with a weight, and the parameters of their two kernels."""

    inputs: Indices
    weights: Floats
    shape: Shape = "rbf"  # "matern" has the smoothness 3/2
    linear: float = 0.05  # the variances of the two kernels
    radial: float = 0.1
    lengthscale: float = 1.2

    def points(self, inputs: np.ndarray) -> Floats:
        return inputs.take(self.inputs, axis=1) * self.weights

    def covariance(self, a: Floats, b: Floats) -> Floats:
        products = a @ b.T
        if not self.radial:
            return self.linear * products
        covariance = radial(self.shape, squared_distances(products, a, b), self.lengthscale, np)
        covariance *= self.radial
        products *= self.linear
        covariance += products
        return covariance

    def variance(self, a: Floats) -> Floats:
        return self.radial + self.linear * np.vecdot(a, a)


def squared_distances(products: Floats, a: Floats, b: Floats) -> Floats:
    squares = -2 * products
    squares += np.vecdot(a, a)[:, None]
    squares += np.vecdot(b, b)
    return np.maximum(squares, 0, out=squares)


def radial(shape: Shape, squares: Any, lengthscale: Any, arrays: ModuleType) -> Any:
    """The correlation at these squared distances. `arrays` is NumPy for predicting and PyTorch for fitting."""
    if shape == "rbf":
        return arrays.exp(squares * (-0.5 / lengthscale**2))
    distances = arrays.sqrt(squares) * (3**0.5 / lengthscale)
    return (1 + distances) * arrays.exp(-distances)
