"""Readability formulas. Percentages run from 0 to 100, and a long word has more than six letters."""

from collections.abc import Callable

import numpy as np

from lesbar.annotation.arrays import Values, ratio
from lesbar.features import character, diversity, sentence, syllable, token
from lesbar.features.aggregators import Aggregate, Formula, count, mean, rate, share
from lesbar.features.declare import Family
from lesbar.german.units import sentences, syllables, words
from lesbar.german.word_classes import ADPOSITIONS, CONJUNCTIONS, tagged
from lesbar.german.word_shape import words_longer_than, words_with_syllables

family = Family(
    "readability", "Readability formulas. A long word has more than 6 letters, a hard one 3 or more syllables."
)

# The columns that the formulas read. Shares run from 0 to 1, so a formula takes them times 100.
WORDS, SENTENCES, SENTENCE_LENGTH = token.family["words"], sentence.family["count"], sentence.family["length"]
WORD_LENGTH, LONG_SHARE = character.family["per_word_mean"], character.family["longer_than_6_share"]
SYLLABLES, HARD_SHARE = syllable.family["per_word_mean"], syllable.family["three_or_more_share"]
MONOSYLLABLES, POLYSYLLABLE_SHARE = syllable.family["monosyllables"], syllable.family["polysyllable_share"]
_prepositions = share(lambda t: tagged(t, *ADPOSITIONS), of=words)
_conjunctions = share(lambda t: tagged(t, *CONJUNCTIONS), of=words)

# German formulas

family.add(
    "flesch_amstad",
    "German Flesch reading ease (high is easy): 180 - words per sentence - 58.5 x syllables per word.",
    Formula(lambda sl, asw: 180 - sl - 58.5 * asw, SENTENCE_LENGTH, SYLLABLES),
    source="koRpus",
)
family.add(
    "wstf1",
    "First Wiener Sachtextformel: "
    "0.1935 x %hard + 0.1672 x words per sentence + 0.1297 x %long - 0.0327 x %monosyllables - 0.875.",
    Formula(
        lambda hard, sl, long, poly: 19.35 * hard + 0.1672 * sl + 12.97 * long - 3.27 * (1 - poly) - 0.875,
        HARD_SHARE,
        SENTENCE_LENGTH,
        LONG_SHARE,
        POLYSYLLABLE_SHARE,
    ),
    source="koRpus",
)
family.add(
    "wstf2",
    "Second Wiener Sachtextformel: 0.2007 x %hard + 0.1682 x words per sentence + 0.1373 x %long - 2.779.",
    Formula(
        lambda hard, sl, long: 20.07 * hard + 0.1682 * sl + 13.73 * long - 2.779,
        HARD_SHARE,
        SENTENCE_LENGTH,
        LONG_SHARE,
    ),
    source="koRpus",
)
family.add(
    "wstf3",
    "Third Wiener Sachtextformel: 0.2963 x %hard + 0.1905 x words per sentence - 1.1144.",
    Formula(lambda hard, sl: 29.63 * hard + 0.1905 * sl - 1.1144, HARD_SHARE, SENTENCE_LENGTH),
    source="koRpus",
)
family.add(
    "wstf4",
    "Fourth Wiener Sachtextformel: 0.2744 x %hard + 0.2656 x words per sentence - 1.693.",
    Formula(lambda hard, sl: 27.44 * hard + 0.2656 * sl - 1.693, HARD_SHARE, SENTENCE_LENGTH),
    source="koRpus",
)
family.add(
    "lix",
    "LIX: words per sentence + %long.",
    Formula(lambda sl, long: sl + 100 * long, SENTENCE_LENGTH, LONG_SHARE),
    source="koRpus",
)
family.add("rix", "RIX: long words per sentence.", rate(words_longer_than(6), sentences), log=True, source="koRpus")
family.add(
    "gsmog",
    "German SMOG: sqrt(30 x hard words per sentence) - 2.",
    Formula(lambda hard, sl: np.sqrt(30 * hard * sl) - 2, HARD_SHARE, SENTENCE_LENGTH),
    source="koRpus",
)
family.add(
    "dickes_steiwer",
    "Dickes-Steiwer (high is easy): "
    "235.95993 - 73.021 x ln(word length + 1) - 12.56438 x ln(words per sentence + 1) - 50.03293 x types per word.",
    Formula(
        lambda awl, sl, ttr: 235.95993 - 73.021 * np.log1p(awl) - 12.56438 * np.log1p(sl) - 50.03293 * ttr,
        WORD_LENGTH,
        SENTENCE_LENGTH,
        diversity.family["ttr"],
    ),
    length_dependent=True,
    source="koRpus",
)
family.add(
    "traenkle_bailer1",
    "First Tränkle-Bailer formula (high is easy): "
    "224.6814 - 79.8304 x ln(word length + 1) - 12.24032 x ln(words per sentence + 1) - 1.292857 x %prepositions.",
    Formula(
        lambda awl, sl, prep: 224.6814 - 79.8304 * np.log1p(awl) - 12.24032 * np.log1p(sl) - 129.2857 * prep,
        WORD_LENGTH,
        SENTENCE_LENGTH,
        _prepositions,
    ),
    needs=["syntax"],
    source="koRpus",
)
family.add(
    "traenkle_bailer2",
    "Second Tränkle-Bailer formula (high is easy): "
    "234.1063 - 96.11069 x ln(word length + 1) - 2.05444 x %prepositions - 1.02805 x %conjunctions.",
    Formula(
        lambda awl, prep, conj: 234.1063 - 96.11069 * np.log1p(awl) - 205.444 * prep - 102.805 * conj,
        WORD_LENGTH,
        _prepositions,
        _conjunctions,
    ),
    needs=["syntax"],
    source="koRpus",
)
family.add(
    "fucks",
    "Fucks' style index: syllables per word x words per sentence, which is syllables per sentence.",
    rate(words.valued(syllables), sentences),
    log=True,
    source="koRpus",
)
family.add(
    "kuntzsch_tri",
    "Text redundancy index, on raw counts: "
    "0.449 x monosyllables - 2.467 x punctuation marks - 0.937 x foreign words (FM) - 14.417.",
    Formula(
        lambda mono, n, size, fm: np.where(n > 0, 0.449 * mono - 2.467 * (size - n) - 0.937 * fm - 14.417, np.nan),
        MONOSYLLABLES,
        WORDS,
        token.family["count"],
        count(words.where(lambda t: tagged(t, "FM"))),
    ),
    length_dependent=True,
    needs=["syntax"],
    source="koRpus",
)
family.add(
    "wheeler_smith",
    "Wheeler-Smith: 10 x words of two or more syllables per sentence.",
    Formula(lambda poly, n: 10 * ratio(poly, n), syllable.family["polysyllables"], SENTENCES),
    log=True,
    source="koRpus",
)
family.add(
    "tuldava",
    "Tuldava: syllables per word x ln(words per sentence).",
    Formula(lambda asw, sl: asw * np.log(sl), SYLLABLES, SENTENCE_LENGTH),
    source="koRpus",
)

# English formulas


def _linsear_grade(points: Values) -> Values:
    return np.where(points > 20, points / 2, points / 2 - 1)


family.add("easy_words", "Number of words with one or two syllables.", count(words_with_syllables(1, 2)), log=True)
family.add("hard_words", "Number of words with three or more syllables.", count(words_with_syllables(3)), log=True)
family.add(
    "flesch",
    "Flesch reading ease with the English constants (high is easy): "
    "206.835 - 1.015 x words per sentence - 84.6 x syllables per word.",
    Formula(lambda sl, asw: 206.835 - 1.015 * sl - 84.6 * asw, SENTENCE_LENGTH, SYLLABLES),
)
family.add(
    "gunning_fog",
    "Gunning fog: 0.4 x (words per sentence + %hard).",
    Formula(lambda sl, hard: 0.4 * (sl + 100 * hard), SENTENCE_LENGTH, HARD_SHARE),
)
family.add(
    "ari",
    "Automated readability index: 4.71 x word length + 0.5 x words per sentence - 21.43.",
    Formula(lambda awl, sl: 4.71 * awl + 0.5 * sl - 21.43, WORD_LENGTH, SENTENCE_LENGTH),
)
family.add(
    "smog",
    "SMOG grade: 1.043 x sqrt(30 x hard words per sentence) + 3.1291.",
    Formula(lambda hard, sl: 1.043 * np.sqrt(30 * hard * sl) + 3.1291, HARD_SHARE, SENTENCE_LENGTH),
)
family.add(
    "forcast",
    "FORCAST: 20 - monosyllables per 150 words / 10.",
    Formula(lambda mono, n: 20 - 150 * ratio(mono, n) / 10, MONOSYLLABLES, WORDS),
)
family.add(
    "linsear",
    "Linsear Write: r = (easy + 3 x hard words) per sentence; r / 2 if r > 20, else r / 2 - 1.",
    Formula(
        lambda easy, hard, n: _linsear_grade(ratio(easy + 3 * hard, n)),
        family["easy_words"],
        family["hard_words"],
        SENTENCES,
    ),
)


# Their variants for single sentences


def _over_sentences(formula: Callable[[Values, Values, Values], Values]) -> Aggregate:
    """The mean of a formula of each sentence's words, monosyllables and hard words."""
    mono, hard = words_with_syllables(1, 1).at, words_with_syllables(3).at
    return mean(sentences.measured(lambda each: formula(each.words(), each.within(mono), each.within(hard))))


family.add(
    "flesch_mod",
    "Farr-Jenkins-Paterson (high is easy), averaged over sentences: 1.599 x %monosyllables - 1.015 x words - 31.517.",
    _over_sentences(lambda n, mono, hard: 159.9 * mono / n - 1.015 * n - 31.517),
)
family.add(
    "smog_mod",
    "SMOG of a sentence, averaged over sentences: 3 + sqrt(hard words).",
    _over_sentences(lambda n, mono, hard: 3 + np.sqrt(hard)),
)
family.add(
    "forcast_mod",
    "FORCAST of a sentence, averaged over sentences: 20 - monosyllables / 10.",
    _over_sentences(lambda n, mono, hard: 20 - mono / 10),
)
family.add(
    "linsear_mod",
    "Linsear Write of a sentence, averaged over sentences: r = easy + 3 x hard words; r / 2 if r > 20, else r / 2 - 1.",
    _over_sentences(lambda n, mono, hard: _linsear_grade(n + 2 * hard)),
)
