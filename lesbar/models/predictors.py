"""What a fitted regressor leaves behind: plain data that predicts with NumPy alone."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lesbar.errors import LesbarError
from lesbar.models.scaling import Floats, Scaler

Prediction = tuple[Floats, Floats]
Fit = tuple["Predictor", Floats]  # with each training row's prediction while it was held out; NaN if it never was
Z90 = 1.6448536269514722  # mean +- Z90 * sd is the 90% interval
WALKS = 2**15  # rows times trees at a time


class Predictor(ABC):
    """Subclasses are dataclasses listed in `storage.STORED`.

    Their fields hold arrays, JSON scalars, other such dataclasses, and tuples and string-keyed dicts of these.
    """

    @abstractmethod
    def predict(self, values: Floats, texts: Sequence[str] | None = None) -> Prediction:
        """The mean and the standard deviation of each row's rating, the raters' noise included."""

    def probabilities(self, values: Floats, texts: Sequence[str] | None = None) -> Floats:
        """Of each label, for each row."""
        raise LesbarError("The model learnt ratings, so it has no probabilities of labels.")

    def contributions(self, values: Floats) -> Floats:
        """What each column adds to each row's mean, over that of a row whose values are all undefined.

        That row stands for the average of the training rows, since an undefined value counts as its column's mean.
        """
        raise LesbarError("The model reads the text itself, so its scores cannot be traced to features.")


@dataclass(frozen=True)
class LinearPredictor(Predictor):
    scaler: Scaler
    weights: Floats
    intercept: float
    sd: float

    def predict(self, values: Floats, texts: Sequence[str] | None = None) -> Prediction:
        return self.scaler.transform(values) @ self.weights + self.intercept, np.full(len(values), self.sd)

    def contributions(self, values: Floats) -> Floats:
        return self.scaler.widened(self.scaler.transform(values) * self.weights, values)


@dataclass(frozen=True)
class TreePredictor(Predictor):
    """A sum of regression trees, with the nodes of all trees in one table. A leaf has the feature -1."""

    scaler: Scaler
    roots: NDArray[np.int32]
    feature: NDArray[np.int32]
    threshold: Floats  # values up to it go left
    children: NDArray[np.int32]  # (nodes, 2): left, right
    value: Floats
    intercept: float
    sd: float

    def predict(self, values: Floats, texts: Sequence[str] | None = None) -> Prediction:
        return self.intercept + self._walk(values), np.full(len(values), self.sd)

    def contributions(self, values: Floats) -> Floats:
        shares = np.zeros((len(values), len(self.scaler.kept)))
        self._walk(values, shares)
        return self.scaler.widened(shares, values)

    def _walk(self, values: Floats, shares: Floats | None = None) -> Floats:
        """The sum of each row's leaves. Each step adds to `shares`, for its split's column, what it changes."""
        inputs = self.scaler.transform(values).astype(np.float32)  # the precision that the trees were grown in
        sums, trees = np.empty(len(inputs)), len(self.roots)
        for part in np.array_split(np.arange(len(inputs)), len(inputs) * trees // WALKS + 1):
            nodes = np.tile(self.roots, len(part))
            walks = np.arange(len(nodes))
            while len(walks := walks[self.feature[nodes[walks]] >= 0]):
                rows, at = part[walks // trees], nodes[walks]
                goes_right = inputs[rows, self.feature[at]] > self.threshold[at]
                nodes[walks] = self.children[at, goes_right.astype(np.intp)]
                if shares is not None:
                    np.add.at(shares, (rows, self.feature[at]), self._usual[nodes[walks]] - self._usual[at])
            sums[part] = self.value[nodes].reshape(len(part), trees).sum(axis=1)
        return sums

    @cached_property
    def _usual(self) -> Floats:
        """For each node, the value of the leaf that the average row would reach from there."""
        nodes = np.arange(len(self.feature))
        while len(inner := np.flatnonzero(self.feature[nodes] >= 0)):
            nodes[inner] = self.children[nodes[inner], (self.threshold[nodes[inner]] < 0).astype(np.intp)]
        return self.value[nodes]

    def __post_init__(self) -> None:
        inner = np.flatnonzero(self.feature >= 0)
        if (self.children[inner] <= inner[:, None]).any():
            raise ValueError("a tree has a cycle")


@dataclass(frozen=True)
class AveragePredictor(Predictor):
    members: tuple[Predictor, ...]
    reads: tuple[NDArray[np.intp], ...]  # each member's columns

    def predict(self, values: Floats, texts: Sequence[str] | None = None) -> Prediction:
        pairs = zip(self.members, self.reads, strict=True)
        # The members err on the same rows, so their standard deviations are averaged, not pooled.
        mean, sd = np.mean([member.predict(values[:, columns], texts) for member, columns in pairs], axis=0)
        return mean, sd

    def probabilities(self, values: Floats, texts: Sequence[str] | None = None) -> Floats:
        pairs = zip(self.members, self.reads, strict=True)
        return np.mean([member.probabilities(values[:, columns], texts) for member, columns in pairs], axis=0)

    def contributions(self, values: Floats) -> Floats:
        total = np.zeros(values.shape)
        for member, columns in zip(self.members, self.reads, strict=True):
            total[:, columns] += member.contributions(values[:, columns])
        return total / len(self.members)
