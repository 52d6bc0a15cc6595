"""The spaCy model's word vectors."""

import numpy as np

from lesbar.annotation.arrays import Values
from lesbar.annotation.tokens import Tokens
from lesbar.features.declare import Family
from lesbar.german.units import per_word
from lesbar.german.word_vectors import has_vector, mean_vectors

family = Family(
    "vector", "The spaCy model's word vectors.", source="Vladika et al. 2022", needs=["vectors"], sets=["sebis"]
)


@family.feature()
def norm(t: Tokens) -> Values:
    """L2 norm of the mean vector of the words that have one."""
    return np.linalg.norm(mean_vectors(t, weights=np.ones(len(t))), axis=1)


@family.feature(log=True)
def known(t: Tokens) -> Values:
    """Number of words that have a vector."""
    return t.texts.count(has_vector(t))


@family.feature(sets=[])
def known_share(t: Tokens) -> Values:
    """Share of words that have a vector."""
    return per_word(t, known(t))
