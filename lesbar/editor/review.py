"""All findings of each sentence. They depend on that sentence alone, so the live editor can remember them."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lesbar.annotation.arrays import Mask
from lesbar.annotation.tokens import Tokens
from lesbar.editor import constructions, hard_words, listed_words
from lesbar.editor.advice import Finding
from lesbar.editor.rules import Rules
from lesbar.german.expressions import Expressions, whole_word
from lesbar.german.references import is_address, is_name
from lesbar.german.spans import Stretch
from lesbar.german.word_classes import is_verb
from lesbar.german.word_frequency import word_difficulty

# A word gets one finding about its wording: the first in this order.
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
    hard_words.hardest_words,
    hard_words.words_above_level,
)
# These are about the build of a sentence, and may take in such a word. Of two on the same words, the first is kept.
_BUILD = (
    constructions.long_sentences,
    constructions.several_statements,
    constructions.nested_clauses,
    constructions.clauses_within_clauses,
    constructions.duties,
    constructions.passives,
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
    has_names: bool  # names and numbers raise a score, but cannot be reworded


def review(t: Tokens, rules: Rules) -> list[Review]:
    """One for each sentence. Needs the layer "syntax"."""
    if not len(t):
        return []
    allowed = _is_allowed(t, rules)
    sizes, named = t.sentences.count(), t.sentences.count(is_name(t) | allowed) > 0
    firsts = (np.cumsum(sizes) - sizes).tolist()
    reviews = [Review((0, size - 1), [], [], names) for size, names in zip(sizes.tolist(), named.tolist(), strict=True)]

    def within_sentence(stretches: list[Stretch]) -> tuple[Review, list[Stretch]]:
        sentence = t.sentences.index[stretches[0][0]]
        return reviews[sentence], [(first - firsts[sentence], last - firsts[sentence]) for first, last in stretches]

    for finding in sorted(_findings(t, rules, allowed), key=lambda finding: finding.stretches[0][0]):
        own, stretches = within_sentence(finding.stretches)
        own.findings.append(finding._replace(stretches=stretches))
    listing = (named & (t.sentences.count(is_verb(t)) == 0))[t.sentences.index]  # such as bank details
    difficulty = np.where(hard_words.may_be_unknown(t, rules) & ~allowed & ~listing, word_difficulty(t), np.nan)
    for word in np.flatnonzero(difficulty == t.sentences.max(difficulty)[t.sentences.index]).tolist():
        own, stretches = within_sentence(whole_word(t, word))
        own.hardest[:] = stretches
    return reviews


def _findings(t: Tokens, rules: Rules, allowed: Mask) -> Iterator[Finding]:
    taken, seen = np.zeros(len(t), bool), set()
    for finding in (finding for find in _WORDING for finding in find(t, rules) if finding.kind in rules.kinds):
        words = [token for first, last in finding.stretches for token in range(first, last + 1)]
        if not taken[words].any() and not allowed[words].any():
            taken[words] = True
            if finding.kind == "citation_chain" or not is_address(t)[words].any():
                yield finding
    for finding in (finding for find in _BUILD for finding in find(t, rules) if finding.kind in rules.kinds):
        if (edges := (finding.stretches[0][0], finding.stretches[-1][1])) not in seen:
            seen.add(edges)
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
        moved = [finding._replace(stretches=offsets(finding.stretches)) for finding in findings]
        texts[text].append(Review(offsets([extent])[0], moved, offsets(hardest), has_names))
        base += extent[1] + 1
    return texts
