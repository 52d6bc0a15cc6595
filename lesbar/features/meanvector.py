"""The mean word vector, one column per dimension."""

from functools import partial

import numpy as np

from lesbar.annotation.arrays import Values, ratio
from lesbar.annotation.tokens import Tokens, derived
from lesbar.errors import LesbarError
from lesbar.features.declare import Family
from lesbar.german.word_classes import is_lexical_word
from lesbar.german.word_vectors import mean_vectors, vector_lengths

family = Family(
    "meanvector",
    "What the text is about and how it is worded: a weighted mean of its words' spaCy vectors.",
    source="lesbar",
    needs=["syntax", "vectors"],
)

DIMENSIONS = 300


@derived
def _means(t: Tokens) -> Values:
    """At unit length, since frequent words have the longest vectors and would drown the others."""
    means = mean_vectors(t, weights=np.where(is_lexical_word(t), 1, 0.25), scales=ratio(1, vector_lengths(t)))
    if means.shape[1] != DIMENSIONS:
        raise LesbarError(
            f"The family 'meanvector' needs word vectors with {DIMENSIONS} dimensions, but this spaCy model's have "
            f"{means.shape[1]}. Use de_core_news_lg, or leave the family out."
        )
    return np.asfortranarray(means)


def _dimension(t: Tokens, dimension: int) -> Values:
    return _means(t)[:, dimension]


for dimension in range(DIMENSIONS):
    family.add(
        f"d{dimension:03}",
        f"Dimension {dimension} of the mean of the words' unit-length vectors; lexical words weigh 1, others 0.25.",
        partial(_dimension, dimension=dimension),
    )
