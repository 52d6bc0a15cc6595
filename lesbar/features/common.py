"""The 500 most frequent words."""

import numpy as np

from lesbar.annotation.arrays import Values
from lesbar.annotation.tokens import Tokens, derived
from lesbar.features.declare import Family
from lesbar.german.word_frequency import is_rated, norm

family = Family(
    "common",
    "The 500 most frequent German word forms in wordfreq.",
    source="Vladika et al. 2022",
    needs=["syntax"],
    sets=["sebis"],
)


@derived
def _points(t: Tokens) -> Values:
    return np.maximum(501 - norm(t, "rank"), 0)


@family.feature(log=True)
def count(t: Tokens) -> Values:
    """Number of words among the 500 most frequent forms."""
    return t.texts.count(is_rated(t) & (_points(t) > 0))


@family.feature(sets=[])
def share(t: Tokens) -> Values:
    """Share of words with a letter that are among the 500 most frequent forms."""
    return t.texts.mean(_points(t) > 0, is_rated(t))


@family.feature(log=True)
def score(t: Tokens) -> Values:
    """Sum of (501 - rank) / 500 over the words among the 500 most frequent forms."""
    return t.texts.sum(_points(t), is_rated(t)) / 500
