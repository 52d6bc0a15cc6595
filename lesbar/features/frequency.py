"""How frequent the words are. Zipf is log10 of the occurrences per billion words: 7.5 for "die", 1 if unlisted."""

from collections.abc import Callable
from functools import partial
from itertools import product
from math import log2

import numpy as np

from lesbar.annotation.arrays import Groups, Indices, Mask, Values, ratio
from lesbar.annotation.tokens import Tokens, derived
from lesbar.features.declare import Family
from lesbar.german import word_classes
from lesbar.german.difficulty import word_difficulty
from lesbar.german.language import is_foreign, is_german, may_be_german
from lesbar.german.units import lower, per_sentence
from lesbar.german.word_frequency import best_zipf, is_rated, norm, rarest_part_zipf, rows, zipf
from lesbar.german.word_shape import has_letter, lower_lemma

family = Family(
    "frequency",
    "Word frequency in wordfreq, of words with a letter. Zipf is log10 per billion words, and 1 if unlisted.",
    source="lesbar",
    needs=["syntax"],
)

# The name in a column, the name in its definition, and the words.
CLASSES: dict[str, tuple[str, Callable[[Tokens], Mask]]] = {
    "all": ("words", is_rated),
    "lexical": ("lexical words", word_classes.is_lexical_word),
    "content": (
        "lexical words other than names",
        lambda t: word_classes.is_lexical_word(t) & ~word_classes.tagged(t, "NE"),
    ),
    "function": ("function words", word_classes.is_function_word),
    "noun": ("common nouns", word_classes.is_common_noun),
    "verb": ("full verbs", word_classes.is_full_verb),
    "adjective": ("adjectives", word_classes.is_adjective),
}
_NEIGHBOURS = "listed words with the same length and first three letters"
NORMS: dict[str, tuple[str, Callable[[Tokens], Values]]] = {
    "zipf": ("Zipf", zipf),
    "lemma_zipf": ("Zipf of the lemma", lambda t: norm(t, "zipf", "lemma")),
    "per_million": ("frequency per million", derived(lambda t: 10 ** (zipf(t) - 3))),
    "familiarity": (f"familiarity (Zipf of all {_NEIGHBOURS})", lambda t: norm(t, "familiarity")),
    "informativeness": (
        f"informativeness (log10 of the number of {_NEIGHBOURS})",
        lambda t: norm(t, "informativeness"),
    ),
}
# Words of each class are counted below these Zipf values.
BANDS = {"all": (2, 3, 4, 5), "lexical": (2, 3, 4, 5), "function": (5, 6)}


@derived
def _words(t: Tokens, word_class: str) -> Mask:
    return CLASSES[word_class][1](t) & is_rated(t)


@derived
def _selected(t: Tokens, word_class: str, distinct: str = "") -> tuple[Groups, Indices]:
    """The words of a class by text, and their positions: all, or the first of each "form" or "lemma"."""
    where = _words(t, word_class)
    if distinct:
        where = t.texts.firsts(lower_lemma(t) if distinct == "lemma" else lower(t), where)
    positions = np.flatnonzero(where)
    return t.texts[positions], positions


def _values(t: Tokens, measure: str, word_class: str, *distinct: str) -> tuple[Groups, Values]:
    texts, positions = _selected(t, word_class, *distinct)
    return texts, NORMS[measure][1](t)[positions]


def _mean(t: Tokens, measure: str, word_class: str) -> Values:
    texts, values = _values(t, measure, word_class)
    return texts.mean(values)


def _type_mean(t: Tokens, measure: str, word_class: str) -> Values:
    texts, values = _values(t, measure, word_class, "lemma" if measure == "lemma_zipf" else "form")
    return texts.mean(values)


def _minimum(t: Tokens, measure: str, word_class: str) -> Values:
    texts, values = _values(t, measure, word_class)
    return texts.min(values)


def _band(t: Tokens, measure: str, word_class: str, below: int) -> Values:
    texts, values = _values(t, measure, word_class)
    return texts.mean(values < below)


for word_class in ("all", "lexical", "function"):
    words = CLASSES[word_class][0]
    for measure, (meaning, _) in NORMS.items():
        for suffix, items, compute in (("", words, _mean), ("_types", f"distinct {words}", _type_mean)):
            family.add(
                f"{measure}_{word_class}{suffix}",
                f"Mean {meaning}, over {items}.",
                partial(compute, measure=measure, word_class=word_class),
                log=measure == "per_million",
                sets=["ctap"],
                source="CTAP",
            )
    for measure in ("zipf", "lemma_zipf"):
        meaning = NORMS[measure][0]
        for below in BANDS[word_class]:
            family.add(
                f"{measure}_{word_class}_below_{below}",
                f"Share of {words} with a {meaning} below {below}.",
                partial(_band, measure=measure, word_class=word_class, below=below),
            )

# The rarest word of all is nearly always a lexical one, and often a name: so the second minimum leaves names out.
for word_class, measure in product(("all", "content", "function"), ("zipf", "lemma_zipf")):
    family.add(
        f"{measure}_{word_class}_min",
        f"Lowest {NORMS[measure][0]} among {CLASSES[word_class][0]}.",
        partial(_minimum, measure=measure, word_class=word_class),
    )

for word_class in ("noun", "verb", "adjective"):
    family.add(
        f"lemma_zipf_{word_class}",
        f"Mean Zipf of the lemma, over {CLASSES[word_class][0]}.",
        partial(_mean, measure="lemma_zipf", word_class=word_class),
    )


@family.feature()
def zipf_sd(t: Tokens) -> Values:
    """Standard deviation of the Zipf of the words."""
    return t.texts.sd(zipf(t), is_rated(t))


@family.feature()
def unlisted_share(t: Tokens) -> Values:
    """Share of words that are not in the frequency list."""
    return t.texts.mean(rows(t, "form") < 0, is_rated(t))


@family.feature(log=True)
def rare_words(t: Tokens) -> Values:
    """Number of words with a Zipf below 3, which is once per million."""
    return t.texts.count(is_rated(t) & (zipf(t) < 3))


@family.feature(log=True)
def rarity_load(t: Tokens) -> Values:
    """Sum, over lexical words other than names, of how far their Zipf lies below 4.5."""
    return t.texts.sum(np.maximum(4.5 - zipf(t), 0), _words(t, "content"))


@family.feature(log=True)
def surprisal(t: Tokens) -> Values:
    """Summed unigram surprisal of the words, in bits: (9 - Zipf) x log2(10) each."""
    return t.texts.sum((9 - zipf(t)) * log2(10), is_rated(t))


@family.feature(log=True)
def surprisal_per_sentence(t: Tokens) -> Values:
    """Summed unigram surprisal of the words, in bits, per sentence."""
    return per_sentence(t, surprisal(t))


@family.feature()
def compound_part_zipf(t: Tokens) -> Values:
    """Mean Zipf of the rarest part of a compound noun."""
    return t.texts.mean(rarest_part_zipf(t))


@family.feature()
def by_parts_lexical(t: Tokens) -> Values:
    """Mean Zipf of lexical words, each by the most frequent of its form, its lemma and a compound's rarest part."""
    return t.texts.mean(best_zipf(t), _words(t, "lexical"))


@family.feature()
def by_parts_lexical_min(t: Tokens) -> Values:
    """Lowest Zipf of a lexical word, by the most frequent of its form, its lemma and a compound's rarest part."""
    return t.texts.min(best_zipf(t), _words(t, "lexical"))


@family.feature()
def hardest_word(t: Tokens) -> Values:
    """The highest difficulty of a word: 8 - Zipf + syllables / 4, with a compound's parts taken into account."""
    return t.texts.max(word_difficulty(t))


@family.feature(needs=[])
def german_share(t: Tokens) -> Values:
    """Share of German words among those that are clearly German or clearly not, by their frequency in eleven
    languages; possible names do not count. If no word is clear, the share of words that may be German."""
    german = t.texts.count(is_german(t))
    clear = german + t.texts.count(is_foreign(t))
    return np.where(clear > 0, ratio(german, clear), t.texts.mean(may_be_german(t), has_letter(t)))
