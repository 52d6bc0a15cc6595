"""The word vectors of a spaCy pipeline, mapped from its own file and so shared between processes."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lesbar.lazy import cached_property
from lesbar.resources.hashing import Hashes, positions, spacy_hashes
from lesbar.resources.home import Arrays, index

_ORTH = 65  # spaCy's number for the form as written
# The rows are sorted by frequency. Later ones are read one by one: the system maps many pages around each that is
# touched, and would soon hold the whole file.
_MAPPED_ROWS = 60_000


@dataclass(frozen=True, eq=False)
class WordVectors:
    data: NDArray[np.float32]
    keys: Hashes  # sorted
    key_rows: NDArray[np.int32]
    folder: Path
    stamp: str  # changes with the files in the folder
    attr: int  # the attribute of a word that is its key

    @cached_property
    def row_of_key(self) -> dict[int, int]:
        """As spaCy's own `Vectors` hold it."""
        return dict(zip(self.keys.tolist(), self.key_rows.tolist(), strict=True))

    def rows(self, forms: Sequence[str]) -> NDArray[np.intp]:
        """The row of `data` for each form, or -1. Letter case matters."""
        found = positions(self.keys, spacy_hashes(forms) if self.attr == _ORTH else self._keys_from_spacy(forms))
        found[found >= 0] = self.key_rows[found[found >= 0]]
        return found

    def of(self, forms: Sequence[str]) -> NDArray[np.float32]:
        """The vector of each form; zeros if it has none."""
        return self.at(self.rows(forms))

    def at(self, rows: NDArray[np.intp]) -> NDArray[np.float32]:
        """These rows of `data`; zeros for -1."""
        vectors = np.zeros((len(rows), self.data.shape[1]), np.float32)
        common = (rows >= 0) & (rows < _MAPPED_ROWS)
        vectors[common] = self.data[rows[common]]
        rare = np.flatnonzero(rows >= _MAPPED_ROWS)
        with (self.folder / "vocab" / "vectors").open("rb", buffering=0) as file:
            offsets = file.seek(0, os.SEEK_END) - (len(self.data) - rows[rare]) * self.data.strides[0]
            for place, offset in zip(rare.tolist(), offsets.tolist(), strict=True):
                file.seek(offset)
                file.readinto(vectors[place])
        return vectors

    def _keys_from_spacy(self, forms: Sequence[str]) -> Hashes:
        from spacy.tokens import Doc

        with self._vocab.memory_zone():
            return Doc(self._vocab, [form or " " for form in forms]).to_array(self.attr)

    @cached_property
    def _vocab(self) -> Any:
        import spacy

        return spacy.load(self.folder, exclude=["vectors"]).vocab


@lru_cache(maxsize=2)
def load_vectors(folder: Path, stamp: str) -> WordVectors:
    def build() -> Arrays:
        import srsly
        from spacy.symbols import IDS

        rows = srsly.read_msgpack(folder / "vocab" / "key2row")
        # spaCy keys words that are also its symbols, such as "X" and "mark", by a number and not by their hash.
        symbols = [name for name, number in IDS.items() if number in rows]
        rows |= {key: rows[IDS[name]] for name, key in zip(symbols, spacy_hashes(symbols).tolist(), strict=True)}
        keys = np.fromiter(rows, np.uint64, len(rows))
        order = np.argsort(keys)
        return {"keys": keys[order], "key_rows": np.fromiter(rows.values(), np.int32, len(rows))[order]}

    data = np.asarray(np.load(folder / "vocab" / "vectors", mmap_mode="r"))
    attr = json.loads((folder / "vocab" / "vectors.cfg").read_bytes()).get("attr", _ORTH)
    return WordVectors(data, **index("vectors", stamp, build), folder=folder, stamp=stamp, attr=attr)
