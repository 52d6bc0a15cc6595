"""Raw feature values to standardised model inputs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from lesbar.tables.recipe import Column

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Scaler:
    """Drops constant columns, takes logarithms where declared, standardises, and puts the mean where undefined.

    Beyond `knee` standard deviations a value grows only by its logarithm, up to `bound`. So the order is kept,
    and a column that hardly varied in training cannot outweigh the others.
    """

    kept: NDArray[np.intp]
    log: NDArray[np.bool_]
    centre: Floats
    spread: Floats
    knee: float = 2.0
    bound: float = 4.0

    @classmethod
    def fit(cls, values: Floats, columns: Sequence[Column]) -> Self:
        log = np.array([column.log for column in columns], dtype=bool)
        centre, spread = np.zeros((2, len(columns)))
        for index, column in enumerate(values.T):  # one at a time, since the matrix may be large
            known = column[~np.isnan(column)]
            known = _log(known) if log[index] else known
            if len(known):
                centre[index], spread[index] = known.mean(), known.std()
        kept = np.flatnonzero(spread > 1e-12 * np.abs(centre))
        return cls(kept, log[kept], centre[kept], spread[kept])

    def transform(self, values: Floats) -> Floats:
        inputs = np.ascontiguousarray(values[:, self.kept], dtype=np.float64)
        inputs[:, self.log] = _log(inputs[:, self.log])
        inputs -= self.centre
        inputs /= self.spread
        flat = inputs.reshape(-1)
        unusual = np.flatnonzero(~(np.abs(flat) <= self.knee))
        damped = np.minimum(self.knee + np.log1p(np.abs(flat[unusual]) - self.knee) / 2, self.bound)
        flat[unusual] = np.nan_to_num(np.copysign(damped, flat[unusual]))
        return inputs

    def widened(self, per_input: Floats, values: Floats) -> Floats:
        """A number per input to a number per column of `values`, with 0 for the dropped columns."""
        per_column = np.zeros(values.shape)
        per_column[:, self.kept] = per_input
        return per_column


def _log(values: Floats) -> Floats:
    return np.log1p(np.maximum(values, 0))


@dataclass(frozen=True)
class Projection:
    """The leading principal components of standardised inputs."""

    centre: Floats
    axes: Floats  # (inputs, components)

    @classmethod
    def fit(cls, inputs: Floats, components: int) -> Self:
        centre = inputs.mean(axis=0)
        return cls(centre, np.linalg.svd(inputs - centre, full_matrices=False).Vh[:components].T)

    def transform(self, inputs: Floats) -> Floats:
        return (inputs - self.centre) @ self.axes
