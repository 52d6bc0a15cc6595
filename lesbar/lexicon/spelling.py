"""Other spellings of a word: with ß, and the common word that an unknown string was probably meant to be.

Common words are indexed by how they sound, and by each way to leave out one letter (Garbe's symmetric deletion).
"""

import re
from collections.abc import Sequence
from functools import cache
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from lesbar.lexicon import dictionary, frequency
from lesbar.lexicon.compounds import is_closed_compound
from lesbar.lexicon.frequent import tabulated
from lesbar.lexicon.index import stored
from lesbar.resources.hashing import Hashes, hash_strings, positions
from lesbar.resources.home import Arrays
from lesbar.resources.vectors import WordVectors

_COMMON_ZIPF = 3.3
_LONGEST = 20
_PLAIN_WORD = re.compile(f"[A-Za-zÄÖÜäöü][a-zäöüßé]{{2,{_LONGEST - 1}}}")
_OLD_SPELLING = re.compile("(?:mu|mü|lä|da|wu|wü|pa|fa|bi)ß")
_ADJECTIVE = re.compile("(.{3,}?)(er|e?st)?e[mnrs]?")
_WITHOUT_UMLAUTS = str.maketrans("äöü", "aou")
_ENDING = re.compile("(?:e[mnrs]?|[sn]|in|innen)?$")
# In Zipf: a string this frequent is a word whatever the lexicon says, and so is one that comes near its correction.
_ESTABLISHED, _LEAD_OF_CORRECTION = 4.4, 1.2
_RARE = 2
# The shorter a string, the more words lie one slip away. Capitals ask for more, as they may be names.
_SHORTEST_SLIP, _SHORTEST_SLIP_WITH_CAPITAL = 4, 6
# Spellings that learners confuse, each reduced to one. They are applied to many words at once, one word a line.
_SOUNDS = [
    (re.compile(pattern, re.MULTILINE), sound)
    for pattern, sound in (
        ("[äáàâ]|ae", "a"), ("[öóô]|oe", "o"), ("[üúû]|ue", "u"), ("[éèê]", "e"), ("ie|y", "i"), ("ai", "ei"),
        ("sc?h", "S"), ("(?<=[aeiout])h", ""), ("ck|c(?!h)", "k"), ("tz|ts", "z"), ("ph|v", "f"), ("dt", "t"),
        (r"(.)\1", r"\1"),
    )
]  # fmt: skip


def with_sharp_s(forms: Sequence[str], vectors: WordVectors) -> list[str]:
    """Swiss "Strasse" becomes "Straße". "Masse" is about as frequent as "Maße", and stays as it is."""
    written = [form for form in forms if "ss" in form]
    others = ["ß".join(form.rsplit("ss", 1)) for form in written]
    own, standard = vectors.rows(written + others).reshape(2, -1)  # the lower its row, the more frequent a form
    changes = dict(compress(zip(written, others, strict=True), (standard >= 0) & ((own < 0) | (3 * standard < own))))
    return list(map(changes.get, forms, forms))


def corrections(forms: Sequence[str]) -> dict[str, str]:
    """The word that was probably meant, for each likely misspelling. It has "ss" for "ß", as the word list does."""
    unknown = list(filter(_PLAIN_WORD.fullmatch, compress(forms, ~dictionary.can_be(forms))))
    unknown = list(compress(unknown, ~dictionary.can_be([form[0].swapcase() + form[1:] for form in unknown])))
    unknown = [form for form in unknown if not _OLD_SPELLING.search(form)]
    listed = frequency.frequencies(unknown)
    zipf, foreign = listed["zipf"], listed["foreign_zipf"]
    folded = [form.casefold() for form in unknown]
    is_capital = np.array([form[0].isupper() for form in unknown], bool)
    # A string that other languages use is a name or a foreign word, unless it merely lacks an umlaut: "fur".
    is_used = (foreign > 2.5) | (is_capital & (zipf > 2.5))
    long_enough = np.array(list(map(len, unknown))) >= np.where(is_capital, _SHORTEST_SLIP_WITH_CAPITAL, _SHORTEST_SLIP)

    meant = np.array(_sounding_like(folded), object)
    slipped = np.flatnonzero((meant == "") & long_enough & ~is_used)
    meant[slipped] = _one_slip_from([folded[number] for number in slipped.tolist()])
    lead = frequency.zipf(meant.tolist()) - np.maximum(zipf, np.where(is_capital, foreign, foreign - 1))
    likely = (meant != "") & (zipf < _ESTABLISHED) & (lead >= _LEAD_OF_CORRECTION)
    return {
        form: word.capitalize() if form[0].isupper() else word
        for form, word in zip(compress(unknown, likely), meant[likely].tolist(), strict=True)
        if not _may_be_right(form, word)
    }


def _may_be_right(form: str, meant: str) -> bool:
    """The lexicon lacks many compounds, and some inflected forms of names, nouns and adjectives."""
    lacks_umlaut = form.lower() == meant.lower().translate(_WITHOUT_UMLAUTS)
    if not lacks_umlaut and _is_inflected_adjective(form.lower()):
        return True
    if form[0].isupper() and (form[0].lower() != meant[0].lower() and meant[0].lower() not in "äöü"):
        return True
    if form[0].isupper() and _ENDING.sub("", form.casefold()) == _ENDING.sub("", meant.casefold()):
        return True
    return len(form) > 7 and is_closed_compound(form) and not is_closed_compound(meant)


def _is_inflected_adjective(word: str) -> bool:
    """Whether a known adjective is left without the ending and the degree: "bleich-es", "ärg-st-e"."""
    if not (match := _ADJECTIVE.fullmatch(word)):
        return False
    stem, degree = match.groups("")
    stems = [stem + degree, stem, stem.translate(_WITHOUT_UMLAUTS)] if degree else [stem]
    # The lexicon takes an adjective whose forms it lacks for an adverb, or for the stem of a verb.
    kinds = dictionary.ADJECTIVE | dictionary.OTHER * (len(stem) > 4 or bool(degree))
    kinds |= dictionary.IMPERATIVE * word.endswith(("em", "es"))
    return bool(dictionary.can_be(stems, kinds).any())


def are_unknown(forms: Sequence[str]) -> NDArray[np.bool_]:
    """Whether each is a rare string of letters that is no word in any letter case, and no compound."""
    unknown = frequency.zipf(forms) < _RARE
    for spelt in (str, str.lower, str.capitalize):
        unknown[unknown] = ~dictionary.can_be(list(map(spelt, compress(forms, unknown))))
    unknown[unknown] = [form.isalpha() and not is_closed_compound(form) for form in compress(forms, unknown)]
    return unknown


@tabulated
def are_small_nouns(forms: Sequence[str]) -> NDArray[np.bool_]:
    """Whether each is a common German noun without its capital, and no other word either."""
    listed = frequency.frequencies(forms)
    found = (listed["zipf"] >= 3.5) & (listed["zipf"] > listed["foreign_zipf"] - 0.3)
    found[found] = [form.islower() and len(form) > 2 for form in compress(forms, found)]
    small = list(compress(forms, found))
    is_noun = dictionary.can_be([form.capitalize() for form in small], dictionary.NOUN)
    found[found] = is_noun & ~dictionary.can_be([form.replace("ß", "ss") for form in small])
    return found


def _sounding_like(words: Sequence[str]) -> list[str]:
    """For each casefolded word, the most frequent common word that sounds like it, or ""."""
    arrays = _arrays()
    found = positions(arrays["sounds"], hash_strings(_sounds(words)))
    return _words(np.where(found >= 0, arrays["sound_rows"][found], -1))


def _one_slip_from(words: Sequence[str]) -> list[str]:
    """For each casefolded word, the most frequent common word with one letter more, less, changed or swapped, or ""."""
    arrays, (hashes, owners) = _arrays(), _shortened(words)
    found = positions(arrays["shortened"], hashes)
    owners, rows = owners[found >= 0], arrays["shortened_rows"][found[found >= 0]]
    rarest_first = np.argsort(-rows)
    nearest = [""] * len(words)
    for owner, common in zip(owners[rarest_first].tolist(), _words(rows[rarest_first]), strict=True):
        if _is_one_slip(words[owner], common.casefold()):
            nearest[owner] = common
    return nearest


def begins_common_word(start: str) -> bool:
    """Letter case matters. If only one letter is missing, that is a slip, and does not count."""
    words, key = _alphabetical(), start.encode()
    first, end = np.searchsorted(words, [key, key + b"\xff"])
    return min(map(len, words[first:end].tolist()), default=0) >= len(key) + 2


@cache
def _alphabetical() -> np.ndarray:
    return np.sort(_arrays()["words"])


def _is_one_slip(one: str, other: str) -> bool:
    same = next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))
    one, other = one[same:], other[same:]
    return other in (one[1:], one[1::-1] + one[2:]) or other[1:] in (one, one[1:])


def _sounds(words: Sequence[str]) -> list[str]:
    lines = "\n".join(words)
    for pattern, sound in _SOUNDS:
        lines = pattern.sub(sound, lines)
    return lines.split("\n") if words else []


def _shortened(words: Sequence[str]) -> tuple[Hashes, np.ndarray]:
    """Each word whole and without each of its letters, and the word that it came from."""
    strings = [word[:at] + word[at + 1 :] for word in words for at in range(len(word) + 1)]
    return hash_strings(strings), np.repeat(np.arange(len(words)), [len(word) + 1 for word in words])


def _words(rows: np.ndarray) -> list[str]:
    return [
        word.decode() if row >= 0 else "" for row, word in zip(rows, _arrays()["words"][rows].tolist(), strict=True)
    ]


@cache
def _arrays() -> Arrays:
    return stored("spelling", _build)


def _build() -> Arrays:
    words, zipf = frequency.read_list()
    common = compress(words, zipf >= _COMMON_ZIPF)
    words = [word for word in common if word.isalpha() and 2 < len(word) <= _LONGEST]
    listed = frequency.frequencies(words)
    small, capital = dictionary.can_be(words), dictionary.can_be([word.capitalize() for word in words])
    is_german = (small | capital) & (listed["zipf"] > listed["foreign_zipf"] - 0.5)
    spelt = [word if is_small else word.capitalize() for word, is_small in zip(words, small, strict=True)]
    words, spelt = list(compress(words, is_german)), list(compress(spelt, is_german))
    # The list starts with the most frequent word, and `unique` finds the first of each.
    sounds, sound_rows = np.unique(hash_strings(_sounds(words)), return_index=True)
    hashes, owners = _shortened(words)
    shortened, firsts = np.unique(hashes, return_index=True)
    return {
        "words": np.array([word.encode() for word in spelt]),
        "sounds": sounds,
        "sound_rows": sound_rows.astype(np.int32),
        "shortened": shortened,
        "shortened_rows": owners[firsts].astype(np.int32),
    }
