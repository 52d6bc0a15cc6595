"""What makes a text's level: its prose, with each sentence whole that lists or full stops have cut into pieces."""

from collections.abc import Callable

import numpy as np

from lesbar.annotation.arcs import continues_sentence
from lesbar.annotation.arrays import Mask
from lesbar.annotation.given import AnnotatedText
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.annotation.wordlists import POLITE_FORMS
from lesbar.german import roles
from lesbar.german.fragments import continues_previous
from lesbar.german.page import is_repeat
from lesbar.german.sentence_shapes import Shape, first_words, readings, shapes
from lesbar.german.spans import Spans
from lesbar.german.units import whole_sentence
from lesbar.lexicon import dictionary


def _has_choice(t: Tokens) -> bool:
    """A text of one sentence has nothing else, so corpora of sentences need none of this."""
    return bool((t.sentence_texts.count() > 1).any())


def _runs_on(t: Tokens) -> Mask:
    return np.zeros(t.sentences.size, bool) if t.runs_on is None else t.runs_on


def _across_lists(rule: Callable[[Tokens], Mask]) -> Callable[[Tokens], Mask]:
    """The rule sees a sentence that runs through a list as one, and its answer holds for each item."""

    @derived
    def for_each_item(t: Tokens) -> Mask:
        return rule(_with_lists_joined(t))[np.cumsum(~_runs_on(t)) - 1]

    return for_each_item


@derived
def _with_lists_joined(t: Tokens) -> Tokens:
    return t.joined(t.runs_on)


@_across_lists
def _follows_needless_stop(t: Tokens) -> Mask:
    """Sentences that came with an annotation stay as they were given."""
    # This only saves time.
    if not _has_choice(t):
        return np.zeros(t.sentences.size, bool)
    is_given = np.array([isinstance(text, AnnotatedText) for text in t.originals])
    # No example can show this, as an example is plain text.
    return continues_previous(t) & ~is_given[t.sentence_texts.index]


def _joins_previous(t: Tokens) -> Mask:
    return _follows_needless_stop(t) | _runs_on(t)


def _is_piece(t: Tokens) -> Mask:
    return _joins_previous(t) | np.roll(_joins_previous(t), -1)


@_across_lists
def _counts(t: Tokens) -> Mask:
    """A text without prose is judged by its headings, items and cells, and one without those by its frame."""
    # This only saves time.
    if not _has_choice(t):
        return np.ones(t.sentences.size, bool)
    rank = np.where(roles.is_sentence(t) | _is_piece(t), 2, roles.roles(t) != roles.FRAME)
    rank[t.sentences.count(is_word(t) & t.form.search(r"[^\W\d_]")) == 0] = 0
    return rank == t.sentence_texts.max(rank)[t.sentence_texts.index]


def counts_as_it_is(t: Tokens) -> Mask:
    """Per sentence. The pieces of a sentence count in `rejoined`."""
    return _counts(t) & ~_is_piece(t)


@_across_lists
def is_judged(t: Tokens) -> Mask:
    """Per sentence: whether it has a say in refusing its text. Copies of a letter are no idle repetition."""
    # This only saves time.
    if not _has_choice(t):
        return _counts(t)
    is_letter = t.sentence_texts.any(roles.roles(t) == roles.FRAME)
    repeats = is_repeat(Spans(t, np.flatnonzero(~continues_sentence(t)), extent=whole_sentence))
    return _counts(t) & ~(repeats & is_letter[t.sentence_texts.index])


def judged(t: Tokens) -> Tokens:
    return t if is_judged(t).all() else t.only(is_judged(t))


def rejoined(t: Tokens) -> Tokens:
    """Only the sentences that were cut up, each made whole again, with commas in place of its inner stops."""
    joins, pieces = _joins_previous(t), _is_piece(t)
    if not pieces.any():
        return t.only(pieces)
    cut = joins & ~_runs_on(t)
    firsts, stops = first_words(t)[cut], np.cumsum(t.sentences.count())[np.roll(cut, -1)] - 1
    is_noun = dictionary.can_be(t.form[firsts].tolist(), dictionary.NOUN) & (shapes(t)[cut] == Shape.VERBLESS)
    is_noun |= readings(t)[firsts] == 0
    small = firsts[~is_noun & ~t.form.isin(*POLITE_FORMS)[firsts]]
    places, words = np.append(stops, small), [","] * len(stops) + [word.lower() for word in t.form[small].tolist()]
    mended = t.replace(form=t.form.replaced(places, words), written=t.written.replaced(places, words))
    return mended.only(pieces).joined(joins[pieces])
