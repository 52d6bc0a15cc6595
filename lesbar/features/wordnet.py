"""What a wordnet says about the nouns, full verbs, adjectives and adverbs, each looked up by lemma and word class."""

from functools import partial

import numpy as np

from lesbar.annotation.arrays import Indices, Mask, Values
from lesbar.annotation.tokens import Tokens, derived
from lesbar.features.declare import Family
from lesbar.german.word_classes import is_full_verb, is_modifier, is_noun
from lesbar.german.word_shape import lower_lemma
from lesbar.resources.wordnet_index import WORD_CLASSES

family = Family(
    "wordnet",
    "Senses and hypernymy in OdeNet, or the wordnet given. Known words are the nouns, full verbs, adjectives and "
    "adverbs whose lemma it lists in that word class.",
    source="Vladika et al. 2022",
    needs=["syntax", "wordnet"],
    sets=["sebis"],
    default=False,
)


@derived
def _word_class(t: Tokens) -> Indices:
    return np.select([is_noun(t), is_full_verb(t), is_modifier(t)], [WORD_CLASSES[pos] for pos in "nva"], -1)


@derived
def _entries(t: Tokens) -> Indices:
    by_class = lower_lemma(t).lookup(t.resources.wordnet.entries)
    return np.where(_word_class(t) >= 0, by_class[np.arange(len(t)), _word_class(t)], -1)


def _is_known(t: Tokens) -> Mask:
    return _entries(t) >= 0


@derived
def _measure(t: Tokens, measure: str) -> Values:
    return t.resources.wordnet.measure(measure, _entries(t))


def _total(t: Tokens, measure: str) -> Values:
    return t.texts.sum(_measure(t, measure))


def _mean(t: Tokens, measure: str) -> Values:
    return t.texts.mean(_measure(t, measure))


@family.feature(log=True)
def known(t: Tokens) -> Values:
    """Number of words that have a synset."""
    return t.texts.count(_is_known(t))


@family.feature(sets=[])
def known_share(t: Tokens) -> Values:
    """Share of nouns, full verbs, adjectives and adverbs that have a synset."""
    return t.texts.mean(_is_known(t), _word_class(t) >= 0)


MEANINGS = {
    "senses": "the number of its senses",
    "depth": "the longest chain of hypernyms above any of its senses",
    "hyponyms": "the number of direct hyponyms of all its senses",
    "hypernyms": "the number of direct hypernyms of all its senses",
    "synonyms": "the mean number of lemmas in its synsets",
    "definition_length": "the number of words in the definitions of all its senses",
}
for measure in ("senses", "depth", "hyponyms", "definition_length"):
    family.add(
        measure, f"Sum, for each known word, of {MEANINGS[measure]}.", partial(_total, measure=measure), log=True
    )

for measure, meaning in MEANINGS.items():
    family.add(
        f"{measure}_mean",
        f"Mean, for a known word, of {meaning}.",
        partial(_mean, measure=measure),
        log=measure != "depth",
        sets=[],
        source="Weiss 2016",
    )


@family.feature()
def path_length(t: Tokens) -> Values:
    """Mean number of steps from a known word's first sense to that of the next in its sentence, by way of their nearest
    common hypernym, or else of one root above all."""
    words = np.flatnonzero(_is_known(t))
    first, second = words[:-1], words[1:]
    same_sentence = t.sentences.index[first] == t.sentences.index[second]
    first, second = first[same_sentence], second[same_sentence]
    return t.texts[first].mean(t.resources.wordnet.path_lengths(_entries(t)[first], _entries(t)[second]))
