"""What links the sentences of a text: shared words, the roles of nouns, and similar meaning."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from lesbar.annotation.arrays import Indices, Labels, Mask, Values, ratio
from lesbar.annotation.tokens import Tokens, derived
from lesbar.german.word_classes import is_lexical_word, is_noun
from lesbar.german.word_shape import lower_lemma
from lesbar.german.word_vectors import vector_sums

REACH = 10  # sentences further apart are not compared, which keeps the work linear
ROLES = ("subject", "object", "other", "absent")


@derived
def _sentence_counts(t: Tokens) -> Values:
    return t.sentence_texts.count()


@derived
def in_longer_text(t: Tokens) -> Mask:
    """Whether the token's text has several sentences. Only then is there anything to link."""
    return (_sentence_counts(t) > 1)[t.texts.index]


@derived
def has_pairs(t: Tokens) -> bool:
    return bool(in_longer_text(t).any())


@dataclass(frozen=True)
class _Mentions:
    """Each item once per sentence, sorted by text, item and sentence."""

    tokens: Indices
    sentence: Indices
    item: Indices  # distinct between texts

    @classmethod
    def of(cls, t: Tokens, tokens: Indices, items: Labels) -> "_Mentions":
        """Of several mentions in a sentence, the first in `tokens` stands for all."""
        item = t.texts.index[tokens] * len(items.values) + items.codes
        sentence = t.sentences.index[tokens]
        order = np.lexsort((sentence, item))
        is_new = np.ones(len(order), bool)
        is_new[1:] = (np.diff(item[order]) != 0) | (np.diff(sentence[order]) != 0)
        kept = order[is_new]
        return cls(tokens[kept], sentence[kept], item[kept])

    def earlier(self, steps: int) -> tuple[Indices, Indices]:
        """The mentions whose item was mentioned `steps` mentions before, and how many sentences back that was."""
        later = np.flatnonzero(self.item[steps:] == self.item[:-steps]) + steps
        return later, self.sentence[later] - self.sentence[later - steps]


def overlap(t: Tokens, tokens: Indices, items: Labels) -> tuple[Values, Values]:
    """The share of sentence pairs with a common item: of adjacent pairs, and of all pairs within `REACH`."""
    mentions = _Mentions.of(t, tokens, items)
    shares_with = np.zeros((t.sentences.size, REACH + 1), bool)  # by sentence, and by the distance back
    for steps in range(1, REACH + 1):
        later, distance = mentions.earlier(steps)
        shares_with[mentions.sentence[later[distance <= REACH]], distance[distance <= REACH]] = True
    pairs = np.maximum(_sentence_counts(t)[:, None] - np.arange(1, REACH + 1), 0)
    texts = t.sentence_texts
    return ratio(texts.count(shares_with[:, 1]), pairs[:, 0]), ratio(
        texts.sum(shares_with.sum(axis=1)), pairs.sum(axis=1)
    )


@derived
def transitions(t: Tokens) -> Values:
    """The entity grid's transition probabilities, by text, role in one sentence and role in the next."""
    absent = ROLES.index("absent")
    if not has_pairs(t):
        return np.full((t.texts.size, len(ROLES), len(ROLES)), np.nan)
    role = np.select([t.dep.isin("sb"), t.dep.isin("oa", "oa2", "da", "og")], [0, 1], 2)
    nouns = np.flatnonzero(is_noun(t) & in_longer_text(t))
    nouns = nouns[np.argsort(role[nouns], kind="stable")]  # so that a sentence's highest role stands for the entity
    mentions = _Mentions.of(t, nouns, lower_lemma(t)[nouns])
    text, role = t.texts.index[mentions.tokens], role[mentions.tokens]

    later, distance = mentions.earlier(1)
    continued = later[distance == 1]
    before, after = np.full((2, len(role)), absent)
    before[continued], after[continued - 1] = role[continued - 1], role[continued]
    ends = np.cumsum(_sentence_counts(t))
    has_next = mentions.sentence < ends[text] - 1
    enters = (before == absent) & (mentions.sentence > (ends - _sentence_counts(t))[text])

    counts = np.zeros((t.texts.size, len(ROLES), len(ROLES)))
    np.add.at(counts, (text[has_next], role[has_next], after[has_next]), 1)
    np.add.at(counts, (text[enters], absent, role[enters]), 1)
    entities = np.bincount(np.delete(text, later), minlength=t.texts.size)
    total = entities * (_sentence_counts(t) - 1)
    counts[:, absent, absent] = total - counts.sum(axis=(1, 2))
    return ratio(counts, total[:, None, None])


@derived
def similarity_to_previous(t: Tokens) -> Values:
    """Per sentence: the cosine between the mean vectors of its lexical words and those of the sentence before."""
    cosines = np.full(t.sentences.size, np.nan)
    if has_pairs(t):
        text = t.sentence_texts.index
        sums = vector_sums(t, t.sentences, is_lexical_word(t) & in_longer_text(t))
        directions = ((sentence, total / (np.sqrt((total * total).sum()) or np.nan)) for sentence, total in sums)
        for (first, one), (second, other) in pairwise(directions):
            if second == first + 1 and text[first] == text[second]:
                cosines[second] = (one * other).sum()
    return cosines
