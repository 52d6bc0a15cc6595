"""Noun phrases, prepositional phrases and their attributes. Each rule picks the head of a phrase."""

import re
from collections.abc import Sequence

import numpy as np

from lesbar.annotation.arcs import (
    after,
    depends_on,
    depth,
    follows_head,
    form_matches,
    has_dependent,
    labelled,
    mask_of,
    nearest,
    position,
    precedes_head,
    subtree_edges,
)
from lesbar.annotation.arrays import Indices, Mask
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.german.spans import Extent, reaching, selector, subtree
from lesbar.german.units import lower
from lesbar.german.word_classes import NOUNS, SUBSTITUTING_PRONOUNS, is_finite_verb, is_noun, tagged
from lesbar.resources.lexicon import infinitives

_INFLECTED_PARTICIPLE = re.compile(
    r"(?!verschieden|bescheiden|\w+[dt]esten$)"
    r"(\w+(?:en|er|el)d|\w+iert|(?:\w*ge|\w*(?:be|er|ent|emp|miss|unter|voll))\w{2,}(?:t|en))e[mnrs]?",
    re.IGNORECASE,
)


@derived
def _is_nominal(t: Tokens) -> Mask:
    return tagged(t, *NOUNS, *SUBSTITUTING_PRONOUNS)


@derived
def _is_preposition(t: Tokens) -> Mask:
    return tagged(t, "APPR", "APPRART", "APPO")


@selector(extent=subtree)
def noun_phrases(t: Tokens) -> Mask:
    close_apposition = labelled(t, "nk") & depends_on(t, _is_nominal(t))
    return _is_nominal(t) & ~labelled(t, "pnc") & ~close_apposition


@derived
def _in_noun_phrase(t: Tokens) -> Mask:
    return depends_on(t, noun_phrases.at(t))


@selector()
def noun_dependents(t: Tokens) -> Mask:
    return _in_noun_phrase(t) & is_word(t)


@selector()
def prenominal_modifiers(t: Tokens) -> Mask:
    return _in_noun_phrase(t) & tagged(t, "ADJA", "CARD") & labelled(t, "nk") & precedes_head(t)


@selector(extent=subtree)
def postnominal_modifiers(t: Tokens) -> Mask:
    return _in_noun_phrase(t) & labelled(t, "ag", "pg", "mnr", "op", "app") & follows_head(t)


@selector(extent=subtree)
def genitive_attributes(t: Tokens) -> Mask:
    return _in_noun_phrase(t) & labelled(t, "ag")


@selector(extent=subtree)
def prepositional_attributes(t: Tokens) -> Mask:
    return _in_noun_phrase(t) & labelled(t, "pg", "mnr", "op") & _is_preposition(t)


@selector(extent=subtree)
def appositions(t: Tokens) -> Mask:
    return _in_noun_phrase(t) & labelled(t, "app")


@selector(extent=subtree)
def clausal_attributes(t: Tokens) -> Mask:
    return _in_noun_phrase(t) & labelled(t, "rc", "oc")


@selector(extent=subtree)
def complex_noun_phrases(t: Tokens) -> Mask:
    attributes = labelled(t, "ag", "pg", "mnr", "op", "rc", "app", "oc") | tagged(t, "ADJA", "CARD") & labelled(t, "nk")
    return noun_phrases.at(t) & has_dependent(t, attributes)


@selector(extent=subtree)
def prepositional_phrases(t: Tokens) -> Mask:
    return _is_preposition(t) & has_dependent(t, _is_nominal(t) & labelled(t, "nk"))


@selector(extent=subtree)
def complex_prepositional_phrases(t: Tokens) -> Mask:
    return _is_preposition(t) & has_dependent(t, complex_noun_phrases.at(t) & labelled(t, "nk"))


@derived
def later_conjuncts(t: Tokens) -> Mask:
    """Of phrases, not of clauses."""
    return labelled(t, "cj") & ~is_finite_verb(t)[_first_conjunct(t)] & ~is_finite_verb(t)


@derived
def _first_conjunct(t: Tokens) -> Indices:
    return nearest(t, ~labelled(t, "cj", "cd"))


@derived
def conjunct_counts(t: Tokens) -> Indices:
    """At the first conjunct of each coordination, how many it has; 1 elsewhere."""
    return 1 + np.bincount(_first_conjunct(t)[later_conjuncts(t)], minlength=len(t))


@selector(extent=subtree)
def coordinate_phrases(t: Tokens) -> Mask:
    return conjunct_counts(t) > 1


@selector()
def participial_attributes(t: Tokens) -> Mask:
    """As in "der geprüfte Antrag" and "das lachende Kind"."""
    adjectives = np.flatnonzero(tagged(t, "ADJA"))
    return mask_of(t, adjectives[t.form[adjectives].compact().lookup(_are_participles)])


def _are_participles(adjectives: Sequence[str]) -> Mask:
    """Shaped like a participle, and a form of a verb: that leaves out "gerecht" and "gesamt"."""
    stems = [match[1] if (match := _INFLECTED_PARTICIPLE.fullmatch(form)) else "" for form in adjectives]
    return np.array([bool(verb) for verb in infinitives(stems)], bool)


@selector()
def gerundives(t: Tokens) -> Mask:
    """As in "die zu prüfenden Anträge" and "die einzureichenden Belege"."""
    found = np.flatnonzero(form_matches(t, tagged(t, "ADJA"), "nde[mnrs]?$"))
    forms = t.form[found].compact()
    after_zu = after(t, lower(t).isin("zu") & ~_is_preposition(t))[found]
    return mask_of(t, found[after_zu | forms.lookup(_have_zu_inside)])


def _have_zu_inside(adjectives: Sequence[str]) -> Mask:
    stems = [re.sub("de[mnrs]?$", "", form.lower()) for form in adjectives]
    verbs = zip(stems, infinitives(stems), strict=True)
    return np.array([bool(verb) and stem.count("zu") > verb.count("zu") for stem, verb in verbs], bool)


@derived
def _with_extension(t: Tokens) -> Extent:
    return Extent(subtree_edges(t)[0], position(t))


@selector(extent=_with_extension)
def extended_attributes(t: Tokens) -> Mask:
    """Adjectives and participles before a noun, with an object or a prepositional phrase of their own.

    For a participle, an adverb is enough: "der gestern geprüfte Antrag", but not "der sehr alte Antrag".
    """
    extension = precedes_head(t) & is_word(t) & ~labelled(t, "pm", "cj", "cd", "pnc", "nk") & ~lower(t).isin("zu", "so")
    phrase = precedes_head(t) & prepositional_phrases.at(t) | extension & (_is_nominal(t) | _is_preposition(t))
    return tagged(t, "ADJA") & (has_dependent(t, phrase) | participial_attributes.at(t) & has_dependent(t, extension))


@derived
def genitive_chain_lengths(t: Tokens) -> Indices:
    """At each noun that is no genitive attribute itself, how many of them hang in a row below it."""
    return _chain_lengths(t, genitive_attributes.at(t))


@derived
def prepositional_chain_lengths(t: Tokens) -> Indices:
    """At the top of each chain, how many prepositional phrases hang in a row, each from the noun of the one before."""
    nouns = is_noun(t) & labelled(t, "nk") & depends_on(t, _is_preposition(t))
    return (_chain_lengths(t, nouns | prepositional_attributes.at(t) & prepositional_phrases.at(t)) + 1) // 2


def _chain_lengths(t: Tokens, links: Mask) -> Indices:
    tops = nearest(t, ~links)[links]
    lengths = np.zeros(len(t), np.intp)
    np.maximum.at(lengths, tops, depth(t)[links] - depth(t)[tops])
    return lengths


@derived
def whole_genitive_chain(t: Tokens) -> Extent:
    links = genitive_attributes.at(t)
    return reaching(t, nearest(t, ~links)[links], position(t)[links])


@selector(extent=whole_genitive_chain)
def genitive_chains(t: Tokens) -> Mask:
    return genitive_chain_lengths(t) >= 2


@selector(extent=subtree)
def prepositional_chains(t: Tokens) -> Mask:
    return prepositional_chain_lengths(t) >= 2
