"""The common German word that an unknown string was probably meant to be.

Common words are indexed by how they sound, and by each way to leave out one letter (Garbe's symmetric deletion).
"""

import re
from collections.abc import Sequence
from functools import cache
from itertools import compress

import numpy as np

from lesbar.lexicon import dictionary, frequency
from lesbar.resources.hashing import Hashes, hash_strings, positions
from lesbar.resources.home import Arrays, digest, index
from lesbar.resources.vectors import WordVectors

_COMMON_ZIPF = 3.3
LONGEST = 20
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


def sounding_like(words: Sequence[str]) -> list[str]:
    """For each casefolded word, the most frequent common word that sounds like it, or ""."""
    arrays = _arrays()
    found = positions(arrays["sounds"], hash_strings(_sounds(words)))
    return _words(np.where(found >= 0, arrays["sound_rows"][found], -1))


def one_slip_from(words: Sequence[str]) -> list[str]:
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
    return index("spelling", digest(frequency.fingerprint(), dictionary.fingerprint()), _build)


def _build() -> Arrays:
    words, zipf = frequency.read_list()
    common = compress(words, zipf >= _COMMON_ZIPF)
    words = [word for word in common if word.isalpha() and 2 < len(word) <= LONGEST]
    listed = frequency.word_list()
    rows = listed.rows(words)
    small, capital = dictionary.can_be(words), dictionary.can_be([word.capitalize() for word in words])
    is_german = (small | capital) & (listed.zipf[rows] > listed.foreign_zipf[rows] - 0.5)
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
