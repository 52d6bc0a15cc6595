"""Looking around a token without trusting the tree: within the segment between two punctuation marks."""

import numpy as np

from lesbar.annotation.arcs import before, continues_sentence, mask_of, position
from lesbar.annotation.arrays import Indices, Mask
from lesbar.annotation.tokens import Tokens, derived

FINITE_VERBS = ("VVFIN", "VVIMP", "VAFIN", "VAIMP", "VMFIN")


@derived
def is_finite_verb(t: Tokens) -> Mask:
    """Imperatives count as finite."""
    return t.tag.isin(*FINITE_VERBS)


@derived
def is_verb(t: Tokens) -> Mask:
    return t.tag.search("^V")


@derived
def is_subordinator(t: Tokens) -> Mask:
    return t.tag.isin("KOUS", "PRELS", "PRELAT", "PWS", "PWAV", "PWAT")


@derived
def is_punctuation(t: Tokens) -> Mask:
    return t.tag.isin("$,", "$.", "$(")


@derived
def segments(t: Tokens) -> Indices:
    """A number for each token, which changes at every comma, colon and the like, and with the sentence."""
    return np.cumsum(t.tag.isin("$,", "$.") | ~continues_sentence(t))


def following(t: Tokens, tokens: Mask) -> Indices:
    """The first of these from each token on, within its segment; the token itself if there is none."""
    found = np.minimum.accumulate(np.where(tokens, position(t), len(t))[::-1])[::-1]
    segment = np.append(segments(t), -1)
    return np.where(segment[found] == segment[:-1], found, position(t))


def preceding(t: Tokens, tokens: Mask) -> Indices:
    """The last of these before each token, within its segment; the token itself if there is none."""
    found = np.append(-1, np.maximum.accumulate(np.where(tokens, position(t), -1)))[:-1]
    segment = np.append(segments(t), -1)
    return np.where(segment[found] == segment[:-1], found, position(t))


def in_segment_before(t: Tokens, tokens: Mask) -> Mask:
    return preceding(t, tokens) < position(t)


def in_segment_with(t: Tokens, tokens: Mask) -> Mask:
    return mask_of(t, segments(t)[tokens] - 1)[segments(t) - 1]


@derived
def ends_clause(t: Tokens) -> Mask:
    """Whether nothing follows, or punctuation, or a conjunction such as "und"."""
    return ~before(t, ~is_punctuation(t) & ~t.tag.isin("KON"))


@derived
def after_subordinator(t: Tokens) -> Mask:
    """Whether a word that sends the verb to the end stands before the token, and still waits for its finite verb."""
    last = preceding(t, is_subordinator(t) | is_finite_verb(t))
    return is_subordinator(t)[last] & (last < position(t))
