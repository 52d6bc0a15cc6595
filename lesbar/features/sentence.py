"""Sentences: their number, their length and what they hold."""

import numpy as np

from lesbar.annotation.arrays import Mask, Values
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.features.declare import Family
from lesbar.german.units import per_sentence, sentence_count, sentence_lengths, syllables, word_count
from lesbar.german.word_frequency import is_rated, norm
from lesbar.german.word_shape import letters, marks, word_length

family = Family("sentence", "Sentences: their number, length and marks.", source="Vladika et al. 2022", sets=["sebis"])


@derived
def _has_words(t: Tokens) -> Mask:
    return sentence_lengths(t) > 0


@family.feature(log=True, sets=["ctap"], source="CTAP")
def count(t: Tokens) -> Values:
    """Number of sentences."""
    return sentence_count(t)


@family.feature(log=True, sets=["sebis", "ctap"])
def length(t: Tokens) -> Values:
    """Mean length of a sentence, in words."""
    return per_sentence(t, word_count(t))


@family.feature(log=True, sets=["ctap"], source="CTAP")
def length_sd(t: Tokens) -> Values:
    """Standard deviation of the length of a sentence, in words."""
    return t.sentence_texts.sd(sentence_lengths(t), _has_words(t))


@family.feature(log=True, sets=[], source="lesbar")
def length_max(t: Tokens) -> Values:
    """Length of the longest sentence, in words."""
    return t.sentence_texts.max(sentence_lengths(t), _has_words(t))


@family.feature(sets=[], source="lesbar")
def long_share(t: Tokens) -> Values:
    """Share of sentences with more than 20 words."""
    return per_sentence(t, t.sentence_texts.count(sentence_lengths(t) > 20))


@family.feature(log=True, sets=["ctap"], source="CTAP")
def letters_mean(t: Tokens) -> Values:
    """Mean length of a sentence, in letters."""
    return per_sentence(t, t.texts.sum(letters(t)))


@family.feature(log=True, sets=["ctap"], source="CTAP")
def letters_sd(t: Tokens) -> Values:
    """Standard deviation of the length of a sentence, in letters."""
    return t.sentence_texts.sd(t.sentences.sum(letters(t)), _has_words(t))


@family.feature(log=True, sets=["ctap"], source="CTAP")
def syllables_sd(t: Tokens) -> Values:
    """Standard deviation of the length of a sentence, in syllables. The mean is readability.fucks."""
    return t.sentence_texts.sd(t.sentences.sum(syllables(t)), _has_words(t))


@family.feature(log=True)
def longest_word(t: Tokens) -> Values:
    """Length of the longest word, in letters and digits."""
    return t.texts.max(word_length(t), is_word(t))


@family.feature(log=True)
def commas(t: Tokens) -> Values:
    """Number of commas, decimal commas aside."""
    return marks(t, r"(?<!\d),|,(?!\d)")


@family.feature(log=True, sets=[], source="lesbar")
def commas_mean(t: Tokens) -> Values:
    """Commas per sentence."""
    return per_sentence(t, commas(t))


@family.feature(log=True)
def parentheses(t: Tokens) -> Values:
    """Number of opening round or square brackets."""
    return marks(t, r"[(\[]")


@family.feature(log=True)
def digits(t: Tokens) -> Values:
    """Number of digits."""
    return marks(t, r"\d")


@family.feature(log=True)
def quotes(t: Tokens) -> Values:
    """Number of quotation marks, opening and closing. An apostrophe within a word is none."""
    return marks(t, r"""["„“”»«‚›‹]|^['‘’]+$""")


@family.feature(needs=["syntax"])
def wordrank(t: Tokens) -> Values:
    """Mean log10 of the frequency rank of the words with a letter. An unlisted word ranks last."""
    return t.texts.mean(np.log10(norm(t, "rank")), is_rated(t))
