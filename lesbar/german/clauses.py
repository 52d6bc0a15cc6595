"""Clauses. Each mask selects one token for each clause: its verb, unless the docstring names another."""

import numpy as np

from lesbar.annotation.arcs import (
    after,
    before,
    count_upwards,
    depends_on,
    has_dependent,
    is_root,
    labelled,
    mask_of,
    nearest,
    position,
    precedes_head,
    subtree_edges,
)
from lesbar.annotation.arrays import Indices, Mask
from lesbar.annotation.stretches import following
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.german.units import lower
from lesbar.german.word_classes import RELATIVE_PRONOUNS, is_finite_verb, is_infinitive, is_verb, tagged

COMPLEMENTISERS = ("dass", "daß", "ob")
CONDITIONAL_CONJUNCTIONS = ("wenn", "falls", "sofern")
NEGATIONS = (
    *("nicht", "nichts", "nie", "niemals", "nimmer", "nirgends", "nirgendwo", "weder", "keineswegs", "keinesfalls"),
    *("kein", "keine", "keinem", "keinen", "keiner", "keines", "keins", "keinerlei"),
    *("niemand", "niemandem", "niemanden", "niemandes"),
)


@derived
def zu_infinitives(t: Tokens) -> Mask:
    return tagged(t, "VVIZU") | is_infinitive(t) & after(t, tagged(t, "PTKZU"))


@derived
def infinitive_clauses(t: Tokens) -> Mask:
    """Zu-infinitives that um, ohne or statt introduces, or that a comma sets off."""
    first, last = subtree_edges(t)
    comma = tagged(t, "$,")
    set_off = after(t, comma)[first] & (first != first[t.head])
    set_off |= precedes_head(t) & before(t, comma)[last] & labelled(t, "sb", "re", "mo")
    return zu_infinitives(t) & ~labelled(t, "cj") & (set_off | has_dependent(t, tagged(t, "KOUI")))


@derived
def clauses(t: Tokens) -> Mask:
    return is_finite_verb(t) | infinitive_clauses(t)


@derived
def clause_of(t: Tokens) -> Indices:
    """The verb of the smallest clause around each token; the root where there is none."""
    return nearest(t, clauses(t))


def clauses_with(t: Tokens, tokens: Mask) -> Mask:
    return mask_of(t, clause_of(t)[tokens]) & clauses(t)


@derived
def own_edges(t: Tokens) -> tuple[Indices, Indices]:
    """At each clause's verb, its first and last word, apart from the clauses within it and from "und" or "aber"."""
    own = np.flatnonzero(is_word(t) & ~tagged(t, "KON"))
    first, last = position(t).copy(), position(t).copy()
    np.minimum.at(first, clause_of(t)[own], own)
    np.maximum.at(last, clause_of(t)[own], own)
    return first, last


@derived
def _opens_clause(t: Tokens) -> Mask:
    """The first word of a clause, before its verb; or the second, after a preposition."""
    first = (own_edges(t)[0][clause_of(t)] == position(t)) & ~clauses(t)
    return first | after(t, first & tagged(t, "APPR"))


@derived
def relative_clauses(t: Tokens) -> Mask:
    """The pronoun that opens each. It is counted, not the verb, as the tags are more often right than the tree."""
    was = tagged(t, "PWS", "PWAT") & _opens_clause(t) & labelled(t, "rc")[clause_of(t)]
    verb_follows = position(t) < t.sentences.max(position(t), is_verb(t))[t.sentences.index]
    verb_follows &= (clause_of(t) > position(t)) | is_verb(t)[following(t, is_verb(t))]
    antecedent = is_word(t) & ~tagged(t, "KON", "APPR")
    has_antecedent = t.sentences.min(position(t), antecedent)[t.sentences.index] < position(t)
    return (tagged(t, *RELATIVE_PRONOUNS) | was) & verb_follows & has_antecedent


@derived
def subordinators(t: Tokens) -> Mask:
    """Conjunctions, relative pronouns and question words that send their clause's verb to its end."""
    verb = clause_of(t)
    could_be_direct_question = is_root(t) | labelled(t, "cj") | before(t, is_word(t)) & tagged(t, "VAFIN", "VMFIN")
    asks = tagged(t, "PWS", "PWAT", "PWAV") & _opens_clause(t) & ~labelled(t, "cm") & ~could_be_direct_question[verb]
    return (tagged(t, "KOUS") | relative_clauses(t) | asks) & is_finite_verb(t)[verb] & (position(t) < verb)


@derived
def introduced_clauses(t: Tokens) -> Mask:
    return clauses_with(t, subordinators(t))


@derived
def _is_subordinated(t: Tokens) -> Mask:
    """Clauses that lie one level below the clause above them; a conjunct lies on the same level."""
    under_clause = depends_on(t, clauses(t)[clause_of(t)])
    part = np.cumsum(tagged(t, "$."))
    under_clause &= part == part[t.head]  # what follows a colon or a semicolon is a main clause
    dependent_in_form = introduced_clauses(t) | infinitive_clauses(t) | labelled(t, "rc")
    return clauses(t) & ~is_root(t) & ~labelled(t, "cj", "cd") & (under_clause | dependent_in_form)


@derived
def embedding_depth(t: Tokens) -> Indices:
    """Per token: 0 in a main clause, 1 in a clause that depends on one, and so on."""
    return count_upwards(t, _is_subordinated(t))


@derived
def t_units(t: Tokens) -> Mask:
    return is_finite_verb(t) & (embedding_depth(t) == 0)


@derived
def dependent_clauses(t: Tokens) -> Mask:
    return clauses(t) & (embedding_depth(t) > 0)


def complex_t_units(t: Tokens) -> Mask:
    return t_units(t) & mask_of(t, nearest(t, t_units(t))[dependent_clauses(t)])


def coordinated_clauses(t: Tokens) -> Mask:
    return is_finite_verb(t) & labelled(t, "cj")


@derived
def centre_embedded_clauses(t: Tokens) -> Mask:
    first, last = own_edges(t)
    outer = clause_of(t)[t.head]
    return _is_subordinated(t) & clauses(t)[outer] & (first[outer] < first) & (last < last[outer])


@derived
def centre_embedding_depth(t: Tokens) -> Indices:
    return count_upwards(t, centre_embedded_clauses(t))


@derived
def _conjunctions(t: Tokens, *forms: str) -> Mask:
    return subordinators(t) & tagged(t, "KOUS") & lower(t).isin(*forms)


def complement_clauses(t: Tokens) -> Mask:
    return clauses_with(t, _conjunctions(t, *COMPLEMENTISERS))


def adverbial_clauses(t: Tokens) -> Mask:
    return clauses_with(t, subordinators(t) & tagged(t, "KOUS") & ~_conjunctions(t, *COMPLEMENTISERS))


def conditional_clauses(t: Tokens) -> Mask:
    return clauses_with(t, _conjunctions(t, *CONDITIONAL_CONJUNCTIONS))


def verb_first_conditionals(t: Tokens) -> Mask:
    """As in "Fehlt der Pass, (so) entfällt der Anspruch"."""
    opens_with_verb = own_edges(t)[0] == position(t)
    fronted = position(t) < clause_of(t)[t.head]
    return (
        _is_subordinated(t) & tagged(t, "VVFIN", "VAFIN", "VMFIN") & opens_with_verb & fronted & labelled(t, "mo", "re")
    )


def relative_adverb_clauses(t: Tokens) -> Mask:
    return clauses_with(t, subordinators(t) & tagged(t, "PWAV")) & labelled(t, "rc")


def w_clauses(t: Tokens) -> Mask:
    question_words = subordinators(t) & ~tagged(t, "KOUS") & ~relative_clauses(t)
    return clauses_with(t, question_words) & ~labelled(t, "rc")


def unintroduced_clauses(t: Tokens) -> Mask:
    return _is_subordinated(t) & is_finite_verb(t) & ~introduced_clauses(t)


@derived
def negations(t: Tokens) -> Mask:
    """Each negating word."""
    return lower(t).isin(*NEGATIONS)


def multiply_negated_clauses(t: Tokens) -> Mask:
    return clauses(t) & (np.bincount(clause_of(t)[negations(t)], minlength=len(t)) > 1)
