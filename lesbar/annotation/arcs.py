"""Walks through dependency trees, for all tokens at once. Trees may be non-projective, and share a sentence."""

import numpy as np

from lesbar.annotation.arrays import Indices, Mask, Values
from lesbar.annotation.tokens import Tokens, derived, is_word


@derived
def position(t: Tokens) -> Indices:
    return np.arange(len(t))


@derived
def is_root(t: Tokens) -> Mask:
    return t.head == position(t)


@derived
def precedes_head(t: Tokens) -> Mask:
    return position(t) < t.head


@derived
def follows_head(t: Tokens) -> Mask:
    return position(t) > t.head


@derived
def labelled(t: Tokens, *labels: str) -> Mask:
    return t.dep.isin(*labels)


def mask_of(t: Tokens, tokens: Indices) -> Mask:
    mask = np.zeros(len(t.space), bool)
    mask[tokens] = True
    return mask


def first_of_each(t: Tokens, tokens: Mask, groups: Indices) -> Mask:
    """Of these tokens, the first in each group, such as a clause."""
    found = np.flatnonzero(tokens)
    return mask_of(t, found[np.unique(groups[found], return_index=True)[1]])


def form_matches(t: Tokens, tokens: Mask, pattern: str) -> Mask:
    """Those of a few tokens whose form matches."""
    found = np.flatnonzero(tokens)
    return mask_of(t, found[t.form[found].compact().search(pattern)]) if len(found) else tokens


def has_dependent(t: Tokens, dependents: Mask) -> Mask:
    return mask_of(t, t.head[dependents & ~is_root(t)])


def depends_on(t: Tokens, heads: Mask) -> Mask:
    return heads[t.head] & ~is_root(t)


@derived
def continues_sentence(t: Tokens) -> Mask:
    """Whether the token before is in the same sentence."""
    return np.diff(t.sentences.index, prepend=-1) == 0


def after(t: Tokens, tokens: Mask) -> Mask:
    """Whether the token directly follows one of these in its sentence."""
    found = np.zeros(len(tokens), bool)
    np.logical_and(tokens[:-1], continues_sentence(t)[1:], out=found[1:])
    return found


def before(t: Tokens, tokens: Mask) -> Mask:
    """Whether the token directly precedes one of these in its sentence."""
    found = np.zeros(len(tokens), bool)
    np.logical_and(tokens[1:], continues_sentence(t)[1:], out=found[:-1])
    return found


def in_sentence_with(t: Tokens, tokens: Mask) -> Mask:
    return t.sentences.any(tokens)[t.sentences.index]


def later_in_sentence(t: Tokens, tokens: Mask) -> Mask:
    """Whether one of these comes after the token in its sentence."""
    return position(t) < t.sentences.max(position(t), tokens)[t.sentences.index]


def earlier_in_sentence(t: Tokens, tokens: Mask) -> Mask:
    """Whether one of these comes before the token in its sentence."""
    return t.sentences.min(position(t), tokens)[t.sentences.index] < position(t)


def nearest(t: Tokens, tokens: Mask) -> Indices:
    """For each token, the first of these on its way to the root, starting with itself; else the root."""
    found = np.where(tokens, position(t), t.head)
    for _ in _ancestors(t):
        found = found[found]
    return found


def count_upwards(t: Tokens, tokens: Mask) -> Indices:
    """For each token, how many of these lie on its way to the root, both ends included."""
    counts = np.append(tokens, 0)
    for ancestor in _ancestors(t):
        counts = counts + counts[ancestor]
    return counts[:-1]


@derived
def depth(t: Tokens) -> Indices:
    """Arcs from the root."""
    return count_upwards(t, ~is_root(t))


@derived
def subtree_words(t: Tokens) -> Values:
    """How many words each token governs, directly or not, itself included."""
    words = np.append(is_word(t), 0.0)
    for ancestor in _ancestors(t):
        words = words + np.bincount(ancestor, words)
    return words[:-1]


@derived
def subtree_edges(t: Tokens) -> tuple[Indices, Indices]:
    """The first and the last word that each token governs, itself included."""
    first, last = np.arange(len(t) + 1), np.arange(len(t) + 1)
    marks = np.flatnonzero(~is_word(t))
    first[marks], last[marks] = len(t), -1
    for ancestor in _ancestors(t):
        np.minimum.at(first, ancestor, first.copy())
        np.maximum.at(last, ancestor, last.copy())
    return np.minimum(first[:-1], position(t)), np.maximum(last[:-1], position(t))


def path_length(t: Tokens, one: Indices, other: Indices) -> Indices:
    """Arcs between two different tokens, neither of which governs the other. Roots meet one arc further up."""
    depths = depth(t)
    one_depth, other_depth = depths[one], depths[other]
    swap = one_depth < other_depth
    low, high = np.where(swap, other, one), np.where(swap, one, other)
    gap = abs(one_depth - other_depth)
    for power, ancestor in enumerate(_ancestors(t)):
        low = np.where(gap >> power & 1, ancestor[low], low)
    for ancestor in reversed(_ancestors(t)):
        apart = ancestor[low] != ancestor[high]
        low, high = np.where(apart, ancestor[low], low), np.where(apart, ancestor[high], high)
    return one_depth + other_depth - 2 * (depths[low] - 1)


@derived
def _ancestors(t: Tokens) -> list[Indices]:
    """Each token's ancestor 1, 2, 4, ... arcs up, until none has one. An extra entry at the end stands for "none"."""
    none = len(t)
    ancestor = np.append(np.where(is_root(t), none, t.head), none)
    ancestors: list[Indices] = []
    while ancestor.min() < none and len(ancestors) < none.bit_length():
        ancestors.append(ancestor)
        ancestor = ancestor[ancestor]
    return ancestors
