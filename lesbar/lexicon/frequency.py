"""How frequent German words are, from the lists of `wordfreq`, indexed once so that no run has to import it."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from lesbar.lexicon.index import fingerprint as fingerprint
from lesbar.lexicon.index import package_folder, stored
from lesbar.resources.hashing import hash_strings, positions
from lesbar.resources.home import Arrays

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
_FIELDS = [
    ("zipf", np.float64),
    ("rank", np.int32),  # from 1, among the words of letters alone; a tie goes by the alphabet
    ("familiarity", np.float32),  # the summed frequency of the word's neighbours, in Zipf; NaN if it is unlisted
    ("informativeness", np.float32),  # log10 of the number of its neighbours; NaN if it is unlisted
    ("foreign_zipf", np.float32),  # the highest Zipf in ten other languages
]


def frequencies(forms: Sequence[str]) -> np.ndarray:
    """One record with the `_FIELDS` for each form, in any letter case and with ß or ss."""
    spellings = [form if form.isalpha() else _listed_spelling(form) for form in map(str.casefold, forms)]
    return _arrays()["records"].take(positions(_arrays()["keys"], hash_strings(spellings)))


def zipf(forms: Sequence[str]) -> NDArray[np.float64]:
    return frequencies(forms)["zipf"]


def _listed_spelling(form: str) -> str:
    """As the list writes it: hyphenated parts joined, no final point, zeros for a run of digits."""
    return _DIGIT_OF_NUMBER.sub("0", _MARKS.sub("", form)).replace("’", "'")


@cache
def _arrays() -> Arrays:
    return stored("frequency", _build)


def read_list(name: str = _GERMAN) -> tuple[list[str], NDArray[np.float64]]:
    """The words of a list, most frequent first, and their Zipf values. Slow: for building indexes."""
    from wordfreq import read_cBpack

    by_centibel = read_cBpack(str(package_folder("wordfreq") / "data" / f"{name}.msgpack.gz"))
    zipf = (900 - np.arange(len(by_centibel))) / 100
    return list(chain.from_iterable(by_centibel)), np.repeat(zipf, list(map(len, by_centibel)))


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

    # The last record is that of all unlisted words.
    records = np.array([(UNLISTED_ZIPF, last_rank, np.nan, np.nan, UNLISTED_ZIPF)], _FIELDS).repeat(len(keys) + 1)
    for (name, _), values in zip(_FIELDS, (zipf, rank, familiarity, informativeness), strict=False):
        records[name][:-1] = values[order]
    for foreign_words, foreign_zipf in map(read_list, _FOREIGN):
        rows = positions(keys, hash_strings(foreign_words))
        np.maximum.at(records["foreign_zipf"], rows[rows >= 0], foreign_zipf[rows >= 0].astype(np.float32))
    return {"keys": keys, "records": records}
