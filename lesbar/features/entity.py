"""Named entities."""

import numpy as np

from lesbar.annotation.arcs import position
from lesbar.annotation.arrays import Mask, Values, ratio
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.features.declare import Compute, Family
from lesbar.german.units import per_word
from lesbar.german.word_classes import is_finite_verb, tagged

family = Family("entity", "Named entities.", "Vladika et al. 2022", needs=["entities", "syntax"])

TYPES = {"PER": "persons", "LOC": "places", "ORG": "organisations", "MISC": "others"}


@derived
def _starts(t: Tokens) -> Mask:
    """The recogniser takes many an address for a name ("Fährst du", "Du"). No name opens with a verb or a pronoun."""
    return t.entity.search("^B-") & ~is_finite_verb(t) & ~tagged(t, "PPER", "PWS")


def _entity_words(t: Tokens) -> Mask:
    start = np.maximum.accumulate(np.where(t.entity.search("^I-"), 0, position(t)))
    return is_word(t) & _starts(t)[start]


@family.feature(log=True, sets=["sebis"])
@derived
def count(t: Tokens) -> Values:
    """Number of named entities, without any that opens with a finite verb, a personal pronoun, wer or was."""
    return t.texts.count(_starts(t))


@family.feature(log=True, sets=["sebis"])
@derived
def words(t: Tokens) -> Values:
    """Total length of all named entities, in words."""
    return t.texts.count(_entity_words(t))


@family.feature()
def word_share(t: Tokens) -> Values:
    """Share of words that are part of a named entity."""
    return per_word(t, words(t))


@family.feature(log=True)
def length_mean(t: Tokens) -> Values:
    """Mean length of a named entity, in words."""
    return ratio(words(t), count(t))


def _of_type_per_word(kind: str) -> Compute:
    return lambda t: per_word(t, t.texts.count(_starts(t) & t.entity.isin(f"B-{kind}")))


for kind, name in TYPES.items():
    family.add(f"{name}_per_word", f"Named entities of the type {kind} ({name}), per word.", _of_type_per_word(kind))
