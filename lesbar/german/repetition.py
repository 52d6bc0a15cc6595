"""The arithmetic of repeated words, for the measures of lexical diversity. Each function gives one value per text."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lesbar.annotation.arrays import Groups, Indices, Labels, Values, ratio
from lesbar.lazy import cached_property


@dataclass(frozen=True)
class Words:
    """The words of each text, in order."""

    labels: Labels
    texts: Groups

    @cached_property
    def lengths(self) -> Values:
        return self.texts.count()

    @cached_property
    def _keys(self) -> Indices:
        return self.texts.index * len(self.labels.values) + self.labels.codes

    @cached_property
    def spectrum(self) -> tuple[Groups, Values]:
        """The text of each type and its frequency there, in the order of first use."""
        _, first, frequency = np.unique(self._keys, return_index=True, return_counts=True)
        order = np.argsort(first)
        return self.texts[first[order]], frequency[order]

    def at_least(self, length: int) -> "Words":
        """Without the words of shorter texts."""
        kept = (self.lengths >= length)[self.texts.index]
        return Words(self.labels[kept], self.texts[kept])

    def moving_average_ttr(self, window: int) -> Values:
        """A word adds a type to each window that holds it but not its previous occurrence."""
        position = self.texts.places()
        order = np.argsort(self._keys, kind="stable")
        repeats = np.flatnonzero(self._keys[order[1:]] == self._keys[order[:-1]])
        previous = np.full(len(position), -1)
        previous[order[repeats + 1]] = position[order[repeats]]

        windows = np.maximum(self.lengths - window + 1, 0)
        first_window = np.maximum(previous + 1, position - window + 1)
        last_window = np.minimum(position, windows[self.texts.index] - 1)
        return ratio(self.texts.sum(np.maximum(last_window - first_window + 1, 0)), windows * window)

    def expected_ttr(self, sample: int) -> Values:
        """The type-token ratio to expect of a sample without replacement. No text may be shorter than the sample."""
        texts, frequency = self.spectrum
        length = self.lengths[texts.index]
        missed = np.ones(len(frequency))
        for drawn in range(sample):
            missed *= np.maximum(length - frequency - drawn, 0) / (length - drawn)
        return np.where(self.lengths > 0, texts.sum(1 - missed) / sample, np.nan)

    def mean_factor_length(self, threshold: float) -> Values:
        """MTLD. Each factor starts where the last one ended, so this has to walk through the words."""
        factors = np.zeros((2, self.texts.size))
        starts = self.texts.starts()
        for text in np.flatnonzero(self.lengths):
            codes = self.labels.codes[starts[text] :][: self.lengths[text]].tolist()
            factors[:, text] = _factors(codes, threshold), _factors(codes[::-1], threshold)
        forwards, backwards = ratio(self.lengths, factors)
        return (forwards + backwards) / 2


def _factors(codes: Sequence[int], threshold: float) -> float:
    factors, length = 0, 0
    seen: set[int] = set()
    for code in codes:
        seen.add(code)
        length += 1
        if len(seen) / length <= threshold:
            factors, length, seen = factors + 1, 0, set()
    return factors + ((1 - len(seen) / length) / (1 - threshold) if length else 0)
