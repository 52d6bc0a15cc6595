"""Tokens, words and types."""

import numpy as np

from lesbar.annotation.arrays import ratio
from lesbar.features.aggregators import Formula, count, rate
from lesbar.features.declare import Family
from lesbar.german.units import lemmas, tokens, types, words
from lesbar.german.word_shape import numbers

family = Family("token", "Tokens, words and types.")

family.add("words", "Number of words: tokens with a letter or a digit.", count(words))
family.add("count", "Number of tokens, punctuation included; an address or emoticon is none.", count(tokens))
family.add("types", "Number of distinct lower-cased words.", count(types))
family.add("lemmas", "Number of distinct lower-cased lemmas of words.", count(lemmas), needs=["syntax"])
family.add(
    "carroll_ttr",
    "Carroll's corrected type-token ratio: types / sqrt(2 x words).",
    Formula(lambda v, n: ratio(v, np.sqrt(2 * n)), family["types"], family["words"]),
    length_dependent=True,
)
family.add("numbers", "Number of words without a letter: numbers, ordinals and dates in digits.", count(numbers))
family.add("numbers_per_word", "Share of words without a letter.", rate(numbers, words))
