"""Means of word vectors. Each is summed on its own, so that it does not depend on the batch."""

from collections.abc import Iterator

import numpy as np

from lesbar.annotation.arrays import Groups, Indices, Mask, Values, ratio
from lesbar.annotation.tokens import Tokens, derived, is_word

_WORDS_AT_ONCE = 4096


@derived
def _rows(t: Tokens) -> Indices:
    return t.form.lookup(t.resources.vectors.rows)


@derived
def has_vector(t: Tokens) -> Mask:
    return is_word(t) & (_rows(t) >= 0)


def vector_sums(t: Tokens, groups: Groups, where: Mask) -> Iterator[tuple[int, Values]]:
    """Each text or sentence that has a selected word with a vector, and the sum of these vectors."""
    where = where & has_vector(t)
    data, rows = t.resources.vectors.data, _rows(t)[where]
    start = 0
    for group, end in enumerate(np.cumsum(groups.count(where)).tolist()):
        if end > start:
            total = data[rows[start : min(start + _WORDS_AT_ONCE, end)]].sum(axis=0)
            for more in range(start + _WORDS_AT_ONCE, end, _WORDS_AT_ONCE):
                total += data[rows[more : min(more + _WORDS_AT_ONCE, end)]].sum(axis=0)
            yield group, total
        start = end


@derived
def mean_vectors(t: Tokens) -> Values:
    """One row per text: the mean vector of its words that have one."""
    sums = np.zeros((t.texts.size, t.resources.vectors.data.shape[1]))
    for text, total in vector_sums(t, t.texts, is_word(t)):
        sums[text] = total
    return ratio(sums, t.texts.count(has_vector(t))[:, None])
