"""The rows that a regressor learns from, and ways to split them into folds."""

import heapq
import unicodedata
import warnings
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
class Labels:
    names: tuple[str, ...]
    ordered: bool


@dataclass(frozen=True)
class Dataset:
    values: Floats  # raw, (rows, columns); NaN where undefined
    ratings: Floats  # with `labels`, the number of each row's label, or its place on one of their axes
    columns: tuple[Column, ...]
    texts: Sequence[str] | None = None
    labels: Labels | None = None
    sources: Indices | None = None  # if the rows are sentences that share their text's rating: a number per text
    copies: Indices | None = None  # the `identities` of these rows or of more, if they are known

    def __len__(self) -> int:
        return len(self.ratings)

    def rows(self, rows: Indices) -> Self:
        texts = None if self.texts is None else [self.texts[row] for row in rows]
        sources = None if self.sources is None else self.sources[rows]
        copies = None if self.copies is None else self.copies[rows]
        values, ratings = self.values[rows], self.ratings[rows]
        return replace(self, values=values, ratings=ratings, texts=texts, sources=sources, copies=copies)

    def select(self, columns: Indices) -> Self:
        if np.array_equal(columns, np.arange(len(self.columns))):
            return self
        return replace(self, values=self.values[:, columns], columns=tuple(self.columns[i] for i in columns))

    def groups(self) -> Indices:
        """A number from 0 that rows share if one gives away the other's rating: copies, and sentences of one text."""
        return self.identities() if self.sources is None else np.unique(self.sources, return_inverse=True)[1]

    def identities(self) -> Indices:
        """A number per row that copies share: rows with the same text, or without texts with the same values."""
        keys: Sequence[object] = (
            self.copies.tolist()
            if self.copies is not None
            else [row.tobytes() for row in self.values]
            if self.texts is None
            else [" ".join(unicodedata.normalize("NFC", text).split()) or row for row, text in enumerate(self.texts)]
        )
        numbers: dict[object, int] = {}
        return np.array([numbers.setdefault(key, len(numbers)) for key in keys], dtype=np.intp)


def shuffled(groups: Indices, count: int, seed: int, labels: Indices | None = None) -> Indices:
    """Each row's fold. Groups, numbered from 0, stay whole. The folds are even in size, and in `labels` if given."""
    # The largest groups go first, and those of one size in random order.
    groups = np.argsort(np.random.default_rng(seed).permutation(groups.max() + 1)[::-1])[groups]
    if labels is None or np.bincount(labels).max() < count:
        sizes, loads = np.bincount(groups), [(0, fold) for fold in range(count)]
        fold_of = np.empty(len(sizes), np.intp)
        for group in np.argsort(sizes, kind="stable")[::-1].tolist():  # as GroupKFold, which is ten times slower
            load, fold_of[group] = loads[0]
            heapq.heapreplace(loads, (load + sizes.item(group), loads[0][1]))
        return fold_of[groups]
    from sklearn.model_selection import StratifiedGroupKFold

    folds = np.empty(len(groups), dtype=np.intp)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")  # a rare label cannot be in every fold
        for fold, (_, held) in enumerate(StratifiedGroupKFold(count).split(groups, labels, groups)):
            folds[held] = fold
    return np.unique(folds, return_inverse=True)[1]  # stratifying few groups may leave a fold empty


def splits(folds: Indices) -> Iterator[Split]:
    for fold in np.unique(folds):
        yield np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)


def inner_splits(data: Dataset, seed: int) -> list[Split]:
    """For tuning within a training set. Groups stay whole, or they would reward learning by heart."""
    groups = data.groups()
    groups = groups if groups.max() >= INNER_FOLDS else np.arange(len(data))
    return list(splits(shuffled(groups, min(INNER_FOLDS, len(data)), seed)))
