"""Cohesion: connectives, reference, and the links between sentences."""

from itertools import product

from lesbar.annotation.tokens import has_morph
from lesbar.features.aggregators import count, mean, minimum, rate, sd, share
from lesbar.features.declare import Family
from lesbar.german import connectives as linking
from lesbar.german import sentence_links as links
from lesbar.german.spans import select
from lesbar.german.units import lower_lemma, sentences, words
from lesbar.german.word_classes import is_lexical_word, is_noun, is_pronoun, nouns, tagged
from lesbar.lexicon.stems import stem

family = Family(
    "cohesion",
    "Connectives, reference, and the links between sentences, which are undefined for a single sentence.",
    needs=["syntax"],
)

# Connectives

_single, _several = linking.single_word_connectives, linking.multi_word_connectives
for name, described, found in (
    ("connectives", "connectives", linking.connectives),
    *(
        (f"{meaning}_connectives", f"{meaning} connectives ({examples})", linking.connectives_of(meaning))
        for meaning, examples in linking.EXAMPLES.items()
    ),
    ("single_word_connectives", "single-word connectives", _single),
    ("multi_word_connectives", "multi-word connectives", _several),
):
    family.add(name, f"Number of {described}.", count(found), version=2)
    family.add(f"{name}_per_word", f"Per word: {described}.", rate(found, words), version=2)

family.add(
    "multi_word_share", "Share of connectives that have several words.", rate(_several, linking.connectives), version=2
)
family.add(
    "multi_per_single_word", "Multi-word connectives per single-word connective.", rate(_several, _single), version=2
)
family.add(
    "connectives_per_sentence", "Connectives per sentence.", rate(linking.connectives, sentences), version=2, log=True
)

# Reference

family.add("pronouns_per_noun", "Pronouns of any kind per noun.", rate(select(is_pronoun), nouns), log=True)
family.add(
    "third_person_pronouns_per_noun",
    "Personal pronouns of the third person per noun.",
    rate(select(lambda t: tagged(t, "PPER") & has_morph(t, "Person=3")), nouns),
    log=True,
)
family.add(
    "definite_articles",
    "Definite articles per noun, those fused with a preposition (im, zur) included.",
    rate(select(lambda t: tagged(t, "ART") & has_morph(t, "Definite=Def") | tagged(t, "APPRART")), nouns),
)
family.add(
    "indefinite_articles",
    "Indefinite articles per noun.",
    rate(select(lambda t: tagged(t, "ART") & has_morph(t, "Definite=Ind")), nouns),
)
family.add(
    "given_nouns",
    "Share of nouns whose lemma occurred as a noun earlier in the text.",
    share(lambda t: ~t.texts.firsts(lower_lemma(t), is_noun(t)), of=nouns),
    length_dependent=True,
)

# Overlap

for kind, item, pairs in (
    ("noun", "lemma of a noun", links.overlaps(is_noun)),
    ("argument", "lemma of a noun or personal pronoun", links.overlaps(lambda t: is_noun(t) | tagged(t, "PPER"))),
    ("content", "lemma of a lexical word", links.overlaps(is_lexical_word)),
    ("stem", "Cistem stem of a lexical word's lemma", links.overlaps(is_lexical_word, stem)),
):
    family.add(
        f"{kind}_overlap",
        f"Share of pairs of adjacent sentences that share the {item}.",
        rate(pairs.such_that(links.in_adjacent_sentences), links.adjacent_pairs),
    )
    family.add(
        f"{kind}_overlap_global",
        f"Share of pairs of sentences at most {links.REACH} apart that share the {item}.",
        rate(pairs, links.pairs_in_reach),
        length_dependent=True,
    )

# The entity grid

for before, after in product(links.ROLES, repeat=2):
    family.add(
        f"{before}_to_{after}",
        "Entity grid: share of all (noun lemma, pair of adjacent sentences) in which the noun's role goes from "
        f"'{before}' to '{after}'.",
        rate(links.transitions(before, after), links.all_transitions),
        length_dependent=True,
    )

# Similarity

for name, measure, aggregate in (
    ("similarity", "Mean", mean),
    ("similarity_sd", "Standard deviation of the", sd),
    ("similarity_min", "Lowest", minimum),
):
    definition = f"{measure} cosine between adjacent sentences, each as the mean vector of its lexical words."
    family.add(
        name,
        definition,
        aggregate(links.similarities),
        version=2,
        length_dependent=aggregate is not mean,
        needs=["syntax", "vectors"],
    )
