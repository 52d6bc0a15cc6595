"""Topological fields: the two brackets of a clause, and what stands before and between them."""

import numpy as np

from lesbar.annotation.arcs import (
    depends_on,
    has_dependent,
    labelled,
    mask_of,
    nearest,
    position,
    subtree_edges,
)
from lesbar.annotation.arrays import Indices, Mask
from lesbar.annotation.tokens import Tokens, derived
from lesbar.german.clauses import clause_of, introduced_clauses, own_edges, subordinators
from lesbar.german.spans import Spans
from lesbar.german.verbs import separated_particles, verbal_complements
from lesbar.german.word_classes import is_finite_verb, is_verb, tagged


@derived
def verb_final_clauses(t: Tokens) -> Mask:
    """Introduced clauses, and those coordinated with one that end in their verb: "weil er kam und lange blieb"."""
    shares_subordinator = labelled(t, "cj") & introduced_clauses(t)[nearest(t, ~labelled(t, "cj", "cd"))]
    return introduced_clauses(t) | is_finite_verb(t) & shares_subordinator & (own_edges(t)[1] == position(t))


@derived
def _right_bracket(t: Tokens) -> Indices:
    """At each finite verb, the first token of its right bracket; `len(t)` if that is empty."""
    parts = np.flatnonzero(verbal_complements(t) | separated_particles(t) | verb_final_clauses(t))
    verbs = nearest(t, ~(verbal_complements(t) | separated_particles(t)))[parts]
    in_bracket = (parts > verbs) | verb_final_clauses(t)[verbs]  # not a fronted verb: "Geprüft wird später"
    first = np.full(len(t), len(t))
    np.minimum.at(first, verbs[in_bracket], parts[in_bracket])
    return first


@derived
def verb_brackets(t: Tokens) -> Spans:
    """From the finite verb in first or second place to the rest of the predicate: "hat ... geprüft", "gibt ... ab"."""
    verbs = is_finite_verb(t) & ~verb_final_clauses(t) & (_right_bracket(t) < len(t))
    return Spans(t, position(t)[verbs], _right_bracket(t)[verbs])


@derived
def subordinate_brackets(t: Tokens) -> Spans:
    """From the word that introduces a clause to its first verb: "weil ... geprüft (hat)"."""
    openers = np.flatnonzero(subordinators(t))
    verbs, first = np.unique(clause_of(t)[openers], return_index=True)
    spans = Spans(t, openers[first], _right_bracket(t)[verbs])
    return spans[spans.first < spans.last]


@derived
def _prefield_start(t: Tokens) -> Indices:
    first = subtree_edges(t)[0]
    return first + tagged(t, "KON")[first]


@derived
def verb_second_clauses(t: Tokens) -> Mask:
    return is_finite_verb(t) & ~verb_final_clauses(t) & (_prefield_start(t) < position(t))


@derived
def prefields(t: Tokens) -> Spans:
    verbs = verb_second_clauses(t)
    return Spans(t, _prefield_start(t)[verbs], position(t)[verbs] - 1)


def clauses_with_prefield(t: Tokens, *labels: str) -> Mask:
    """Verb-second clauses with such a dependent of the predicate before the finite verb."""
    fronted = labelled(t, *labels) & depends_on(t, is_verb(t)) & (position(t) < clause_of(t)[t.head])
    return verb_second_clauses(t) & mask_of(t, clause_of(t)[t.head[fronted]])


@derived
def subjects_to_verbs(t: Tokens) -> Spans:
    return Spans.to_head(t, labelled(t, "sb") & depends_on(t, is_finite_verb(t)))


@derived
def arguments_to_verbs(t: Tokens) -> Spans:
    """From each subject and object to the verb that carries the meaning, the lowest of its predicate."""
    lowest = np.flatnonzero(verbal_complements(t) & ~has_dependent(t, verbal_complements(t)))
    top = nearest(t, ~verbal_complements(t))
    meaning = position(t).copy()
    tops, first = np.unique(top[lowest], return_index=True)
    meaning[tops] = lowest[first]
    arguments = np.flatnonzero(labelled(t, "sb", "oa", "oa2", "da", "og", "op") & depends_on(t, is_verb(t)))
    return Spans.joining(t, arguments, meaning[top[t.head[arguments]]])
