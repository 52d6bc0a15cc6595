"""spaCy's tok2vec: an embedding of each distinct word form, and convolutions over each sentence."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lesbar.annotation.arrays import Indices, Labels, Mask
from lesbar.annotation.network.algebra import CHUNK, Floats, product, tiled, with_ones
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
    def _attributes(self) -> dict[str, Hashes]:
        """Per distinct pair."""
        forms, space = np.divmod(self._types[0], 2)
        words, norms = Labels(forms, self.form.values), self.weights.meta["norms"]
        shapes = words.transform(lambda form: form.translate(_SHAPES) if len(form) < 100 else "LONG")
        strings = {
            "NORM": words.transform(lambda form: norms.get(form) or form.lower()),
            "PREFIX": words.transform(lambda form: form[0]),
            "SUFFIX": words.transform(lambda form: form[-3:]),
            "SHAPE": shapes.transform(lambda shape: _LONG_RUN.sub(r"\1\1\1\1", shape)),
        }
        ids = {name: self._string_ids(labels) for name, labels in strings.items()}
        return {**ids, "SPACY": space.astype(np.uint64), "IS_SPACE": np.zeros(len(space), np.uint64)}

    @cached_property
    def _word_vectors(self) -> Floats:
        return self.vectors.of(Labels(self._types[0] // 2, self.form.values).tolist())

    def _string_ids(self, strings: Labels) -> Hashes:
        ids, symbols = hash_strings(strings.values), self.weights.meta["symbols"]
        for symbol in symbols.keys() & strings.values:
            ids[strings.values.index(symbol)] = symbols[symbol]
        return ids[strings.codes]

    def encode(self, name: str) -> Floats:
        """One row per token, with a last column of ones."""
        arrays, depth = self.weights.arrays, self.weights.meta[f"{name}.encoder"]["depth"]
        embedded = self._embed(name)
        # As in spaCy, `depth` empty places keep the sentences from seeing each other.
        places = np.arange(len(self.form)) + depth * np.repeat(np.arange(1, len(self.lengths) + 1), self.lengths)
        state = np.zeros((embedded.shape[1], tiled(places[-1] + depth + 1) + 2), np.float32)
        state[:, places + 1] = embedded[self._types[1]].T
        for layer in range(1, depth + 1):
            state = _convolve(state, arrays[f"{name}.maxout{layer}"], arrays[f"{name}.norm{layer}"])
        return with_ones(state.T[places + 1])

    def _embed(self, name: str) -> Floats:
        arrays = self.weights.arrays
        parts = []
        for attribute, seed in self.weights.meta[f"{name}.encoder"]["seeds"].items():
            table = arrays[f"{name}.{attribute}"]
            ids, which = np.unique(self._attributes[attribute], return_inverse=True)
            first, second, third, fourth = (table[rows % len(table)] for rows in _four_hashes(ids, seed))
            parts.append((first + second + third + fourth)[which])
        if f"{name}.vectors" in arrays:
            parts.append(product(self._word_vectors, arrays[f"{name}.vectors"]))
        pieces = product(with_ones(np.concatenate(parts, axis=1)), arrays[f"{name}.maxout0"])
        return _maxout_norm(np.ascontiguousarray(pieces.T), arrays[f"{name}.norm0"]).T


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


def _convolve(state: Floats, weights: Floats, norm: Floats) -> Floats:
    """One residual layer. Places are columns here, which keeps NumPy's inner loops long; the outer two stay empty."""
    width, places = len(state), state.shape[1] - 2
    result = np.zeros_like(state)
    window = np.ones((3 * width + 1, min(CHUNK, places)), np.float32)
    for start in range(0, places, CHUNK):
        size = min(CHUNK, places - start)
        for offset in range(3):
            window[offset * width : (offset + 1) * width, :size] = state[:, start + offset : start + offset + size]
        change = _maxout_norm(weights.T @ window[:, :size], norm)
        np.add(change, window[width : 2 * width, :size], out=result[:, start + 1 : start + 1 + size])
    return result


def _maxout_norm(pieces: Floats, norm: Floats) -> Floats:
    gain, bias = norm[:, :, None]
    values = pieces.reshape(-1, len(gain), pieces.shape[1]).max(axis=0)
    values -= values.mean(axis=0)
    values *= (np.square(values).mean(axis=0) + 1e-8) ** -0.5
    values *= gain
    values += bias
    return values
