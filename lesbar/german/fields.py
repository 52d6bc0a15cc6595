"""Topological fields: the two brackets of a clause, and what stands before and between them."""

import numpy as np

from lesbar.annotation import arcs
from lesbar.annotation.arcs import after, depends_on, has_dependent, labelled, mask_of, nearest, position, subtree_edges
from lesbar.annotation.arrays import Groups, Indices, Mask
from lesbar.annotation.segments import segments
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.german.clauses import clause_of, introduced_clauses, own_edges, subordinators, verb_is_last, whole_clause
from lesbar.german.spans import Extent, its_head, selector
from lesbar.german.verbs import separated_particles, verbal_complements
from lesbar.german.word_classes import is_finite_verb, is_verb, tagged


@selector(extent=whole_clause)
def verb_final_clauses(t: Tokens) -> Mask:
    """Introduced clauses and those coordinated with one, if their verb is last.
    Finds: Das sind Kinder, [die hier wohnen] und [gern spielen]. | Er fehlt, [weil er kränker ist als gestern].
    Ignores: Er fehlt, weil er hat Fieber."""
    shares_subordinator = labelled(t, "cj") & introduced_clauses(t)[nearest(t, ~labelled(t, "cj", "cd"))]
    return verb_is_last(t) & (introduced_clauses(t) | shares_subordinator & (own_edges(t).last == position(t)))


@derived
def _right_bracket(t: Tokens) -> Indices:
    """At each finite verb, the first token of its right bracket; `len(t)` if that is empty."""
    completes_verb = verbal_complements(t) | separated_particles.at(t)
    parts = np.flatnonzero(completes_verb | verb_final_clauses.at(t))
    verbs = nearest(t, ~completes_verb)[parts]
    in_bracket = (parts > verbs) | verb_final_clauses.at(t)[verbs]  # not a fronted verb
    # Nor a participle that commas insert.
    in_bracket &= segments(t)[parts] == Groups(verbs, len(t)).max(segments(t)[parts])[verbs]
    first = np.full(len(t), len(t))
    np.minimum.at(first, verbs[in_bracket], parts[in_bracket])
    return first


@selector(partner=_right_bracket)
def verb_brackets(t: Tokens) -> Mask:
    """From the finite verb in first or second place to the rest of the predicate.
    Finds: Sie [gibt] den Brief [ab]. | Sie [kann], vom Zugang an gerechnet, einen Monat lang [klagen]. | Er [hat], kurz
    gesagt, alles [verloren].
    Ignores: Geprüft wird später. | Er weiß, was zählt."""
    return is_finite_verb(t) & ~verb_final_clauses.at(t) & (_right_bracket(t) < len(t))


def _verbs_of_clause(t: Tokens) -> Indices:
    return _right_bracket(t)[clause_of(t)]


@selector(partner=_verbs_of_clause)
def subordinate_brackets(t: Tokens) -> Mask:
    """From the word that introduces a clause to its first verb.
    Finds: Er weiß, [was] [zählt]. | Er fehlt, [weil] er den Bus [verpasst] hat."""
    openers = arcs.first_of_each(t, subordinators(t), clause_of(t)) & verb_final_clauses.at(t)[clause_of(t)]
    return openers & (position(t) < _verbs_of_clause(t))


@derived
def _prefield(t: Tokens) -> Extent:
    """All that the verb governs to its left, but an opening "und" or "aber"."""
    first = subtree_edges(t)[0]
    return Extent(first + tagged(t, "KON")[first], position(t) - 1)


@selector(extent=_prefield)
def prefields(t: Tokens) -> Mask:
    """One for each verb-second clause.
    Finds: [Er] fehlt, weil er hat Fieber. | [Das] sind Kinder, die hier wohnen und gern spielen."""
    verb_second = is_finite_verb(t) & ~verb_final_clauses.at(t) & ~introduced_clauses(t)
    return verb_second & (_prefield(t).first < position(t))


def _fronted(t: Tokens, *labels: str) -> Mask:
    """Such dependents of a predicate, before its finite verb."""
    return labelled(t, *labels) & depends_on(t, is_verb(t)) & (position(t) < clause_of(t)[t.head])


def _opens_with_object(t: Tokens) -> Mask:
    """The object fills the prefield alone, from the start of the clause, and the subject follows the verb.
    Finds: Er kocht und den Wein [kauft] sie. | Was andere zahlen, [zahle] ich nicht. | Dem Mann, der dort wohnt,
    [hilft] sie."""
    verb, (first, last) = clause_of(t)[t.head], subtree_edges(t)
    at_start = ~after(t, is_word(t) & ~tagged(t, "KON"))[first] & (first <= own_edges(t).first[verb])
    words_before = np.cumsum(is_word(t))
    objects = _fronted(t, "oa", "oa2", "da", "og") & at_start & (words_before[verb] - words_before[last] <= 1)
    # A comma before the verb can only close a clause or an apposition within the object.
    objects &= ~after(t, tagged(t, "$,"))[verb] | is_verb(t) | has_dependent(t, labelled(t, "rc", "app", "re", "oc"))
    return mask_of(t, verb[objects]) & has_dependent(t, labelled(t, "sb", "ep"))


non_subject_prefields = prefields.where(lambda t: ~mask_of(t, clause_of(t)[t.head[_fronted(t, "sb", "ep")]]))
object_prefields = non_subject_prefields.where(_opens_with_object)
"""Ignores: Ich habe ein Auto deshalb möchte ich eine Garage. | Den Ort umgehend, fuhr sie heim."""


@selector(partner=its_head)
def subjects_to_verbs(t: Tokens) -> Mask:
    return labelled(t, "sb") & depends_on(t, is_finite_verb(t))


def _full_verb_above(t: Tokens) -> Indices:
    """For each dependent of a verb, the verb that carries the meaning: the lowest of that predicate."""
    predicate = nearest(t, ~verbal_complements(t))
    lowest = arcs.first_of_each(t, verbal_complements(t) & ~has_dependent(t, verbal_complements(t)), predicate)
    full_verb = position(t).copy()
    full_verb[predicate[lowest]] = position(t)[lowest]
    return full_verb[predicate[t.head]]


@selector(partner=_full_verb_above)
def arguments_to_verbs(t: Tokens) -> Mask:
    """Subjects and objects.
    Finds: [Sie] hat den [Brief] [[lesen]] wollen. | Zudem waren [sie] überzeugt, richtig zu [handeln]."""
    return labelled(t, "sb", "oa", "oa2", "da", "og", "op") & depends_on(t, is_verb(t))
