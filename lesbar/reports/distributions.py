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
    values = column[~np.isnan(column)]
    lowest, median, highest = np.quantile(values, [0, 0.5, 1])
    span = highest - lowest
    if (values == values.round()).all():
        # Every bin must hold equally many whole numbers, or the histogram turns into a comb.
        bins = (values - lowest) // np.ceil((span + 1) / BINS)
    else:
        bins = np.minimum((values - lowest) / span * BINS, BINS - 1)
    counts = np.bincount(bins.astype(int)).tolist()
    return Distribution(len(values), lowest, median, highest, values.mean(), values.std(ddof=1), counts)
