"""How the values of one column are spread."""

from dataclasses import dataclass

import numpy as np

from lesbar.reports.correlations import Floats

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
    span = highest - lowest
    if (values == values.round()).all():
        # Every bin must hold equally many whole numbers, or the histogram turns into a comb.
        bins = (values - lowest) // np.ceil((span + 1) / BINS)
    else:
        bins = np.minimum((values - lowest) / span * BINS, BINS - 1)
    mean = float(counts @ values / defined)
    sd = float(counts @ (values - mean) ** 2 / (defined - 1)) ** 0.5
    heights = np.bincount(bins.astype(int), counts).astype(int).tolist()
    return Distribution(defined, lowest, median, highest, mean, sd, heights)
