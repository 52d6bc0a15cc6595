"""Named entities."""

from lesbar.annotation.arrays import Mask
from lesbar.annotation.tokens import Tokens, derived
from lesbar.german.spans import Extent, runs, selector
from lesbar.german.word_classes import is_finite_verb, tagged


@derived
def _whole_entity(t: Tokens) -> Extent:
    return runs(t, t.entity.search("^I-"))


@selector(extent=_whole_entity)
def entities(t: Tokens) -> Mask:
    """The recogniser takes many an address for a name ("Fährst du", "Du"). No name opens with a verb or a pronoun."""
    return t.entity.search("^B-") & ~is_finite_verb(t) & ~tagged(t, "PPER", "PWS")
