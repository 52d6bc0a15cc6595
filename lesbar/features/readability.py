"""Readability formulas. Percentages run from 0 to 100, and a long word has more than six letters."""

import numpy as np

from lesbar.annotation.arrays import Values
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.features.declare import Family
from lesbar.german.units import per_sentence, per_word, sentence_lengths, syllables, word_count
from lesbar.german.word_classes import ADPOSITIONS, CONJUNCTIONS, tagged
from lesbar.german.word_shape import (
    mean_syllables,
    mean_word_length,
    type_count,
    words_longer_than,
    words_with_syllables,
)

family = Family(
    "readability",
    "Readability formulas. A long word has more than 6 letters, a hard one 3 or more syllables.",
    source="Vladika et al. 2022",
)
_KORPUS = "koRpus"


@derived
def _sentence_length(t: Tokens) -> Values:
    return per_sentence(t, word_count(t))


@derived
def _percent_long(t: Tokens) -> Values:
    return 100 * per_word(t, words_longer_than(t, 6))


@derived
def _percent_hard(t: Tokens) -> Values:
    return 100 * per_word(t, hard_words(t))


@derived
def _percent_monosyllables(t: Tokens) -> Values:
    return 100 * per_word(t, words_with_syllables(t, 1, 1))


def _percent_tagged(t: Tokens, tags: tuple[str, ...]) -> Values:
    return 100 * t.texts.mean(tagged(t, *tags), is_word(t))


@derived
def _hard_by_sentence(t: Tokens) -> Values:
    return t.sentences.count(syllables(t) >= 3)


def _mean_over_sentences(t: Tokens, scores: Values) -> Values:
    return t.sentence_texts.mean(scores, sentence_lengths(t) > 0)


def _linsear_grade(points: Values) -> Values:
    return np.where(points > 20, points / 2, points / 2 - 1)


# German formulas


@family.feature(source=_KORPUS)
def flesch_amstad(t: Tokens) -> Values:
    """German Flesch reading ease (high is easy): 180 - words per sentence - 58.5 x syllables per word."""
    return 180 - _sentence_length(t) - 58.5 * mean_syllables(t)


@family.feature(source=_KORPUS)
def wstf1(t: Tokens) -> Values:
    """First Wiener Sachtextformel:
    0.1935 x %hard + 0.1672 x words per sentence + 0.1297 x %long - 0.0327 x %monosyllables - 0.875."""
    words = 0.1935 * _percent_hard(t) + 0.1297 * _percent_long(t) - 0.0327 * _percent_monosyllables(t)
    return words + 0.1672 * _sentence_length(t) - 0.875


@family.feature(source=_KORPUS)
def wstf2(t: Tokens) -> Values:
    """Second Wiener Sachtextformel: 0.2007 x %hard + 0.1682 x words per sentence + 0.1373 x %long - 2.779."""
    return 0.2007 * _percent_hard(t) + 0.1682 * _sentence_length(t) + 0.1373 * _percent_long(t) - 2.779


@family.feature(source=_KORPUS)
def wstf3(t: Tokens) -> Values:
    """Third Wiener Sachtextformel: 0.2963 x %hard + 0.1905 x words per sentence - 1.1144."""
    return 0.2963 * _percent_hard(t) + 0.1905 * _sentence_length(t) - 1.1144


@family.feature(source=_KORPUS)
def wstf4(t: Tokens) -> Values:
    """Fourth Wiener Sachtextformel: 0.2744 x %hard + 0.2656 x words per sentence - 1.693."""
    return 0.2744 * _percent_hard(t) + 0.2656 * _sentence_length(t) - 1.693


@family.feature(source=_KORPUS)
def lix(t: Tokens) -> Values:
    """LIX: words per sentence + %long."""
    return _sentence_length(t) + _percent_long(t)


@family.feature(log=True, source=_KORPUS)
def rix(t: Tokens) -> Values:
    """RIX: long words per sentence."""
    return per_sentence(t, words_longer_than(t, 6))


@family.feature(source=_KORPUS)
def gsmog(t: Tokens) -> Values:
    """German SMOG: sqrt(30 x hard words per sentence) - 2."""
    return np.sqrt(30 * per_sentence(t, hard_words(t))) - 2


@family.feature(source=_KORPUS)
def dickes_steiwer(t: Tokens) -> Values:
    """Dickes-Steiwer (high is easy):
    235.95993 - 73.021 x ln(word length + 1) - 12.56438 x ln(words per sentence + 1) - 50.03293 x types per word."""
    lengths = 73.021 * np.log1p(mean_word_length(t)) + 12.56438 * np.log1p(_sentence_length(t))
    return 235.95993 - lengths - 50.03293 * per_word(t, type_count(t))


@family.feature(needs=["syntax"], source=_KORPUS)
def traenkle_bailer1(t: Tokens) -> Values:
    """First Tränkle-Bailer formula (high is easy):
    224.6814 - 79.8304 x ln(word length + 1) - 12.24032 x ln(words per sentence + 1) - 1.292857 x %prepositions."""
    lengths = 79.8304 * np.log1p(mean_word_length(t)) + 12.24032 * np.log1p(_sentence_length(t))
    return 224.6814 - lengths - 1.292857 * _percent_tagged(t, ADPOSITIONS)


@family.feature(needs=["syntax"], source=_KORPUS)
def traenkle_bailer2(t: Tokens) -> Values:
    """Second Tränkle-Bailer formula (high is easy):
    234.1063 - 96.11069 x ln(word length + 1) - 2.05444 x %prepositions - 1.02805 x %conjunctions."""
    function_words = 2.05444 * _percent_tagged(t, ADPOSITIONS) + 1.02805 * _percent_tagged(t, CONJUNCTIONS)
    return 234.1063 - 96.11069 * np.log1p(mean_word_length(t)) - function_words


@family.feature(log=True, sets=["ctap"], source=_KORPUS)
def fucks(t: Tokens) -> Values:
    """Fucks' style index: syllables per word x words per sentence, which is syllables per sentence."""
    return mean_syllables(t) * _sentence_length(t)


@family.feature(needs=["syntax"], source=_KORPUS)
def kuntzsch_tri(t: Tokens) -> Values:
    """Text redundancy index, on raw counts:
    0.449 x monosyllables - 2.467 x punctuation marks - 0.937 x foreign words (FM) - 14.417."""
    punctuation, foreign = t.texts.count(~is_word(t)), t.texts.count(tagged(t, "FM") & is_word(t))
    index = 0.449 * words_with_syllables(t, 1, 1) - 2.467 * punctuation - 0.937 * foreign - 14.417
    return np.where(word_count(t) > 0, index, np.nan)


@family.feature(log=True, source=_KORPUS)
def wheeler_smith(t: Tokens) -> Values:
    """Wheeler-Smith: 10 x words of two or more syllables per sentence."""
    return 10 * per_sentence(t, words_with_syllables(t, 2))


@family.feature(source=_KORPUS)
def tuldava(t: Tokens) -> Values:
    """Tuldava: syllables per word x ln(words per sentence)."""
    return mean_syllables(t) * np.log(_sentence_length(t))


# English formulas


@family.feature(log=True, sets=["sebis"])
def easy_words(t: Tokens) -> Values:
    """Number of words with one or two syllables."""
    return words_with_syllables(t, 1, 2)


@family.feature(log=True, sets=["sebis"])
def hard_words(t: Tokens) -> Values:
    """Number of words with three or more syllables."""
    return words_with_syllables(t, 3)


@family.feature(sets=["sebis"])
def flesch(t: Tokens) -> Values:
    """Flesch reading ease with the English constants (high is easy):
    206.835 - 1.015 x words per sentence - 84.6 x syllables per word."""
    return 206.835 - 1.015 * _sentence_length(t) - 84.6 * mean_syllables(t)


@family.feature(sets=["sebis"])
def gunning_fog(t: Tokens) -> Values:
    """Gunning fog: 0.4 x (words per sentence + %hard)."""
    return 0.4 * (_sentence_length(t) + _percent_hard(t))


@family.feature(sets=["sebis"])
def ari(t: Tokens) -> Values:
    """Automated readability index: 4.71 x word length + 0.5 x words per sentence - 21.43."""
    return 4.71 * mean_word_length(t) + 0.5 * _sentence_length(t) - 21.43


@family.feature(sets=["sebis"])
def smog(t: Tokens) -> Values:
    """SMOG grade: 1.043 x sqrt(30 x hard words per sentence) + 3.1291."""
    return 1.043 * np.sqrt(30 * per_sentence(t, hard_words(t))) + 3.1291


@family.feature(sets=["sebis"])
def forcast(t: Tokens) -> Values:
    """FORCAST: 20 - monosyllables per 150 words / 10."""
    return 20 - 1.5 * _percent_monosyllables(t) / 10


@family.feature(sets=["sebis"])
def linsear(t: Tokens) -> Values:
    """Linsear Write: r = (easy + 3 x hard words) per sentence; r / 2 if r > 20, else r / 2 - 1."""
    return _linsear_grade(per_sentence(t, easy_words(t) + 3 * hard_words(t)))


# Their variants for single sentences


@family.feature(sets=["sebis"])
def flesch_mod(t: Tokens) -> Values:
    """Farr-Jenkins-Paterson (high is easy), averaged over sentences:
    1.599 x %monosyllables - 1.015 x words - 31.517."""
    percent = 100 * t.sentences.mean(syllables(t) == 1, is_word(t))
    return _mean_over_sentences(t, 1.599 * percent - 1.015 * sentence_lengths(t) - 31.517)


@family.feature(sets=["sebis"])
def smog_mod(t: Tokens) -> Values:
    """SMOG of a sentence, averaged over sentences: 3 + sqrt(hard words)."""
    return _mean_over_sentences(t, 3 + np.sqrt(_hard_by_sentence(t)))


@family.feature(sets=["sebis"])
def forcast_mod(t: Tokens) -> Values:
    """FORCAST of a sentence, averaged over sentences: 20 - monosyllables / 10."""
    return _mean_over_sentences(t, 20 - t.sentences.count(syllables(t) == 1) / 10)


@family.feature(sets=["sebis"])
def linsear_mod(t: Tokens) -> Values:
    """Linsear Write of a sentence, averaged over sentences:
    r = easy + 3 x hard words; r / 2 if r > 20, else r / 2 - 1."""
    return _mean_over_sentences(t, _linsear_grade(sentence_lengths(t) + 2 * _hard_by_sentence(t)))
