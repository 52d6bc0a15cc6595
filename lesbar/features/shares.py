"""Shares of tokens by tag or label, from one count table for each column of the token table."""

from collections.abc import Callable

import numpy as np

from lesbar.annotation.arrays import Labels, Values
from lesbar.annotation.tokens import Tokens, derived


def share_of(column: str, *labels: str) -> Callable[[Tokens], Values]:
    """The feature "share of all tokens, punctuation included, that have one of these labels in the column"."""

    def share(t: Tokens) -> Values:
        counts = _counts(t, column)
        return sum((counts[label] for label in labels if label in counts), 0) / _token_count(t)

    return share


@derived
def _counts(t: Tokens, column: str) -> dict[str, Values]:
    labels: Labels = getattr(t, column)
    rows, texts = len(labels.values), t.texts.size
    table = np.bincount(labels.codes * texts + t.texts.index, minlength=rows * texts).reshape(rows, texts)
    return dict(zip(labels.values, table, strict=True))


@derived
def _token_count(t: Tokens) -> Values:
    """NaN for an empty text, so that one can divide by it."""
    return np.where(t.texts.count() > 0, t.texts.count(), np.nan)
