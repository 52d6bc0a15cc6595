"""What the frequency list says about each token, and how hard that makes it."""

import numpy as np

from lesbar.annotation.arrays import Indices, Mask, Values
from lesbar.annotation.tokens import Tokens, derived
from lesbar.german.spans import select
from lesbar.german.spelling import corrected, garbled_words, misspellings
from lesbar.german.units import lower, syllables
from lesbar.german.word_classes import is_verb
from lesbar.german.word_formation import compounds
from lesbar.german.word_shape import has_letter
from lesbar.lexicon.compounds import split
from lesbar.lexicon.frequency import word_list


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
def written_rows(t: Tokens) -> Indices:
    """The row of each token's form in the word list, or of the word that a misspelling stands for; -1 if unlisted."""
    return corrected(t).lookup(word_list().rows)


@derived
def written_zipf(t: Tokens) -> Values:
    """The Zipf of each token as it stands, which needs no parse."""
    return word_list().zipf[written_rows(t)]


@derived
def rows(t: Tokens, by: str) -> Indices:
    """Rows by "form" or by "lemma". The form of a separated verb is its lemma: "gibst ... ab" is "abgeben"."""
    if by == "lemma":
        return np.where(misspellings.at(t), written_rows(t), t.lemma.lookup(word_list().rows))
    verbs = separated_verbs(t)
    found = written_rows(t).copy()
    found[verbs] = rows(t, "lemma")[verbs]
    return found


@derived
def norm(t: Tokens, name: str, by: str = "form") -> Values:
    """A column of the word list, per token."""
    return getattr(word_list(), name)[rows(t, by)].astype(float)


def zipf(t: Tokens) -> Values:
    """log10 of the form's occurrences per billion words; 1 if it is unlisted."""
    return norm(t, "zipf", "form")


@derived
def rarest_part_zipf(t: Tokens) -> Values:
    """The Zipf of a compound noun's rarest part; NaN for other tokens."""
    where, lemmas = compounds(t)
    rarest = np.full(len(t), np.nan)
    if not len(lemmas):
        return rarest
    parts = [split(lemma) for lemma in lemmas.values]
    listed = word_list()
    part_zipf = listed.zipf[listed.rows([part for of_lemma in parts for part in of_lemma])]
    sizes = np.fromiter(map(len, parts), np.intp, len(parts))
    rarest[where] = np.minimum.reduceat(part_zipf, np.cumsum(sizes) - sizes)[lemmas.codes]
    return rarest


@derived
def best_zipf(t: Tokens) -> Values:
    """Per token: the highest Zipf of its form, its lemma and, for a compound, its rarest part."""
    return np.fmax(np.maximum(zipf(t), norm(t, "zipf", "lemma")), rarest_part_zipf(t))


@derived
def word_difficulty(t: Tokens) -> Values:
    """Per token: 8 - Zipf + syllables / 4, so about 1 for "die", 4 for "Antrag" and 7 or more for a rare, long word.

    The Zipf is the higher of form and lemma. A compound gets half the way from there to its rarest part, if that is
    more frequent. NaN for punctuation, numbers and separated particles. Needs "syntax".
    """
    whole = np.maximum(zipf(t), norm(t, "zipf", "lemma"))
    return np.where(is_rated(t), 8 - (whole + best_zipf(t)) / 2 + syllables(t) / 4, np.nan)


rated_words = select(is_rated)
