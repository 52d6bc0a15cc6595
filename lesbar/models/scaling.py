"""Raw feature values to standardised model inputs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from lesbar.tables.recipe import Column

Floats = NDArray[np.float64]
_BLOCK_CELLS = 40_000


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
        count, sums, squares = np.zeros((3, len(columns)))
        origin = np.full(len(columns), np.nan)  # one of a column's own values, so that a constant has no spread
        for rows in _blocks(values):
            block = _logged(values[rows].astype(np.float64, order="C"), log)
            known = ~np.isnan(block)
            origin = np.where(np.isnan(origin), block[known.argmax(axis=0), np.arange(len(columns))], origin)
            block -= origin
            block[~known] = 0
            count, sums = count + known.sum(axis=0), sums + block.sum(axis=0)
            squares += np.einsum("ij,ij->j", block, block)
        shift = sums / count.clip(1)
        centre, spread = origin + shift, np.sqrt((squares / count.clip(1) - shift**2).clip(0))
        kept = np.flatnonzero(spread > 1e-12 * np.abs(centre))
        return cls(kept, log[kept], centre[kept], spread[kept])

    def transform(self, values: Floats) -> Floats:
        inputs = np.empty((len(values), len(self.kept)))
        for rows in _blocks(values):
            block = inputs[rows]
            block[:] = _logged(values[rows].take(self.kept, axis=1).astype(np.float64, "C", copy=False), self.log)
            block -= self.centre
            block /= self.spread
            block[np.isnan(block)] = 0
            flat = block.reshape(-1)
            unusual = np.flatnonzero(np.abs(flat) > self.knee)
            damped = np.minimum(self.knee + np.log1p(np.abs(flat[unusual]) - self.knee) / 2, self.bound)
            flat[unusual] = np.copysign(damped, flat[unusual])
        return inputs

    def widened(self, per_input: Floats, values: Floats) -> Floats:
        """A number per input to a number per column of `values`, with 0 for the dropped columns."""
        per_column = np.zeros(values.shape)
        per_column[:, self.kept] = per_input
        return per_column


def _blocks(values: Floats) -> Iterator[slice]:
    """Rows that fit into the processor's cache."""
    step = _BLOCK_CELLS // max(values.shape[1], 1) + 1
    return (slice(start, start + step) for start in range(0, len(values), step))


def _logged(block: Floats, log: NDArray[np.bool_]) -> Floats:
    """In place. Most counts are 0, and stay so."""
    flat, places = block.reshape(-1), np.flatnonzero((block != 0) & log & (block == block))
    flat[places] = np.log1p(np.maximum(flat.take(places), 0))
    return block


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
