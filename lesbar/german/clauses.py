"""Clauses. Each rule picks the verb of each clause, unless its docstring names another word."""

import numpy as np

from lesbar.annotation.arcs import (
    after,
    before,
    count_upwards,
    depends_on,
    earlier_in_sentence,
    has_dependent,
    is_root,
    labelled,
    later_in_sentence,
    mask_of,
    nearest,
    position,
    precedes_head,
    subtree_edges,
)
from lesbar.annotation.arrays import Indices, Mask
from lesbar.annotation.stretches import following
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.german.spans import Extent, reaching, select, selector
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
def is_zu_infinitive(t: Tokens) -> Mask:
    return tagged(t, "VVIZU") | is_infinitive(t) & after(t, tagged(t, "PTKZU"))


@derived
def is_infinitive_clause(t: Tokens) -> Mask:
    """Zu-infinitives that um, ohne or statt introduces, or that a comma sets off."""
    first, last = subtree_edges(t)
    comma = tagged(t, "$,")
    set_off = after(t, comma)[first] & (first != first[t.head])
    set_off |= precedes_head(t) & before(t, comma)[last] & labelled(t, "sb", "re", "mo")
    return is_zu_infinitive(t) & ~labelled(t, "cj") & (set_off | has_dependent(t, tagged(t, "KOUI")))


@derived
def heads_clause(t: Tokens) -> Mask:
    return is_finite_verb(t) | is_infinitive_clause(t)


@derived
def clause_of(t: Tokens) -> Indices:
    """The verb of the smallest clause around each token; the root where there is none."""
    return nearest(t, heads_clause(t))


def clauses_with(t: Tokens, tokens: Mask) -> Mask:
    return mask_of(t, clause_of(t)[tokens]) & heads_clause(t)


@derived
def own_edges(t: Tokens) -> Extent:
    """At each clause's verb, its first and last word, apart from the clauses within it and from "und" or "aber"."""
    own = np.flatnonzero(is_word(t) & ~tagged(t, "KON"))
    return reaching(t, clause_of(t)[own], own)


@derived
def whole_clause(t: Tokens) -> Extent:
    """The own words of the clause around each token."""
    return Extent(own_edges(t).first[clause_of(t)], own_edges(t).last[clause_of(t)], clause_of(t))


clauses = select(heads_clause, extent=whole_clause)
finite_clauses = select(is_finite_verb, extent=whole_clause)
infinitive_clauses = select(is_infinitive_clause, extent=whole_clause)
zu_infinitives = select(is_zu_infinitive)


@derived
def _opens_clause(t: Tokens) -> Mask:
    """The first word of a clause, before its verb; or the second, after a preposition."""
    first = (whole_clause(t).first == position(t)) & ~heads_clause(t)
    return first | after(t, first & tagged(t, "APPR"))


@selector(extent=whole_clause)
def relative_clauses(t: Tokens) -> Mask:
    """The pronoun that opens each. It is counted, not the verb, as the tags are more often right than the tree."""
    was = tagged(t, "PWS", "PWAT") & _opens_clause(t) & labelled(t, "rc")[clause_of(t)]
    verb_follows = later_in_sentence(t, is_verb(t))
    verb_follows &= (clause_of(t) > position(t)) | is_verb(t)[following(t, is_verb(t))]
    has_antecedent = earlier_in_sentence(t, is_word(t) & ~tagged(t, "KON", "APPR"))
    return (tagged(t, *RELATIVE_PRONOUNS) | was) & verb_follows & has_antecedent


@derived
def subordinators(t: Tokens) -> Mask:
    """Conjunctions, relative pronouns and question words that send their clause's verb to its end."""
    verb = clause_of(t)
    could_be_direct_question = is_root(t) | labelled(t, "cj") | before(t, is_word(t)) & tagged(t, "VAFIN", "VMFIN")
    asks = tagged(t, "PWS", "PWAT", "PWAV") & _opens_clause(t) & ~labelled(t, "cm") & ~could_be_direct_question[verb]
    return (tagged(t, "KOUS") | relative_clauses.at(t) | asks) & is_finite_verb(t)[verb] & (position(t) < verb)


@derived
def introduced_clauses(t: Tokens) -> Mask:
    return clauses_with(t, subordinators(t))


@derived
def _is_subordinated(t: Tokens) -> Mask:
    """Clauses that lie one level below the clause above them; a conjunct lies on the same level."""
    under_clause = depends_on(t, heads_clause(t)[clause_of(t)])
    part = np.cumsum(tagged(t, "$."))
    under_clause &= part == part[t.head]  # what follows a colon or a semicolon is a main clause
    dependent_in_form = introduced_clauses(t) | is_infinitive_clause(t) | labelled(t, "rc")
    return heads_clause(t) & ~is_root(t) & ~labelled(t, "cj", "cd") & (under_clause | dependent_in_form)


@derived
def embedding_depth(t: Tokens) -> Indices:
    """Per token: 0 in a main clause, 1 in a clause that depends on one, and so on."""
    return count_upwards(t, _is_subordinated(t))


@selector(extent=whole_clause)
def t_units(t: Tokens) -> Mask:
    return is_finite_verb(t) & (embedding_depth(t) == 0)


@selector(extent=whole_clause)
def dependent_clauses(t: Tokens) -> Mask:
    return heads_clause(t) & (embedding_depth(t) > 0)


@selector(extent=whole_clause)
def complex_t_units(t: Tokens) -> Mask:
    return t_units.at(t) & mask_of(t, nearest(t, t_units.at(t))[dependent_clauses.at(t)])


@selector(extent=whole_clause)
def coordinated_clauses(t: Tokens) -> Mask:
    return is_finite_verb(t) & labelled(t, "cj")


@selector(extent=whole_clause)
def centre_embedded_clauses(t: Tokens) -> Mask:
    first, last, _ = own_edges(t)
    outer = clause_of(t)[t.head]
    return _is_subordinated(t) & heads_clause(t)[outer] & (first[outer] < first) & (last < last[outer])


@derived
def centre_embedding_depth(t: Tokens) -> Indices:
    return count_upwards(t, centre_embedded_clauses.at(t))


@derived
def _conjunctions(t: Tokens, *forms: str) -> Mask:
    return subordinators(t) & tagged(t, "KOUS") & lower(t).isin(*forms)


@selector(extent=whole_clause)
def complement_clauses(t: Tokens) -> Mask:
    return clauses_with(t, _conjunctions(t, *COMPLEMENTISERS))


@selector(extent=whole_clause)
def adverbial_clauses(t: Tokens) -> Mask:
    return clauses_with(t, subordinators(t) & tagged(t, "KOUS") & ~_conjunctions(t, *COMPLEMENTISERS))


@selector(extent=whole_clause)
def conditional_clauses(t: Tokens) -> Mask:
    return clauses_with(t, _conjunctions(t, *CONDITIONAL_CONJUNCTIONS))


@selector(extent=whole_clause)
def verb_first_conditionals(t: Tokens) -> Mask:
    """As in "Fehlt der Pass, (so) entfällt der Anspruch"."""
    opens_with_verb = own_edges(t).first == position(t)
    fronted = position(t) < clause_of(t)[t.head]
    return (
        _is_subordinated(t) & tagged(t, "VVFIN", "VAFIN", "VMFIN") & opens_with_verb & fronted & labelled(t, "mo", "re")
    )


@selector(extent=whole_clause)
def relative_adverb_clauses(t: Tokens) -> Mask:
    return clauses_with(t, subordinators(t) & tagged(t, "PWAV")) & labelled(t, "rc")


@selector(extent=whole_clause)
def w_clauses(t: Tokens) -> Mask:
    question_words = subordinators(t) & ~tagged(t, "KOUS") & ~relative_clauses.at(t)
    return clauses_with(t, question_words) & ~labelled(t, "rc")


@selector(extent=whole_clause)
def unintroduced_clauses(t: Tokens) -> Mask:
    return _is_subordinated(t) & is_finite_verb(t) & ~introduced_clauses(t)


@selector()
def negations(t: Tokens) -> Mask:
    """Each negating word."""
    return lower(t).isin(*NEGATIONS)


@selector(extent=whole_clause)
def multiply_negated_clauses(t: Tokens) -> Mask:
    return heads_clause(t) & (np.bincount(clause_of(t)[negations.at(t)], minlength=len(t)) > 1)


man = select(lambda t: lower(t).isin("man"))
