"""Count the syllables of a token as it is read aloud."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lesbar.lexicon.frequent import tabulated
from lesbar.lexicon.nuclei import count_nuclei
from lesbar.lexicon.numbers import NUMBER, from_roman, spoken

# A number, a run of capitals, or a word; so "EU-Gesetz", "BahnCard" and "1990er" have two pieces each.
_PIECE = re.compile(rf"({NUMBER})|([A-ZÄÖÜẞ]{{2,}}s?(?![^\W\d_A-ZÄÖÜẞ]))|([^\W\d_][^\W\d_A-ZÄÖÜẞ]*)")
_ROMAN_ORDINAL = re.compile(r"(?=..+\.)X{0,3}(IX|IV|V?I{0,3})\.")
_APOSTROPHES = re.compile(r"['’]")
_HUMMED = re.compile(r"h+m+|m+h+m*|p+s+t+|p?sch+t*|br{2,}|gr{2,}|pf{2,}t*|ts+")

# Capitals are read as a word if they begin like one, unless they are too short to tell.
_SPEAKABLE = re.compile(
    r"(?=.{4})(sch[lmnrw]?|s[ptk][lr]?|s[lmnwz]|[bfgkpc][lr]?|[gk]n|[dtw]r|[ctps]h[lr]?|pf[lr]?|ps|[zt]w|[^aeiouäöü]?)"
    r"[aeiouyäöü].*|[^aeiouäöü][aeiouäöü][^aeiouäöü]|[^aeiouäöü]?(ie|ei|au)|(au|ei)[^aeiouäöü]"
    r"|ab|a[mn]|d[au]|e[rs]|i[mn]|ja|ob|so|um|wo|zu|als|alt|amt|art|ich|ih[mnr]|ist|neu|oft|ort|pro|uhr|un[dos]"
)


@tabulated
def syllable_counts(forms: Sequence[str]) -> NDArray[np.int32]:
    return np.fromiter(map(count_syllables, forms), np.int32, len(forms))


def count_syllables(form: str) -> int:
    """The syllables of one token: at least 1, or 0 if it has neither a letter nor a digit."""
    if form.isalpha() and form[1:].islower():
        return _word(form.lower())
    if _ROMAN_ORDINAL.fullmatch(form):
        return _number(f"{from_roman(form[:-1])}.")
    return sum(
        _number(number) if number else _capitals(capitals) if capitals else _word(word.lower())
        for number, capitals, word in _PIECE.findall(_APOSTROPHES.sub("", form))
    )


def _number(number: str) -> int:
    return sum(map(count_syllables, spoken(number).split()))


def _capitals(capitals: str) -> int:
    letters = capitals.removesuffix("s").lower()
    return _word(letters) if _SPEAKABLE.fullmatch(letters) else _spelled(letters)


def _word(word: str) -> int:
    return count_nuclei(word) or (1 if _HUMMED.fullmatch(word) else _spelled(word))


def _spelled(letters: str) -> int:
    return len(letters) + 2 * letters.count("y")  # Yp-si-lon
