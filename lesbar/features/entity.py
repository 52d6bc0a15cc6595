"""Named entities."""

from lesbar.annotation.arrays import Mask, Values, ratio
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.features.basics import per_word
from lesbar.features.declare import Compute, Family

family = Family("entity", "Named entities.", "Vladika et al. 2022", needs=["entities"])

TYPES = {"PER": "persons", "LOC": "places", "ORG": "organisations", "MISC": "others"}


@derived
def _entity_words(t: Tokens) -> Mask:
    return is_word(t) & ~t.entity.isin("O")


@family.feature(log=True, sets=["sebis"])
@derived
def count(t: Tokens) -> Values:
    """Number of named entities."""
    return t.texts.count(t.entity.search("^B-"))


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
    return lambda t: per_word(t, t.texts.count(t.entity.isin(f"B-{kind}")))


for kind, name in TYPES.items():
    family.add(f"{name}_per_word", f"Named entities of the type {kind} ({name}), per word.", _of_type_per_word(kind))
