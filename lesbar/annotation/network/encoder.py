"""spaCy's tok2vec: an embedding of each distinct word form, and convolutions over each sentence."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lesbar.annotation.arrays import Indices, Labels, Mask
from lesbar.annotation.network.choices import CHUNK, Floats
from lesbar.annotation.network.export import Weights
from lesbar.resources.hashing import Hashes, hash_strings
from lesbar.resources.vectors import WordVectors


class _ShapeOfCharacter(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = chr(code)
        letter = "X" if character.isupper() else "x"
        self[code] = letter if character.isalpha() else "d" if character.isdigit() else character
        return self[code]


_SHAPES = _ShapeOfCharacter()
_LONG_RUN = re.compile(r"(.)\1{4,}")


@dataclass(frozen=True)
class Sentences:
    """What the networks read. Each sentence is parsed alone."""

    form: Labels
    space: Mask
    lengths: Indices
    weights: Weights
    vectors: WordVectors

    @cached_property
    def _types(self) -> tuple[Indices, Indices]:
        """The embedding depends on the form and the space after it: the distinct pairs, and each token's pair."""
        return np.unique(2 * self.form.codes + self.space, return_inverse=True)

    @cached_property
    def _attributes(self) -> dict[str, tuple[Hashes, Indices]]:
        """The ids of an attribute's values, and which of them each distinct pair has."""
        codes, space = np.divmod(self._types[0], 2)
        forms, norms = self.form.values, self.weights.meta["norms"]
        shapes = Labels.of([form.translate(_SHAPES) if len(form) < 100 else "LONG" for form in forms])
        strings = {
            "NORM": Labels.of([norms.get(form) or form.lower() for form in forms]),
            "PREFIX": Labels.of([form[0] for form in forms]),
            "SUFFIX": Labels.of([form[-3:] for form in forms]),
            "SHAPE": shapes.transform(lambda shape: _LONG_RUN.sub(r"\1\1\1\1", shape)),
        }
        flags = np.array([0, 1], np.uint64)
        attributes = {name: (self._string_ids(labels.values), labels.codes[codes]) for name, labels in strings.items()}
        return {**attributes, "SPACY": (flags, space), "IS_SPACE": (flags, np.zeros_like(space))}

    @cached_property
    def _word_vectors(self) -> Floats:
        return self.vectors.of(self.form.values)

    def _string_ids(self, strings: Sequence[str]) -> Hashes:
        ids, symbols = hash_strings(strings), self.weights.meta["symbols"]
        for symbol in symbols.keys() & strings:
            ids[strings.index(symbol)] = symbols[symbol]
        return ids

    def encode(self, name: str) -> Floats:
        """One row per token, with a last column of ones."""
        arrays, depth = self.weights.arrays, self.weights.meta[f"{name}.encoder"]["depth"]
        embedded = self._embed(name)
        # As in spaCy, `depth` empty places keep the sentences from seeing each other. Each starts at an even place.
        room = self.lengths + depth + (self.lengths + depth) % 2
        gaps = np.cumsum(room - self.lengths) - (room - self.lengths) + depth + depth % 2
        pair, parity = np.divmod(np.arange(len(self.form)) + np.repeat(gaps, self.lengths), 2)
        types = np.full((2, pair[-1] + depth // 2 + 4), -1)
        types[parity, pair + 1] = self._types[1]
        state = embedded.take(types, axis=1)
        for layer in range(1, depth + 1):
            _convolve(state, arrays[f"{name}.maxout{layer}"], arrays[f"{name}.norm{layer}"])
        encoded = np.ones((len(state) + 1, len(pair)), np.float32)
        state.reshape(len(state), -1).take(parity * types.shape[1] + pair + 1, axis=1, out=encoded[:-1], mode="clip")
        return encoded.T

    def _embed(self, name: str) -> Floats:
        """One column per distinct pair, and a last one of zeros."""
        arrays, count = self.weights.arrays, len(self._types[0])
        weights, norm = arrays[f"{name}.maxout0"], arrays[f"{name}.norm0"]
        parts = []
        for attribute, seed in self.weights.meta[f"{name}.encoder"]["seeds"].items():
            table, (ids, which) = arrays[f"{name}.{attribute}"], self._attributes[attribute]
            first, second, third, fourth = table[_four_hashes(ids, seed) % len(table)]
            parts.append((first + second + third + fourth, which))
        if f"{name}.vectors" in arrays:
            parts.append((self._word_vectors @ arrays[f"{name}.vectors"], self._types[0] // 2))

        width = norm.shape[1]
        embedded = np.empty((width, count + 1), np.float32)
        inputs = np.ones((min(CHUNK, count), len(weights)), np.float32)
        for start in range(0, count, CHUNK):
            size = min(CHUNK, count - start)
            for number, (rows, which) in enumerate(parts):
                inputs[:size, number * width : (number + 1) * width] = rows[which[start : start + size]]
            embedded[:, start : start + size] = _maxout_norm(weights.T @ inputs[:size].T, norm)
        embedded[:, count:] = 0
        return embedded


def _four_hashes(ids: Hashes, seed: int) -> Hashes:
    """Thinc's `Ops.hash`."""

    def finish(state: Hashes) -> Hashes:
        for multiplier in (0xFF51AFD7ED558CCD, 0xC4CEB9FE1A85EC53):
            state = (state ^ (state >> 33)) * np.uint64(multiplier)
        return state ^ (state >> 33)

    first = ids * np.uint64(0x87C37B91114253D5)
    first = (((first << 31) | (first >> 33)) * np.uint64(0x4CF5AD432745937F) ^ (seed ^ 8)) + (seed ^ 8)
    first, second = finish(first), finish(first + (seed ^ 8))
    first += second
    second += first
    return np.stack([first & 0xFFFFFFFF, first >> 32, second & 0xFFFFFFFF, second >> 32])


def _convolve(state: Floats, weights: Floats, norm: Floats) -> None:
    """One residual layer, in place, by Winograd's F(2, 3): four products give two outputs, where six would.

    `state` is (unit, even or odd, pair of places), which keeps NumPy's inner loops long. The outer pairs stay empty.
    """
    width, pairs = len(state), state.shape[2] - 2
    even, odd = state[:, 0], state[:, 1]
    inputs = np.ones((4, width + 1, min(CHUNK // 2, pairs)), np.float32)
    odd_before = odd[:, 0].copy()
    for start in range(1, pairs + 1, CHUNK // 2):
        size = min(CHUNK // 2, pairs + 1 - start)
        here, chunk = slice(start, start + size), inputs[:, :, :size]
        np.subtract(odd[:, start - 1 : here.stop - 1], odd[:, here], out=chunk[0, :width])
        chunk[0, :width, 0] = odd_before - odd[:, start]  # the chunk before has changed it
        odd_before = odd[:, here.stop - 1].copy()
        np.add(even[:, here], odd[:, here], out=chunk[1, :width])
        np.subtract(odd[:, here], even[:, here], out=chunk[2, :width])
        np.subtract(even[:, here], even[:, start + 1 : here.stop + 1], out=chunk[3, :width])
        first, second, third, fourth = weights @ chunk
        first += second
        first += third
        second -= third
        second -= fourth
        even[:, here] += _maxout_norm(first, norm)
        odd[:, here] += _maxout_norm(second, norm)


def _maxout_norm(pieces: Floats, norm: Floats) -> Floats:
    gain, bias = norm[:, :, None]
    values, *others = pieces.reshape(-1, len(gain), pieces.shape[1])
    for other in others:
        np.maximum(values, other, out=values)
    values -= np.add.reduce(values) / len(gain)
    values *= 1 / np.sqrt(np.add.reduce(np.square(values)) / len(gain) + 1e-8)
    values *= gain
    values += bias
    return values
