"""How frequent German words are, from the lists of `wordfreq`, indexed once so that no run has to import it."""

import importlib.util
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lesbar.resources.hashing import Hashes, hash_strings, positions
from lesbar.resources.home import Arrays, digest, index, stamp

# Zipf is log10 of the occurrences per billion words. The list ends just above this value.
UNLISTED_ZIPF = 1.0

_GERMAN = "large_de"
_FOREIGN = (
    "large_en",
    "large_fr",
    "large_nl",
    *(f"small_{code}" for code in ("da", "es", "it", "pl", "pt", "sv", "tr")),
)
_MARKS = re.compile(r"[-‐‑]|\.$")
_DIGIT_OF_NUMBER = re.compile(r"\d(?=\d)|(?<=\d)\d")


@dataclass(frozen=True)
class WordList:
    """One row per listed word, and a last row for all others, which is the row -1."""

    keys: Hashes  # sorted
    zipf: NDArray[np.float64]
    rank: NDArray[np.int32]  # from 1, among the words of letters alone; a tie goes by the alphabet
    familiarity: NDArray[np.float32]  # the summed frequency of the word's neighbours, in Zipf
    informativeness: NDArray[np.float32]  # log10 of the number of its neighbours
    foreign_zipf: NDArray[np.float32]  # the highest Zipf in ten other languages

    def rows(self, forms: Sequence[str]) -> NDArray[np.intp]:
        spellings = [form if form.isalpha() else listed_spelling(form) for form in map(str.casefold, forms)]
        return positions(self.keys, hash_strings(spellings))


def zipf(forms: Sequence[str]) -> NDArray[np.float64]:
    """Of each form, in any letter case and with ß or ss; `UNLISTED_ZIPF` if the list lacks it."""
    return word_list().zipf[word_list().rows(forms)]


def listed_spelling(form: str) -> str:
    """As the list writes it: casefolded, hyphenated parts joined, no final point, zeros for a run of digits."""
    return _DIGIT_OF_NUMBER.sub("0", _MARKS.sub("", form.casefold())).replace("’", "'")


@cache
def word_list() -> WordList:
    return WordList(**index("frequency", fingerprint(), _build))


def fingerprint() -> str:
    """Changes with the lists, and with the code that reads them."""
    return digest(stamp(map(_file, (_GERMAN, *_FOREIGN))), Path(__file__).read_bytes())


def read_list(name: str = _GERMAN) -> tuple[list[str], NDArray[np.float64]]:
    """The words of a list, most frequent first, and their Zipf values. Slow: for building indexes."""
    from wordfreq import read_cBpack

    by_centibel = read_cBpack(str(_file(name)))
    zipf = (900 - np.arange(len(by_centibel))) / 100
    return list(chain.from_iterable(by_centibel)), np.repeat(zipf, list(map(len, by_centibel)))


def _file(name: str) -> Path:
    spec = importlib.util.find_spec("wordfreq")
    assert spec and spec.origin
    return Path(spec.origin).parent / "data" / f"{name}.msgpack.gz"


def _build() -> Arrays:
    words, zipf = read_list()
    hashes = hash_strings(words)
    order = np.argsort(hashes)
    keys = hashes[order]

    alphabetic = np.fromiter(map(str.isalpha, words), bool, len(words))
    last_rank = alphabetic.sum() + 1
    rank = np.where(alphabetic, np.cumsum(alphabetic), last_rank)

    # A word's neighbours are the words with its length and its first three letters, itself included.
    _, neighbourhood = np.unique(hash_strings([f"{len(word)} {word[:3]}" for word in words]), return_inverse=True)
    familiarity = np.log10(np.bincount(neighbourhood, 10**zipf))[neighbourhood]
    informativeness = np.log10(np.bincount(neighbourhood))[neighbourhood]

    foreign_zipf = np.full(len(keys) + 1, UNLISTED_ZIPF, np.float32)
    for foreign_words, frequencies in map(read_list, _FOREIGN):
        rows = positions(keys, hash_strings(foreign_words))
        np.maximum.at(foreign_zipf, rows[rows >= 0], frequencies[rows >= 0].astype(np.float32))

    return {
        "keys": keys,
        "zipf": np.append(zipf[order], UNLISTED_ZIPF),
        "rank": np.append(rank[order], last_rank).astype(np.int32),
        "familiarity": np.append(familiarity[order], np.nan).astype(np.float32),
        "informativeness": np.append(informativeness[order], np.nan).astype(np.float32),
        "foreign_zipf": foreign_zipf,
    }
