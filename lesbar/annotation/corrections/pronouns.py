"""A relative pronoun looks like an article, above all where its comma is missing."""

import numpy as np

from lesbar.annotation.arcs import after, before, labelled, later_in_sentence, mask_of, nearest, position, precedes_head
from lesbar.annotation.arrays import Indices, Mask
from lesbar.annotation.corrections.retagging import retag
from lesbar.annotation.readings import can_be
from lesbar.annotation.segments import (
    after_subordinator,
    ends_clause,
    following,
    is_finite_verb,
    is_subordinator,
    is_verb,
    preceding,
)
from lesbar.annotation.tokens import Tokens, derived
from lesbar.lexicon.dictionary import FINITE


def correct_relative_pronouns(t: Tokens) -> Tokens:
    """Finds: Sie haben Ahnung, von [dem PDS] was sie tun. | Ich glaube, [die ART] dafür nötige Erfahrung zu haben. |
    Liebe ist alles, [was PRELS] zählt. | Das ist ein Hund, [der PRELS] im Gras herumtollte.
    Ignores: Ich grüße alle, [die PRELS] sich dafür interesieren. | Der Saal war voll, und [der ART] uns versprochene
    Tisch war besetzt. | [Da ADV] oben wohnt meine Tante."""
    tags, ambiguous, was = t.tag.isin, t.form.isin("der", "die", "das", "den", "dem", "denen"), t.form.isin("was")
    missed = ambiguous & tags("ART", "PDS") & _opens_relative_clause(t)
    missed |= was & tags("PWS") & after(t, tags("$,") & after(t, tags("PIS", "PDS")))
    finite_form = is_verb(t) & can_be(t, FINITE) & ~after(t, tags("PTKZU"))
    verbless = ~later_in_sentence(t, is_finite_verb(t) | finite_form) & ~before(t, tags("PPER", "PRF"))
    mistaken = ambiguous & tags("PRELS") & (_opens_apposition(t) | verbless)
    t = retag(t, _is_da_of_place(t), tag="ADV", pos="ADV")
    t = retag(t, ambiguous & tags("PRELS") & before(t, was), tag="PDS")
    # After a verb, "was" has nothing to refer to.
    asks = was & tags("PRELS") & labelled(t, "oc", "sb")[nearest(t, _clause_verbs(t))]
    t = retag(t, asks & after(t, after(t, is_verb(t))), tag="PWS")
    return retag(retag(t, missed, tag="PRELS", pos="PRON"), mistaken, tag="ART", pos="DET")


def _is_da_of_place(t: Tokens) -> Mask:
    """The conjunction "da" would have a subject before its verb, not only an adverb."""
    verb_is_second = before(t, before(t, is_finite_verb(t)) & t.tag.isin("ADV", "ADJD"))
    return t.form.isin("da", "Da") & t.tag.isin("KOUS") & verb_is_second & labelled(t, "mo")


@derived
def _clause_verbs(t: Tokens) -> Mask:
    """Finite verbs, and the "infinitives" that head a relative clause or lack an auxiliary, and so are finite too.
    Finds: Das ist ein Projekt, von [dem PRELS] Jugendliche profitieren.
    Ignores: Er denkt daran, [das ART] in Ruhe zu lesen."""
    ungoverned = t.tag.isin("VVFIN")[preceding(t, is_finite_verb(t))]
    bare_infinitives = t.tag.search("INF$") & ~after(t, t.tag.isin("PTKZU"))
    return is_finite_verb(t) | bare_infinitives & (labelled(t, "rc", "re") | ungoverned)


def _opens_relative_clause(t: Tokens) -> Mask:
    """Finds: Das sind Kredite [die PRELS] man bezahlen muss. | Es gibt kein Problem [das PRELS] nicht gelöst werden
    kann. | Es gibt Lieder, [die PRELS] bestimmten alten Festen zugeordnet sind.
    Ignores: Er ging, weil der Mann [das PDS] nicht weiß. | Er kennt Leute, die den Hund, [die ART] Katze und das Pferd
    mögen."""
    set_off = _after_any_preposition(t, after(t, t.form.isin(",", "(")))
    follows_noun = _after_any_preposition(t, after(t, t.tag.isin("NN", "NE", "PIS", "PDS")))
    verb = following(t, _clause_verbs(t))
    late_verb = (verb > position(t) + 1) & ~after_subordinator(t)
    verb_final = late_verb & (ends_clause(t) | before(t, is_finite_verb(t)))[verb]
    opened = mask_of(t, nearest(t, _clause_verbs(t))[t.tag.isin("PRELS", "PRELAT", "PWS", "PWAV")])
    parsed_as_relative = set_off & (labelled(t, "rc") & ~opened)[verb] & (t.head[verb] < position(t))
    subject_follows = before(t, t.form.isin("ich", "du", "er", "wir", "man"))
    evidence = _lacks_noun(t) | parsed_as_relative | set_off & _cannot_be_main_clause(t, verb)
    return (set_off | follows_noun) & (evidence & verb_final | subject_follows & late_verb)


def _cannot_be_main_clause(t: Tokens, verb: Indices) -> Mask:
    """After a noun and its comma, with more than one phrase before the verb."""
    follows_noun = _after_any_preposition(t, after(t, after(t, t.tag.isin("NN", "NE", "PTKVZ", "VVPP"))))
    second = following(t, t.tag.isin("ADV", "ADJD", "VVPP", "VVINF") & before(t, is_verb(t)))
    too_late = (position(t) < second) & (second < verb)
    # In an enumeration within a dependent clause, the verb is an earlier conjunction's.
    waiting = np.cumsum(is_subordinator(t) * 1 - (is_finite_verb(t) & after_subordinator(t)))
    first = t.sentences.min(position(t)).astype(np.intp)[t.sentences.index]
    return follows_noun & too_late & (waiting <= waiting[first] - is_subordinator(t)[first])


def _after_any_preposition(t: Tokens, tokens: Mask) -> Mask:
    """Finds: Das ist eine Stadt in [der PRELS] viel gebaut wird."""
    return tokens | after(t, tokens & t.tag.isin("APPR"))


def _lacks_noun(t: Tokens) -> Mask:
    """An article is followed by its noun, or by an attribute that ends in an inflected adjective.
    Finds: Ich kenne Leute [die PRELS] alles wissen. | Ich suche eine Wohnung [die PRELS] einen Balkon hat.
    Ignores: Der Lärm [der ART] sehr alten Autos stört."""
    no_adjective = _clause_verbs(t)[following(t, t.tag.isin("ADJA") | _clause_verbs(t))]
    adverbial = t.tag.isin("ADV", "ADJD", "APPR", "APPRART", "PROAV", "PTKNEG", "PPER", "PRF")
    adverbial |= t.form.isin("alles", "etwas", "jemand", "nichts", "niemand", "nix")
    second_article = before(t, t.tag.isin("ART")) & after(t, t.tag.isin("NN"))
    return before(t, adverbial) & no_adjective | second_article


def _opens_apposition(t: Tokens) -> Mask:
    """Parsed as an article, with no verb before the next comma, or after "und" with an adjective before its noun.
    Ignores: Die Warnung, [die PRELS] Lobbyisten immer wiederholen, ist falsch. | Es gibt Städte, [die PRELS] Autos ganz
    verbieten. | Es soll eine Zeitschrift geben, in [der PRELS] Jugendliche ihre Länder, Bräuche und Feste zeigen."""
    article = labelled(t, "nk") & precedes_head(t) & t.tag.isin("NN", "NE")[t.head]
    no_verb = following(t, is_finite_verb(t) | t.tag.search("INF$")) == position(t)
    no_verb |= after(t, t.tag.isin("KON")) & after(t, t.tag.isin("ADJA"))[t.head]
    return article & no_verb & ~labelled(t, "rc")[nearest(t, _clause_verbs(t))]
