"""Lexical diversity. N is the number of words and V the number of distinct ones, in lower case."""

from collections.abc import Callable
from functools import partial

import numpy as np

from lesbar.annotation.arrays import Labels, Values, ratio
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.features import token
from lesbar.features.aggregators import Formula, count, rate, total
from lesbar.features.declare import Family
from lesbar.german import word_classes as classes
from lesbar.german.repetition import Words
from lesbar.german.spans import Spans
from lesbar.german.units import lemmas, lower, lower_lemma, types, words

family = Family("diversity", "Lexical diversity, of lower-cased words. Carroll's ratio is token.carroll_ttr.")
SHORTEST_TEXT = 50  # for the measures that are meant not to depend on length
CLASSES = {
    "lexical": ("lexical words", classes.lexical_words),
    "noun": ("nouns", words.where(classes.is_noun)),
    "verb": ("full and modal verbs", words.where(classes.is_lexical_verb)),
    "adjective": ("adjectives", words.where(classes.is_adjective)),
    "adverb": ("adverbs", words.where(classes.is_adverb)),
    "modifier": ("adjectives and adverbs", words.where(classes.is_modifier)),
}
WORDS, TYPES = token.family["words"], token.family["types"]


def _log(counts: Values) -> Values:
    return np.log(np.where(counts > 0, counts, np.nan))


def _frequencies(found: Spans) -> Values:
    """Of the types, which stand in the order of their first use."""
    return _words(found.t, lower).spectrum[1]


@derived
def _words(t: Tokens, labels: Callable[[Tokens], Labels]) -> Words:
    return Words(labels(t)[is_word(t)], words(t).texts)


def _of_long_texts(t: Tokens, labels: Callable[[Tokens], Labels], measure: Callable[[Words], Values]) -> Values:
    if (words(t).totals < SHORTEST_TEXT).all():
        return np.full(t.texts.size, np.nan)
    return measure(_words(t, labels).at_least(SHORTEST_TEXT))


_add_by_length = partial(family.add, length_dependent=True)
_add_by_length("ttr", "Type-token ratio: distinct words per word.", rate(types, words))
_add_by_length("lemma_ttr", "Distinct lemmas per word.", rate(lemmas, words), needs=["syntax"])
_add_by_length(
    "log_ttr", "Herdan's C: log types / log words.", Formula(lambda v, n: ratio(_log(v), _log(n)), TYPES, WORDS)
)
_add_by_length(
    "uber",
    "Uber index: (ln words)^2 / (ln words - ln types). Undefined if no word is repeated.",
    Formula(lambda v, n: ratio(_log(n) ** 2, _log(n) - _log(v)), TYPES, WORDS),
    log=True,
)
_hapaxes = types.such_that(lambda found: _frequencies(found) == 1)
_add_by_length("hapax_share", "Share of words that occur once in the text.", rate(_hapaxes, words))
family.add(
    "yule_k",
    "Yule's K (high is repetitive): 10,000 x (sum of the types' squared frequencies - words) / words^2.",
    Formula(
        lambda squares, n: 10_000 * ratio(squares - n, n**2),
        total(types.measured(lambda found: _frequencies(found) ** 2)),
        WORDS,
    ),
    log=True,
)

LENGTH_FREE: dict[str, tuple[str, Callable[[Words], Values]]] = {
    "mattr": ("MATTR: the mean type-token ratio of all windows of 50", lambda words: words.moving_average_ttr(50)),
    "hdd": ("HD-D: the expected type-token ratio of a random sample of 42", lambda words: words.expected_ttr(42)),
    "mtld": (
        "MTLD: the mean length, forwards and backwards, at which the type-token ratio falls to 0.72, in",
        lambda words: words.mean_factor_length(0.72),
    ),
}
for name, (definition, measure) in LENGTH_FREE.items():
    for column, unit, labels in ((name, "words", lower), (f"lemma_{name}", "lemmas", lower_lemma)):
        family.add(
            column,
            f"{definition} {unit}. Undefined below {SHORTEST_TEXT} words.",
            partial(_of_long_texts, labels=labels, measure=measure),
            log=name == "mtld",
            needs=["syntax"] if unit == "lemmas" else [],
        )

_distinct = {word_class: chosen.distinct(lower) for word_class, (_, chosen) in CLASSES.items()}
for word_class, (members, _) in CLASSES.items():
    variation = rate(_distinct[word_class], classes.lexical_words)
    _add_by_length(f"{word_class}_variation", f"Distinct {members} per lexical word.", variation, needs=["syntax"])

_verb_types, _verbs = _distinct["verb"], CLASSES["verb"][1]
_counts = count(_verb_types), count(_verbs)
for name, formula, compute, log in (
    ("verb_ttr", "Types / tokens", rate(_verb_types, _verbs), False),
    ("verb_squared_ttr", "Types^2 / tokens", Formula(lambda v, n: ratio(v**2, n), *_counts), True),
    ("verb_corrected_ttr", "Types / sqrt(2 x tokens)", Formula(lambda v, n: ratio(v, np.sqrt(2 * n)), *_counts), False),
):
    _add_by_length(name, f"{formula}, of full and modal verbs.", compute, log=log, needs=["syntax"])
