"""Counts that many families divide by."""

from lesbar.annotation.arrays import Labels, Values, ratio
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.german.syllables import count_syllables


@derived
def word_count(t: Tokens) -> Values:
    return t.texts.count(is_word(t))


@derived
def sentence_lengths(t: Tokens) -> Values:
    """Words, per sentence."""
    return t.sentences.count(is_word(t))


@derived
def sentence_count(t: Tokens) -> Values:
    """Only a text without any word has a sentence without one, which does not count."""
    return t.sentence_texts.count(sentence_lengths(t) > 0)


@derived
def lower(t: Tokens) -> Labels:
    return t.form.transform(str.lower)


@derived
def syllables(t: Tokens) -> Values:
    """Syllables, per token; 0 unless it is a word."""
    return t.form.map(count_syllables, int)


def per_word(t: Tokens, counts: Values) -> Values:
    return ratio(counts, word_count(t))


def per_sentence(t: Tokens, counts: Values) -> Values:
    return ratio(counts, sentence_count(t))
