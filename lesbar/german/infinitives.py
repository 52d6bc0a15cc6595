"""Zu-infinitives that form one predicate with sein, haben or a half modal.

Writers often leave out the comma before an infinitive clause, and the parser then builds the same tree for "Es ist
wichtig zu üben" as for "Es ist leicht zu lernen". So each rule also asks what else could govern the infinitive.
"""

from lesbar.annotation.arcs import (
    after,
    before,
    follows_head,
    form_matches,
    has_dependent,
    labelled,
    mask_of,
    precedes_head,
)
from lesbar.annotation.arrays import Mask
from lesbar.annotation.segments import ends_clause, in_segment_before, preceding
from lesbar.annotation.tokens import Tokens, derived, has_morph
from lesbar.german import verb_classes as classes
from lesbar.german.clauses import introduced_clauses, is_zu_infinitive, verb_is_last
from lesbar.german.spans import selector
from lesbar.german.units import lower
from lesbar.german.verbs import auxiliary_of, completing, is_verb_with_lemma, known_as
from lesbar.german.word_classes import DETERMINERS, has_lemma, is_nominal, is_participle, tagged
from lesbar.lexicon import dictionary

_UNPREFIXED = "^(?!be|er|ver|ent|über|unter|wider|hinter|voll|gewähr)"


@derived
def _free_infinitives(t: Tokens) -> Mask:
    """Zu-infinitives that do not belong to a noun such as "Lust" or "Möglichkeit"."""
    surely = has_lemma(t, *classes.NOUNS_WITH_INFINITIVE) & ~labelled(t, "nk", "ag")
    nouns = surely | has_lemma(t, *classes.NOUNS_OFTEN_WITH_INFINITIVE) & ~labelled(t, "nk", "ag")
    # "hat das Recht zu prüfen" may have either reading, unless the infinitive has another object or can have none.
    another_object = nouns & before(t, tagged(t, "PPOSAT", "PPER", "PRF"))
    no_object = in_segment_before(t, nouns) & has_lemma(t, *classes.INTRANSITIVE_VERBS)
    # A verb that does take such a noun mostly has a prefix: "hat den Grund anzugeben", "hat die Pflicht zu erfüllen".
    adjacent = after(t, after(t, nouns & ~labelled(t, "sb"))) & tagged(t, "VVINF")
    no_object |= form_matches(t, adjacent & ~has_lemma(t, *classes.VERBS_OF_DUTY), _UNPREFIXED)
    taken = in_segment_before(t, surely & ~labelled(t, "sb") | another_object) | no_object
    taken |= has_dependent(t, nouns & labelled(t, "oa", "pd"))[t.head]
    misspelt = tagged(t, "VVIZU") & ~form_matches(t, tagged(t, "VVIZU"), ".zu.{2,}n$")
    return is_zu_infinitive(t) & ~taken & ~misspelt


@selector(partner=auxiliary_of)
def sein_zu(t: Tokens) -> Mask:
    """As in "Der Antrag ist zu prüfen". It means a passive, so the infinitive has no object, and "sein" has no
    predicate of its own as in "Es ist wichtig zu wissen" or "Das ist ein Grund zu feiern"."""
    sein = is_verb_with_lemma(t, "sein", "bleiben")
    ease = has_lemma(t, *classes.ADJECTIVES_OF_EASE)
    adjective = tagged(t, "ADJD") & ~ease
    predicate = labelled(t, "pd") & (is_nominal(t) | adjective & ~before(t, tagged(t, "PTKZU", "VVIZU")))
    is_goal = labelled(t, "sb") & has_lemma(t, "Ziel", "Wunsch", "Traum", "Idee")
    sein &= ~has_dependent(t, predicate | is_goal)

    es = lower(t).isin("es")
    with_es = has_dependent(t, es)[t.head] | has_dependent(t, es)
    judged = in_segment_before(t, has_lemma(t, *classes.ADJECTIVES_OF_JUDGEMENT) & tagged(t, "ADJD"))
    judged |= with_es & (in_segment_before(t, adjective) | has_dependent(t, labelled(t, "oa") & ~es))
    judged |= has_dependent(t, labelled(t, "oa") & in_segment_before(t, ease))  # "ist schwer eine Wohnung zu finden"
    judged |= lower(t).isin("bin", "bist")[t.head] & has_dependent(t, labelled(t, "pd") & ~ease)[t.head]
    fronted = precedes_head(t) & ~introduced_clauses(t)[t.head]
    judged |= fronted & has_dependent(t, tagged(t, "ADJD") | labelled(t, "pd"))[t.head]

    # Without a subject, what the parser calls an object is that subject, or the passive is impersonal.
    objects = labelled(t, "oa") & (has_dependent(t, tagged(t, *DETERMINERS)) | ~tagged(t, "NN"))
    active = has_dependent(t, objects) | has_lemma(t, "gehen", "kommen", "fahren", "bleiben", "sein")
    active = active & has_dependent(t, labelled(t, "sb", "ep"))[t.head] | has_lemma(t, *classes.INTRANSITIVE_VERBS)
    return completing(t, sein, _free_infinitives(t) & ~judged & ~active)


@selector(partner=auxiliary_of)
def haben_zu(t: Tokens) -> Mask:
    """As in "Er hat den Antrag zu prüfen": not "hat vor zu fahren", "hat Lust zu kochen" or "hat versucht zu lesen"."""
    haben = is_verb_with_lemma(t, "haben") & ~has_dependent(t, labelled(t, "svp") | is_participle(t))
    vor = lower(t).isin("vor") & (ends_clause(t) | before(t, tagged(t, "PTKZU")))
    haben &= ~mask_of(t, preceding(t, haben)[vor])

    participles = is_participle(t) | known_as(t, tagged(t, "ADJD", "VVFIN") & ~haben, dictionary.PARTICIPLE)
    participles &= ~before(t, tagged(t, "VVIZU", "ADJA"))  # "hat es unterschrieben abzugeben"
    taken = in_segment_before(t, participles | tagged(t, "PTKVZ") | lower(t).isin("um"))
    taken |= in_segment_before(t, tagged(t, "$,") & after(t, tagged(t, "ADJD") & in_segment_before(t, haben)))
    accusative = has_dependent(t, labelled(t, "oa") & tagged(t, "NN") & has_morph(t, "Case=Acc"))
    taken |= accusative & has_lemma(t, *classes.VERBS_WITHOUT_ACCUSATIVE)  # "hat den Auftrag zu helfen"
    taken |= follows_head(t) & (verb_is_last(t) & introduced_clauses(t))[t.head]  # "die Zeit haben zu lesen"
    return completing(t, haben, _free_infinitives(t) & ~taken)


@selector(partner=auxiliary_of)
def half_modals(t: Tokens) -> Mask:
    infinitives = is_zu_infinitive(t) & ~in_segment_before(t, lower(t).isin("um"))
    return completing(t, is_verb_with_lemma(t, *classes.HALF_MODALS), infinitives)
