"""How the values of one column are spread."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lesbar.reports.correlations import Floats, Integers

BINS = 24


@dataclass(frozen=True)
class Distribution:
    defined: int
    lowest: float
    median: float
    highest: float
    mean: float
    sd: float
    counts: list[int]  # in bins of equal width from the lowest value to the highest


def describe(column: Floats) -> Distribution:
    """The column must have two different values."""
    values, counts = np.unique(column[~np.isnan(column)], return_counts=True)
    reached, defined = counts.cumsum(), int(counts.sum())
    median = values[np.searchsorted(reached, [(defined + 1) // 2, defined // 2 + 1])].mean()
    lowest, highest = values[0], values[-1]
    mean = float(counts @ values / defined)
    sd = float(counts @ (values - mean) ** 2 / (defined - 1)) ** 0.5
    heights = np.bincount(_bins(values), counts).astype(int).tolist()
    return Distribution(defined, lowest, median, highest, mean, sd, heights)


def histograms(samples: Sequence[Floats]) -> list[list[int]]:
    """The counts of several samples in the same bins."""
    bins = _bins(np.concatenate(samples))
    parts = np.split(bins, np.cumsum([len(sample) for sample in samples[:-1]]))
    return [np.bincount(part, minlength=bins.max(initial=0) + 1).tolist() for part in parts]


def _bins(values: Floats) -> Integers:
    above = values - values.min(initial=np.inf)
    span = above.max(initial=0)
    if (values == values.round()).all():
        # Every bin must hold equally many whole numbers, or the histogram turns into a comb.
        return (above // np.ceil((span + 1) / BINS)).astype(np.intp)
    return np.minimum(above / (span or 1) * BINS, BINS - 1).astype(np.intp)
