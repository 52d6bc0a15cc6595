"""The spaCy model's word vectors."""

import numpy as np

from lesbar.features.aggregators import count, rate
from lesbar.features.declare import Family
from lesbar.german.spans import select
from lesbar.german.units import words
from lesbar.german.word_vectors import has_vector, mean_vectors

family = Family("vector", "The spaCy model's word vectors.", needs=["vectors"])

_known = select(has_vector)

family.add(
    "norm",
    "L2 norm of the mean vector of the words that have one.",
    lambda t: np.linalg.norm(mean_vectors(t, weights=np.ones(len(t))), axis=1),
    length_dependent=True,
)
family.add("known", "Number of words that have a vector.", count(_known))
family.add("known_share", "Share of words that have a vector.", rate(_known, words))
