"""Correlations of columns with gaps. Each uses exactly the rows on which all its columns are defined.

Throughout, `columns` holds one feature per row of the array, and NaN marks a gap.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
Flags = NDArray[np.bool_]

FEWEST_ROWS = 3  # any two points lie on a line
CHUNK_ROWS = 8192
ROUNDING = 1e-12  # a variance below this share of its terms is an error of rounding


class Pair(NamedTuple):
    """One quantity by both measures."""

    pearson: Floats
    spearman: Floats

    def take(self, indices: Integers) -> "Pair":
        return Pair(self.pearson[indices], self.spearman[indices])


def gap_patterns(columns: Floats) -> tuple[Integers, Integers]:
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
    present = ~np.isnan(columns)
    codes = np.array([_codes(column) for column in columns])
    result = np.full((len(columns), len(columns)), np.nan)
    waiting = np.ones(len(columns), dtype=bool)
    # Columns with the same gaps need one matrix product only, so the commonest pattern is left until last.
    for current in np.argsort(np.bincount(pattern), kind="stable"):
        rows = np.flatnonzero(present[examples[current]])
        members = np.flatnonzero(pattern == current)
        waiting[members] = False
        if len(rows) < FEWEST_ROWS:
            continue
        own = _unit_ranks(codes[np.ix_(members, rows)], present[np.ix_(members, rows)])
        result[np.ix_(members, members)] = own @ own.T
        others = np.flatnonzero(waiting)
        theirs = _unit_ranks(codes[np.ix_(others, rows)], present[np.ix_(others, rows)])
        their_patterns, their_pattern = np.unique(pattern[others], return_inverse=True)
        their_rows = present[np.ix_(examples[their_patterns], rows)]
        for member in members:
            ours = _unit_ranks(codes[member, rows], their_rows)
            result[member, others] = result[others, member] = np.einsum("ij,ij->i", ours[their_pattern], theirs)
    return np.clip(result, -1, 1)


def against(columns: Floats, other: Floats, *, holding: Floats | None = None) -> Pair:
    """Each column's correlation with `other`; with `holding`, the partial correlation."""
    fixed = np.array([other] if holding is None else [other, holding])
    usable = ~np.isnan(fixed).any(axis=0)
    fixed = fixed[:, usable]
    fixed_codes = np.array([_codes(column) for column in fixed])
    result = np.full((2, len(columns)), np.nan)
    for index, whole in enumerate(columns):
        column = whole[usable]
        present = ~np.isnan(column)
        if present.sum() < FEWEST_ROWS + len(fixed) - 1:
            continue
        values = np.vstack([column, fixed]).compress(present, axis=1)
        codes = np.vstack([_codes(column), fixed_codes]).compress(present, axis=1)
        result[:, index] = (
            _correlation(_unit_values(values)),
            _correlation(_unit_ranks(codes, np.ones_like(codes, bool))),
        )
    return Pair(*np.clip(result, -1, 1))


def beyond_chance(correlation: Floats, rows: Floats) -> Floats:
    """|r| less what chance exceeds one time in twenty. A ranking by it is not led by luck on a few rows."""
    return np.abs(correlation) - 1.96 / np.sqrt(np.maximum(rows - 1, 1))


def _correlation(units: Floats) -> float:
    """Of the first two unit vectors, apart from what they share with the third, if there is one."""
    pair = units[:2]
    if len(units) > 2 and not np.isnan(units[2]).any():  # what is constant anyway need not be held so
        pair = pair - np.outer(pair @ units[2], units[2])
    squares = np.einsum("ij,ij->i", pair, pair)
    return float(pair[0] @ pair[1] / np.sqrt(squares.prod())) if squares.min() > ROUNDING else np.nan


def _centre_and_spread(column: Floats) -> tuple[float, float]:
    defined = column[~np.isnan(column)]
    return (np.median(defined), np.ptp(defined) or 1.0) if len(defined) else (0.0, 1.0)


def _codes(column: Floats) -> Integers:
    """Small integers with the order and the ties of the values."""
    return np.searchsorted(np.unique(column), column)


def _unit_values(values: Floats) -> Floats:
    spread = np.ptp(values, axis=1, keepdims=True)
    return _unit((values - values.mean(axis=1, keepdims=True)) / np.where(spread > 0, spread, np.nan))


def _unit_ranks(codes: Integers, present: Flags) -> Floats:
    """Centred mid-ranks among the present cells of each row, as unit vectors; by counting, so without a sort."""
    width = int(codes.max(initial=0)) + 1
    cells = codes + width * np.arange(len(present))[:, None]
    counts = np.bincount(cells[present], minlength=width * len(present)).reshape(-1, width)
    reached = counts.cumsum(axis=1)
    total = reached[:, -1:]
    ranks = np.where(total < FEWEST_ROWS, 0.0, 2 * reached - counts - total).take(cells)
    ranks *= present
    return _unit(ranks)


def _unit(vectors: Floats) -> Floats:
    length = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None]
    vectors /= np.where(length > 0, length, np.nan)
    return vectors
