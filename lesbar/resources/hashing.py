"""spaCy's string hash for many strings at once, and look-up tables keyed by it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Hashes = NDArray[np.uint64]

_MULTIPLIER = np.uint64(0xC6A4A7935BD1E995)
_SHIFT = np.uint64(47)


def hash_strings(strings: Sequence[str]) -> Hashes:
    """MurmurHash64A with seed 1, equal to `spacy.strings.hash_string`, which takes a second to import."""
    data = "\udcff".join(strings).encode(errors="surrogateescape") + b"\xff" + bytes(8)  # UTF-8 never has this byte
    ends = np.flatnonzero(np.frombuffer(data, np.uint8) == 0xFF)[: len(strings)]
    starts = np.append(0, ends + 1)[:-1]
    sizes = ends - starts
    blocks = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))  # the eight bytes at every offset

    hashes = (sizes.astype(np.uint64) * _MULTIPLIER) ^ np.uint64(1)
    offset, rows = 0, np.flatnonzero(sizes >= 8)
    while len(rows):
        block = blocks[starts[rows] + offset] * _MULTIPLIER
        hashes[rows] = (hashes[rows] ^ ((block ^ (block >> _SHIFT)) * _MULTIPLIER)) * _MULTIPLIER
        offset += 8
        rows = rows[sizes[rows] >= offset + 8]
    rest = sizes % 8
    tail = blocks[starts + sizes - rest] & ((np.uint64(1) << (8 * rest).astype(np.uint64)) - np.uint64(1))
    hashes = np.where(rest > 0, (hashes ^ tail) * _MULTIPLIER, hashes)
    hashes = (hashes ^ (hashes >> _SHIFT)) * _MULTIPLIER
    return hashes ^ (hashes >> _SHIFT)


def positions(sorted_keys: Hashes, hashes: Hashes) -> NDArray[np.intp]:
    """Where each hash stands among the sorted keys, or -1."""
    if not len(sorted_keys):
        return np.full(len(hashes), -1)
    order, found = np.argsort(hashes), np.empty(len(hashes), np.intp)  # a search in order stays within the cache
    found[order] = np.minimum(np.searchsorted(sorted_keys, hashes[order]), len(sorted_keys) - 1)
    return np.where(sorted_keys[found] == hashes, found, -1)
