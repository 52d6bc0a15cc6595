"""A relative pronoun looks like an article, above all where its comma is missing: "der Lärm der dort entsteht"."""

import numpy as np

from lesbar.annotation.arcs import after, before, depends_on, labelled, mask_of, nearest, position, precedes_head
from lesbar.annotation.arrays import Indices, Mask
from lesbar.annotation.corrections.retagging import can_be, retag
from lesbar.annotation.segments import (
    after_subordinator,
    ends_clause,
    following,
    is_finite_verb,
    is_subordinator,
    is_verb,
    preceding,
)
from lesbar.annotation.tokens import Tokens, derived, has_morph
from lesbar.lexicon import dictionary

_TAKE_INFINITIVE = ("bleiben", "fahren", "gehen", "helfen", "hören", "kommen", "lassen", "lernen", "sehen")
_RELATIVE_FORMS = ("der", "die", "das", "den", "dem", "denen")


def correct_relative_pronouns(t: Tokens) -> Tokens:
    ambiguous = t.form.isin(*_RELATIVE_FORMS)
    missed = ambiguous & t.tag.isin("ART", "PDS") & _opens_relative_clause(t)
    # "alles, was"
    missed |= t.form.isin("was") & t.tag.isin("PWS") & after(t, t.tag.isin("$,") & after(t, t.tag.isin("PIS", "PDS")))
    # "Ich glaube, die dafür nötige Erfahrung zu haben"
    finite_form = is_finite_verb(t) | is_verb(t) & can_be(t, dictionary.FINITE) & ~after(t, t.tag.isin("PTKZU"))
    verbless = t.sentences.max(position(t), finite_form)[t.sentences.index] < position(t)
    mistaken = (
        ambiguous & t.tag.isin("PRELS") & (_opens_apposition(t) | verbless & ~before(t, t.tag.isin("PPER", "PRF")))
    )
    # "von dem, was"
    was = t.form.isin("was")
    t = retag(t, ambiguous & t.tag.isin("PRELS") & (before(t, was) | before(t, t.tag.isin("$,"))), tag="PDS")
    # "Er verstand, was wir wollten" has nothing to refer to.
    asks = was & t.tag.isin("PRELS") & labelled(t, "oc", "sb")[nearest(t, _clause_verbs(t))]
    t = retag(t, asks & after(t, after(t, is_verb(t))), tag="PWS")
    return retag(retag(t, missed, tag="PRELS", pos="PRON"), mistaken, tag="ART", pos="DET")


@derived
def _bare_infinitives(t: Tokens) -> Mask:
    return t.tag.isin("VVINF", "VAINF", "VMINF") & ~after(t, t.tag.isin("PTKZU"))


@derived
def _clause_verbs(t: Tokens) -> Mask:
    """Finite verbs, and the "infinitives" that head a relative clause or lack an auxiliary, and so are finite too."""
    no_auxiliary = t.tag.isin("VVFIN") & ~t.lemma.isin(*_TAKE_INFINITIVE)
    ungoverned = no_auxiliary[preceding(t, is_finite_verb(t))] & ~labelled(t, "cj")
    return is_finite_verb(t) | _bare_infinitives(t) & (labelled(t, "rc", "re") | ungoverned)


def _opens_relative_clause(t: Tokens) -> Mask:
    set_off = _after_any_preposition(t, after(t, t.form.isin(",", "(")))
    follows_noun = _after_any_preposition(t, after(t, t.tag.isin("NN", "NE", "PIS", "PDS")))
    verb = following(t, _clause_verbs(t))
    # "weil der Mann das nicht weiß": here the verb comes late for another reason.
    late_verb = (verb > position(t) + 1) & ~after_subordinator(t)
    verb_final = late_verb & (ends_clause(t) | before(t, is_finite_verb(t)))[verb]
    opened = mask_of(t, nearest(t, _clause_verbs(t))[t.tag.isin("PRELS", "PRELAT", "PWS", "PWAV")])
    parsed_as_relative = set_off & (labelled(t, "rc") & ~opened)[verb] & (t.head[verb] < position(t))
    subject_follows = before(t, t.form.isin("ich", "du", "er", "wir", "man"))
    evidence = (
        _lacks_noun(t) | parsed_as_relative | set_off & _cannot_be_main_clause(t, verb)
    ) & verb_final | subject_follows & late_verb
    return (set_off | follows_noun) & evidence


def _cannot_be_main_clause(t: Tokens, verb: Indices) -> Mask:
    """After a noun and its comma, with more before the verb than one phrase: "..., die Holz nach Ulm gebracht hat"."""
    follows_noun = _after_any_preposition(t, after(t, after(t, t.tag.isin("NN", "NE", "PTKVZ", "VVPP"))))
    second_phrase = t.tag.isin("PPER", "PRF", "PTKNEG") | t.tag.isin("ADV", "ADJD", "VVPP", "VVINF") & before(
        t, is_verb(t)
    )
    second = following(t, second_phrase)
    # In "dass der Hund, die Katze und die Maus dort leben", the verb is an earlier conjunction's.
    waiting = np.cumsum(is_subordinator(t) * 1 - (is_finite_verb(t) & after_subordinator(t)))
    first = t.sentences.min(position(t)).astype(np.intp)[t.sentences.index]
    waiting -= waiting[first] - is_subordinator(t)[first]
    too_late = (position(t) < second) & (second < verb) & ~labelled(t, "cj")[verb]
    # A single phrase is no subject either before a bare "haben" or "sein", or in the singular before a plural verb.
    singular = after(t, t.tag.isin("NN") & has_morph(t, "Number=Sing")) & can_be(t, dictionary.INFINITIVE)
    is_last = ~before(t, ~t.tag.isin("$."))
    no_subject = is_last & (t.tag.isin("VAFIN") & after(t, t.tag.isin("NN")) | singular)
    too_late |= no_subject[verb] & (following(t, t.tag.isin("KON")) == position(t))
    return follows_noun & too_late & (waiting <= 0)


def _after_any_preposition(t: Tokens, tokens: Mask) -> Mask:
    return tokens | after(t, tokens & t.tag.isin("APPR"))


def _lacks_noun(t: Tokens) -> Mask:
    """An article is followed by its noun, or by an attribute that ends in an inflected adjective."""
    no_adjective = _clause_verbs(t)[following(t, t.tag.isin("ADJA") | _clause_verbs(t))]
    adverbial = t.tag.isin("ADV", "ADJD", "APPR", "APPRART", "PROAV", "PTKNEG", "PPER", "PRF")
    adverbial |= t.form.isin("alles", "etwas", "jemand", "nichts", "niemand", "nix")
    second_article = before(t, t.tag.isin("ART", "PPOSAT")) & ~(labelled(t, "nk") & precedes_head(t))
    second_article |= before(t, t.tag.isin("ART")) & after(t, t.tag.isin("NN"))  # "eine Wohnung die einen Balkon hat"
    return t.tag.isin("PDS") | before(t, adverbial) & no_adjective | second_article


def _opens_apposition(t: Tokens) -> Mask:
    """Parsed as an article, with no verb in sight: "zwei Bands, die Beatles und die Stones, ..."."""
    article = labelled(t, "nk") & precedes_head(t) & depends_on(t, t.tag.isin("NN", "NE"))
    no_verb = following(t, is_finite_verb(t) | _bare_infinitives(t)) == position(t)
    return article & no_verb & ~labelled(t, "rc")[nearest(t, _clause_verbs(t))]
