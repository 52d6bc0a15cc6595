"""The rows that a regressor learns from, and ways to split them into folds."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from lesbar.models.scaling import Floats
from lesbar.tables.recipe import Column

Indices = NDArray[np.intp]
Split = tuple[Indices, Indices]  # training rows, held-out rows
INNER_FOLDS = 5


@dataclass(frozen=True)
class Dataset:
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


def shuffled(groups: Indices, count: int, seed: int) -> Indices:
    """Each row's fold. Groups, numbered from 0, stay whole, and the folds are as even as they allow."""
    from sklearn.model_selection import GroupKFold

    # GroupKFold's own shuffling ignores the groups' sizes, so they get random numbers instead.
    groups = np.argsort(np.random.default_rng(seed).permutation(groups.max() + 1)[::-1])[groups]
    folds = np.empty(len(groups), dtype=np.intp)
    for fold, (_, held) in enumerate(GroupKFold(count).split(groups, groups=groups)):
        folds[held] = fold
    return folds


def splits(folds: Indices) -> Iterator[Split]:
    for fold in np.unique(folds):
        yield np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)


def inner_splits(data: Dataset, seed: int) -> list[Split]:
    """For tuning within a training set. Copies stay together, or they would reward learning by heart."""
    groups = data.identities()
    groups = groups if groups.max() >= INNER_FOLDS else np.arange(len(data))
    return list(splits(shuffled(groups, min(INNER_FOLDS, len(data)), seed)))
