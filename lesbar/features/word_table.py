"""The measures of `annotate --features word`: what the columns of a text average, for each token."""

from collections.abc import Iterable

import numpy as np

from lesbar.annotation.arcs import depth
from lesbar.annotation.arrays import Indices, Values
from lesbar.annotation.tokens import Tokens
from lesbar.german import norms
from lesbar.german.spans import Selector
from lesbar.german.trees import arc_lengths, full_verb_cost
from lesbar.german.units import syllables, words
from lesbar.german.word_formation import compound_parts
from lesbar.german.word_frequency import norm, rated_words, written_zipf
from lesbar.german.word_shape import letters
from lesbar.tables.recipe import Column

_MEASURES: dict[str, tuple[Selector, str]] = {
    "word.letters": (words.valued(letters), "Number of letters."),
    "word.syllables": (words.valued(syllables), "Number of syllables, as the word is read aloud."),
    "word.zipf": (
        norms.estimated_words.valued(written_zipf),
        "Zipf frequency of the form as it stands: of 'gibt' in 'gibt ... ab'. 1 if it is unlisted.",
    ),
    "word.lemma_zipf": (
        rated_words.valued(lambda t: norm(t, "zipf", "lemma")),
        "Zipf frequency of the lemma: of 'abgeben' at 'gibt', and undefined at 'ab'.",
    ),
    "word.compound_parts": (
        words.where(lambda t: compound_parts(t) > 0).valued(compound_parts),
        "Number of parts of a noun; 1 if it is no compound. Undefined for other words.",
    ),
    "word.level": (norms.estimated_words.valued(norms.word_level), "CEFR level of the lemma, from 1 (A1) to 6 (C2)."),
    "word.aoa": (norms.estimated_words.valued(norms.age_of_acquisition), "Age of acquisition of the lemma, in years."),
    "word.concreteness": (norms.estimated_words.valued(norms.concreteness), "From 1 (abstract) to 9 (concrete)."),
    "word.valence": (norms.estimated_words.valued(norms.valence), "From 1 (unpleasant) to 9 (pleasant)."),
    "word.head_distance": (arc_lengths, "Distance in words to the head; 1 for a neighbour, undefined for a root."),
    "word.depth": (words.valued(depth), "Number of arcs to the root."),
    "word.integration_cost": (
        words.valued(full_verb_cost),
        "Integration cost, paid at the full verb or at its separated particle; 0 at other words.",
    ),
}
COLUMNS = tuple(Column(name, "word", definition) for name, (_, definition) in _MEASURES.items())


def measures(t: Tokens, names: Iterable[str]) -> dict[str, Values]:
    """NaN where a measure is undefined, as all are for punctuation."""
    found = {name: np.full(len(t), np.nan) for name in names}
    for name, values in found.items():
        spans = _MEASURES[name][0](t)
        values[spans.head] = spans.value
    return found


def token_numbers(t: Tokens) -> tuple[Indices, Indices]:
    """Each token's sentence within its text, and its place in that. Both count from 1, as in CoNLL-U."""
    return t.sentence_texts.places()[t.sentences.index] + 1, t.sentences.places() + 1
