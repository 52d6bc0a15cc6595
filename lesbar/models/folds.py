"""Ways to split rows into folds."""

import heapq
from collections.abc import Iterator

import numpy as np

from lesbar.models.rated import Indices, Rated

INNER_FOLDS = 5


def shuffled(groups: Indices, count: int, seed: int) -> Indices:
    """Each row's fold. Groups, numbered from 0, stay whole, and the folds are as even as they allow."""
    sizes = np.bincount(groups)
    order = np.random.default_rng(seed).permutation(len(sizes))
    loads = [(0, fold) for fold in range(count)]
    fold_of_group = np.empty(len(sizes), dtype=np.intp)
    for group in order[np.argsort(-sizes[order], kind="stable")]:
        load, fold = loads[0]
        fold_of_group[group] = fold
        heapq.heapreplace(loads, (load + int(sizes[group]), fold))
    return fold_of_group[groups]


def splits(folds: Indices) -> Iterator[tuple[Indices, Indices]]:
    """The training rows and the held-out rows of each fold."""
    for fold in np.unique(folds):
        yield np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)


def inner_splits(rated: Rated, seed: int) -> list[tuple[Indices, Indices]]:
    """For tuning within a training set. Copies stay together, or they would reward learning by heart."""
    groups = rated.identities()
    return list(splits(shuffled(groups if groups.max() >= INNER_FOLDS else np.arange(len(rated)), INNER_FOLDS, seed)))
