"""What links the sentences of a text: shared words, the roles of nouns, and similar meaning."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np

from lesbar.annotation.arcs import labelled
from lesbar.annotation.arrays import Groups, Indices, Labels, Mask, Values
from lesbar.annotation.tokens import Tokens, derived
from lesbar.german.spans import Rule, Selector, Spans
from lesbar.german.units import lower_lemma, sentences
from lesbar.german.word_classes import is_lexical_word, is_noun
from lesbar.german.word_vectors import vector_sums

REACH = 10  # sentences further apart are not compared, which keeps the work linear
ROLES = ("subject", "object", "other", "absent")
_ABSENT = ROLES.index("absent")


@derived
def _sentences_before(t: Tokens) -> Indices:
    """Per token, in its text."""
    return t.sentence_texts.places()[t.sentences.index]


@derived
def _other_sentences(t: Tokens) -> Indices:
    """Per token, in its text. Without any there is nothing to link."""
    return t.sentence_texts.count()[t.texts.index] - 1


adjacent_pairs = sentences.where(lambda t: _sentences_before(t) > 0)
pairs_in_reach = adjacent_pairs.valued(lambda t: np.minimum(_sentences_before(t), REACH))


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


def overlaps(rule: Rule, reduce: Callable[[str], str] = str) -> Selector:
    """For each two sentences within `REACH` that share the lemma of such a word, one such pair of words."""

    def find(t: Tokens) -> Spans:
        tokens = np.flatnonzero(rule(t) & (_other_sentences(t) > 0))
        if not len(tokens):
            return Spans(t, tokens, tokens)
        mentions = _Mentions.of(t, tokens, lower_lemma(t)[tokens].compact().transform(reduce))
        pairs = []
        for steps in range(1, REACH + 1):
            later, distance = mentions.earlier(steps)
            later = later[distance <= REACH]
            pairs.append(mentions.tokens[np.array([later, later - steps])])
        found = np.hstack(pairs)
        later, earlier = found[:, np.argsort(found[0], kind="stable")]
        sentence = t.sentences.index
        first = np.unique(sentence[later] * t.sentences.size + sentence[earlier], return_index=True)[1]
        return Spans(t, later[first], earlier[first])

    return Selector(find)


def in_adjacent_sentences(pairs: Spans) -> Mask:
    return pairs.t.sentences.index[pairs.last] - pairs.t.sentences.index[pairs.first] == 1


@dataclass(frozen=True)
class _Grid:
    """The entity grid, without the steps from one sentence to the next in which a noun is absent from both."""

    steps: Spans  # each at the noun's mention
    roles: Indices  # per step: its role before, times the number of roles, plus its role after
    entities: Spans  # each at its first mention
    steps_per_entity: Values


@derived
def _grid(t: Tokens) -> _Grid:
    nouns = np.flatnonzero(is_noun(t) & (_other_sentences(t) > 0))
    if not len(nouns):
        return _Grid(Spans(t, nouns), nouns, Spans(t, nouns), nouns)
    role = np.select([labelled(t, "sb"), labelled(t, "oa", "oa2", "da", "og")], [0, 1], 2)
    nouns = nouns[np.argsort(role[nouns], kind="stable")]  # so that a sentence's highest role stands for the entity
    mentions = _Mentions.of(t, nouns, lower_lemma(t)[nouns])
    tokens, role = mentions.tokens, role[mentions.tokens]
    later, distance = mentions.earlier(1)
    continued = later[distance == 1]
    before, after = np.full((2, len(role)), _ABSENT)
    before[continued], after[continued - 1] = role[continued - 1], role[continued]
    has_next = (_sentences_before(t) < _other_sentences(t))[tokens]
    enters = (before == _ABSENT) & (_sentences_before(t)[tokens] > 0)
    _, first, entity = np.unique(mentions.item, return_index=True, return_inverse=True)
    return _Grid(
        Spans(t, np.append(tokens[has_next], tokens[enters])),
        np.append((role * len(ROLES) + after)[has_next], (_ABSENT * len(ROLES) + role)[enters]),
        Spans(t, tokens[first]),
        Groups(entity, len(first)).sum(has_next.astype(int) + enters),
    )


_entities = Selector(lambda t: _grid(t).entities)
all_transitions = Selector(_entities.valued(_other_sentences).find)


@cache
def transitions(before: str, after: str) -> Selector:
    """The nouns whose role changes in this way from one sentence to the next."""
    if before == after == "absent":
        return _entities.measured(lambda nouns: _other_sentences(nouns.t)[nouns.head] - _grid(nouns.t).steps_per_entity)
    roles = ROLES.index(before) * len(ROLES) + ROLES.index(after)
    return Selector(lambda t: _grid(t).steps[_grid(t).roles == roles])


@derived
def _similarity_to_previous(t: Tokens) -> Values:
    """Per token: the cosine between the mean vectors of its sentence's lexical words and those of the one before."""
    cosines = np.full(t.sentences.size, np.nan)
    if len(adjacent_pairs(t)):
        text = t.sentence_texts.index
        sums = vector_sums(t, t.sentences, is_lexical_word(t) & (_other_sentences(t) > 0))
        directions = ((sentence, total / (np.sqrt((total * total).sum()) or np.nan)) for sentence, total in sums)
        for (first, one), (second, other) in pairwise(directions):
            if second == first + 1 and text[first] == text[second]:
                cosines[second] = (one * other).sum()
    return cosines[t.sentences.index]


similarities = adjacent_pairs.valued(_similarity_to_previous)
