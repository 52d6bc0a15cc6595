"""Readability formulas. Percentages run from 0 to 100, and a long word has more than six letters."""

import re
from collections.abc import Callable
from functools import partial, reduce
from operator import add, mul
from typing import Any

import numpy as np

from lesbar.annotation.arrays import Values, ratio
from lesbar.features import character, diversity, sentence, syllable, token
from lesbar.features.aggregators import Aggregate, Compute, Formula, count, mean, rate, share
from lesbar.features.declare import Family
from lesbar.german.units import sentences, syllables, words
from lesbar.german.word_classes import ADPOSITIONS, CONJUNCTIONS, tagged
from lesbar.german.word_shape import words_longer_than, words_with_syllables

family = Family(
    "readability", "Readability formulas. A long word has more than 6 letters, a hard one 3 or more syllables."
)

WORDS, SENTENCES, SENTENCE_LENGTH = token.family["words"], sentence.family["count"], sentence.family["length"]
WORD_LENGTH, HARD_SHARE = character.family["per_word_mean"], syllable.family["three_or_more_share"]
SYLLABLES, MONOSYLLABLES = syllable.family["per_word_mean"], syllable.family["monosyllables"]


def _percent(share: Compute) -> Formula:
    return Formula(lambda share: 100 * share, share)


# What the formulas below are made of.
TERMS: dict[str, Compute] = {
    "words per sentence": SENTENCE_LENGTH,
    "word length": WORD_LENGTH,
    "syllables per word": SYLLABLES,
    "types per word": diversity.family["ttr"],
    "%hard": _percent(HARD_SHARE),
    "%long": _percent(character.family["longer_than_6_share"]),
    "%monosyllables": Formula(lambda others: 100 * (1 - others), syllable.family["polysyllable_share"]),
    "%prepositions": _percent(share(lambda t: tagged(t, *ADPOSITIONS), of=words)),
    "%conjunctions": _percent(share(lambda t: tagged(t, *CONJUNCTIONS), of=words)),
    "ln(word length + 1)": Formula(np.log1p, WORD_LENGTH),
    "ln(words per sentence + 1)": Formula(np.log1p, SENTENCE_LENGTH),
    "sqrt(30 x hard words per sentence)": Formula(
        lambda hard, sl: np.sqrt(30 * hard * sl), HARD_SHARE, SENTENCE_LENGTH
    ),
    "words of two or more syllables per sentence": Formula(ratio, syllable.family["polysyllables"], SENTENCES),
    "monosyllables per 150 words": Formula(lambda mono, n: 150 * ratio(mono, n), MONOSYLLABLES, WORDS),
    "monosyllables": Formula(lambda mono, n: np.where(n > 0, mono, np.nan), MONOSYLLABLES, WORDS),
    "punctuation marks": Formula(np.subtract, token.family["count"], WORDS),
    "foreign words (FM)": count(words.where(lambda t: tagged(t, "FM"))),
}


def _add_sum(name: str, title: str, formula: str, **options: Any) -> None:
    """Declare a weighted sum of `TERMS` and a constant, which is computed as it is printed."""
    summands = re.findall(r"(- )?([\d.]+)?(?: x )?((?:\(.*?\)|[^+-])*)(?:\+ )?", formula)[:-1]
    weights = {term.strip(): float(number or 1) * (-1 if minus else 1) for minus, number, term in summands}
    constant = weights.pop("", 0)
    compute = Formula(
        lambda *terms: reduce(add, map(mul, weights.values(), terms)) + constant, *(TERMS[t] for t in weights)
    )
    family.add(name, f"{title}: {formula}.", compute, **options)


# German formulas

_add_korpus = partial(_add_sum, source="koRpus")
_add_korpus(
    "flesch_amstad", "German Flesch reading ease (high is easy)", "180 - words per sentence - 58.5 x syllables per word"
)
for name, ordinal, formula in (
    (
        "wstf1",
        "First",
        "0.1935 x %hard + 0.1672 x words per sentence + 0.1297 x %long - 0.0327 x %monosyllables - 0.875",
    ),
    ("wstf2", "Second", "0.2007 x %hard + 0.1682 x words per sentence + 0.1373 x %long - 2.779"),
    ("wstf3", "Third", "0.2963 x %hard + 0.1905 x words per sentence - 1.1144"),
    ("wstf4", "Fourth", "0.2744 x %hard + 0.2656 x words per sentence - 1.693"),
):
    _add_korpus(name, f"{ordinal} Wiener Sachtextformel", formula)
_add_korpus("lix", "LIX", "words per sentence + %long")
family.add("rix", "RIX: long words per sentence.", rate(words_longer_than(6), sentences), log=True, source="koRpus")
_add_korpus("gsmog", "German SMOG", "sqrt(30 x hard words per sentence) - 2")
_add_korpus(
    "dickes_steiwer",
    "Dickes-Steiwer (high is easy)",
    "235.95993 - 73.021 x ln(word length + 1) - 12.56438 x ln(words per sentence + 1) - 50.03293 x types per word",
    length_dependent=True,
)
_add_korpus(
    "traenkle_bailer1",
    "First Tränkle-Bailer formula (high is easy)",
    "224.6814 - 79.8304 x ln(word length + 1) - 12.24032 x ln(words per sentence + 1) - 1.292857 x %prepositions",
    needs=["syntax"],
)
_add_korpus(
    "traenkle_bailer2",
    "Second Tränkle-Bailer formula (high is easy)",
    "234.1063 - 96.11069 x ln(word length + 1) - 2.05444 x %prepositions - 1.02805 x %conjunctions",
    needs=["syntax"],
)
family.add(
    "fucks",
    "Fucks' style index: syllables per word x words per sentence, which is syllables per sentence.",
    rate(words.valued(syllables), sentences),
    log=True,
    source="koRpus",
)
_add_korpus(
    "kuntzsch_tri",
    "Text redundancy index, on raw counts",
    "0.449 x monosyllables - 2.467 x punctuation marks - 0.937 x foreign words (FM) - 14.417",
    length_dependent=True,
    needs=["syntax"],
)
_add_korpus("wheeler_smith", "Wheeler-Smith", "10 x words of two or more syllables per sentence", log=True)
family.add(
    "tuldava",
    "Tuldava: syllables per word x ln(words per sentence).",
    Formula(lambda asw, sl: asw * np.log(sl), SYLLABLES, SENTENCE_LENGTH),
    source="koRpus",
)

# English formulas


def _linsear_grade(points: Values) -> Values:
    return np.where(points > 20, points / 2, points / 2 - 1)


family.add("easy_words", "Number of words with one or two syllables.", count(words_with_syllables(1, 2)))
family.add("hard_words", "Number of words with three or more syllables.", count(words_with_syllables(3)))
_add_sum(
    "flesch",
    "Flesch reading ease with the English constants (high is easy)",
    "206.835 - 1.015 x words per sentence - 84.6 x syllables per word",
)
_add_sum("gunning_fog", "Gunning fog", "0.4 x words per sentence + 0.4 x %hard")
_add_sum("ari", "Automated readability index", "4.71 x word length + 0.5 x words per sentence - 21.43")
_add_sum("smog", "SMOG grade", "1.043 x sqrt(30 x hard words per sentence) + 3.1291")
_add_sum("forcast", "FORCAST", "20 - 0.1 x monosyllables per 150 words")
_EASY, _HARD = family["easy_words"], family["hard_words"]
family.add(
    "linsear",
    "Linsear Write: r = (easy + 3 x hard words) per sentence; r / 2 if r > 20, else r / 2 - 1.",
    Formula(lambda easy, hard, n: _linsear_grade(ratio(easy + 3 * hard, n)), _EASY, _HARD, SENTENCES),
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
