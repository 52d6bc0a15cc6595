"""Zu-infinitives that form one predicate with sein, haben or a half modal.

Writers often leave out the comma before an infinitive clause, and the parser then builds the same tree for "Es ist
wichtig zu üben" as for "Es ist leicht zu lernen". So each rule also asks what else could govern the infinitive.
"""

from lesbar.annotation.arcs import after, before, form_matches, has_dependent, labelled, mask_of, precedes_head
from lesbar.annotation.arrays import Mask
from lesbar.annotation.readings import can_be
from lesbar.annotation.segments import ends_clause, in_segment_before, in_segment_with, preceding
from lesbar.annotation.tokens import Tokens, derived, has_morph
from lesbar.german.clauses import is_zu_infinitive
from lesbar.german.spans import selector
from lesbar.german.units import lower
from lesbar.german.verbs import auxiliary_of, completing, is_verb_with_lemma
from lesbar.german.word_classes import DETERMINERS, has_lemma, is_nominal, is_participle, tagged
from lesbar.lexicon.dictionary import ANY, VERB
from lesbar.lexicon.word_lists import read_list

_LISTED = read_list("syntax")
HALF_MODALS = tuple(_LISTED["half modals"])

_UNPREFIXED = "^(?!be|er|ver|ent|über|unter|wider|hinter|voll|gewähr)"


@derived
def _free_infinitives(t: Tokens) -> Mask:
    """Zu-infinitives that do not belong to a noun such as "Lust" or "Möglichkeit".
    Finds: Die Zeit ist genau zu [messen]. | Sie haben die Aufgabe zu [lösen]. | Er hat nach Möglichkeit zu [helfen]. |
    Die Akte ist zu diesem Zweck zu [öffnen]. | Er hat den Grund [anzugeben].
    | Der Chef hat die Zeit zu [erfassen].
    Ignores: Er hat das Recht sich zu äußern. | Ich habe Lust das Buch zu lesen. | Wir haben das Ziel zu gewinnen. | Er
    hat das Recht hier zu wohnen."""
    surely = has_lemma(t, *_LISTED["nouns with infinitive"]) & ~labelled(t, "nk", "ag")
    nouns = surely | has_lemma(t, *_LISTED["nouns often with infinitive"]) & ~labelled(t, "nk", "ag")
    # "hat das Recht zu prüfen" may have either reading, unless the infinitive has another object or can have none.
    another_object = nouns & before(t, tagged(t, "PPOSAT", "PPER", "PRF"))
    no_object = in_segment_before(t, nouns) & has_lemma(t, *_LISTED["verbs without passive"])
    # A verb that does take such a noun mostly has a prefix.
    adjacent = after(t, after(t, nouns)) & tagged(t, "VVINF") & ~has_lemma(t, *_LISTED["verbs of duty"])
    taken = in_segment_before(t, surely & ~labelled(t, "sb") | another_object) | no_object
    taken &= ~(_needs_object(t) & after(t, after(t, nouns)))
    return is_zu_infinitive(t) & ~taken & ~form_matches(t, adjacent, _UNPREFIXED)


def _needs_object(t: Tokens) -> Mask:
    return has_lemma(t, *_LISTED["verbs with an object"])


def _are_no_verbs(t: Tokens) -> Mask:
    """Adjectives after a "zu" that means "too". Those that spell a verb need a speaker, a degree or a purpose."""
    judging = lower(t).isin("für", "mir", "dir", "uns", "viel", "etwas", "noch", "einfach", "ich")
    like_verb = lower(t).isin(*_LISTED["adjectives like infinitives"]) & in_segment_with(t, judging)
    return like_verb | ~can_be(t, VERB) & can_be(t, ANY)


@selector(partner=auxiliary_of)
def sein_zu(t: Tokens) -> Mask:
    """It means a passive, so the infinitive has no object, and "sein" has no predicate of its own.
    Finds: Der Antrag [ist], soweit nötig, zu [ergänzen]. | Es [ist] leicht zu [lernen]. | Das Ziel [ist] bald zu
    [erreichen].
    Ignores: Zu lernen ist schwer. | Es ist wichtig zu üben. | Es wäre schwer dort zu wohnen. | Es war lieblich
    anzuhören. | Ich bin gespannt dich zu sehen. | Mein Ziel ist Deutsch zu lernen. | Wir sind hier die Post zu holen. |
    Er ist zu verlegen für eine Antwort. | Der Plan ist zu verwegen. | Wir sind gerade dabei zu packen. | Es ist ein
    Fehler aufzugeben."""
    adjective = tagged(t, "ADJD") & ~has_lemma(t, *_LISTED["adjectives of ease"])
    predicate = labelled(t, "pd") & is_nominal(t)
    is_goal = labelled(t, "sb") & has_lemma(t, "Ziel", "Wunsch", "Traum", "Idee")
    is_goal &= ~has_dependent(t, _needs_object(t))[t.head]
    sein = is_verb_with_lemma(t, "sein", "bleiben") & ~has_dependent(t, predicate | is_goal)

    judged = in_segment_before(t, has_lemma(t, *_LISTED["adjectives of judgement"]) & tagged(t, "ADJD"))
    judged |= has_dependent(t, lower(t).isin("es"))[t.head] & in_segment_before(t, adjective)
    judged |= precedes_head(t) & has_dependent(t, labelled(t, "pd"))[t.head]
    # Without a subject, what the parser calls an object is that subject, or the passive is impersonal.
    objects = labelled(t, "oa") & (has_dependent(t, tagged(t, *DETERMINERS)) | ~tagged(t, "NN"))
    active = has_dependent(t, objects) & has_dependent(t, labelled(t, "sb", "ep"))[t.head]
    active |= has_lemma(t, *_LISTED["verbs without passive"])
    busy = after(t, lower(t).isin("gerade", "eben", "schon", "noch"))
    active |= in_segment_before(t, lower(t).isin("dabei") & busy)
    return completing(t, sein, _free_infinitives(t) & ~judged & ~active & ~_are_no_verbs(t))


@selector(partner=auxiliary_of)
def haben_zu(t: Tokens) -> Mask:
    """Finds: Der Mieter [hat] den Schaden zu [melden]. | Er [hat] es unterschrieben [abzugeben].
    Ignores: Wir hatten vor zu bleiben. | Er hat aufgehört zu rauchen. | Ich habe den Eifer zu helfen. | Ich habe vor,
    nach Wien zu fahren. | Ich habe Geld um ein Haus zu kaufen. | Ich habe es eilig, nach Hause zu kommen."""
    vor = lower(t).isin("vor") & (ends_clause(t) | before(t, tagged(t, "PTKZU")))
    haben = is_verb_with_lemma(t, "haben")
    haben = haben & ~mask_of(t, preceding(t, haben)[vor])
    participles = is_participle(t) & ~before(t, tagged(t, "VVIZU"))
    taken = in_segment_before(t, participles | lower(t).isin("um"))
    taken |= in_segment_before(t, tagged(t, "$,") & after(t, tagged(t, "ADJD") & in_segment_before(t, haben)))
    accusative = has_dependent(t, labelled(t, "oa") & tagged(t, "NN") & has_morph(t, "Case=Acc"))
    taken |= accusative & has_lemma(t, *_LISTED["verbs without accusative"])
    return completing(t, haben, _free_infinitives(t) & ~taken)


@selector(partner=auxiliary_of)
def half_modals(t: Tokens) -> Mask:
    """Finds: Er [scheint] zu [schlafen].
    Ignores: Was brauche ich um mich zu bewerben?"""
    infinitives = is_zu_infinitive(t) & ~in_segment_before(t, lower(t).isin("um"))
    return completing(t, is_verb_with_lemma(t, *HALF_MODALS), infinitives)
