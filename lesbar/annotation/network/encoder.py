"""spaCy's tok2vec: an embedding of each distinct word form, and convolutions over each sentence."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import iadd

import numpy as np

from lesbar.annotation.arrays import Indices, Labels, Mask
from lesbar.annotation.network.choices import CHUNK, Floats
from lesbar.annotation.network.export import Weights
from lesbar.annotation.network.graphs import TILE
from lesbar.lazy import cached_property
from lesbar.lexicon import frequent
from lesbar.lexicon.index import stored
from lesbar.resources.hashing import Hashes, spacy_hashes
from lesbar.resources.home import Arrays
from lesbar.resources.vectors import WordVectors


class _ShapeOfCharacter(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = chr(code)
        letter = "X" if character.isupper() else "x"
        self[code] = letter if character.isalpha() else "d" if character.isdigit() else character
        return self[code]


# Tiles that pass through all layers together: enough to reach full speed, few enough to stay in the processor's cache.
_BLOCK = 380
STORED_FORMS = 60_000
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
    # For some forms and all tags: what to take off the tagger's score.
    tag_penalties: Callable[[Sequence[str], Sequence[str]], Floats] | None = None
    plain_lemmas: Collection[str] = ()  # a token with one of these tags gets its form as its lemma

    @cached_property
    def _types(self) -> tuple[Indices, Indices]:
        """The embedding depends on the form and the space after it: the distinct pairs, and each token's pair."""
        return np.unique(2 * self.form.codes + self.space, return_inverse=True)

    def encode(self, name: str) -> Floats:
        """One row per token."""
        depth = self.weights.meta[f"{name}.encoder"]["depth"]
        # As in spaCy, one empty place per layer keeps the sentences from seeing each other.
        places = np.arange(len(self.form)) + depth * np.repeat(np.arange(len(self.lengths)), self.lengths)
        # A block's outer two tiles only feed the others.
        types = np.full((places[-1] // TILE + 3, TILE), -1)
        types.flat[TILE + places] = self._types[1]
        embedded = self._embed(name)
        encoded = np.empty((len(places), embedded.shape[1]), np.float32)
        for start in range(0, len(types) - 2, _BLOCK):
            state = embedded.take(types[start : start + _BLOCK + 2].T, axis=0)
            rows = self.weights.run(f"{name}.convolutions", state=state)[1:-1].reshape(-1, embedded.shape[1])
            tokens = slice(*np.searchsorted(places, [start * TILE, (start + _BLOCK) * TILE]))
            rows.take(places[tokens] - start * TILE, axis=0, out=encoded[tokens], mode="clip")
        return encoded

    @cached_property
    def _ranks(self) -> Indices:
        """For each distinct pair, its form's place among those whose embeddings are stored; -1 for another."""
        ranks = frequent.ranks(self.form.values)[self._types[0] // 2]
        return np.where(ranks < STORED_FORMS, ranks, -1)

    @cached_property
    def _rare_words(self) -> "Words":
        codes, space = np.divmod(self._types[0][self._ranks < 0], 2)
        return Words(Labels(codes, self.form.values).compact(), space, self.weights, self.vectors)

    def _embed(self, name: str) -> Floats:
        """One row per distinct pair, and a last one of zeros."""
        table = stored_embeddings(name, self.weights, self.vectors)
        embedded = table[np.append(self._types[0] % 2, 0), np.append(self._ranks, 0)]
        embedded[-1] = 0
        if (rare := np.flatnonzero(self._ranks < 0)).size:
            embedded[rare] = self._rare_words.embed(name)
        return embedded


@lru_cache(maxsize=4)
def stored_embeddings(name: str, weights: Weights, vectors: WordVectors) -> Floats:
    """Of the most frequent forms: first without a space after them, then with one."""

    def build() -> Arrays:
        forms = Labels.of(frequent.forms()[:STORED_FORMS])
        both = (Words(forms, np.full(len(forms), space), weights, vectors) for space in (0, 1))
        return {"embeddings": np.stack([words.embed(name) for words in both])}

    return stored(f"embeddings-{name}", build, vectors.stamp)["embeddings"]


@dataclass(frozen=True)
class Words:
    """Forms, each with 1 if a space follows it."""

    form: Labels
    space: Indices
    weights: Weights
    vectors: WordVectors

    @cached_property
    def _attributes(self) -> dict[str, tuple[Hashes, Indices]]:
        """The ids of an attribute's values, and which of them each word has."""
        forms, norms = self.form.values, self.weights.meta["norms"]
        shapes = Labels.of([form.translate(_SHAPES) if len(form) < 100 else "LONG" for form in forms])
        strings = {
            "NORM": Labels.of([norms.get(form) or form.lower() for form in forms]),
            "PREFIX": Labels.of([form[0] for form in forms]),
            "SUFFIX": Labels.of([form[-3:] for form in forms]),
            "SHAPE": shapes.transform(lambda shape: _LONG_RUN.sub(r"\1\1\1\1", shape)),
        }
        flags = np.array([0, 1], np.uint64)
        attributes = {name: (self._ids(each.values), each.codes[self.form.codes]) for name, each in strings.items()}
        return {**attributes, "SPACY": (flags, self.space), "IS_SPACE": (flags, np.zeros_like(self.space))}

    @cached_property
    def _form_vectors(self) -> Floats:
        return self.vectors.of(self.form.values)

    def _ids(self, strings: Sequence[str]) -> Hashes:
        ids, symbols = spacy_hashes(strings), self.weights.meta["symbols"]
        for symbol in filter(symbols.__contains__, strings):
            ids[strings.index(symbol)] = symbols[symbol]
        return ids

    def embed(self, name: str) -> Floats:
        """One row per word."""
        parts = {}
        for attribute, seed in self.weights.meta[f"{name}.encoder"]["seeds"].items():
            table, (ids, which) = self.weights.arrays[f"{name}.{attribute}"], self._attributes[attribute]
            rows = (table.take(hashes, axis=0) for hashes in (_four_hashes(ids, seed) % len(table)).astype(np.intp))
            parts[attribute] = (reduce(iadd, rows), which)
        if f"{name}.vectors" in self.weights.arrays:
            parts["vectors"] = (self.weights.run(f"{name}.vectors", rows=self._form_vectors), self.form.codes)
        embedded = np.empty((len(self.form), table.shape[1]), np.float32)
        for start in range(0, len(embedded), CHUNK):
            chunk = slice(start, start + CHUNK)
            inputs = {attribute: rows.take(which[chunk], axis=0) for attribute, (rows, which) in parts.items()}
            embedded[chunk] = self.weights.run(f"{name}.embedding", **inputs)
        return embedded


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
