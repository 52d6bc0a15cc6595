"""Correlations of columns with gaps. Each uses exactly the rows on which all its columns are defined.

Throughout, `columns` holds one feature per row of the array, and NaN marks a gap.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lesbar.lazy import cached_property

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
Flags = NDArray[np.bool_]

FEWEST_ROWS = 3  # any two points lie on a line
CHUNK_ROWS = 1024
ROUNDING = 1e-11  # a variance below this share of its terms is an error of rounding


class Pair(NamedTuple):
    """One quantity by both measures."""

    pearson: Floats
    spearman: Floats


class Ranks:
    """A column that can be ranked on any of its rows by counting, so with one sort in all."""

    def __init__(self, values: Floats) -> None:
        self.values = values
        codes, distinct = pd.factorize(values, sort=True)
        self._codes = (codes + 1).astype(np.min_scalar_type(len(distinct)))  # 0 is a gap
        self._counts = np.bincount(self._codes, minlength=len(distinct) + 1)

    def on(self, rows: "Rows") -> Floats:
        """The centred mid-ranks as a unit vector; NaN if they do not vary."""
        codes = rows.of(self._codes)
        if rows.is_most:
            counts = self._counts - np.bincount(self._codes[rows.others], minlength=len(self._counts))
        else:
            counts = np.bincount(codes)
        ranks = 2.0 * counts.cumsum() - counts - rows.count
        length = np.sqrt(counts @ ranks**2)
        return rows.blank_others((ranks / length if length else ranks + np.nan).take(codes))

    def rows_and_support(self, rows: "Rows") -> tuple[int, int]:
        """On how many of these rows it is defined, and on how many it departs from its commonest value."""
        counts = np.bincount(self._codes[rows.own])[1:]
        return counts.sum(), counts.sum() - counts.max(initial=0)


class Rows:
    """Some rows. If they are most, vectors keep their length and have zeros elsewhere, which spares a copy."""

    def __init__(self, chosen: Flags) -> None:
        self._chosen = chosen
        self.count = np.count_nonzero(chosen)
        self.is_most = self.count > 0.7 * len(chosen)

    @cached_property
    def own(self) -> Integers:
        return np.flatnonzero(self._chosen)

    @cached_property
    def others(self) -> Integers:
        return np.flatnonzero(~self._chosen)

    def of(self, column: np.ndarray) -> np.ndarray:
        return column if self.is_most else column.take(self.own)

    def blank_others(self, vector: Floats) -> Floats:
        if self.is_most:
            vector[self.others] = 0
        return vector

    def unit(self, values: Floats) -> Floats:
        """The centred values as a unit vector; NaN if they do not vary."""
        vector = self.blank_others(self.of(values) - values[self.own[0]])
        vector /= max(vector.max(), -vector.min()) or np.nan  # or squares might overflow
        vector -= vector.sum() / self.count
        vector = self.blank_others(vector)
        return vector / np.sqrt(vector @ vector)


def gap_patterns(columns: Floats | Sequence[Floats]) -> tuple[Integers, Integers]:
    """Number the distinct patterns of gaps. Returns each column's pattern, and the first column of each pattern."""
    numbers: dict[bytes, int] = {}
    pattern = [numbers.setdefault(np.packbits(np.isnan(column)).tobytes(), len(numbers)) for column in columns]
    return np.array(pattern, dtype=np.intp), np.unique(pattern, return_index=True)[1]


def pearson_matrix(columns: Floats) -> tuple[Floats, Floats]:
    """Pearson's r for all pairs of columns, and the number of rows behind each."""
    pattern, examples = gap_patterns(columns)
    # Around the median, the sums below do not cancel, even if a column's outliers lie in another's gaps.
    centre, spread = np.array([_centre_and_spread(column) for column in columns]).T[:, :, None]
    shared = np.zeros((len(examples), len(examples)))
    sums, squares = np.zeros((2, len(columns), len(examples)))
    products = np.zeros((len(columns), len(columns)))
    for start in range(0, columns.shape[1], CHUNK_ROWS):
        chunk = (columns[:, start : start + CHUNK_ROWS] - centre) / spread
        present = (~np.isnan(chunk[examples])).astype(float)
        chunk[np.isnan(chunk)] = 0
        shared += present @ present.T
        sums += chunk @ present.T
        squares += chunk**2 @ present.T
        products += chunk @ chunk.T
    rows, sums, squares = shared[np.ix_(pattern, pattern)], sums[:, pattern], squares[:, pattern]
    with np.errstate(divide="ignore", invalid="ignore"):
        variation = squares - sums**2 / rows
        variation[(variation <= ROUNDING * squares) | (rows < FEWEST_ROWS)] = np.nan
        return np.clip((products - sums * sums.T / rows) / np.sqrt(variation * variation.T), -1, 1), rows


def spearman_matrix(columns: Floats) -> Floats:
    """Spearman's rho for all pairs of columns. Ranks are taken anew on the rows that a pair shares."""
    pattern, examples = gap_patterns(columns)
    present = ~np.isnan(columns[examples])
    ranks = list(map(Ranks, columns))
    # Columns with the same gaps share their rows with any other, so they are ranked together.
    groups = sorted((np.flatnonzero(pattern == each) for each in range(len(examples))), key=len)
    result = np.full((len(columns), len(columns)), np.nan)
    for place, members in enumerate(groups):
        for others in groups[place:]:
            rows = Rows(present[pattern[members[0]]] & present[pattern[others[0]]])
            if rows.count < FEWEST_ROWS:
                continue
            own = np.array([ranks[member].on(rows) for member in members])
            if others is members:
                result[np.ix_(members, members)] = own @ own.T
                continue
            for start in range(0, len(others), 16):  # so many stay in the processor's cache
                some = others[start : start + 16]
                products = own @ np.array([ranks[other].on(rows) for other in some]).T
                result[np.ix_(members, some)], result[np.ix_(some, members)] = products, products.T
    return np.clip(result, -1, 1)


def unit_vectors(columns: Sequence[Ranks], fixed: Sequence[Floats]) -> Iterator[tuple[int, Rows, list[list[Floats]]]]:
    """Each column's index, the rows that it shares with all of `fixed`, and there the unit vectors of it and of them.

    Those of the values come first, then those of the ranks. A column with too few rows is left out.
    """
    fixed_ranks, usable = list(map(Ranks, fixed)), ~np.isnan(fixed).any(axis=0)
    pattern, examples = gap_patterns([column.values for column in columns])
    for each, example in enumerate(examples):
        rows = Rows(usable & ~np.isnan(columns[example].values))
        if rows.count >= FEWEST_ROWS + len(fixed) - 1:
            values, ranks = [rows.unit(other) for other in fixed], [other.on(rows) for other in fixed_ranks]
            for index in np.flatnonzero(pattern == each).tolist():
                yield index, rows, [[rows.unit(columns[index].values), *values], [columns[index].on(rows), *ranks]]


def against(columns: Sequence[Ranks], other: Floats, *, holding: Floats | None = None) -> Pair:
    """Each column's correlation with `other`; with `holding`, the partial correlation."""
    result = np.full((2, len(columns)), np.nan)
    for index, _, measures in unit_vectors(columns, [other] if holding is None else [other, holding]):
        result[:, index] = [_correlation(*units) for units in measures]
    return Pair(*np.clip(result, -1, 1))


def _correlation(first: Floats, second: Floats, held: Floats | None = None) -> float:
    """Of two unit vectors, apart from what they share with the third."""
    if held is None or np.isnan(held).any():  # what is constant anyway need not be held so
        return float(first @ second)
    shared = np.array([first @ held, second @ held])
    left = 1 - shared**2
    return float((first @ second - shared.prod()) / np.sqrt(left.prod())) if left.min() > ROUNDING else np.nan


def _centre_and_spread(column: Floats) -> tuple[float, float]:
    defined = np.sort(column)[: np.count_nonzero(~np.isnan(column))]
    return (defined[len(defined) // 2], defined[-1] - defined[0] or 1.0) if len(defined) else (0.0, 1.0)
