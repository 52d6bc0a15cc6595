"""Means of word vectors. Each is summed on its own and without BLAS, so it depends on neither batch nor threads."""

from collections.abc import Iterator

import numpy as np

from lesbar.annotation.arrays import Groups, Mask, Values, ratio
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.lexicon.spelling import with_sharp_s

_WORDS_AT_ONCE = 128  # bounds the memory, and the rounding error of sums in float32


@derived
def _form_vectors(t: Tokens) -> Values:
    return t.resources.vectors.of(with_sharp_s(t.form.values, t.resources.vectors))


@derived
def vector_lengths(t: Tokens) -> Values:
    """Per token: the L2 norm of a word's vector; 0 if it has none, or is no word."""
    squares = np.einsum("ij,ij->i", _form_vectors(t), _form_vectors(t)).astype(float)
    return np.sqrt(squares)[t.form.codes] * is_word(t)


@derived
def has_vector(t: Tokens) -> Mask:
    return vector_lengths(t) > 0


def vector_sums(t: Tokens, groups: Groups, weights: Values) -> Iterator[tuple[int, Values]]:
    """Each text or sentence that has a word with a vector and a weight, and the weighted sum of these vectors."""
    where = has_vector(t) & (weights > 0)
    data, rows, weights = _form_vectors(t), t.form.codes[where], weights[where].astype(np.float32)

    def total(start: int, end: int) -> Values:
        return np.einsum("i,ij->j", weights[start:end], data.take(rows[start:end], axis=0))

    start = 0
    for group, end in enumerate(np.cumsum(groups.count(where)).tolist()):
        if end - start > _WORDS_AT_ONCE:
            yield (
                group,
                np.sum([total(at, min(at + _WORDS_AT_ONCE, end)) for at in range(start, end, _WORDS_AT_ONCE)], axis=0),
            )
        elif end > start:
            yield group, total(start, end)
        start = end


def mean_vectors(t: Tokens, weights: Values, scales: Values | float = 1.0) -> Values:
    """One row per text: the weighted mean of its words' vectors, each times its scale. NaN if no word has one."""
    sums = np.zeros((t.texts.size, t.resources.vectors.data.shape[1]), np.float32)
    for text, total in vector_sums(t, t.texts, weights * scales):
        sums[text] = total
    return ratio(sums, t.texts.sum(weights, has_vector(t))[:, None])
