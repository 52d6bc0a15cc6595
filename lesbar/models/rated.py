"""Rated rows: what a regressor learns from."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from lesbar.models.scaling import Floats
from lesbar.tables.recipe import Column

Indices = NDArray[np.intp]


@dataclass(frozen=True)
class Rated:
    values: Floats  # raw, (rows, columns); NaN where undefined
    ratings: Floats
    columns: tuple[Column, ...]
    texts: Sequence[str] | None = None

    def __len__(self) -> int:
        return len(self.ratings)

    def rows(self, rows: Indices) -> Self:
        texts = None if self.texts is None else [self.texts[row] for row in rows]
        return replace(self, values=self.values[rows], ratings=self.ratings[rows], texts=texts)

    def select(self, columns: Indices) -> Self:
        if np.array_equal(columns, np.arange(len(self.columns))):
            return self
        return replace(self, values=self.values[:, columns], columns=tuple(self.columns[i] for i in columns))

    def share(self, share: float, random: np.random.Generator) -> Self:
        """A random part of the rows."""
        return self.rows(np.sort(random.permutation(len(self))[: max(2, round(share * len(self)))]))

    def identities(self) -> Indices:
        """A number per row that copies share: rows with the same text, or without texts with the same values."""
        keys: Sequence[object] = (
            [row.tobytes() for row in self.values]
            if self.texts is None
            else [" ".join(unicodedata.normalize("NFC", text).split()) or row for row, text in enumerate(self.texts)]
        )
        numbers: dict[object, int] = {}
        return np.array([numbers.setdefault(key, len(numbers)) for key in keys], dtype=np.intp)
