"""The CEFR level that a reader needs for a text, from its score and a model's five cut points."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

LEVELS = ("A1", "A2", "B1", "B2", "C1", "C2")
NEAR = 0.15  # of the distance between two cuts
SHORT = 30  # words: two or three sentences


def level(cuts: Sequence[float], scores: ArrayLike) -> NDArray[np.str_]:
    """Such as "B1"; "" where there is no score. A score on a cut has the higher level."""
    scores = np.asarray(scores, float)
    return np.where(np.isnan(scores), "", np.take(LEVELS, np.searchsorted(cuts, scores, side="right")))


def between(cuts: Sequence[float], scores: ArrayLike, words: ArrayLike) -> NDArray[np.str_]:
    """Such as "A2-B1", the levels around the nearest cut, for a text that is near it or very short; else ""."""
    scores = np.asarray(scores, float)
    padded = [2 * cuts[0] - cuts[1], *cuts, 2 * cuts[-1] - cuts[-2]]
    position = np.interp(np.nan_to_num(scores), padded, np.arange(-1, len(cuts) + 1))  # cut n lies at n
    nearest = np.rint(position).clip(0, len(cuts) - 1).astype(int)
    unsure = (np.abs(position - nearest) < NEAR) | (np.asarray(words) < SHORT)
    pairs = [f"{lower}-{higher}" for lower, higher in pairwise(LEVELS)]
    return np.where(unsure & ~np.isnan(scores), np.take(pairs, nearest), "")
