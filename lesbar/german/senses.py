"""What a wordnet says about the nouns, full verbs, adjectives and adverbs, each looked up by lemma and word class."""

import numpy as np

from lesbar.annotation.arrays import Indices, Values
from lesbar.annotation.tokens import Tokens, derived
from lesbar.german.spans import Selector, Spans, neighbours, select
from lesbar.german.units import lower_lemma
from lesbar.german.word_classes import is_full_verb, is_modifier, is_noun
from lesbar.resources.wordnet_index import WORD_CLASSES


@derived
def _word_class(t: Tokens) -> Indices:
    return np.select([is_noun(t), is_full_verb(t), is_modifier(t)], [WORD_CLASSES[pos] for pos in "nva"], -1)


@derived
def _entries(t: Tokens) -> Indices:
    by_class = lower_lemma(t).lookup(t.resources.wordnet.entries)
    return np.where(_word_class(t) >= 0, by_class[np.arange(len(t)), _word_class(t)], -1)


looked_up_words = select(lambda t: _word_class(t) >= 0)
known_words = select(lambda t: _entries(t) >= 0)


def known_words_with(measure: str) -> Selector:
    return known_words.valued(lambda t: t.resources.wordnet.measure(measure, _entries(t)))


def _path_lengths(pairs: Spans) -> Values:
    entries = _entries(pairs.t)
    return pairs.t.resources.wordnet.path_lengths(entries[pairs.first], entries[pairs.last])


paths = Selector(lambda t: neighbours(known_words(t))).measured(_path_lengths)
