"""Tokens, words, types and sentences: what most columns count, or divide by."""

from lesbar.annotation.arcs import continues_sentence, in_sentence_with
from lesbar.annotation.arrays import Labels, Mask, Values
from lesbar.annotation.normalise import OPAQUE
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.german.spans import Extent, Selector, Spans, select, selector
from lesbar.lexicon.syllables import syllable_counts


@derived
def lower(t: Tokens) -> Labels:
    return t.form.transform(str.lower)


@derived
def lower_lemma(t: Tokens) -> Labels:
    return t.lemma.transform(str.lower)


@derived
def syllables(t: Tokens) -> Values:
    """Syllables, per token; 0 unless it is a word."""
    return t.form.lookup(syllable_counts).astype(int) * is_word(t)


@derived
def is_text(t: Tokens) -> Mask:
    """A word or a punctuation mark, and not an address, a blob or an emoticon."""
    return ~t.form.isin(OPAQUE)


def syllables_between(spans: Spans) -> Values:
    return spans.between(syllables)


def tokens_with(field: str, *labels: str) -> Selector:
    """Those with one of these labels in a column of the token table, such as "tag"."""
    return select(lambda t: getattr(t, field).isin(*labels) & is_text(t))


tokens = select(is_text)
words = select(is_word)
types = words.distinct(lower)
lemmas = words.distinct(lower_lemma)


@derived
def whole_sentence(t: Tokens) -> Extent:
    first = t.sentences.starts()[t.sentences.index]
    return Extent(first, first + t.sentences.count()[t.sentences.index] - 1)


@selector(extent=whole_sentence)
def sentences(t: Tokens) -> Mask:
    """Those with a word. Only a text without any word has another."""
    return ~continues_sentence(t) & in_sentence_with(t, is_word(t))
