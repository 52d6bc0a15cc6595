"""Hashes of many strings at once, and look-up tables keyed by them."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

Hashes = NDArray[np.uint64]

_MULTIPLIER = np.uint64(0xC6A4A7935BD1E995)
_SHIFT = np.uint64(47)


def hash_strings(strings: Sequence[str]) -> Hashes:
    """The keys of our own indexes."""
    return np.fromiter(map(xxh3_64_intdigest, map(str.encode, strings)), np.uint64, len(strings))


def spacy_hashes(strings: Sequence[str]) -> Hashes:
    """MurmurHash64A with seed 1, equal to `spacy.strings.hash_string`, which takes a second to import."""
    if not len(strings):
        return np.empty(0, np.uint64)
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
    """Where each hash first stands among the sorted keys, or -1."""
    if not len(sorted_keys):
        return np.full(len(hashes), -1)
    few = len(hashes) < 100  # then the number of calls is what costs
    found = np.searchsorted(sorted_keys, hashes) if few else _interpolated(sorted_keys, hashes)
    return np.where(sorted_keys.take(found, mode="clip") == hashes, found, -1)


def _interpolated(sorted_keys: Hashes, hashes: Hashes) -> NDArray[np.intp]:
    """As `searchsorted`. Hashes are evenly spread, so this reads far less of a large table."""
    key_at = partial(sorted_keys.take, mode="clip")
    wanted, density = hashes.astype(float), len(sorted_keys) / 2**64
    guess = wanted * density
    for _ in range(3):
        guess += (wanted - key_at(guess.astype(np.intp))) * density
    found = np.maximum(guess.astype(np.intp) - 8, 0)
    for step in (8, 4, 2, 1):
        found += step * (key_at(found + step - 1) < hashes)
    missed = np.flatnonzero((key_at(found - 1) >= hashes) | (key_at(found) < hashes))
    found[missed] = np.searchsorted(sorted_keys, hashes[missed])
    return found
