"""Dependency trees: their arcs and shape, and what it costs a reader to attach words to their verb."""

from lesbar.annotation.arcs import (
    before,
    depends_on,
    depth,
    is_root,
    labelled,
    path_length,
    precedes_head,
    subtree_words,
)
from lesbar.annotation.arrays import Groups, Mask, Values
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.german.spans import Selector, its_head, neighbours, select
from lesbar.german.units import words
from lesbar.german.word_classes import RELATIVE_PRONOUNS, finite_verbs, is_finite_verb, is_noun, is_verb, tagged

dependents = select(lambda t: is_word(t) & ~is_root(t), partner=its_head)
arc_lengths = Selector(dependents.measured(lambda arcs: arcs.words_between() + 1).find)

branches = select(lambda t: is_word(t) & (subtree_words(t) > 1))
leaves = select(lambda t: is_word(t) & ~branches.at(t))
tree_heights = words.valued(lambda t: depth(t) + 1).highest_in_sentence()
leaf_distances = Selector(lambda t: neighbours(leaves(t))).measured(
    lambda pairs: path_length(pairs.t, pairs.first, pairs.last)
)

# Integration cost, after Gibson's Dependency Locality Theory. The letters are the changes of Shain et al.
ARGUMENTS = ("sb", "oa", "oa2", "og", "op", "oc")

_waiting_words = select(lambda t: is_word(t) & precedes_head(t) & depends_on(t, is_finite_verb(t)), partner=its_head)


@derived
def _referents_passed(t: Tokens, all_verbs: bool, skip_conjuncts: bool) -> Values:
    """For each waiting word, the referents between it and its verb; after a relative pronoun, the verb too."""

    def is_referent(t: Tokens) -> Mask:
        nouns = is_noun(t) & ~labelled(t, "cj") if skip_conjuncts else is_noun(t)
        return nouns | (is_verb(t) if all_verbs else is_finite_verb(t))

    pronoun = tagged(t, *RELATIVE_PRONOUNS)
    is_relative = pronoun | tagged(t, "APPR") & before(t, pronoun)
    return _waiting_words(t).between(is_referent) + is_relative[_waiting_words(t).head]


@derived
def integration_cost(t: Tokens, changes: str) -> Values:
    """Per token; it means something only at a finite verb."""
    waiting, passed = _waiting_words(t), _referents_passed(t, "v" in changes, "c" in changes)
    if "m" in changes:
        passed = passed * labelled(t, *ARGUMENTS)[waiting.head]
    own_weight = 2 if "v" in changes else 1
    return own_weight + Groups(waiting.last, len(t)).sum(passed)


successive_finite_verbs = Selector(lambda t: neighbours(finite_verbs(t)))
