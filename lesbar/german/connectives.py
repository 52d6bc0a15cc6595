"""Find the connectives of `data/connectives.txt`, in the uses in which they link."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lesbar.annotation.arcs import after, before, continues_sentence, earlier_in_sentence, labelled, mask_of
from lesbar.annotation.arrays import Indices, Labels, Mask
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.german.clauses import clause_of
from lesbar.german.spans import Extent, Selector, Spans, reaching
from lesbar.german.units import lower
from lesbar.german.word_classes import is_finite_verb, is_noun, is_verb, tagged
from lesbar.german.word_lists import read_sections
from lesbar.german.word_shape import lower_lemma

_LISTED = read_sections("connectives.txt", ";")
_GOVERNORS = read_sections("governors.txt")
_LOOK_ALIKE = "look-alikes"

EXAMPLES = {
    meaning: ", ".join(entry.split("/")[0] for entry in entries[:3])
    for meaning, entries in _LISTED.items()
    if meaning != _LOOK_ALIKE
}


class _Entry(NamedTuple):
    meaning: str
    uses: tuple[str, ...]  # none if it always links


# Keyed by the words in lower case, with ß and with ss; "daß" is the old spelling.
_ENTRIES = {
    tuple(spelling.split()): _Entry(meaning, tuple(uses))
    for meaning, entries in _LISTED.items()
    for words, *uses in (entry.split("/") for entry in entries)
    for spelling in (words, words.replace("ß", "ss"), words.replace("ss", "ß"))
}
_LONGEST = max(map(len, _ENTRIES))
_SINGLE_WORDS = [words[0] for words in _ENTRIES if len(words) == 1]
_FIRST_WORDS, _SECOND_WORDS = zip(*(words[:2] for words in _ENTRIES if len(words) > 1), strict=True)


# The uses


@derived
def _opens_clause(t: Tokens) -> Mask:
    """First in its sentence, or after a mark or a coordinating conjunction."""
    return ~continues_sentence(t) | after(t, ~is_word(t) | tagged(t, "KON"))


@derived
def _ends_prefield(t: Tokens) -> Mask:
    return before(t, is_finite_verb(t) | t.form.isin(",", ":"))


@derived
def _is_last(t: Tokens) -> Mask:
    """No word follows it directly."""
    return ~before(t, is_word(t))


@derived
def _is_whole(t: Tokens) -> Mask:
    qualified = is_noun(t) | tagged(t, "ADJA", "PIAT", "PIS") | (tagged(t, "ADJD", "ADV") & lower(t).isin("viel", "oft"))
    return ~before(t, qualified | (tagged(t, "ADJD") & after(t, lower(t).isin("ebenso"))))


@derived
def _is_free(t: Tokens) -> Mask:
    """Whether a word such as "dagegen" or "danach" relates its clause to another, and is no part of the predicate."""
    words = lower(t)
    opens = _opens_clause(t) & before(t, is_finite_verb(t))
    # "Der Hund dagegen bellt": between the first phrase and the finite verb, it can only link.
    after_first_phrase = before(t, is_finite_verb(t) & before(t, is_word(t) & ~tagged(t, "KON"))) & ~_opens_clause(t)
    # Objects and particles stand late: last, or before the rest of the predicate.
    late = ~opens & (_is_last(t) | before(t, is_verb(t) | tagged(t, "PTKVZ", "PTKZU", "PTKNEG", "ADJD", "KON")))
    announced = before(t, t.form.isin(",") & before(t, tagged(t, "KOUS", "PWAV", "PWS")))  # "davor, dass ..."

    of_time = words.isin("danach", "davor", "hinterher")
    by_verb, by_other_word = _governed(t, is_verb(t) & ~labelled(t, "oc") | tagged(t, "VVINF", "VVPP", "VVIZU")), _governed(t, ~is_verb(t))
    # In other places, these link even beside such a verb: "Danach fragte er den Lehrer", "Daher kam er nicht".
    ambiguous = of_time | words.isin("daher", "darum", "dagegen", "dabei")
    bound = by_other_word | (by_verb & (late | ~ambiguous)) | labelled(t, "op", "svp") & ~opens | tagged(t, "PTKVZ")
    bound |= late & (announced | (words.isin("damit", "dabei", "dagegen") & _is_last(t)))
    return ~bound | (after_first_phrase & words.isin("dagegen"))


def _governed(t: Tokens, among: Mask) -> Mask:
    """The words whose clause has, among these tokens, one that takes their preposition."""
    found = np.zeros(len(t), bool)
    for word, lemmas in _GOVERNORS.items():
        clauses = mask_of(t, clause_of(t)[among & lower_lemma(t).isin(*lemmas)])
        found |= lower(t).isin(word) & clauses[clause_of(t)]
    return found


_USES: dict[str, Callable[[Tokens, int, int], bool]] = {
    "first": lambda t, first, last: _opens_clause(t)[first] and not _is_last(t)[last],
    "alone": lambda t, first, last: _opens_clause(t)[first] and _ends_prefield(t)[last],
    "free": lambda t, first, _: _is_free(t)[first],
    "whole": lambda t, _, last: _is_whole(t)[last],
    "after-je": lambda t, first, _: _follows_je(t)[first],
}


@derived
def _follows_je(t: Tokens) -> Mask:
    return earlier_in_sentence(t, lower(t).isin("je"))


@derived
def _is_other_word(t: Tokens) -> Mask:
    """A noun or an attribute of the same letters: "des Falls", "ein ferner Stern"."""
    return (is_noun(t) & ~_opens_clause(t)) | (tagged(t, "ADJA") & before(t, is_noun(t) | tagged(t, "ADJA")))


# The matches


@derived
def _matches(t: Tokens) -> tuple[Indices, Indices, Labels]:
    """The first and last token of each connective, and its class. The longest match wins, and none overlap."""
    words = lower(t)
    has_several = words.isin(*_FIRST_WORDS) & before(t, words.isin(*_SECOND_WORDS))
    candidates = np.flatnonzero(has_several | (words.isin(*_SINGLE_WORDS) & ~_is_other_word(t)))
    sentence_ends = np.cumsum(t.sentences.count())[t.sentences.index[candidates]]
    limits = np.minimum(candidates + np.where(has_several[candidates], _LONGEST, 1), sentence_ends)
    forms = words.tolist()

    found, free = [], 0
    for first, limit in zip(candidates.tolist(), limits.tolist(), strict=True):
        for end in range(limit, first, -1) if first >= free else ():
            entry = _ENTRIES.get(tuple(forms[first:end]))
            if entry and (not entry.uses or any(_is_used(t, use, first, end - 1) for use in entry.uses)):
                free = end
                if entry.meaning != _LOOK_ALIKE:
                    found.append((first, end - 1, entry.meaning))
                break
    firsts, lasts, meanings = zip(*found, strict=True) if found else ((), (), ())
    return np.array(firsts, np.intp), np.array(lasts, np.intp), Labels.of(meanings)


def _is_used(t: Tokens, use: str, first: int, last: int) -> bool:
    return _USES[use](t, first, last) if use in _USES else t.tag.at(first) == use


@derived
def _whole_connective(t: Tokens) -> Extent:
    return reaching(t, *_matches(t)[:2])


connectives = Selector(lambda t: Spans(t, _matches(t)[0], extent=_whole_connective))
single_word_connectives = connectives.such_that(lambda spans: spans.first == spans.last)
multi_word_connectives = connectives.such_that(lambda spans: spans.first < spans.last)


def connectives_of(meaning: str) -> Selector:
    return connectives.such_that(lambda spans: _matches(spans.t)[2].isin(meaning))
