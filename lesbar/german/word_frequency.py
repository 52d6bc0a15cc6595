"""What the frequency list says about each token, and how hard that makes it."""

import numpy as np

from lesbar.annotation.arcs import mask_of
from lesbar.annotation.arrays import Indices, Mask, Values
from lesbar.annotation.tokens import Tokens, derived
from lesbar.german.spans import select
from lesbar.german.spelling import corrected, garbled_words, misspellings
from lesbar.german.units import lower, syllables
from lesbar.german.word_classes import is_verb
from lesbar.german.word_formation import compounds
from lesbar.german.word_shape import has_letter
from lesbar.lexicon.compounds import part_measures
from lesbar.lexicon.frequency import frequencies


@derived
def _is_separated_particle(t: Tokens) -> Mask:
    """A particle that its verb's lemma holds."""
    found = t.dep.isin("svp") & is_verb(t)[t.head]
    particles, lemmas = lower(t)[found].tolist(), t.lemma[t.head[found]].tolist()
    found[found] = list(map(str.startswith, lemmas, particles))
    return found


def separated_verbs(t: Tokens) -> Indices:
    """The verbs whose lemma holds a particle that stands apart."""
    return t.head[_is_separated_particle(t)]


@derived
def is_rated(t: Tokens) -> Mask:
    """The words that are looked up: those with a letter, unless garbled. A separated particle is part of its verb."""
    return has_letter(t) & ~_is_separated_particle(t) & ~garbled_words.at(t)


@derived
def _as_written(t: Tokens) -> Values:
    """The frequencies of each token's form, or of the word that a misspelling stands for."""
    return corrected(t).lookup(frequencies)


def written_zipf(t: Tokens) -> Values:
    """The Zipf of each token as it stands, which needs no parse."""
    return _as_written(t)["zipf"]


@derived
def _of_lemmas(t: Tokens) -> Values:
    return t.lemma.lookup(frequencies)


@derived
def norm(t: Tokens, name: str, by: str = "form") -> Values:
    """A field of `frequencies`, by "form" or by "lemma". The form of "gibst ... ab" is its lemma, "abgeben"."""
    by_lemma = ~misspellings.at(t) & (by == "lemma" or mask_of(t, separated_verbs(t)))
    return np.where(by_lemma, _of_lemmas(t)[name], _as_written(t)[name]).astype(float)


def zipf(t: Tokens) -> Values:
    """log10 of the form's occurrences per billion words; 1 if it is unlisted."""
    return norm(t, "zipf", "form")


@derived
def rarest_part_zipf(t: Tokens) -> Values:
    """The Zipf of a compound noun's rarest part; NaN for other tokens."""
    where, lemmas = compounds(t)
    rarest = np.full(len(t), np.nan)
    rarest[where] = lemmas.lookup(part_measures)["rarest"]
    return rarest


@derived
def whole_zipf(t: Tokens) -> Values:
    """Per token: the higher Zipf of its form and its lemma."""
    return np.maximum(zipf(t), norm(t, "zipf", "lemma"))


@derived
def best_zipf(t: Tokens) -> Values:
    """Per token: the highest Zipf of its form, its lemma and, for a compound, its rarest part."""
    return np.fmax(whole_zipf(t), rarest_part_zipf(t))


@derived
def word_difficulty(t: Tokens) -> Values:
    """Per token: 8 - Zipf + syllables / 4, so about 1 for "die", 4 for "Antrag" and 7 or more for a rare, long word.

    The Zipf is the higher of form and lemma. A compound gets half the way from there to its rarest part, if that is
    more frequent. NaN for punctuation, numbers and separated particles. Needs "syntax".
    """
    return np.where(is_rated(t), 8 - (whole_zipf(t) + best_zipf(t)) / 2 + syllables(t) / 4, np.nan)


rated_words = select(is_rated)
