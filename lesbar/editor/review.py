"""All findings of each sentence. They depend on that sentence alone, so the live editor can remember them."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lesbar.annotation.arrays import Mask
from lesbar.annotation.tokens import Tokens
from lesbar.editor import constructions, hard_words, listed_words
from lesbar.editor.advice import Finding, single_words
from lesbar.editor.rules import Rules
from lesbar.german.expressions import Expressions, whole_word
from lesbar.german.references import is_address, is_name
from lesbar.german.spans import Stretch
from lesbar.german.word_classes import is_verb
from lesbar.german.word_frequency import word_difficulty

# A word gets one of these findings: the first in this order.
_WORDING = (
    constructions.citation_chains,
    listed_words.light_verbs,
    constructions.multiple_negations,
    constructions.empty_verbs,
    listed_words.abbreviations,
    listed_words.officialese,
    constructions.nominal_style,
    hard_words.compounds,
    hard_words.special_characters,
    constructions.verb_forms,
    constructions.duties,
    constructions.passives,
    hard_words.hardest_words,
    hard_words.words_above_level,
)
# Where a word of theirs is taken, these kinds mark the others, and quote them all.
_VERB_GROUPS = ("sein_zu", "haben_zu", "passive")
# These are about a stretch of the sentence, which may take in such words.
_BUILD = (
    constructions.long_sentences,
    constructions.several_statements,
    constructions.nested_clauses,
    constructions.clauses_within_clauses,
    constructions.long_verb_brackets,
    constructions.genitive_chains,
    constructions.extended_attributes,
    constructions.genitives,
)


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
    sizes, named = t.sentences.count(), t.sentences.count(is_name(t) | allowed) > 0
    firsts = (np.cumsum(sizes) - sizes).tolist()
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
    """Of two findings with the same first and last word, only the first is kept."""
    taken, seen = np.zeros(len(t), bool), set()

    def candidates(finders: Iterable[Callable[[Tokens, Rules], Iterator[Finding]]]) -> Iterator[Finding]:
        found = (finding for find in finders for finding in find(t, rules))
        return (finding for finding in found if finding.kind in rules.kinds and finding.edges not in seen)

    for finding in candidates(_WORDING):
        words = finding.tokens
        free = [word for word in words if not taken[word]]
        if finding.kind in _VERB_GROUPS:
            if not free:
                continue
            if free != words:
                finding = finding._replace(stretches=single_words(free), about=finding.stretches)
        elif free != words or allowed[words].any():
            continue
        taken[free] = True
        if finding.kind in ("citation_chain", *_VERB_GROUPS) or not is_address(t)[free].any():
            seen.add(finding.edges)
            yield finding
    for finding in candidates(_BUILD):
        seen.add(finding.edges)
        yield finding


@lru_cache(maxsize=8)
def _inflected(words: frozenset[str]) -> Expressions:
    return Expressions(word + ending for word in words for ending in (*listed_words.ADJECTIVE_ENDINGS, "n", "s"))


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
