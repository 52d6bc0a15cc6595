"""The sizes of words, and the counts of long and short ones that several families and formulas share."""

import re
from collections.abc import Callable

import numpy as np

from lesbar.annotation.arrays import Groups, Labels, Mask, Values
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.german.units import lower, syllables


@derived
def marked(t: Tokens) -> Labels:
    """Tokens as written, but "" for the plain words, so that a search for marks and digits skips most forms."""
    return t.written.transform(lambda form: "" if form.isalpha() and form[1:].islower() else form)


@derived
def marks(t: Tokens, pattern: str) -> Values:
    """Per text: the matches of a regular expression within its tokens, plain words aside."""
    find = re.compile(pattern).findall
    return t.texts.sum(marked(t).map(lambda written: len(find(written))))


@derived
def _characters(t: Tokens) -> tuple[Labels, Groups]:
    """The characters of the distinct forms, and the form of each."""
    forms = t.form.values
    points = np.frombuffer("".join(forms).encode("utf-32-le"), "<u4")
    used = np.bincount(points) > 0
    characters = Labels((used.cumsum() - 1)[points], list(map(chr, np.flatnonzero(used).tolist())))
    return characters, Groups(np.repeat(np.arange(len(forms)), list(map(len, forms))), len(forms))


@derived
def character_sums(t: Tokens, value: Callable[[str], int]) -> Values:
    """Per token: the sum of a value over its characters."""
    characters, forms = _characters(t)
    return forms.sum(characters.map(value, np.int8))[t.form.codes]


def letters(t: Tokens) -> Values:
    """Letters, per token."""
    return character_sums(t, str.isalpha)


def word_length(t: Tokens) -> Values:
    """Letters and digits, per token: a hyphen or a gender mark makes no word longer."""
    return character_sums(t, str.isalnum)


@derived
def has_letter(t: Tokens) -> Mask:
    return letters(t) > 0


@derived
def mean_word_length(t: Tokens) -> Values:
    return t.texts.mean(word_length(t), is_word(t))


@derived
def mean_syllables(t: Tokens) -> Values:
    return t.texts.mean(syllables(t), is_word(t))


@derived
def words_longer_than(t: Tokens, length: int) -> Values:
    return t.texts.count(word_length(t) > length)


@derived
def words_with_syllables(t: Tokens, fewest: int, most: float = np.inf) -> Values:
    return t.texts.count((syllables(t) >= fewest) & (syllables(t) <= most))


@derived
def is_first_of_type(t: Tokens) -> Mask:
    """The first word of its lower-cased form in its text."""
    return t.texts.firsts(lower(t), is_word(t))


@derived
def type_count(t: Tokens) -> Values:
    return t.texts.count(is_first_of_type(t))


@derived
def lower_lemma(t: Tokens) -> Labels:
    return t.lemma.transform(str.lower)


@derived
def lemma_count(t: Tokens) -> Values:
    return t.texts.count(t.texts.firsts(lower_lemma(t), is_word(t)))
