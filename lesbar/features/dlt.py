"""Integration cost after Gibson's Dependency Locality Theory, in the eight configurations of Shain et al."""

import numpy as np

from lesbar.annotation.arcs import before, depends_on, labelled, precedes_head
from lesbar.annotation.arrays import Groups, Indices, Mask, Values
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.features.declare import Family
from lesbar.german.spans import Spans, running_total
from lesbar.german.word_classes import RELATIVE_PRONOUNS, is_finite_verb, is_noun, is_verb, tagged

family = Family(
    "dlt", "Integration cost at finite verbs.", "Gibson 2000; Shain et al. 2016; CTAP", needs=["syntax"], sets=["ctap"]
)

CONFIGURATIONS = ("o", "v", "c", "m", "cv", "cm", "mv", "cmv")
CHANGES = {
    "o": "nouns and finite verbs are referents",
    "c": "later conjuncts are no referents",
    "m": "only arguments add distance",
    "v": "all verbs are referents, and the finite verb weighs 2",
}
ARGUMENTS = ("sb", "oa", "oa2", "og", "op", "oc")
HIGH_COST = 2


@derived
def _verbs(t: Tokens) -> Indices:
    return np.flatnonzero(is_finite_verb(t))


@derived
def _verb_texts(t: Tokens) -> Groups:
    return t.texts[_verbs(t)]


@derived
def _waiting(t: Tokens) -> Spans:
    """From each word that waits for a finite verb to that verb."""
    return Spans.to_head(t, is_word(t) & precedes_head(t) & depends_on(t, is_finite_verb(t)))


@derived
def _is_relative(t: Tokens) -> Mask:
    pronoun = tagged(t, *RELATIVE_PRONOUNS)
    return pronoun | tagged(t, "APPR") & before(t, pronoun)


@derived
def _distances(t: Tokens, all_verbs: bool, skip_conjuncts: bool) -> Values:
    """For each waiting word, the referents between it and its verb; after a relative pronoun, the verb too."""
    nouns = is_noun(t) & ~labelled(t, "cj") if skip_conjuncts else is_noun(t)
    referents = nouns | (is_verb(t) if all_verbs else is_finite_verb(t))
    return _waiting(t).between(running_total(referents)) + _is_relative(t)[_waiting(t).first]


@derived
def _costs(t: Tokens, configuration: str) -> Values:
    """For each finite verb."""
    distances = _distances(t, "v" in configuration, "c" in configuration)
    if "m" in configuration:
        distances = distances * labelled(t, *ARGUMENTS)[_waiting(t).first]
    own_weight = 2 if "v" in configuration else 1
    return own_weight + np.bincount(_waiting(t).last, distances, len(t))[_verbs(t)]


@derived
def _follows_in_sentence(t: Tokens) -> Mask:
    """For each finite verb, whether the one before it is in the same sentence."""
    return np.diff(t.sentences.index[_verbs(t)], prepend=-1) == 0


@derived
def _verb_count(t: Tokens) -> Values:
    count = _verb_texts(t).count()
    return np.where(count > 0, count, np.nan)


def _add(configuration: str) -> None:
    def total(t: Tokens) -> Values:
        return _verb_texts(t).sum(_costs(t, configuration)) / _verb_count(t)

    def maximum(t: Tokens) -> Values:
        return t.sentence_texts.sum(t.sentences[_verbs(t)].max(_costs(t, configuration))) / _verb_count(t)

    def adjacent_high(t: Tokens) -> Values:
        high = _costs(t, configuration) > HIGH_COST
        return _verb_texts(t).count(high & np.roll(high, 1) & _follows_in_sentence(t)) / _verb_count(t)

    setting = f"per finite verb ({'; '.join(CHANGES[letter] for letter in configuration)})."
    family.add(f"total_{configuration}", f"Summed integration cost, {setting}", total, log=True)
    family.add(f"max_{configuration}", f"Sum of each sentence's highest integration cost, {setting}", maximum, log=True)
    family.add(
        f"adjacent_high_{configuration}",
        f"Pairs of successive finite verbs in a sentence that both cost more than {HIGH_COST}, {setting}",
        adjacent_high,
    )


for configuration in CONFIGURATIONS:
    _add(configuration)
