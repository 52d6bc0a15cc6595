"""Dependency trees: their arcs and shape, and what it costs a reader to attach words to their verb."""

import numpy as np

from lesbar.annotation.arcs import (
    before,
    depends_on,
    depth,
    is_root,
    labelled,
    mask_of,
    path_length,
    position,
    precedes_head,
    subtree_words,
)
from lesbar.annotation.arrays import Groups, Indices, Mask, Values
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.german import word_classes as classes
from lesbar.german.spans import Selector, its_head, neighbours, select
from lesbar.german.units import words
from lesbar.german.verbs import auxiliary_of, separated_particles, verbal_complements

dependents = select(lambda t: is_word(t) & ~is_root(t), partner=its_head)
arc_lengths = Selector(dependents.measured(lambda arcs: arcs.words_between() + 1).find)

branches = select(lambda t: is_word(t) & (subtree_words(t) > 1))
leaves = select(lambda t: is_word(t) & ~branches.at(t))
tree_heights = words.valued(lambda t: depth(t) + 1).highest_in_sentence()
leaf_distances = Selector(lambda t: neighbours(leaves(t))).measured(
    lambda pairs: path_length(pairs.t, pairs.first, pairs.last)
)

# Integration cost, after Gibson's Dependency Locality Theory. The letters are the changes of Shain et al.
ARGUMENTS = ("sb", "oa", "oa2", "og", "op", "oc")

_waiting_words = select(
    lambda t: is_word(t) & precedes_head(t) & depends_on(t, classes.is_finite_verb(t)), partner=its_head
)


def _opens_relative_clause(t: Tokens) -> Mask:
    pronoun = classes.tagged(t, *classes.RELATIVE_PRONOUNS)
    return pronoun | classes.tagged(t, "APPR") & before(t, pronoun)


@derived
def _referents_passed(t: Tokens, all_verbs: bool, skip_conjuncts: bool) -> Values:
    """For each waiting word, the referents between it and its verb; after a relative pronoun, the verb too."""

    def is_referent(t: Tokens) -> Mask:
        nouns = classes.is_noun(t) & ~labelled(t, "cj") if skip_conjuncts else classes.is_noun(t)
        return nouns | (classes.is_verb(t) if all_verbs else classes.is_finite_verb(t))

    return _waiting_words(t).between(is_referent) + _opens_relative_clause(t)[_waiting_words(t).head]


@derived
def integration_cost(t: Tokens, changes: str) -> Values:
    """Per token; it means something only at a finite verb."""
    waiting, passed = _waiting_words(t), _referents_passed(t, "v" in changes, "c" in changes)
    if "m" in changes:
        passed = passed * labelled(t, *ARGUMENTS)[waiting.head]
    own_weight = 2 if "v" in changes else 1
    return own_weight + Groups(waiting.last, len(t)).sum(passed)


successive_finite_verbs = Selector(lambda t: neighbours(classes.finite_verbs(t)))


@derived
def _completed_at(t: Tokens) -> Indices:
    """For each verb, the word that completes its predicate: the full verb, or that verb's separated particle."""
    target = position(t).copy()
    complements = np.flatnonzero(verbal_complements(t) & ~classes.is_full_verb(t)[auxiliary_of(t)])[::-1]
    target[auxiliary_of(t)[complements]] = complements  # backwards, so that the first of several wins
    particles = np.flatnonzero(separated_particles.at(t))
    target[t.head[particles]] = particles
    for _ in range(3):  # each round doubles the reach, and "wird geprüft worden sein müssen" takes four steps
        target = target[target]
    return target


@derived
def _completes_predicate(t: Tokens) -> Mask:
    return mask_of(t, _completed_at(t)[classes.is_verb(t)])


def _is_noun_or_predicate(t: Tokens) -> Mask:
    return classes.is_noun(t) | _completes_predicate(t)


def _end_of_its_predicate(t: Tokens) -> Indices:
    return _completed_at(t)[t.head]


def _waits_for_full_verb(t: Tokens) -> Mask:
    end = _end_of_its_predicate(t)
    return is_word(t) & depends_on(t, classes.is_verb(t)) & (position(t) < end) & (_completed_at(t) != end)


_words_before_full_verb = select(_waits_for_full_verb, partner=_end_of_its_predicate)


@derived
def full_verb_cost(t: Tokens) -> Values:
    """Per token: the cost of attaching a predicate's earlier words, paid where it is complete. 0 at other tokens."""
    waiting = _words_before_full_verb(t)
    passed = waiting.between(_is_noun_or_predicate) + _opens_relative_clause(t)[waiting.head]
    return _completes_predicate(t) + Groups(waiting.last, len(t)).sum(passed)


full_verb_costs = select(_completes_predicate).valued(full_verb_cost)
