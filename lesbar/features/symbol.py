"""Symbols, abbreviations and spellings that stop a reader."""

import re
from collections.abc import Callable
from functools import partial

from lesbar.annotation.arrays import Values
from lesbar.annotation.normalise import plain_form
from lesbar.annotation.tokens import Tokens, derived
from lesbar.features.declare import Family
from lesbar.german.units import per_word
from lesbar.german.word_shape import marked, marks

family = Family("symbol", "Symbols, abbreviations and gender-inclusive forms.", source="lesbar")

_RARE = r"""^(?!.*[^\W\d_]{2}).*?[^\w.,;:!?()"'„“”‚‘’»«›‹…•·\-–—]"""
_ABBREVIATION = re.compile(r"(?![IVX]+\.$)(?:[^\W\d_]+[-.])*[^\W\d_]+\.")
_ACRONYM = r"^(?![IVX]+\.?$)(?:.*-)?[A-ZÄÖÜ][a-zäöü]{0,2}[A-ZÄÖÜ]+s?(?:-|$)"


def _rare_symbols(t: Tokens) -> Values:
    return marks(t, _RARE)


@derived
def _abbreviations(t: Tokens) -> Values:
    return t.texts.count(marked(t).map(_ABBREVIATION.fullmatch, bool))


# Each is given as a count, and per word.
KINDS: dict[str, tuple[str, Callable[[Tokens], Values]]] = {
    "rare": ("tokens with a symbol that is no ordinary punctuation, such as §, %, €, & or =", _rare_symbols),
    "abbreviations": ('abbreviations with a point ("Abs."; "z. B." is two)', _abbreviations),
    "acronyms": ('words with an acronym ("EU", "GmbH", "US-Präsident")', partial(marks, pattern=_ACRONYM)),
}


def _per_word(t: Tokens, count: Callable[[Tokens], Values]) -> Values:
    return per_word(t, count(t))


for name, (description, count) in KINDS.items():
    family.add(name, f"Number of {description}.", count, log=True)
    family.add(f"{name}_per_word", f"Per word: {description}.", partial(_per_word, count=count))


@family.feature(log=True)
def section_signs(t: Tokens) -> Values:
    """Number of section signs (§)."""
    return marks(t, "§")


@family.feature(log=True)
def gender_inclusive(t: Tokens) -> Values:
    """Number of gender-inclusive forms: Lehrer:innen, Lehrer*in, Lehrer/-in, Lehrer(in), LehrerIn, jede:r."""
    return t.texts.count(marked(t).map(_has_gender_mark, bool))


def _has_gender_mark(written: str) -> bool:
    without_mediopunkt = written.replace("·", "")
    return plain_form(without_mediopunkt) != without_mediopunkt


@family.feature()
def divided_words(t: Tokens) -> Values:
    """Share of words that a hyphen or a mediopunkt divides."""
    return per_word(t, marks(t, r"^.*?\w[-·][^\W\d_]"))


@family.feature()
def colons(t: Tokens) -> Values:
    """Colons and semicolons per word, those within a word aside."""
    return per_word(t, marks(t, r"^[:;]$"))


@family.feature()
def dashes(t: Tokens) -> Values:
    """Dashes per word, those within a word aside."""
    return per_word(t, marks(t, r"^[-–—]+$"))


@family.feature()
def questions_and_exclamations(t: Tokens) -> Values:
    """Question and exclamation marks per word."""
    return per_word(t, marks(t, r"^[?!]+$"))
