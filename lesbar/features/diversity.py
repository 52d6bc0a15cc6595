"""Lexical diversity. N is the number of words and V the number of distinct ones, in lower case."""

from collections.abc import Callable
from functools import partial

import numpy as np

from lesbar.annotation.arrays import Mask, Values, ratio
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.features.declare import Family
from lesbar.german import word_classes
from lesbar.german.repetition import Words
from lesbar.german.units import lower, per_word, word_count
from lesbar.german.word_shape import lemma_count, lower_lemma, type_count

family = Family(
    "diversity",
    "Lexical diversity, of lower-cased words. Carroll's ratio is token.carroll_ttr.",
    source="CTAP",
    sets=["ctap"],
)

SHORTEST_TEXT = 50  # for the measures that are meant not to depend on length
CLASSES: dict[str, tuple[str, Callable[[Tokens], Mask]]] = {
    "lexical": ("lexical words", word_classes.is_lexical_word),
    "noun": ("nouns", word_classes.is_noun),
    "verb": ("full and modal verbs", word_classes.is_lexical_verb),
    "adjective": ("adjectives", word_classes.is_adjective),
    "adverb": ("adverbs", word_classes.is_adverb),
    "modifier": ("adjectives and adverbs", word_classes.is_modifier),
}


def _log(counts: Values) -> Values:
    return np.log(np.where(counts > 0, counts, np.nan))


@derived
def _words(t: Tokens, unit: str) -> Words:
    labels = lower_lemma(t) if unit == "lemmas" else lower(t)
    return Words(labels[is_word(t)], t.texts[is_word(t)])


@derived
def _long_texts(t: Tokens, unit: str) -> Words:
    return _words(t, unit).at_least(SHORTEST_TEXT)


@family.feature()
def ttr(t: Tokens) -> Values:
    """Type-token ratio: distinct words per word."""
    return per_word(t, type_count(t))


@family.feature(needs=["syntax"])
def lemma_ttr(t: Tokens) -> Values:
    """Distinct lemmas per word."""
    return per_word(t, lemma_count(t))


@family.feature()
def log_ttr(t: Tokens) -> Values:
    """Herdan's C: log types / log words."""
    return ratio(_log(type_count(t)), _log(word_count(t)))


@family.feature(log=True)
def uber(t: Tokens) -> Values:
    """Uber index: (ln words)^2 / (ln words - ln types). Undefined if no word is repeated."""
    return ratio(_log(word_count(t)) ** 2, _log(word_count(t)) - _log(type_count(t)))


@family.feature(sets=[], source="lesbar")
def hapax_share(t: Tokens) -> Values:
    """Share of words that occur once in the text."""
    texts, frequency = _words(t, "words").spectrum
    return per_word(t, texts.count(frequency == 1))


@family.feature(log=True, sets=[], source="lesbar")
def yule_k(t: Tokens) -> Values:
    """Yule's K (high is repetitive): 10,000 x (sum of the types' squared frequencies - words) / words^2."""
    texts, frequency = _words(t, "words").spectrum
    return 10_000 * ratio(texts.sum(frequency**2) - word_count(t), word_count(t) ** 2)


def _unless_all_short(t: Tokens, unit: str, measure: Callable[[Words], Values]) -> Values:
    if (word_count(t) < SHORTEST_TEXT).all():
        return np.full(t.texts.size, np.nan)
    return measure(_long_texts(t, unit))


LENGTH_FREE: dict[str, tuple[str, Callable[[Words], Values]]] = {
    "mattr": ("MATTR: the mean type-token ratio of all windows of 50", lambda words: words.moving_average_ttr(50)),
    "hdd": ("HD-D: the expected type-token ratio of a random sample of 42", lambda words: words.expected_ttr(42)),
    "mtld": (
        "MTLD: the mean length, forwards and backwards, at which the type-token ratio falls to 0.72, in",
        lambda words: words.mean_factor_length(0.72),
    ),
}
for name, (definition, measure) in LENGTH_FREE.items():
    for column, unit in ((name, "words"), (f"lemma_{name}", "lemmas")):
        family.add(
            column,
            f"{definition} {unit}. Undefined below {SHORTEST_TEXT} words.",
            partial(_unless_all_short, unit=unit, measure=measure),
            log=name == "mtld",
            needs=["syntax"] if unit == "lemmas" else [],
        )


@derived
def _types_of(t: Tokens, word_class: str) -> Values:
    return t.texts.count(t.texts.firsts(lower(t), CLASSES[word_class][1](t) & is_word(t)))


@derived
def _tokens_of(t: Tokens, word_class: str) -> Values:
    return t.texts.count(CLASSES[word_class][1](t) & is_word(t))


def _variation(t: Tokens, word_class: str) -> Values:
    return ratio(_types_of(t, word_class), _tokens_of(t, "lexical"))


for word_class, (members, _) in CLASSES.items():
    family.add(
        f"{word_class}_variation",
        f"Distinct {members} per lexical word.",
        partial(_variation, word_class=word_class),
        needs=["syntax"],
    )


@family.feature(needs=["syntax"])
def verb_ttr(t: Tokens) -> Values:
    """Types / tokens, of full and modal verbs."""
    return ratio(_types_of(t, "verb"), _tokens_of(t, "verb"))


@family.feature(log=True, needs=["syntax"])
def verb_squared_ttr(t: Tokens) -> Values:
    """Types^2 / tokens, of full and modal verbs."""
    return ratio(_types_of(t, "verb") ** 2, _tokens_of(t, "verb"))


@family.feature(needs=["syntax"])
def verb_corrected_ttr(t: Tokens) -> Values:
    """Types / sqrt(2 x tokens), of full and modal verbs."""
    return ratio(_types_of(t, "verb"), np.sqrt(2 * _tokens_of(t, "verb")))
