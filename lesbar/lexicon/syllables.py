"""Count the syllables of a token as it is read aloud, and those of a word as Duden splits them: by its vowel nuclei.

Every vowel is a nucleus, but a diphthong or a doubled vowel is one. `data/syllables.txt` lists the exceptions.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, groupby, product, repeat

import numpy as np
from numpy.typing import NDArray

from lesbar.lexicon.frequent import tabulated
from lesbar.lexicon.numbers import NUMBER, from_roman, spoken
from lesbar.lexicon.word_lists import read_list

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
_VOWEL = "[aeiouyäöüàáâãåæāăąèéêëēėęěìíîïīıòóôõøōőœùúûūůűýÿαάεέηήιίοόυύωώаеёиоуыэюяії]"
_DIPHTHONG = "a[aiuy]|e[eiuy]|o[ouy]|äu|ée|ie|uy"
_START, _END = "<", ">"
_ONES = repeat(1)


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


def count_nuclei(word: str) -> int:
    """For a word in lower case; 0 if it has no vowel."""
    pattern, syllables = _rules()
    return sum(map(syllables.get, pattern.findall(f"{_START}{word}{_END}"), _ONES))


@cache
def _rules() -> tuple[re.Pattern[str], dict[str, int]]:
    """A pattern that finds each exception and each other nucleus, and the syllables of the exceptions."""
    sections = dict(read_list("syllables"))
    before_seam = rf"(?:e|a(?!u))(?<=\w{{4}})(?={_any_of(sections.pop('second parts'))})"
    syllables = {"qu": 0}
    entries = list(chain.from_iterable(sections.values()))
    word_starts = tuple(entry.strip("-").replace("|", "") for entry in entries if entry[0] != "-")
    for entry in entries:
        letters = entry.strip("-").replace("|", "")
        # A match that takes up the start is found first, so -home|page- needs one to be longer than home-.
        starts = ([_START] if letters.startswith(word_starts) else []) + ([""] if entry[0] == "-" else [])
        ends = [""] if entry[-1] == "-" else [_END, "s" + _END]
        syllables |= {start + letters + end: entry.count("|") + 1 for start, end in product(starts, ends)}
    return re.compile(f"{_any_of(syllables)}|{before_seam}|{_DIPHTHONG}|{_VOWEL}"), syllables


def _any_of(strings: Iterable[str]) -> str:
    """A pattern for the longest of these strings. It branches letter by letter, so a long list costs little time."""
    branches = [
        letter + _any_of(string[1:] for string in group) if letter else ""
        for letter, group in groupby(sorted(set(strings), reverse=True), key=lambda string: string[:1])
    ]
    return branches[0] if len(branches) == 1 else f"(?:{'|'.join(branches)})"
