"""Verb groups: passives and their relatives, compound tenses and verb clusters.

Each rule picks the non-finite verb of a construction. Its span is that verb and its auxiliary.
"""

import numpy as np

from lesbar.annotation.arcs import (
    after,
    before,
    depends_on,
    first_of_each,
    follows_head,
    has_dependent,
    is_root,
    labelled,
    mask_of,
    position,
    precedes_head,
)
from lesbar.annotation.arrays import Indices, Mask
from lesbar.annotation.stretches import ends_clause, in_stretch_before, preceding
from lesbar.annotation.tokens import Tokens, derived, has_morph
from lesbar.german.clauses import (
    clause_of,
    clauses_with,
    introduced_clauses,
    is_infinitive_clause,
    is_zu_infinitive,
    verb_is_last,
)
from lesbar.german.spans import Extent, its_head, runs, selector
from lesbar.german.units import lower
from lesbar.german.verb_classes import (
    ADJECTIVES_OF_EASE,
    ADJECTIVES_OF_JUDGEMENT,
    HALF_MODALS,
    INTRANSITIVE_VERBS,
    NOUNS_OFTEN_WITH_INFINITIVE,
    NOUNS_WITH_INFINITIVE,
    SUBSTITUTE_INFINITIVES,
    participles_take_sein,
    takes_sein,
)
from lesbar.german.word_classes import (
    DETERMINERS,
    MODALS,
    has_lemma,
    is_finite_verb,
    is_infinitive,
    is_nominal,
    is_participle,
    is_preposition,
    is_verb,
    tagged,
)
from lesbar.resources import lexicon


@derived
def _lemma_is(t: Tokens, *lemmas: str) -> Mask:
    return has_lemma(t, *lemmas) & is_verb(t)


@derived
def non_finite_verbs(t: Tokens) -> Mask:
    return is_infinitive(t) | is_participle(t)


@derived
def auxiliary_of(t: Tokens) -> Indices:
    """The head, unless the parser has missed the auxiliary of a participle."""
    werden = _lemma_is(t, "werden")
    adjacent = is_participle(t) & (before(t, werden) & ~werden[t.head] | before(t, tagged(t, "VAINF", "VAPP")))
    # Far from its "wird", a participle often ends up under some other word.
    waiting = werden & is_finite_verb(t) & ~has_dependent(t, labelled(t, "pd") | non_finite_verbs(t))
    waiting &= ~introduced_clauses(t) & ~after(t, adjacent)
    last_waiting = np.maximum.accumulate(np.where(waiting, position(t), 0))
    stray = is_participle(t) & ends_clause(t) & ~is_verb(t)[t.head] & ~labelled(t, "cj", "nk")
    stray |= is_participle(t) & ends_clause(t) & is_root(t)
    stray &= waiting[last_waiting] & (t.sentences.index[last_waiting] == t.sentences.index)
    return np.where(adjacent, position(t) + 1, np.where(stray, last_waiting, t.head))


@derived
def verbal_complements(t: Tokens) -> Mask:
    """Non-finite verbs that form one predicate with the verb above them."""
    linked = labelled(t, "oc", "pd") & depends_on(t, is_verb(t)) | (auxiliary_of(t) != t.head)
    return non_finite_verbs(t) & linked & ~is_infinitive_clause(t)


def _under(t: Tokens, auxiliaries: Mask, verbs: Mask) -> Mask:
    """These verbs where they complete one of the auxiliaries; only the first, where several share it."""
    return first_of_each(t, verbs & verbal_complements(t) & auxiliaries[auxiliary_of(t)], auxiliary_of(t))


@selector(partner=auxiliary_of)
def passives(t: Tokens) -> Mask:
    werden = _lemma_is(t, "werden") & ~t.form.isin("geworden")
    future = mask_of(t, auxiliary_of(t)[verbal_complements(t) & tagged(t, "VAINF")]) & is_finite_verb(t)
    return _under(t, werden & ~future, tagged(t, "VVPP"))


@selector(partner=auxiliary_of)
def passives_with_agent(t: Tokens) -> Mask:
    agents = labelled(t, "sbp") & depends_on(t, is_verb(t))
    return passives.at(t) & clauses_with(t, agents)[clause_of(t)]


@derived
def _participles_with_sein(t: Tokens) -> Mask:
    return _under(t, _lemma_is(t, "sein"), is_participle(t))


@selector(partner=auxiliary_of)
def state_passives(t: Tokens) -> Mask:
    return _known_as(t, _participles_with_sein(t) & ~_perfects_with_sein(t), lexicon.PARTICIPLE)


@derived
def _perfects_with_sein(t: Tokens) -> Mask:
    """By the verb, or by a goal: "ist gezogen" is a state, "ist nach Wien gezogen" a perfect."""
    sein = _lemma_is(t, "sein")
    moved = has_lemma(t, "ziehen", "treiben", "stoßen", "wechseln") & has_dependent(t, is_preposition(t))
    # The tagger takes many a rare one for an adjective: "ist verwelkt".
    adjectives = (
        tagged(t, "ADJD") & labelled(t, "pd", "oc") & depends_on(t, sein) & ~has_dependent(t, is_participle(t))[t.head]
    )
    found = np.flatnonzero(_participles_with_sein(t) | adjectives)
    by_lemma = t.lemma[found].compact().map(takes_sein, bool) & is_participle(t)[found]
    return mask_of(t, found[lower(t)[found].compact().lookup(participles_take_sein) | by_lemma | moved[found]])


def _known_as(t: Tokens, tokens: Mask, reading: int) -> Mask:
    """Those that the lexicon lists in this form. The tagger calls any unknown word at the end of a clause a verb."""
    found = np.flatnonzero(tokens)
    return mask_of(t, found[lower(t)[found].compact().lookup(lambda forms: lexicon.can_be(forms, reading))])


@selector(partner=auxiliary_of)
def recipient_passives(t: Tokens) -> Mask:
    return _under(t, _lemma_is(t, "bekommen", "kriegen", "erhalten"), tagged(t, "VVPP"))


@selector(partner=auxiliary_of)
def sich_lassen(t: Tokens) -> Mask:
    reflexive = has_dependent(t, t.form.isin("sich"))
    return _under(t, _lemma_is(t, "lassen"), is_infinitive(t) & (reflexive | reflexive[t.head]))


@selector(partner=auxiliary_of)
def sein_zu(t: Tokens) -> Mask:
    """As in "Der Antrag ist zu prüfen". It means a passive, so the infinitive has no object, and "sein" has no
    predicate of its own as in "Es ist wichtig zu wissen" or "Das ist ein Grund zu feiern"."""
    sein = _lemma_is(t, "sein", "bleiben")
    es = has_dependent(t, lower(t).isin("es"))
    adjective = tagged(t, "ADJD") & ~has_lemma(t, *ADJECTIVES_OF_EASE)
    own_predicate = (es | has_dependent(t, es & labelled(t, "oc"))) & has_dependent(t, adjective & labelled(t, "pd"))
    own_predicate |= has_dependent(t, labelled(t, "pd") & is_nominal(t))
    is_subject = precedes_head(t) & ~verb_is_last(t)[t.head] & has_dependent(t, tagged(t, "ADJD"))[t.head]
    is_subject |= in_stretch_before(t, has_lemma(t, *ADJECTIVES_OF_JUDGEMENT) & tagged(t, "ADJD"))
    # Without a subject, what the parser calls an object is that subject, or the passive is impersonal.
    objects = labelled(t, "oa") & (has_dependent(t, tagged(t, *DETERMINERS)) | ~tagged(t, "NN"))
    active = has_dependent(t, objects) | has_lemma(t, "gehen", "kommen", "fahren", "bleiben", "sein")
    active = active & has_dependent(t, labelled(t, "sb", "ep"))[t.head] | has_lemma(t, *INTRANSITIVE_VERBS)
    return _under(t, sein & ~own_predicate, is_zu_infinitive(t) & ~active & ~is_subject & ~_belongs_to_noun(t))


@derived
def _belongs_to_noun(t: Tokens) -> Mask:
    """An infinitive after a noun such as "Lust" or "Möglichkeit"."""
    surely = has_lemma(t, *NOUNS_WITH_INFINITIVE) & ~labelled(t, "nk", "ag")
    by_tree = (surely | has_lemma(t, *NOUNS_OFTEN_WITH_INFINITIVE)) & labelled(t, "oa", "pd")
    cannot_be_object = has_dependent(t, by_tree) & has_lemma(t, *INTRANSITIVE_VERBS)
    near = in_stretch_before(t, surely & labelled(t, "oa", "pd", "da", "mo"))
    return near | has_dependent(t, by_tree)[t.head] | cannot_be_object


@selector(partner=auxiliary_of)
def haben_zu(t: Tokens) -> Mask:
    """As in "Er hat den Antrag zu prüfen": not "hat vor zu fahren", "hat Lust zu kochen" or "hat versucht zu lesen"."""
    haben = _lemma_is(t, "haben") & ~has_dependent(t, labelled(t, "svp") | is_participle(t))
    haben &= ~mask_of(t, preceding(t, haben)[lower(t).isin("vor") & (ends_clause(t) | before(t, tagged(t, "PTKZU")))])
    taken = in_stretch_before(t, is_participle(t) | tagged(t, "PTKVZ") | lower(t).isin("um"))
    taken &= ~(after(t, is_participle(t)) & tagged(t, "VVIZU"))  # "hat es unterschrieben abzugeben"
    taken |= follows_head(t) & (verb_is_last(t) & introduced_clauses(t))[t.head]  # "die Zeit haben zu lesen"
    return _under(t, haben, is_zu_infinitive(t) & ~taken & ~_belongs_to_noun(t))


@selector(partner=auxiliary_of)
def half_modals(t: Tokens) -> Mask:
    return _under(t, _lemma_is(t, *HALF_MODALS), is_zu_infinitive(t) & ~in_stretch_before(t, lower(t).isin("um")))


@derived
def _bare_infinitives(t: Tokens) -> Mask:
    return is_infinitive(t) & ~is_zu_infinitive(t)


@selector(partner=auxiliary_of)
def modal_groups(t: Tokens) -> Mask:
    return _under(t, tagged(t, *MODALS), _bare_infinitives(t))


@derived
def _perfect_forms(t: Tokens) -> Mask:
    """Also with an infinitive in place of the participle: "hat lesen wollen"."""
    substitutes = _bare_infinitives(t) & has_lemma(t, *SUBSTITUTE_INFINITIVES)
    with_haben = _under(t, _lemma_is(t, "haben"), is_participle(t) | substitutes)
    return with_haben | _perfects_with_sein(t)


@selector(partner=auxiliary_of)
def perfects(t: Tokens) -> Mask:
    return _perfect_forms(t) & (is_finite_verb(t) & ~has_morph(t, "Tense=Past"))[auxiliary_of(t)]


@selector(partner=auxiliary_of)
def pluperfects(t: Tokens) -> Mask:
    return _perfect_forms(t) & (is_finite_verb(t) & has_morph(t, "Tense=Past"))[auxiliary_of(t)]


@derived
def _werden_with_infinitive(t: Tokens) -> Mask:
    return _under(t, _lemma_is(t, "werden") & is_finite_verb(t), _bare_infinitives(t))


@derived
def _is_wuerde(t: Tokens) -> Mask:
    return t.form.isin(*(stem + ending for stem in ("würde", "Würde") for ending in ("", "st", "n", "t")))


@selector(partner=auxiliary_of)
def futures(t: Tokens) -> Mask:
    present = lower(t).isin("werde", "werd", "wirst", "wird", "werden", "werdet", "werdest")
    return _known_as(t, _werden_with_infinitive(t) & present[auxiliary_of(t)], lexicon.INFINITIVE)


@selector(partner=auxiliary_of)
def wuerde_forms(t: Tokens) -> Mask:
    return _werden_with_infinitive(t) & _is_wuerde(t)[auxiliary_of(t)]


@selector(partner=its_head)
def separated_particles(t: Tokens) -> Mask:
    """The particle of each."""
    return labelled(t, "svp") & depends_on(t, is_finite_verb(t))


@selector()
def verb_phrases(t: Tokens) -> Mask:
    """Each non-finite verb, and each finite verb that has none."""
    return non_finite_verbs(t) | is_finite_verb(t) & ~mask_of(t, auxiliary_of(t)[verbal_complements(t)])


@derived
def _continues_cluster(t: Tokens) -> Mask:
    linked = verbal_complements(t) | mask_of(t, auxiliary_of(t)[verbal_complements(t)])
    member = linked | tagged(t, "PTKZU") & after(t, linked) & before(t, linked)
    # "hat geschlafen" in a main clause is a verb bracket with nothing in it, not a cluster.
    member &= ~(is_finite_verb(t) & ~after(t, member) & before(t, member) & ~introduced_clauses(t))
    return member & after(t, member)


@derived
def _whole_cluster(t: Tokens) -> Extent:
    return runs(t, _continues_cluster(t))


@selector(extent=_whole_cluster)
def verb_clusters(t: Tokens) -> Mask:
    """The first verb of each run of two or more of one predicate, with at most "zu" between them."""
    return before(t, _continues_cluster(t)) & ~_continues_cluster(t)


modal_clusters = verb_clusters.such_that(
    lambda run: tagged(run.t, *MODALS)[np.array([run.first, run.last])].any(axis=0)
)
