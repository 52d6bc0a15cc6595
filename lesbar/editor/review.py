"""All findings of each sentence. They depend on that sentence alone, so the live editor can remember them."""

import math
from collections.abc import Iterator
from functools import lru_cache
from pkgutil import resolve_name
from typing import NamedTuple

import numpy as np

from lesbar.annotation.arrays import Mask
from lesbar.annotation.tokens import Tokens
from lesbar.editor import hard_words
from lesbar.editor.advice import KINDS, Finding, single_words
from lesbar.editor.replacements import ADJECTIVE_ENDINGS
from lesbar.editor.rules import Rules
from lesbar.german.expressions import Expressions, whole_word
from lesbar.german.references import is_address, is_name
from lesbar.german.spans import Selector, Stretch
from lesbar.german.word_classes import is_verb
from lesbar.german.word_frequency import word_difficulty


class Review(NamedTuple):
    """Of one sentence. Stretches count tokens from its first, or characters once the review is placed."""

    extent: Stretch
    findings: list[Finding]
    hardest: list[Stretch]  # its least familiar word, if that is above the target
    has_names: bool  # names, numbers and allowed words raise a score, but are not to be reworded


def review(t: Tokens, rules: Rules) -> list[Review]:
    """One for each sentence. Needs the layer "syntax"."""
    if not len(t):
        return []
    allowed = _is_allowed(t, rules)
    sizes, named = t.sentences.count(), t.sentences.any(is_name(t) | allowed)
    firsts = t.sentences.starts().tolist()
    reviews = [Review((0, size - 1), [], [], names) for size, names in zip(sizes.tolist(), named.tolist(), strict=True)]

    def within_sentence(stretches: list[Stretch]) -> list[Stretch]:
        base = firsts[t.sentences.index[stretches[0][0]]]
        return [(first - base, last - base) for first, last in stretches]

    for finding in sorted(_findings(t, rules, allowed), key=lambda finding: finding.stretches[0][0]):
        reviews[t.sentences.index[finding.stretches[0][0]]].findings.append(finding.moved(within_sentence))
    listing = (named & (t.sentences.count(is_verb(t)) == 0))[t.sentences.index]  # such as bank details
    difficulty = np.where(hard_words.may_be_unknown(t, rules) & ~allowed & ~listing, word_difficulty(t), np.nan)
    for word in np.flatnonzero(difficulty == t.sentences.max(difficulty)[t.sentences.index]).tolist():
        reviews[t.sentences.index[word]].hardest[:] = within_sentence(whole_word(t, word))
    return reviews


def _findings(t: Tokens, rules: Rules, allowed: Mask) -> Iterator[Finding]:
    """A word goes to the first rule by priority. Of two findings that begin and end alike, one is kept."""
    taken, seen = np.zeros(len(t), bool), set()
    for kind, rule in sorted(KINDS.items(), key=lambda item: item[1].get("priority", math.inf)):
        for finding in _candidates(t, rules, kind) if kind in rules.kinds else ():
            if (ends := (finding.stretches[0], finding.stretches[-1])) in seen:
                continue
            if "priority" in rule:
                words = finding.tokens
                free = [word for word in words if not taken[word]]
                if not free or (not rule.get("shares") and (free != words or allowed[words].any())):
                    continue
                taken[free] = True
                if is_address(t)[free].any() and not rule.get("digits"):
                    continue
                if free != words:
                    finding = finding._replace(stretches=single_words(free), about=finding.stretches)
            seen.add(ends)
            yield finding


def _candidates(t: Tokens, rules: Rules, kind: str) -> Iterator[Finding]:
    """What a rule's selectors and finders give, as far as it breaks the rule's limit."""
    rule = KINDS[kind]
    limit = rules.limits[rule["limit"]["name"]] if "limit" in rule else -math.inf
    for path in rule["find"]:
        find, name = resolve_name(f"lesbar.{path}"), path.partition(":")[2]
        if isinstance(find, Selector):
            spans = find(t)
            spans = spans if spans.value is None else spans[spans.value > limit]
            numbers = [0] * len(spans) if spans.value is None else spans.value.astype(int).tolist()
            for places, number in zip(spans.stretches(), numbers, strict=True):
                yield Finding(kind, places, number, name if name in rule["de"] else "message")
        else:
            yield from find(t, rules, kind)


@lru_cache(maxsize=8)
def _inflected(words: frozenset[str]) -> Expressions:
    return Expressions(word + ending for word in words for ending in (*ADJECTIVE_ENDINGS, "n", "s"))


def _is_allowed(t: Tokens, rules: Rules) -> Mask:
    allowed = t.lemma.isin(*rules.allowed)
    for _, (first, last) in _inflected(rules.allowed).find(t):
        allowed[first : last + 1] = True
    return allowed


def placed(t: Tokens, reviews: list[Review]) -> list[list[Review]]:
    """The reviews of each text's sentences, with offsets into that text."""
    starts, ends = t.start.tolist(), t.end.tolist()
    texts: list[list[Review]] = [[] for _ in range(t.sentence_texts.size)]

    def offsets(stretches: list[Stretch]) -> list[Stretch]:
        return [(starts[base + first], ends[base + last]) for first, last in stretches]

    base = 0
    for text, (extent, findings, hardest, has_names) in zip(t.sentence_texts.index.tolist(), reviews, strict=True):
        moved = [finding.moved(offsets) for finding in findings]
        texts[text].append(Review(offsets([extent])[0], moved, offsets(hardest), has_names))
        base += extent[1] + 1
    return texts
