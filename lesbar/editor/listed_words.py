"""Findings from word lists, ours and the user's, each with its alternative."""

from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np

from lesbar.annotation.arcs import before, has_dependent
from lesbar.annotation.arrays import Mask
from lesbar.annotation.tokens import Tokens, derived
from lesbar.editor.advice import KINDS, Finding
from lesbar.editor.replacements import REPLACERS, replacing
from lesbar.editor.rules import Rules
from lesbar.german.expressions import Expressions, whole_word
from lesbar.german.patterns import Match, Patterns, has_attribute
from lesbar.german.references import is_part_of_name
from lesbar.german.word_classes import tagged
from lesbar.lexicon.word_lists import read_list


@cache
def _patterns(kind: str) -> Patterns:
    words = KINDS[kind]["words"]
    return Patterns(read_list(words) if isinstance(words, str) else {"": words})


def listed(t: Tokens, rules: Rules, kind: str) -> list[Finding]:
    """The entries of the rule's `words`. Where they overlap, the longest comes first, and then one with a click."""
    findings = (_finding(t, rules, kind, match) for match in _patterns(kind).find(t) if _applies(t, rules, match))
    return sorted(findings, key=lambda finding: (-len(finding.tokens), not finding.applicable))


def _finding(t: Tokens, rules: Rules, kind: str, match: Match) -> Finding:
    heading, value, places = match
    if kind == "officialese" and heading in REPLACERS:
        forms = value.split(", ")
        plain = REPLACERS[heading](t, places[0], forms) if len(places) == 1 else None
        return replacing(t, rules, Finding(kind, places, suggestion=forms[0]), plain)
    variant = heading if heading in KINDS[kind]["de"] else "message"
    return Finding(kind, places, variant=variant, suggestion=value or None)


def _applies(t: Tokens, rules: Rules, match: Match) -> bool:
    first, last = match.places[0]
    if match.heading == "before a genitive":
        return bool(_may_have_genitive(t)[last])
    if match.heading == "without an article":
        return not any(_has_article_or_ending(t)[first] for first, _ in match.places)
    if match.heading == "common" and rules.level > "A2":
        return False
    return first < last or not is_part_of_name(t)[first]


@derived
def _may_have_genitive(t: Tokens) -> Mask:
    return has_attribute(t) | before(t, t.form.search("^(?:der|dessen|deren|dies|.?ein|[Ii]hr|unser)(?:e[rs])?$"))


@derived
def _has_article_or_ending(t: Tokens) -> Mask:
    inflected = np.array(t.form.tolist(), object) != np.array(t.lemma.tolist(), object)
    return tagged(t, "NN") & (inflected | has_dependent(t, tagged(t, "ART", "PPOSAT", "PDAT")))


@lru_cache(maxsize=8)
def _as_written(own: tuple[tuple[str, str], ...]) -> Expressions:
    return Expressions(dict(own))


def own_words(t: Tokens, rules: Rules, kind: str) -> Iterator[Finding]:
    """The user's entries, as they are written or as lemmas. We cannot know that their alternatives fit."""
    if plain := dict(rules.officialese):
        for entry, place in _as_written(rules.officialese).find(t):
            if len(whole_word(t, place[0])) == 1:
                yield Finding(kind, [place], suggestion=plain[entry])
        for word in np.flatnonzero(t.lemma.isin(*plain)).tolist():
            yield Finding(kind, whole_word(t, word), suggestion=plain[t.lemma.at(word)])
