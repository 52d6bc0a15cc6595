"""The places in a text that a plain-language editor should look at, each with its reason."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lesbar.annotation.tokens import Tokens
from lesbar.german import clauses, fields, phrases, verbs
from lesbar.german.spans import Spans
from lesbar.german.units import sentences, syllables
from lesbar.german.word_classes import tagged
from lesbar.german.word_formation import compound_parts, is_nominalisation
from lesbar.german.word_frequency import word_difficulty, zipf

# The smallest value that earns a mark. These are rules of thumb, not fitted to any ratings.
LONG_SENTENCE_WORDS = 25
LONG_BRACKET_WORDS = 7
EXTENDED_ATTRIBUTE_WORDS = 3
NOMINALISATIONS_IN_CLAUSE = 3
LONG_COMPOUND_LETTERS = 18
HARD_WORD_DIFFICULTY = 6.0
# A compound is rare below this Zipf value: less than once in ten million words.
RARE_ZIPF = 2.0


@dataclass(frozen=True)
class Mark:
    text: int  # its position in the batch
    kind: str
    reason: str
    spans: tuple[tuple[int, int], ...]  # character offsets into the original text, in order


def find_marks(t: Tokens) -> list[Mark]:
    """In reading order. Needs the layer "syntax"."""
    finders = (
        _long_sentences,
        _nested_clauses,
        _long_verb_brackets,
        _passives,
        _genitive_chains,
        _extended_attributes,
        _nominal_style,
        _compounds,
        _hardest_words,
    )
    return sorted((mark for find in finders for mark in find(t)), key=lambda mark: (mark.text, mark.spans[0][0]))


def _mark(t: Tokens, kind: str, reason: str, *stretches: tuple[int, int]) -> Mark:
    """`stretches` are pairs of a first and a last token."""
    spans = tuple((int(t.start[first]), int(t.end[last])) for first, last in stretches)
    return Mark(int(t.texts.index[stretches[0][0]]), kind, reason, spans)


def _pairs(spans: Spans) -> Iterator[tuple[int, int]]:
    return zip(spans.first.tolist(), spans.last.tolist(), strict=True)


def _long_sentences(t: Tokens) -> Iterator[Mark]:
    long = sentences(t)[sentences(t).words() >= LONG_SENTENCE_WORDS]
    for stretch, words in zip(_pairs(long), long.words(), strict=True):
        reason = f"This sentence has {words} words. Split it, and give each sentence one statement."
        yield _mark(t, "long_sentence", reason, stretch)


def _nested_clauses(t: Tokens) -> Iterator[Mark]:
    interrupts, depth = clauses.centre_embedded_clauses.at(t), clauses.embedding_depth(t)
    nested = interrupts | clauses.heads_clause(t) & (depth >= 2)
    first, last, _ = clauses.own_edges(t)
    for verb in np.flatnonzero(nested):
        if interrupts[verb]:
            reason = "This clause interrupts another one. Move it to the end, or make it a sentence of its own."
        else:
            reason = f"This clause lies {depth[verb]} levels below the main clause. Make it a sentence of its own."
        yield _mark(t, "nested_clause", reason, (first[verb], last[verb]))


def _long_verb_brackets(t: Tokens) -> Iterator[Mark]:
    brackets = fields.verb_brackets(t)
    long = brackets[brackets.words_between() >= LONG_BRACKET_WORDS]
    for (left, right), words in zip(_pairs(long), long.words_between(), strict=True):
        parts = f'"{t.written.at(left)}" and "{t.written.at(right)}"'
        reason = (
            f"{words} words stand between {parts}, which belong together. Bring them closer, or split the sentence."
        )
        yield _mark(t, "long_verb_bracket", reason, (left, left), (right, right))


def _passives(t: Tokens) -> Iterator[Mark]:
    for one, other in _pairs(verbs.passives(t)):
        parts = f'"{t.written.at(one)}" and "{t.written.at(other)}"'
        reason = f"{parts} form a passive. Use the active, with the one who acts as its subject."
        yield _mark(t, "passive", reason, (one, one), (other, other))


def _genitive_chains(t: Tokens) -> Iterator[Mark]:
    lengths = phrases.genitive_chain_lengths(t)[phrases.genitive_chains(t).head]
    for stretch, length in zip(_pairs(phrases.genitive_chains(t)), lengths, strict=True):
        reason = f"{length} genitives hang on one another here. Use a verb, or leave one out."
        yield _mark(t, "genitive_chain", reason, stretch)


def _extended_attributes(t: Tokens) -> Iterator[Mark]:
    attributes = phrases.extended_attributes(t)
    attributes = attributes[attributes.words() >= EXTENDED_ATTRIBUTE_WORDS]
    for stretch, words in zip(_pairs(attributes), attributes.words(), strict=True):
        reason = f"These {words} words describe a noun before the reader has met it. Say it after the noun."
        yield _mark(t, "extended_attribute", reason, stretch)


def _nominal_style(t: Tokens) -> Iterator[Mark]:
    nouns = np.flatnonzero(is_nominalisation(t))
    by_clause: dict[int, list[int]] = {}
    for noun, clause in zip(nouns.tolist(), clauses.clause_of(t)[nouns].tolist(), strict=True):
        by_clause.setdefault(clause, []).append(noun)
    for found in by_clause.values():
        if len(found) >= NOMINALISATIONS_IN_CLAUSE:
            reason = f"{len(found)} nouns in this clause are made from verbs or adjectives. Use those instead."
            yield _mark(t, "nominal_style", reason, *((noun, noun) for noun in found))


def _compounds(t: Tokens) -> Iterator[Mark]:
    parts = compound_parts(t)
    # A hyphen or a mediopunkt already shows the reader the parts.
    unbroken = (parts > 1) & ~t.written.search("[-·]")
    letters = t.form.map(len, int)
    long = unbroken & (letters >= LONG_COMPOUND_LETTERS)
    advice = "Use a simpler word, or show its parts with a hyphen."
    for noun in np.flatnonzero(long).tolist():
        reason = f"This word joins {parts[noun]} words and has {letters[noun]} letters. {advice}"
        yield _mark(t, "long_compound", reason, (noun, noun))
    for noun in np.flatnonzero(unbroken & ~long & (zipf(t) < RARE_ZIPF)).tolist():
        yield _mark(t, "rare_compound", f"This word joins {parts[noun]} words and is rare. {advice}", (noun, noun))


def _hardest_words(t: Tokens) -> Iterator[Mark]:
    """One in each sentence, if any is hard. A name cannot be replaced, so it is passed over."""
    difficulty = word_difficulty(t)
    hard = (difficulty >= HARD_WORD_DIFFICULTY) & ~tagged(t, "NE")
    hardest = np.flatnonzero(hard & (difficulty == t.sentences.max(difficulty, hard)[t.sentences.index]))
    for word in hardest[np.unique(t.sentences.index[hardest], return_index=True)[1]]:
        count = int(syllables(t)[word])
        size = f"{sum(map(str.isalpha, t.form.at(word)))} letters, {count} syllable{'s' * (count != 1)}"
        reason = f"This is the hardest word of its sentence, by its rarity and length ({size}). Replace or explain it."
        yield _mark(t, "hardest_word", reason, (word, word))
