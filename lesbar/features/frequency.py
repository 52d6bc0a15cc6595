"""How frequent the words are. Zipf is log10 of the occurrences per billion words: 7.5 for "die", 1 if unlisted."""

from collections.abc import Callable
from functools import partial
from itertools import product
from math import log2

import numpy as np

from lesbar.annotation.arrays import Mask, Values, ratio
from lesbar.annotation.tokens import Tokens, derived
from lesbar.features.aggregators import Formula, count, maximum, mean, minimum, rate, sd, share, total
from lesbar.features.declare import Family
from lesbar.german import word_classes as classes
from lesbar.german.language import foreign_words, german_words, may_be_german
from lesbar.german.spans import Selector, neighbours
from lesbar.german.units import lower, lower_lemma, sentences
from lesbar.german.word_formation import compound_nouns
from lesbar.german.word_frequency import (
    best_zipf,
    norm,
    rarest_part_zipf,
    rated_words,
    word_difficulty,
    written_zipf,
    zipf,
)
from lesbar.german.word_shape import lettered_words
from lesbar.lexicon.frequency import UNLISTED_ZIPF

family = Family(
    "frequency",
    "Word frequency in wordfreq, of words with a letter. Zipf is log10 per billion words, and 1 if unlisted. "
    "A likely misspelling counts as the word that was meant.",
    needs=["syntax"],
    version=2,
)

# The name in a column, the name in its definition, and the words.
CLASSES = {
    "all": ("words", rated_words),
    "lexical": ("lexical words", rated_words.where(classes.is_lexical_word)),
    "content": ("lexical words other than names", rated_words.where(classes.is_content_word)),
    "function": ("function words", rated_words.where(classes.is_function_word)),
    "noun": ("common nouns", rated_words.where(classes.is_common_noun)),
    "verb": ("full verbs", rated_words.where(classes.is_full_verb)),
    "adjective": ("adjectives", rated_words.where(classes.is_adjective)),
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


def _is_below(t: Tokens, measure: str, limit: int) -> Mask:
    return NORMS[measure][1](t) < limit


for word_class, limits in BANDS.items():
    members, chosen = CLASSES[word_class]
    by_form, by_lemma = chosen.distinct(lower), chosen.distinct(lower_lemma)
    for measure, (meaning, values) in NORMS.items():
        distinct = by_lemma if measure == "lemma_zipf" else by_form
        for suffix, items, averaged in (("", members, chosen), ("_types", f"distinct {members}", distinct)):
            family.add(
                f"{measure}_{word_class}{suffix}",
                f"Mean {meaning}, over {items}.",
                mean(averaged.valued(values)),
                log=measure == "per_million",
                length_dependent=averaged is distinct,
            )
    for measure, limit in product(("zipf", "lemma_zipf"), limits):
        family.add(
            f"{measure}_{word_class}_below_{limit}",
            f"Share of {members} with a {NORMS[measure][0]} below {limit}.",
            share(partial(_is_below, measure=measure, limit=limit), of=chosen),
        )
# The rarest word of all is nearly always a lexical one, and often a name: so the second minimum leaves names out.
for word_class, measure in product(("all", "content", "function"), ("zipf", "lemma_zipf")):
    (members, chosen), (meaning, values) = CLASSES[word_class], NORMS[measure]
    family.add(f"{measure}_{word_class}_min", f"Lowest {meaning} among {members}.", minimum(chosen.valued(values)))
for word_class in ("noun", "verb", "adjective"):
    (members, chosen), (meaning, values) = CLASSES[word_class], NORMS["lemma_zipf"]
    family.add(f"lemma_zipf_{word_class}", f"Mean {meaning}, over {members}.", mean(chosen.valued(values)))

_surprisals = rated_words.valued(lambda t: (9 - zipf(t)) * log2(10))
_by_parts = CLASSES["lexical"][1].valued(best_zipf)
_BY_PARTS = "by the most frequent of its form, its lemma and a compound's rarest part"

family.add("zipf_sd", "Standard deviation of the Zipf of the words.", sd(rated_words.valued(zipf)))
family.add(
    "unlisted_share",
    "Share of words that are not in the frequency list.",
    share(lambda t: zipf(t) == UNLISTED_ZIPF, of=rated_words),
)
family.add(
    "rare_words",
    "Number of words with a Zipf below 3, which is once per million.",
    count(rated_words.where(lambda t: zipf(t) < 3)),
)
family.add(
    "rarity_load",
    "Sum, over lexical words other than names, of how far their Zipf lies below 4.5.",
    total(CLASSES["content"][1].valued(lambda t: np.maximum(4.5 - zipf(t), 0))),
)
family.add(
    "surprisal", "Summed unigram surprisal of the words, in bits: (9 - Zipf) x log2(10) each.", total(_surprisals)
)
family.add(
    "surprisal_per_sentence",
    "Summed unigram surprisal of the words, in bits, per sentence.",
    rate(_surprisals, sentences),
    log=True,
)
family.add(
    "compound_part_zipf",
    "Mean Zipf of the rarest part of a compound noun.",
    mean(compound_nouns.valued(rarest_part_zipf)),
    version=3,
)
family.add("by_parts_lexical", f"Mean Zipf of lexical words, each {_BY_PARTS}.", mean(_by_parts), version=3)
family.add("by_parts_lexical_min", f"Lowest Zipf of a lexical word, {_BY_PARTS}.", minimum(_by_parts), version=3)
family.add(
    "hardest_word",
    "The highest difficulty of a word: 8 - Zipf + syllables / 4, with a compound's parts taken into account.",
    maximum(rated_words.valued(word_difficulty)),
    version=3,
)
family.add(
    "zipf_step",
    "Mean squared difference in Zipf between a word and the next in its sentence: how unevenly information flows.",
    mean(
        Selector(lambda t: neighbours(lettered_words(t))).measured(
            lambda pairs: (written_zipf(pairs.t)[pairs.head] - written_zipf(pairs.t)[pairs.partner]) ** 2
        )
    ),
    version=1,
    needs=[],
)
family.add(
    "foreign_words",
    "Number of words that are clearly not German: far more frequent in another language, in another script, or "
    "unknown, and no possible name or misspelling. Two characters of Chinese, Japanese or Thai count as a word.",
    total(foreign_words),
    needs=[],
)
family.add(
    "german_share",
    "Share of German words among those that are clearly German or clearly not, by their frequency in eleven "
    "languages; possible names and misspellings do not count. If no word is clear, "
    "the share of words that may be German.",
    Formula(
        lambda german, foreign, possible: np.where(german + foreign > 0, ratio(german, german + foreign), possible),
        count(german_words),
        total(foreign_words),
        share(may_be_german, of=lettered_words),
    ),
    version=3,
    needs=[],
)
