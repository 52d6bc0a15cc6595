"""The two array tricks that the token table rests on: coded strings, and sums over groups."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from lesbar.lazy import cached_property

Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]
Values = NDArray[Any]


@dataclass(frozen=True, eq=False)
class Labels:
    """One string per item, as codes into the distinct strings, so that work is done once per distinct string.

    Codes depend on the batch: compare them for equality, but never let their order decide a value.
    """

    codes: Indices
    values: Sequence[str]

    @classmethod
    def of(cls, strings: Sequence[str]) -> Self:
        code_of = {string: code for code, string in enumerate(dict.fromkeys(strings))}
        return cls(np.fromiter(map(code_of.__getitem__, strings), np.intp, len(strings)), list(code_of))

    @classmethod
    def join(cls, parts: Sequence["Labels"]) -> "Labels":
        """One after the other. The parts may list a string twice, or without using it; the result does not."""
        parts = [part.compact() for part in parts]
        merged = cls.of([value for part in parts for value in part.values])
        offsets = np.cumsum([0, *(len(part.values) for part in parts)])
        codes = [part.codes + offset for part, offset in zip(parts, offsets[:-1], strict=True)]
        return merged[np.concatenate([np.arange(0), *codes])]

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, items: Indices | Mask | slice) -> "Labels":
        return Labels(self.codes[items], self.values)

    def at(self, item: int) -> str:
        return self.values[self.codes[item]]

    def tolist(self) -> list[str]:
        return list(map(self.values.__getitem__, self.codes.tolist()))

    @cached_property
    def _code_of(self) -> dict[str, int]:
        return {value: code for code, value in enumerate(self.values)}

    def isin(self, *wanted: str) -> Mask:
        codes = list(map(self._code_of.__getitem__, filter(self._code_of.__contains__, wanted)))
        if len(codes) < 2:
            return self.codes == codes[0] if codes else np.zeros(len(self.codes), bool)
        chosen = np.zeros(len(self.values), bool)
        chosen[codes] = True
        return chosen.take(self.codes)

    def search(self, pattern: str) -> Mask:
        """Whether the regular expression occurs in the string."""
        return self.map(re.compile(pattern).search, bool)

    def map(self, function: Callable[[str], Any], dtype: DTypeLike = float) -> Values:
        return np.fromiter(map(function, self.values), dtype, len(self.values))[self.codes]

    def lookup(self, function: Callable[[Sequence[str]], Values]) -> Values:
        """Like `map`, for a function that takes all distinct strings at once."""
        return function(self.values)[self.codes]

    def transform(self, function: Callable[[str], str]) -> "Labels":
        changed = Labels.of(list(map(function, self.values)))
        return changed[self.codes]

    def compact(self) -> "Labels":
        """Without unused strings: call it on a selection before an expensive `map`."""
        used = np.zeros(len(self.values), bool)
        used[self.codes] = True
        kept = used.nonzero()[0]
        renumbered = np.empty(len(used), np.intp)
        renumbered[kept] = np.arange(len(kept))
        return Labels(renumbered[self.codes], list(map(self.values.__getitem__, kept.tolist())))

    def replaced(self, items: Indices, strings: Sequence[str]) -> "Labels":
        code_of, codes = dict(self._code_of), self.codes.copy()
        codes[items] = [code_of.setdefault(string, len(code_of)) for string in strings]
        changed = Labels(codes, list(code_of))
        vars(changed)["_code_of"] = code_of  # the corrections replace a few strings many times over
        return changed


def ratio(numerator: ArrayLike, denominator: ArrayLike) -> Values:
    """The quotient; NaN where the denominator is 0."""
    return np.divide(numerator, np.where(denominator, denominator, np.nan))


@dataclass(eq=False, slots=True)
class Groups:
    """Items that belong to numbered groups, such as tokens to texts. Each method gives one value per group.

    `where` selects items. NaN items are skipped. Without items, counts and sums are 0 and the rest is NaN.
    """

    index: Indices  # the group of each item
    size: int

    @classmethod
    def opened_by(cls, opens: Mask) -> "Groups":
        """Runs of items, each of which starts at one of these."""
        return cls(np.cumsum(opens) - 1, int(opens.sum()))

    def __getitem__(self, items: Indices | Mask) -> "Groups":
        return Groups(self.index[items], self.size)

    def count(self, where: Mask | None = None) -> Values:
        return np.bincount(self.index if where is None else self.index[where], minlength=self.size)

    def starts(self) -> Indices:
        """The first item of each group. This and the next two are for items that stand in the order of their groups."""
        return np.cumsum(counts := self.count()) - counts

    def bounds(self) -> Iterator[tuple[int, int]]:
        return pairwise([0, *np.cumsum(self.count()).tolist()])

    def places(self) -> Indices:
        """Per item: its place in its group, from 0."""
        return np.arange(len(self.index)) - self.starts()[self.index]

    def any(self, where: Mask) -> Mask:
        return self.count(where) > 0

    def sum(self, values: Values, where: Mask | None = None) -> Values:
        return np.bincount(*self._known(values, where), minlength=self.size)

    def mean(self, values: Values, where: Mask | None = None) -> Values:
        index, values = self._known(values, where)
        return ratio(np.bincount(index, values, self.size), np.bincount(index, minlength=self.size))

    def sd(self, values: Values, where: Mask | None = None) -> Values:
        """The population standard deviation, which is 0 for one item."""
        return np.sqrt(self.mean((values - self.mean(values, where)[self.index]) ** 2, where))

    def max(self, values: Values, where: Mask | None = None) -> Values:
        index, values = self._known(values, where)
        largest = np.full(self.size, -np.inf)
        np.maximum.at(largest, index, values.astype(float))
        return np.where(largest == -np.inf, np.nan, largest)

    def min(self, values: Values, where: Mask | None = None) -> Values:
        return 0.0 - self.max(-values.astype(float), where)

    def firsts(self, labels: Labels, where: Mask | None = None) -> Mask:
        """Per item: whether it is the first selected one with its label in its group. Counting these counts types."""
        items = np.arange(len(self.index)) if where is None else np.flatnonzero(where)
        _, first = np.unique(self.index[items] * len(labels.values) + labels.codes[items], return_index=True)
        mask = np.zeros(len(self.index), bool)
        mask[items[first]] = True
        return mask

    def _known(self, values: Values, where: Mask | None) -> tuple[Indices, Values]:
        if values.dtype.kind == "f":
            where = values == values if where is None else where & (values == values)  # not NaN
        return (self.index, values) if where is None else (self.index[where], values[where])
