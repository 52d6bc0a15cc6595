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
    """Drops constant columns, takes logarithms where declared, standardises, and puts the mean where undefined."""

    kept: NDArray[np.intp]
    log: NDArray[np.bool_]
    centre: Floats
    spread: Floats
    low: Floats  # the bounds of the output
    high: Floats

    @classmethod
    def fit(cls, values: Floats, columns: Sequence[Column]) -> Self:
        log = np.array([column.log for column in columns], dtype=bool)
        logged = _logged(values.copy(), log)
        lowest, highest = np.fmin.reduce(logged), np.fmax.reduce(logged)
        kept = np.flatnonzero(highest - lowest > 1e-9 * np.abs(highest))
        logged = logged[:, kept]
        centre, spread = np.nanmean(logged, axis=0), np.nanstd(logged, axis=0)
        return cls(kept, log[kept], centre, spread, np.full(len(kept), -5.0), np.full(len(kept), 5.0))

    def transform(self, values: Floats) -> Floats:
        inputs = _logged(values.take(self.kept, axis=1), self.log)
        inputs -= self.centre
        inputs /= self.spread
        inputs[np.isnan(inputs)] = 0
        return np.clip(inputs, self.low, self.high, out=inputs)


def _logged(values: Floats, log: NDArray[np.bool_]) -> Floats:
    values[:, log] = np.log1p(np.maximum(values[:, log], 0))
    return values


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
