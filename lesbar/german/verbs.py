"""Verb groups: passives and their relatives, compound tenses and verb clusters.

Each rule picks the non-finite verb of a construction. Its span is that verb and its auxiliary.
"""

import numpy as np

from lesbar.annotation.arcs import after, before, depends_on, first_of_each, has_dependent, labelled, mask_of, position
from lesbar.annotation.arrays import Indices, Mask
from lesbar.annotation.readings import can_be
from lesbar.annotation.segments import ends_clause
from lesbar.annotation.tokens import Tokens, derived, has_morph
from lesbar.german.clauses import clause_of, clauses_with, introduced_clauses, is_infinitive_clause, is_zu_infinitive
from lesbar.german.spans import Extent, its_head, runs, selector
from lesbar.german.units import lower
from lesbar.german.verb_classes import participles_take_sein, takes_sein
from lesbar.german.word_classes import (
    MODALS,
    has_lemma,
    is_finite_verb,
    is_infinitive,
    is_participle,
    is_preposition,
    is_verb,
    tagged,
)
from lesbar.lexicon.dictionary import INFINITIVE, PARTICIPLE
from lesbar.lexicon.word_lists import read_list


@derived
def is_verb_with_lemma(t: Tokens, *lemmas: str) -> Mask:
    return has_lemma(t, *lemmas) & is_verb(t)


@derived
def non_finite_verbs(t: Tokens) -> Mask:
    return is_infinitive(t) | is_participle(t)


@derived
def auxiliary_of(t: Tokens) -> Indices:
    """The head, unless the parser has missed the auxiliary of a participle."""
    werden = is_verb_with_lemma(t, "werden")
    adjacent = is_participle(t) & before(t, werden)
    # Far from its "wird", a participle often ends up under some other word.
    waiting = werden & is_finite_verb(t) & ~has_dependent(t, non_finite_verbs(t))
    last_waiting = np.maximum.accumulate(np.where(waiting, position(t), 0))
    stray = is_participle(t) & ends_clause(t) & ~is_verb(t)[t.head] & ~labelled(t, "cj", "nk")
    stray &= waiting[last_waiting] & (t.sentences.index[last_waiting] == t.sentences.index)
    return np.where(adjacent, position(t) + 1, np.where(stray, last_waiting, t.head))


@derived
def verbal_complements(t: Tokens) -> Mask:
    """Non-finite verbs that form one predicate with the verb above them.
    Finds: Das Rennen musste [unterbrochen] und dann [abgesagt] [werden]. | Es wird ein Brett (auch Teller genannt)
    [eingesetzt].
    Ignores: Sie schaffen ein Umfeld, das Sicherheit, Ruhe und Vertrauen vermittelt. | Er wird Chef, von allen geliebt
    und geachtet."""
    linked = labelled(t, "oc", "pd") & depends_on(t, is_verb(t)) | (auxiliary_of(t) != t.head)
    return non_finite_verbs(t) & linked & ~is_infinitive_clause(t)


def completing(t: Tokens, auxiliaries: Mask, verbs: Mask) -> Mask:
    """These verbs where they complete one of the auxiliaries; only the first, where several share it."""
    return first_of_each(t, verbs & verbal_complements(t) & auxiliaries[auxiliary_of(t)], auxiliary_of(t))


@selector(partner=auxiliary_of)
def passives(t: Tokens) -> Mask:
    """Finds: Der Antrag [wird] morgen [geprüft]. | Er ist [geprüft] [worden]. | Es muss [ausgefüllt] und unterschrieben
    [werden]. | Das Haus, das 1900 [gebaut] [wurde], soll [verkauft] [werden]. | Der Antrag wird bzw. [wurde] [geprüft].
    Ignores: Er wird Arzt. | Sie wird es geprüft haben. | Bekannt geworden ist er durch Filme. | Das Kind wird müde. |
    Das Fenster ist geöffnet. | So gesehen wird es schwer werden."""
    werden = is_verb_with_lemma(t, "werden") & ~t.form.isin("geworden")
    future = is_finite_verb(t) & has_dependent(t, tagged(t, "VAINF"))
    return completing(t, werden & ~future, tagged(t, "VVPP"))


@selector(partner=auxiliary_of)
def passives_with_agent(t: Tokens) -> Mask:
    """Finds: Der Antrag [wird] vom Amt [geprüft]."""
    agents = labelled(t, "sbp") & depends_on(t, is_verb(t))
    return passives.at(t) & clauses_with(t, agents)[clause_of(t)]


@derived
def _participles_with_sein(t: Tokens) -> Mask:
    return completing(t, is_verb_with_lemma(t, "sein"), is_participle(t))


@selector(partner=auxiliary_of)
def state_passives(t: Tokens) -> Mask:
    """Finds: Die Tür [ist] [geöffnet], und das Eis ist geschmolzen."""
    return _participles_with_sein(t) & ~_perfects_with_sein(t) & can_be(t, PARTICIPLE)


@derived
def _perfects_with_sein(t: Tokens) -> Mask:
    """By the verb, or by a goal: "ist gezogen" is a state, "ist nach Wien gezogen" a perfect.
    Finds: Er ist nach Wien [gezogen]. | Das Metall ist [verrostet]. | Sie ist um den See [gejoggt]. | Der Vogel ist
    [davongeflattert].
    Ignores: Der Zahn ist gezogen."""

    moved = has_lemma(t, "ziehen", "treiben", "stoßen", "wechseln") & has_dependent(t, is_preposition(t))
    # The tagger takes many a rare one for an adjective: "ist verwelkt".
    adjectives = tagged(t, "ADJD") & labelled(t, "pd", "oc") & depends_on(t, is_verb_with_lemma(t, "sein"))
    found = np.flatnonzero(_participles_with_sein(t) | adjectives)
    by_lemma = t.lemma[found].compact().map(takes_sein, bool) & is_participle(t)[found]
    return mask_of(t, found[lower(t)[found].compact().lookup(participles_take_sein) | by_lemma | moved[found]])


@selector(partner=auxiliary_of)
def recipient_passives(t: Tokens) -> Mask:
    """Finds: Sie [bekommt] ein Buch [geschenkt]."""
    return completing(t, is_verb_with_lemma(t, "bekommen", "kriegen", "erhalten"), tagged(t, "VVPP"))


@selector(partner=auxiliary_of)
def sich_lassen(t: Tokens) -> Mask:
    """Finds: Das [lässt] sich [machen]. | Im Mai haben sich 70 Leute [impfen] [lassen]."""
    reflexive = has_dependent(t, t.form.isin("sich"))
    return completing(t, is_verb_with_lemma(t, "lassen"), is_infinitive(t) & (reflexive | reflexive[t.head]))


@derived
def _bare_infinitives(t: Tokens) -> Mask:
    return is_infinitive(t) & ~is_zu_infinitive(t)


@selector(partner=auxiliary_of)
def modal_groups(t: Tokens) -> Mask:
    """Finds: Eltern [müssen] [zustimmen]."""
    return completing(t, tagged(t, *MODALS), _bare_infinitives(t))


@derived
def _perfect_forms(t: Tokens) -> Mask:
    """Also with an infinitive in place of the participle: "hat lesen wollen"."""
    substitutes = _bare_infinitives(t) & has_lemma(t, *read_list("syntax")["substitute infinitives"])
    with_haben = completing(t, is_verb_with_lemma(t, "haben"), is_participle(t) | substitutes)
    return with_haben | _perfects_with_sein(t)


@selector(partner=auxiliary_of)
def perfects(t: Tokens) -> Mask:
    """Finds: Sie [ist] [gekommen] und [hat] [gelacht]. | Sie [hat] nicht kommen [können].
    Ignores: Sie hatte gelacht. | Sie hat den Drang zu helfen."""
    return _perfect_forms(t) & (is_finite_verb(t) & ~has_morph(t, "Tense=Past"))[auxiliary_of(t)]


@selector(partner=auxiliary_of)
def pluperfects(t: Tokens) -> Mask:
    """Finds: Niemand [hatte] damit [gerechnet]."""
    return _perfect_forms(t) & (is_finite_verb(t) & has_morph(t, "Tense=Past"))[auxiliary_of(t)]


@derived
def _werden_with_infinitive(t: Tokens) -> Mask:
    return completing(t, is_verb_with_lemma(t, "werden") & is_finite_verb(t), _bare_infinitives(t))


@selector(partner=auxiliary_of)
def futures(t: Tokens) -> Mask:
    """Finds: Das Amt [wird] [prüfen].
    Ignores: Ich wurde mich freuen."""
    present = lower(t).isin("werde", "werd", "wirst", "wird", "werden", "werdet", "werdest")
    return _werden_with_infinitive(t) & present[auxiliary_of(t)] & can_be(t, INFINITIVE)


@selector(partner=auxiliary_of)
def wuerde_forms(t: Tokens) -> Mask:
    """Finds: Ich [würde] mich [freuen]."""
    return _werden_with_infinitive(t) & lower(t).isin("würde", "würdest", "würden", "würdet")[auxiliary_of(t)]


@selector(partner=its_head)
def separated_particles(t: Tokens) -> Mask:
    """The particle of each.
    Finds: Sie [gibt] den Brief [ab]."""
    return labelled(t, "svp") & depends_on(t, is_finite_verb(t))


@selector()
def verb_phrases(t: Tokens) -> Mask:
    """Each non-finite verb, and each finite verb that has none.
    Finds: Sie [sagt], er hat [gelacht]. | [Hast] du Zeit, mir zu [helfen]?"""
    return non_finite_verbs(t) | is_finite_verb(t) & ~mask_of(t, auxiliary_of(t)[verbal_complements(t)])


@derived
def _continues_cluster(t: Tokens) -> Mask:
    linked = verbal_complements(t) | mask_of(t, auxiliary_of(t)[verbal_complements(t)])
    member = linked | tagged(t, "PTKZU") & after(t, linked) & before(t, linked)
    # "hat geschlafen" in a main clause is a verb bracket with nothing in it, not a cluster.
    member &= ~(is_finite_verb(t) & before(t, member) & ~introduced_clauses(t))
    return member & after(t, member)


@derived
def _whole_cluster(t: Tokens) -> Extent:
    return runs(t, _continues_cluster(t))


@selector(extent=_whole_cluster)
def verb_clusters(t: Tokens) -> Mask:
    """The first verb of each run of two or more of one predicate, with at most "zu" between them.
    Finds: Er hat [aufgehört zu rauchen]. | Ich weiß, dass er [hat kommen wollen].
    Ignores: Er hat gelacht."""
    return before(t, _continues_cluster(t)) & ~_continues_cluster(t)


modal_clusters = verb_clusters.such_that(
    lambda run: tagged(run.t, *MODALS)[np.array([run.first, run.last])].any(axis=0)
)
