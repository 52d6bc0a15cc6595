"""The sizes of words, and the marks and symbols in them."""

import re
from collections.abc import Callable
from functools import cache

import numpy as np

from lesbar.annotation.arcs import form_matches
from lesbar.annotation.arrays import Groups, Labels, Mask, Values
from lesbar.annotation.corrections.punctuation import is_apostrophe
from lesbar.annotation.normalise import OPAQUE, plain_form
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.german.spans import Selector, Spans, select, selector
from lesbar.german.units import syllables

_ACRONYM = r"^(?![IVX]+\.?$)(?:.*-)?[A-ZÄÖÜ][a-zäöü]{0,2}[A-ZÄÖÜ]+s?(?:-|$)"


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


@derived
def letters(t: Tokens) -> Values:
    """Letters, per token; 0 unless it is a word."""
    return character_sums(t, str.isalpha) * is_word(t)


@derived
def word_length(t: Tokens) -> Values:
    """Letters and digits, per token: a hyphen or a gender mark makes no word longer."""
    return character_sums(t, str.isalnum) * is_word(t)


def letters_past_eighth(t: Tokens) -> Values:
    """Per token, as written: a hyphen or a mediopunkt starts the count again."""
    return t.written.map(_letters_past_eighth, int)


def _letters_past_eighth(written: str) -> int:
    # This only saves time.
    if len(written) <= 8 or written.isalpha():
        return max(len(written) - 8, 0)
    return sum(max(sum(map(str.isalpha, part)) - 8, 0) for part in re.split(r"(?<=\w)[-·]", written))


@derived
def has_letter(t: Tokens) -> Mask:
    return letters(t) > 0


lettered_words = select(has_letter)
numbers = select(lambda t: is_word(t) & ~has_letter(t))


@cache
def words_longer_than(length: int) -> Selector:
    return select(lambda t: word_length(t) > length)


@cache
def words_with_syllables(fewest: int, most: float = np.inf) -> Selector:
    return select(lambda t: (syllables(t) >= fewest) & (syllables(t) <= most))


@derived
def _marked(t: Tokens) -> Labels:
    """Tokens as written, but "" for the plain words, so that a search for marks and digits skips most forms."""
    marked = t.written.transform(lambda form: "" if form.isalpha() and form[1:].islower() else form)
    opaque = np.flatnonzero(t.form.isin(OPAQUE))  # the marks in a web address are none of the text's
    return marked.replaced(opaque, [""] * len(opaque))


def _matches(t: Tokens, pattern: str) -> Values:
    find = re.compile(pattern).findall
    return _marked(t).map(lambda written: len(find(written)), int)


def _marks(pattern: str) -> Selector:
    """A token once for each match of a regular expression in it, plain words aside."""
    return Selector(lambda t: Spans(t, np.repeat(np.arange(len(t)), _matches(t, pattern))))


commas = _marks(r"(?<!\d),|,(?!\d)")
opening_brackets = _marks(r"[(\[]")
quotation_marks = _marks(r"""["„“”»«‚›‹]|^['‘’]+$""").where(lambda t: ~is_apostrophe(t))
"""Finds: Er sagt [']nein['] dazu.
Ignores: Ich hab' Max' Rad. | Das ist 'ne Idee."""
colons = _marks(r"^[:;]$")
dashes = _marks(r"^[-–—]+$")
questions_and_exclamations = _marks(r"^[?!]+$")
section_signs = _marks("§")
rare_symbols = _marks(r"""^(?!.*[^\W\d_]{2}).*?[^\w.,;:!?()"'„“”‚‘’»«›‹…•·\-–—]""")
divided_words = _marks(r"^.*?\w[-·][^\W\d_]")
abbreviations = _marks(r"^(?![IVX]+\.$)(?:[^\W\d_]+[-.])*[^\W\d_]+\.$")


@selector()
def acronyms(t: Tokens) -> Mask:
    """In its `form`, a word in capitals has its ordinary case again."""
    return form_matches(t, ~_marked(t).isin(""), _ACRONYM)


@derived
def digits(t: Tokens) -> Values:
    return _matches(t, r"\d")


@selector()
def gender_inclusive_forms(t: Tokens) -> Mask:
    return _marked(t).map(_has_gender_mark, bool)


def _has_gender_mark(written: str) -> bool:
    without_mediopunkt = written.replace("·", "")
    return plain_form(without_mediopunkt) != without_mediopunkt
