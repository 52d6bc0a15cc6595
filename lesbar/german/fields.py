"""Topological fields: the two brackets of a clause, and what stands before and between them."""

import numpy as np

from lesbar.annotation.arcs import (
    depends_on,
    first_of_each,
    has_dependent,
    labelled,
    mask_of,
    nearest,
    position,
    subtree_edges,
)
from lesbar.annotation.arrays import Indices, Mask
from lesbar.annotation.tokens import Tokens, derived
from lesbar.german.clauses import clause_of, introduced_clauses, own_edges, subordinators, whole_clause
from lesbar.german.spans import Extent, its_head, selector
from lesbar.german.verbs import separated_particles, verbal_complements
from lesbar.german.word_classes import is_finite_verb, is_verb, tagged


@selector(extent=whole_clause)
def verb_final_clauses(t: Tokens) -> Mask:
    """Introduced clauses, and those coordinated with one that end in their verb: "weil er kam und lange blieb"."""
    shares_subordinator = labelled(t, "cj") & introduced_clauses(t)[nearest(t, ~labelled(t, "cj", "cd"))]
    return introduced_clauses(t) | is_finite_verb(t) & shares_subordinator & (own_edges(t).last == position(t))


@derived
def _right_bracket(t: Tokens) -> Indices:
    """At each finite verb, the first token of its right bracket; `len(t)` if that is empty."""
    completes_verb = verbal_complements(t) | separated_particles.at(t)
    parts = np.flatnonzero(completes_verb | verb_final_clauses.at(t))
    verbs = nearest(t, ~completes_verb)[parts]
    in_bracket = (parts > verbs) | verb_final_clauses.at(t)[verbs]  # not a fronted verb: "Geprüft wird später"
    first = np.full(len(t), len(t))
    np.minimum.at(first, verbs[in_bracket], parts[in_bracket])
    return first


@selector(partner=_right_bracket)
def verb_brackets(t: Tokens) -> Mask:
    """From the finite verb in first or second place to the rest of the predicate: "hat ... geprüft", "gibt ... ab"."""
    return is_finite_verb(t) & ~verb_final_clauses.at(t) & (_right_bracket(t) < len(t))


def _verbs_of_clause(t: Tokens) -> Indices:
    return _right_bracket(t)[clause_of(t)]


@selector(partner=_verbs_of_clause)
def subordinate_brackets(t: Tokens) -> Mask:
    """From the word that introduces a clause to its first verb: "weil ... geprüft (hat)"."""
    return first_of_each(t, subordinators(t), clause_of(t)) & (position(t) < _verbs_of_clause(t))


@derived
def _prefield(t: Tokens) -> Extent:
    """All that the verb governs to its left, but an opening "und" or "aber"."""
    first = subtree_edges(t)[0]
    return Extent(first + tagged(t, "KON")[first], position(t) - 1)


@selector(extent=_prefield)
def prefields(t: Tokens) -> Mask:
    """One for each verb-second clause."""
    return is_finite_verb(t) & ~verb_final_clauses.at(t) & (_prefield(t).first < position(t))


def _has_fronted(t: Tokens, *labels: str) -> Mask:
    """Clauses with such a dependent of the predicate before the finite verb."""
    fronted = labelled(t, *labels) & depends_on(t, is_verb(t)) & (position(t) < clause_of(t)[t.head])
    return mask_of(t, clause_of(t)[t.head[fronted]])


non_subject_prefields = prefields.where(lambda t: ~_has_fronted(t, "sb", "ep"))
object_prefields = prefields.where(lambda t: _has_fronted(t, "oa", "oa2", "da", "og"))


@selector(partner=its_head)
def subjects_to_verbs(t: Tokens) -> Mask:
    return labelled(t, "sb") & depends_on(t, is_finite_verb(t))


def _full_verb_above(t: Tokens) -> Indices:
    """For each dependent of a verb, the verb that carries the meaning: the lowest of that predicate."""
    predicate = nearest(t, ~verbal_complements(t))
    lowest = first_of_each(t, verbal_complements(t) & ~has_dependent(t, verbal_complements(t)), predicate)
    full_verb = position(t).copy()
    full_verb[predicate[lowest]] = position(t)[lowest]
    return full_verb[predicate[t.head]]


@selector(partner=_full_verb_above)
def arguments_to_verbs(t: Tokens) -> Mask:
    """Subjects and objects."""
    return labelled(t, "sb", "oa", "oa2", "da", "og", "op") & depends_on(t, is_verb(t))
