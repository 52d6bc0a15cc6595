"""Stretches of tokens, and what families measure on them."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lesbar.annotation.arcs import subtree_edges
from lesbar.annotation.arrays import Groups, Indices, Mask, Values
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.german.units import syllables


@dataclass(frozen=True, eq=False)
class Spans:
    """Occurrences of a construction, each from its first to its last token."""

    t: Tokens
    first: Indices
    last: Indices

    @classmethod
    def joining(cls, t: Tokens, one: Indices, other: Indices) -> Self:
        return cls(t, np.minimum(one, other), np.maximum(one, other))

    @classmethod
    def to_head(cls, t: Tokens, dependents: Mask) -> Self:
        tokens = np.flatnonzero(dependents)
        return cls.joining(t, tokens, t.head[tokens])

    @classmethod
    def governed_by(cls, t: Tokens, heads: Mask) -> Self:
        first, last = subtree_edges(t)
        return cls(t, first[heads], last[heads])

    def __getitem__(self, chosen: Mask) -> "Spans":
        return Spans(self.t, self.first[chosen], self.last[chosen])

    @property
    def texts(self) -> Groups:
        """The spans by text."""
        return self.t.texts[self.first]

    def words(self) -> Values:
        before = _words_before(self.t)
        return before[self.last + 1] - before[self.first]

    def words_between(self) -> Values:
        return self.between(_words_before(self.t))

    def syllables_between(self) -> Values:
        return self.between(_syllables_before(self.t))

    def between(self, totals: Values) -> Values:
        """The sum over the tokens between the first and the last, given `running_total` of their values."""
        return totals[self.last] - totals[self.first + 1]


def running_total(values: Values) -> Values:
    """Entry i is the sum of the whole numbers before token i."""
    return np.append(0, np.cumsum(values))


@derived
def _words_before(t: Tokens) -> Values:
    return running_total(is_word(t))


@derived
def _syllables_before(t: Tokens) -> Values:
    return running_total(syllables(t))
