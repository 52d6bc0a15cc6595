"""The shape of the dependency tree, without its punctuation."""

import numpy as np

from lesbar.annotation.arcs import depth, is_root, path_length, subtree_words
from lesbar.annotation.arrays import Mask, Values, ratio
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.features.declare import Family
from lesbar.german.units import per_sentence

family = Family("tree", "The shape of the dependency tree.", "Vladika et al. 2022", needs=["syntax"])


@derived
def _is_branch(t: Tokens) -> Mask:
    return is_word(t) & (subtree_words(t) > 1)


@derived
def _is_leaf(t: Tokens) -> Mask:
    return is_word(t) & ~_is_branch(t)


@derived
def _heights(t: Tokens) -> Values:
    return t.sentences.max(depth(t) + 1, is_word(t))


@family.feature(log=True, sets=["sebis", "ctap"])
def height(t: Tokens) -> Values:
    """Levels of the dependency tree, from the root to its deepest word; mean over sentences."""
    return t.sentence_texts.mean(_heights(t))


@family.feature(log=True)
def height_max(t: Tokens) -> Values:
    """Levels of the highest dependency tree."""
    return t.sentence_texts.max(_heights(t))


@family.feature(log=True)
def depth_mean(t: Tokens) -> Values:
    """Mean number of arcs from a word to its root."""
    return t.texts.mean(depth(t), is_word(t))


@family.feature(log=True, sets=["sebis"])
def leaves(t: Tokens) -> Values:
    """Words that govern no other word, per sentence."""
    return per_sentence(t, t.texts.count(_is_leaf(t)))


@family.feature(log=True, sets=["sebis"])
def subtrees(t: Tokens) -> Values:
    """Words that govern another word, per sentence."""
    return per_sentence(t, t.texts.count(_is_branch(t)))


@family.feature(log=True, sets=["sebis"])
def leaf_distance(t: Tokens) -> Values:
    """Summed number of arcs on the path from each leaf to the next leaf of its sentence, per sentence."""
    leaf = np.flatnonzero(_is_leaf(t))
    together = np.diff(t.sentences.index[leaf]) == 0
    one, other = leaf[:-1][together], leaf[1:][together]
    return per_sentence(t, t.texts[one].sum(path_length(t, one, other)))


@family.feature()
def branching(t: Tokens) -> Values:
    """Dependent words per word that governs any."""
    return ratio(t.texts.count(is_word(t) & ~is_root(t)), t.texts.count(_is_branch(t)))
