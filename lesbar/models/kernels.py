"""The covariance function of the Gaussian processes: a constant, plus a kernel for each group of columns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from types import ModuleType
from typing import Any, Literal

import numpy as np

from lesbar.models.columns import is_encoded
from lesbar.models.dataset import Indices
from lesbar.models.scaling import Floats
from lesbar.tables.recipe import Column

Shape = Literal["rbf", "matern"]
STRIP = 16  # rows at a time for the elementwise steps, so that they stay in the CPU's cache


@dataclass(frozen=True)
class Kernel:
    """A linear plus a radial kernel on some of the inputs, each of which has a weight."""

    inputs: Indices
    weights: Floats
    shape: Shape = "rbf"  # "matern" has the smoothness 3/2
    linear: float = 0.05  # the variances of the two kernels
    radial: float = 0.1
    lengthscale: float = 1.2
    axes: Floats | None = None  # (inputs, axes): the weighted inputs are projected on these

    def points(self, inputs: np.ndarray) -> Floats:
        points = inputs.take(self.inputs, axis=1) * self.weights
        return points if self.axes is None else points @ self.axes

    def add_covariance(self, total: Floats, a: Floats, b: Floats) -> None:
        products, a_squares, b_squares = a @ b.T, np.vecdot(a, a), np.vecdot(b, b)
        for start in range(0, len(a), STRIP):
            rows = slice(start, start + STRIP)
            if self.linear:
                total[rows] += self.linear * products[rows]
            if self.radial:
                squares = squared_distances(products[rows], a_squares[rows], b_squares)
                total[rows] += self.radial * radial(self.shape, squares, self.lengthscale, np)

    def variance(self, a: Floats) -> Floats:
        return self.radial + self.linear * np.vecdot(a, a)

    def slopes(self, inputs: Floats, origin: Floats, anchors: Floats, weights: Floats) -> Floats:
        """Times `inputs - origin`, these add up to the rise of the weighted sum of covariances with the anchors."""
        points = self.points(np.vstack([origin, inputs]))
        squares = squared_distances(points @ anchors.T, np.vecdot(points, points), np.vecdot(anchors, anchors))
        heights = self.radial * weights * radial(self.shape, squares, self.lengthscale, np)
        pulls = secant(heights[1:] - heights[0], squares[1:] - squares[0])
        # A squared distance changes by (point - origin) @ (point + origin - 2 * anchor).
        along = pulls.sum(axis=1, keepdims=True) * (points[1:] + points[0]) - 2 * pulls @ anchors
        along += self.linear * weights @ anchors
        slopes = np.zeros(inputs.shape)
        slopes[:, self.inputs] = (along if self.axes is None else along @ self.axes.T) * self.weights
        return slopes


def make_kernels(columns: Sequence[Column], spreads: Floats) -> list[Kernel]:
    """One on length and rarity, one on all linguistic features, and one on each vector.

    `spreads` are the columns' standard deviations.
    """
    encoded = np.array([is_encoded(column) for column in columns])
    members: dict[str, list[int]] = {}
    for index, column in enumerate(columns):
        members.setdefault(column.family if encoded[index] or column.family == "meanvector" else "", []).append(index)
    few = [index for index, column in enumerate(columns) if "length_and_rarity" in column.sets]
    groups = [few, *members.values()] if few and few not in members.values() else members.values()
    weights = np.where(encoded, spreads, 1.0)  # an encoder's dimensions share a unit; those that vary more say more
    kernels = [Kernel(np.array(group), weights[group] / np.linalg.norm(weights[group])) for group in groups]
    if encoded.all() or not encoded.any():
        return kernels
    # Side by side, the features do best as a linear trend and the encoders as radial kernels.
    return [
        replace(kernel, linear=0.0, radial=0.15, lengthscale=1.5)
        if encoded[kernel.inputs[0]]
        else replace(kernel, linear=0.1, radial=0.0)
        for kernel in kernels
    ]


def secant(rise: Floats, run: Floats, flat: float = 0) -> Floats:
    """`rise / run`, or `flat` where the run is so short that rounding would decide."""
    return np.divide(rise, run, out=np.full(rise.shape, float(flat)), where=np.abs(run) > 1e-10)


def squared_distances(products: Floats, a_squares: Floats, b_squares: Floats) -> Floats:
    squares = -2 * products
    squares += a_squares[:, None]
    squares += b_squares
    return np.maximum(squares, 0, out=squares)


def radial(shape: Shape, squares: Any, lengthscale: Any, arrays: ModuleType) -> Any:
    """The correlation at these squared distances. `arrays` is NumPy for predicting and PyTorch for fitting."""
    if shape == "rbf":
        return arrays.exp(squares * (-0.5 / lengthscale**2))
    distances = arrays.sqrt(squares) * (3**0.5 / lengthscale)
    return (1 + distances) * arrays.exp(-distances)
