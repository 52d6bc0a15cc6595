"""spaCy's tok2vec: an embedding of each distinct word form, and convolutions over each sentence."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from lesbar.annotation.arrays import Indices, Labels, Mask
from lesbar.annotation.network.choices import CHUNK, Floats
from lesbar.annotation.network.convolution import TILE, convolve, kernels, maxout_norm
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
        layers = _layers(self.weights, name)
        # As in spaCy, one empty place per layer keeps the sentences from seeing each other.
        gaps = len(layers) * np.repeat(np.arange(1, len(self.lengths) + 1), self.lengths)
        tile, place = np.divmod(TILE + np.arange(len(self.form)) + gaps, TILE)
        types = np.full((TILE, tile[-1] + len(layers) // TILE + 3), -1)
        types[place, tile] = self._types[1]
        state = self._embed(name).take(types, axis=1).transpose(1, 0, 2)
        for layer in layers:
            state = convolve(state, *layer)
        units = state.transpose(1, 0, 2).reshape(state.shape[1], -1)
        encoded = np.ones((len(units) + 1, len(tile)), np.float32)
        units.take(place * types.shape[1] + tile, axis=1, out=encoded[:-1], mode="clip")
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
            embedded[:, start : start + size] = maxout_norm(weights.T @ inputs[:size].T, norm)
        embedded[:, count:] = 0
        return embedded


@lru_cache(maxsize=4)
def _layers(weights: Weights, name: str) -> list[tuple[Floats, Floats]]:
    depths = range(1, weights.meta[f"{name}.encoder"]["depth"] + 1)
    return [(kernels(weights.arrays[f"{name}.maxout{n}"]), weights.arrays[f"{name}.norm{n}"]) for n in depths]


def _four_hashes(ids: Hashes, seed: int) -> Hashes:
    """Thinc's `Ops.hash`."""

    def finish(state: Hashes) -> Hashes:
        for multiplier in (0xFF51AFD7ED558CCD, 0xC4CEB9FE1A85EC53):
            state = (state ^ (state >> np.uint64(33))) * np.uint64(multiplier)
        return state ^ (state >> np.uint64(33))

    first = ids * np.uint64(0x87C37B91114253D5)
    first = (((first << 31) | (first >> 33)) * np.uint64(0x4CF5AD432745937F) ^ (seed ^ 8)) + (seed ^ 8)
    first, second = finish(first), finish(first + (seed ^ 8))
    first += second
    second += first
    return np.stack([first & 0xFFFFFFFF, first >> 32, second & 0xFFFFFFFF, second >> 32])
