"""Selectors, and the spans that they find."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lesbar.annotation.arcs import mask_of, position, subtree_edges
from lesbar.annotation.arrays import Groups, Indices, Labels, Mask, Values
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.lazy import cached_property

Rule = Callable[[Tokens], Mask]  # true or false for each token
PerToken = Callable[[Tokens], Values]
Stretch = tuple[int, int]


class Extent(NamedTuple):
    """For each token, the first and last token of the occurrence that it would head."""

    first: Indices
    last: Indices
    owner: Indices | None = None  # if given, a word in between belongs to it only if it has the head's owner


def subtree(t: Tokens) -> Extent:
    return Extent(*subtree_edges(t))


def its_head(t: Tokens) -> Indices:
    return t.head


@dataclass(eq=False)
class Spans:
    """Occurrences. Each is its head alone, its head and a partner ("wird ... geprüft"), or all within an extent."""

    t: Tokens
    head: Indices
    partner: Indices | None = None
    extent: Callable[[Tokens], Extent] | None = None  # a function, as counting never needs it
    value: Values | None = None

    def __len__(self) -> int:
        return len(self.head)

    def __getitem__(self, chosen: Mask | Indices) -> "Spans":
        partner = None if self.partner is None else self.partner[chosen]
        return Spans(
            self.t, self.head[chosen], partner, self.extent, None if self.value is None else self.value[chosen]
        )

    def with_values(self, values: Values) -> "Spans":
        """Those whose value is defined."""
        spans = Spans(self.t, self.head, self.partner, self.extent, values)
        if values.dtype.kind == "f" and (undefined := np.isnan(values)).any():
            return spans[~undefined]
        vars(spans)["texts"] = self.texts
        return spans

    @cached_property
    def texts(self) -> Groups:
        """The spans by text."""
        return self.t.texts[self.head]

    @cached_property
    def totals(self) -> Values:
        """Per text: the sum of the values. A span without one counts 1."""
        return np.bincount(self.texts.index, self.value, self.texts.size)

    @cached_property
    def divisors(self) -> Values:
        return np.where(self.totals, self.totals, np.nan)

    @property
    def first(self) -> Indices:
        if self.extent:
            return self.extent(self.t).first[self.head]
        return self.head if self.partner is None else np.minimum(self.head, self.partner)

    @property
    def last(self) -> Indices:
        if self.extent:
            return self.extent(self.t).last[self.head]
        return self.head if self.partner is None else np.maximum(self.head, self.partner)

    def within(self, numbers: PerToken) -> Values:
        """The sum of a whole number per token, from the first token to the last."""
        totals = _running_total(self.t, numbers)
        return totals[self.last + 1] - totals[self.first]

    def between(self, numbers: PerToken) -> Values:
        """The same without the first and the last token."""
        totals = _running_total(self.t, numbers)
        return totals[self.last] - totals[self.first + 1]

    def words(self) -> Values:
        return self.within(is_word)

    def words_between(self) -> Values:
        return self.between(is_word)

    def stretches(self) -> Iterator[list[Stretch]]:
        """For each span, the first and last token of each unbroken run of its own words."""
        owner = self.extent(self.t).owner if self.extent else None
        for head, first, last in zip(self.head.tolist(), self.first.tolist(), self.last.tolist(), strict=True):
            if owner is not None:
                words = first + np.flatnonzero(is_word(self.t)[first : last + 1])
                own = np.flatnonzero(np.diff(owner[words] == owner[head], prepend=False, append=False))
                runs = zip(words[own[::2]].tolist(), words[own[1::2] - 1].tolist(), strict=True)
                yield list(runs) or [(first, last)]
            elif self.partner is not None and first < last:
                yield [(first, first), (last, last)]
            else:
                yield [(first, last)]

    def places(self) -> list[list[Stretch]]:
        """The stretches as offsets into the original text."""
        start, end = _offsets(self.t)
        return [[(start[first], end[last]) for first, last in runs] for runs in self.stretches()]


@derived
def _running_total(t: Tokens, numbers: PerToken) -> Values:
    """Entry i is the sum before token i."""
    return np.append(0, np.cumsum(numbers(t)))


@derived
def _offsets(t: Tokens) -> tuple[list[int], list[int]]:
    return t.start.tolist(), t.end.tolist()


@dataclass(frozen=True, eq=False)
class Selector:
    """Finds spans in a token table. Its methods make further selectors."""

    find: Callable[[Tokens], Spans]
    remember: bool = True

    def __call__(self, t: Tokens) -> Spans:
        spans = t.memo.get(self)
        if spans is None:
            spans = self.find(t)
            if self.remember:
                t.memo[self] = spans
        return spans

    def at(self, t: Tokens) -> Mask:
        """Whether a token heads an occurrence, so that one rule can build on another."""
        return _heads(t, self)

    def such_that(self, test: Callable[[Spans], Mask | Indices]) -> "Selector":
        def find(t: Tokens) -> Spans:
            spans = self(t)
            return spans[test(spans)]

        return Selector(find)

    def where(self, rule: Rule) -> "Selector":
        """Those whose head meets the rule."""
        return self.such_that(lambda spans: rule(spans.t)[spans.head])

    def distinct(self, labels: Callable[[Tokens], Labels]) -> "Selector":
        """The first with each label in its text."""
        return self.such_that(lambda spans: spans.texts.firsts(labels(spans.t)[spans.head]))

    def highest_in_sentence(self) -> "Selector":
        """In each sentence, the first of those with the highest value."""

        def chosen(spans: Spans) -> Indices:
            assert spans.value is not None
            sentences = spans.t.sentences[spans.head]
            highest = np.flatnonzero(spans.value == sentences.max(spans.value)[sentences.index])
            return highest[np.diff(sentences.index[highest], prepend=-1) != 0]

        return self.such_that(chosen)

    def measured(self, measure: Callable[[Spans], Values]) -> "Selector":
        """With a value for each. Not remembered: a hundred of these would hold every word a hundred times."""

        def find(t: Tokens) -> Spans:
            spans = self(t)
            return spans.with_values(measure(spans))

        return Selector(find, remember=False)

    def valued(self, values: PerToken) -> "Selector":
        """With the value of each one's head."""
        return self.measured(lambda spans: values(spans.t)[spans.head])


@derived
def _heads(t: Tokens, found: Selector) -> Mask:
    return mask_of(t, found(t).head)


def select(
    rule: Rule, *, partner: Callable[[Tokens], Indices] | None = None, extent: Callable[[Tokens], Extent] | None = None
) -> Selector:
    """One span at each token that meets the rule."""

    def find(t: Tokens) -> Spans:
        heads = rule(t).nonzero()[0]
        return Spans(t, heads, partner(t)[heads] if partner else None, extent)

    return Selector(find)


def selector(
    *, partner: Callable[[Tokens], Indices] | None = None, extent: Callable[[Tokens], Extent] | None = None
) -> Callable[[Rule], Selector]:
    """`select` as a decorator."""
    return lambda rule: select(rule, partner=partner, extent=extent)


def reaching(t: Tokens, heads: Indices, tokens: Indices) -> Extent:
    """The extent in which each of `heads` reaches to the token beside it in `tokens`. A head may be listed again."""
    first, last = position(t).copy(), position(t).copy()
    np.minimum.at(first, heads, tokens)
    np.maximum.at(last, heads, tokens)
    return Extent(first, last)


def gathered(t: Tokens, heads: Indices, tokens: Indices) -> Extent:
    """Like `reaching`, but without the words in between."""
    owner = np.full(len(t), -1)
    owner[tokens] = heads
    return reaching(t, heads, tokens)._replace(owner=owner)


def runs(t: Tokens, continues: Mask) -> Extent:
    """The extent from a token to the last of those directly after it that continue it."""
    return reaching(t, np.maximum.accumulate(np.where(continues, 0, position(t))), position(t))


def neighbours(spans: Spans) -> Spans:
    """Each head paired with the next in its sentence."""
    together = np.diff(spans.t.sentences.index[spans.head]) == 0
    return Spans(spans.t, spans.head[:-1][together], spans.head[1:][together])
