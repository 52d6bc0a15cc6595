"""Tokens, words and types."""

import numpy as np

from lesbar.annotation.arrays import Values, ratio
from lesbar.annotation.tokens import Tokens, is_word
from lesbar.features.declare import Family
from lesbar.german.units import per_word, word_count
from lesbar.german.word_shape import has_letter, lemma_count, type_count

family = Family("token", "Tokens, words and types.", source="Vladika et al. 2022", sets=["sebis", "ctap"])


@family.feature(log=True)
def words(t: Tokens) -> Values:
    """Number of words: tokens with a letter or a digit."""
    return word_count(t)


@family.feature(log=True)
def count(t: Tokens) -> Values:
    """Number of tokens, punctuation included."""
    return t.texts.count()


@family.feature(log=True)
def types(t: Tokens) -> Values:
    """Number of distinct lower-cased words."""
    return type_count(t)


@family.feature(log=True, needs=["syntax"], sets=["ctap"], source="CTAP")
def lemmas(t: Tokens) -> Values:
    """Number of distinct lower-cased lemmas of words."""
    return lemma_count(t)


@family.feature()
def carroll_ttr(t: Tokens) -> Values:
    """Carroll's corrected type-token ratio: types / sqrt(2 x words)."""
    return ratio(type_count(t), np.sqrt(2 * word_count(t)))


@family.feature(log=True, sets=[], source="lesbar")
def numbers(t: Tokens) -> Values:
    """Number of words without a letter: numbers, ordinals and dates in digits."""
    return t.texts.count(is_word(t) & ~has_letter(t))


@family.feature(sets=[], source="lesbar")
def numbers_per_word(t: Tokens) -> Values:
    """Share of words without a letter."""
    return per_word(t, numbers(t))
