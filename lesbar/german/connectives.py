"""Find the connectives of `data/connectives.txt`, in the uses in which they link."""

from typing import NamedTuple

import numpy as np

from lesbar.annotation import arcs
from lesbar.annotation.arcs import after, before, continues_sentence, has_dependent, labelled, later_in_sentence
from lesbar.annotation.arrays import Indices, Labels, Mask
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.german.clauses import clause_of, clauses_with
from lesbar.german.spans import Extent, Rule, Selector, Spans, reaching
from lesbar.german.units import lower, lower_lemma
from lesbar.german.word_classes import is_finite_verb, is_noun, is_verb, tagged
from lesbar.lexicon.word_lists import read_list

_LISTED = read_list("connectives")
_GOVERNORS = read_list("governors")
_LOOK_ALIKE = "look-alikes"

EXAMPLES = {
    meaning: ", ".join(entry.split("/")[0] for entry in list(entries)[:3])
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
def _is_followed(t: Tokens) -> Mask:
    """By a word, and not by a mark or the sentence's end."""
    return before(t, is_word(t))


@derived
def _is_whole(t: Tokens) -> Mask:
    is_compared = (tagged(t, "ADJD") | lower(t).isin("oft", "sehr", "gern")) & after(t, lower(t).isin("ebenso"))
    return ~before(t, is_noun(t) | tagged(t, "ADJA", "PIAT") | is_compared)


@derived
def _is_free(t: Tokens) -> Mask:
    """Whether a word such as "dagegen" or "danach" relates its clause to another, and is no part of the predicate."""
    words, finite = lower(t), is_finite_verb(t)
    in_prefield = _opens_clause(t) & before(t, finite)
    # Objects and particles stand late: last, or before the rest of the predicate.
    late = ~in_prefield & (
        ~_is_followed(t) | before(t, is_verb(t) | tagged(t, "PTKVZ", "PTKZU", "PTKNEG", "ADJD", "KON"))
    )
    # Elsewhere, these link even beside a verb that could govern them: "Danach fragte er den Lehrer".
    mostly_links = words.isin("danach", "davor", "hinterher", "daher", "darum", "dagegen", "dabei")

    is_object = (
        _governed(t, ~is_verb(t))
        | (_governed(t, is_verb(t) & ~has_dependent(t, is_verb(t) & labelled(t, "oc"))) & (late | ~mostly_links))
        | (labelled(t, "op", "svp") & ~in_prefield)
        | (words.isin("damit", "dabei", "dagegen", "dafür") & ~_is_followed(t))
    )
    is_correlate = before(t, t.form.isin(",") & before(t, words.isin("dass", "ob")))
    # Between the first phrase and a finite verb that is not last, it can only link.
    contrasts = words.isin("dagegen") & ~_opens_clause(t) & before(t, finite & _is_followed(t))
    return ~(is_object | is_correlate) | contrasts


def _governed(t: Tokens, among: Mask) -> Mask:
    """The words whose clause has, among these tokens, one that takes their preposition."""
    found = np.zeros(len(t), bool)
    for word, lemmas in _GOVERNORS.items():
        if (words := lower(t).isin(word)).any():
            found |= words & clauses_with(t, among & lower_lemma(t).isin(*lemmas))[clause_of(t)]
    return found


@derived
def _is_stated(t: Tokens) -> Mask:
    return ~later_in_sentence(t, t.form.isin("!"))


@derived
def _follows_je(t: Tokens) -> Mask:
    return arcs.earlier_in_sentence(t, lower(t).isin("je"))


# What each use asks of a connective's first word, and of its last.
_USES: dict[str, tuple[list[Rule], list[Rule]]] = {
    "first": ([_opens_clause], [_is_followed]),
    "alone": ([_opens_clause], [_ends_prefield]),
    "free": ([_is_free], []),
    "front": ([_opens_clause, _is_free], [_ends_prefield]),
    "whole": ([], [_is_whole]),
    "stated": ([_is_stated], []),
    "after-je": ([_follows_je], []),
}


@derived
def _is_other_word(t: Tokens) -> Mask:
    """A noun or an attribute of the same letters."""
    is_attribute = lower(t).isin("ferner") & after(t, tagged(t, "ART", "APPR", "PPOSAT"))
    return (is_noun(t) & ~_opens_clause(t)) | is_attribute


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
    if use not in _USES:
        return t.tag.at(first) == use
    of_first, of_last = _USES[use]
    return all(rule(t)[first] for rule in of_first) and all(rule(t)[last] for rule in of_last)


@derived
def _whole_connective(t: Tokens) -> Extent:
    return reaching(t, *_matches(t)[:2])


connectives = Selector(lambda t: Spans(t, _matches(t)[0], extent=_whole_connective))
"""Finds: Ich rief an, [doch] niemand hob ab. | [Hernach] gingen sie heim. | Wir zahlen, [vorausgesetzt], die Ware kommt
an. | Es kostet viel, [und] [dazu] kommen Gebühren. | [Nebenher] jobbt er. | [Dagegen] ist der Bus sehr langsam. | Der
Fall [dagegen] ist klar. | [Dazu] besteht keine Pflicht. | [Trotz alledem] lachte sie. | Er kocht [und] hört [dabei]
Radio. | Er ist [dabei] gestürzt.
Ignores: Er läuft ebenso gern wie sie. | Im übrigen Europa blieb es ruhig. | Sie ist ebenso klug wie er. | Sie hat
ebenso viele Bücher wie er. | Sie kämpft dagegen an. | Dagegen können Sie Widerspruch einlegen. | Was meinst du damit? |
Sie sehnt sich danach. | Dafür danke ich Ihnen. | Er kommt lässig daher. | Er hat sich dagegen gewehrt. | Wir sind damit
fertig. | Die Akte des Falls fehlt. | Ein ferner Donner grollte. | Der Name kommt daher, dass sie laut sind."""
single_word_connectives = connectives.such_that(lambda spans: spans.first == spans.last)
multi_word_connectives = connectives.such_that(lambda spans: spans.first < spans.last)


def connectives_of(meaning: str) -> Selector:
    return connectives.such_that(lambda spans: _matches(spans.t)[2].isin(meaning))
