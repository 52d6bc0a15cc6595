"""Syllables, as Duden splits words and as numbers and abbreviations are read aloud."""

from lesbar.annotation.arrays import Values, ratio
from lesbar.annotation.tokens import Tokens, is_word
from lesbar.features.declare import Family
from lesbar.german.units import per_word, syllables, word_count
from lesbar.german.word_shape import is_first_of_type, mean_syllables, type_count, words_with_syllables

family = Family("syllable", "Syllables, with numbers as they are read aloud.", source="CTAP", sets=["ctap"])


@family.feature(log=True, sets=["sebis", "ctap"])
def total(t: Tokens) -> Values:
    """Number of syllables."""
    return t.texts.sum(syllables(t))


@family.feature(sets=["sebis", "ctap"])
def per_word_mean(t: Tokens) -> Values:
    """Mean number of syllables of a word."""
    return mean_syllables(t)


@family.feature()
def per_word_sd(t: Tokens) -> Values:
    """Standard deviation of the number of syllables of a word."""
    return t.texts.sd(syllables(t), is_word(t))


@family.feature(log=True, sets=[], source="lesbar")
def per_word_max(t: Tokens) -> Values:
    """The most syllables of any word."""
    return t.texts.max(syllables(t), is_word(t))


@family.feature(log=True, sets=["sebis"], source="Vladika et al. 2022")
def monosyllables(t: Tokens) -> Values:
    """Number of words with one syllable."""
    return word_count(t) - polysyllables(t)


@family.feature(log=True)
def polysyllables(t: Tokens) -> Values:
    """Number of words with two or more syllables."""
    return words_with_syllables(t, 2)


@family.feature()
def polysyllable_share(t: Tokens) -> Values:
    """Share of words with two or more syllables."""
    return per_word(t, polysyllables(t))


@family.feature(log=True)
def polysyllable_types(t: Tokens) -> Values:
    """Number of distinct lower-cased words with two or more syllables."""
    return t.texts.count(is_first_of_type(t) & (syllables(t) >= 2))


@family.feature()
def polysyllable_type_share(t: Tokens) -> Values:
    """Share of the distinct lower-cased words that have two or more syllables."""
    return ratio(polysyllable_types(t), type_count(t))


@family.feature(sets=[], source="lesbar")
def three_or_more_share(t: Tokens) -> Values:
    """Share of words with three or more syllables."""
    return per_word(t, words_with_syllables(t, 3))


@family.feature(sets=[], source="lesbar")
def five_or_more_share(t: Tokens) -> Values:
    """Share of words with five or more syllables."""
    return per_word(t, words_with_syllables(t, 5))
