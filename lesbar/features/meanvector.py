"""The mean word vector, one column per dimension."""

from functools import partial

from lesbar.annotation.arrays import Values
from lesbar.annotation.tokens import Tokens
from lesbar.errors import LesbarError
from lesbar.features.declare import Family
from lesbar.features.word_vectors import mean_vectors

family = Family(
    "meanvector", "The mean of the words' spaCy vectors.", source="lesbar", needs=["vectors"], default=False
)

DIMENSIONS = 300


def _dimension(t: Tokens, dimension: int) -> Values:
    means = mean_vectors(t)
    if means.shape[1] != DIMENSIONS:
        raise LesbarError(
            f"The family 'meanvector' needs word vectors with {DIMENSIONS} dimensions, but this spaCy model's have "
            f"{means.shape[1]}. Use de_core_news_lg, or leave the family out."
        )
    return means[:, dimension]


for dimension in range(DIMENSIONS):
    family.add(
        f"d{dimension:03}",
        f"Dimension {dimension} of the mean vector of the words that have one.",
        partial(_dimension, dimension=dimension),
    )
