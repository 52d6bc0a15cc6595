"""What the corrections share: changing labels, and looking around a token without trusting the tree."""

from collections.abc import Sequence

import numpy as np

from lesbar.annotation.arcs import before, continues_sentence, position
from lesbar.annotation.arrays import Indices, Mask
from lesbar.annotation.tokens import Tokens, derived


def retag(t: Tokens, tokens: Mask, **columns: str | Sequence[str]) -> Tokens:
    """The table with these tokens changed: each column gets one string for all, or one for each."""
    found = np.flatnonzero(tokens)
    if not len(found):
        return t
    changed = {
        name: getattr(t, name).replaced(found, [value] * len(found) if isinstance(value, str) else value)
        for name, value in columns.items()
    }
    return t.replace(**changed)


@derived
def is_finite(t: Tokens) -> Mask:
    return t.tag.isin("VVFIN", "VAFIN", "VMFIN", "VVIMP", "VAIMP")


@derived
def is_punctuation(t: Tokens) -> Mask:
    return t.tag.isin("$,", "$.", "$(")


def ends_clause(t: Tokens) -> Mask:
    """Whether nothing follows, or punctuation, or a conjunction such as "und"."""
    return ~before(t, ~is_punctuation(t) & ~t.tag.isin("KON"))


def after_subordinator(t: Tokens) -> Mask:
    """Whether a word that sends the verb to the end stands before the token in its stretch."""
    return in_stretch_before(t, t.tag.isin("KOUS", "PRELS", "PRELAT", "PWS", "PWAV", "PWAT"))


@derived
def stretches(t: Tokens) -> Indices:
    """A number for each token, which changes at every comma, colon and the like, and with the sentence."""
    return np.cumsum(t.tag.isin("$,", "$.") | ~continues_sentence(t))


def following(t: Tokens, tokens: Mask) -> Indices:
    """The first of these from each token on, within its stretch; the token itself if there is none."""
    found = np.minimum.accumulate(np.where(tokens, position(t), len(t))[::-1])[::-1]
    stretch = np.append(stretches(t), -1)
    return np.where(stretch[found] == stretch[:-1], found, position(t))


def in_stretch_before(t: Tokens, tokens: Mask) -> Mask:
    """Whether one of these stands before the token in its stretch."""
    stretch = stretches(t)
    return np.append(0, np.maximum.accumulate(stretch * tokens))[:-1] == stretch
