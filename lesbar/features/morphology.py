"""Inflection, derivation and compounds."""

from functools import partial, reduce
from operator import and_

from lesbar.annotation.arrays import Mask
from lesbar.annotation.tokens import Tokens, has_morph
from lesbar.features.aggregators import count, maximum, mean, rate, share
from lesbar.features.declare import Family
from lesbar.german import word_classes as classes
from lesbar.german import word_formation as formation
from lesbar.german.spans import Rule, Selector, select
from lesbar.german.units import words

family = Family("morphology", "Inflection, derivation and compounds.", needs=["syntax"], version=2)


def _has(*features: str) -> Rule:
    return lambda t: reduce(and_, (has_morph(t, feature) for feature in features))


# Inflection: for each word class, its columns, what their words are, and the rule.
INFLECTION: dict[tuple[str, Selector], dict[str, tuple[str, Rule]]] = {
    ("nouns", classes.nouns): {
        "nominative": ("in the nominative", _has("Case=Nom")),
        "genitive": ("in the genitive", _has("Case=Gen")),
        "dative": ("in the dative", _has("Case=Dat")),
        "accusative": ("in the accusative", _has("Case=Acc")),
        "plural_nouns": ("in the plural", _has("Number=Plur")),
    },
    ("finite verbs", classes.finite_verbs): {
        "first_person": ("in the first person", _has("Person=1")),
        "second_person": ("in the second person", _has("Person=2")),
        "third_person": ("in the third person", _has("Person=3")),
        "plural_verbs": ("in the plural", _has("Number=Plur")),
        "present": ("with a present form", _has("Tense=Pres")),
        "past": ("with a past form", _has("Tense=Past")),
        "indicative": ("in the indicative", _has("Mood=Ind")),
        "subjunctive1": ("in the present subjunctive (sei, habe)", _has("Mood=Sub", "Tense=Pres")),
        "subjunctive2": ("in the past subjunctive (wäre, hätte)", _has("Mood=Sub", "Tense=Past")),
        "imperative": ("in the imperative", classes.is_imperative),
    },
    ("verbs", classes.verbs): {
        "finite": ("that are finite", classes.is_finite_verb),
        "infinitive": ("that are infinitives", classes.is_infinitive),
        "participle": ("that are past participles", classes.is_participle),
        "full_verbs": ("that are full verbs", classes.is_full_verb),
        "auxiliaries": ("that are auxiliaries", lambda t: classes.tagged(t, *classes.AUXILIARIES)),
        "modals": ("that are modal verbs", lambda t: classes.tagged(t, *classes.MODALS)),
    },
    ("adjectives", classes.adjectives): {
        "comparative": ("in the comparative", _has("Degree=Cmp")),
        "superlative": ("in the superlative", _has("Degree=Sup")),
    },
}
for (members, word_class), columns in INFLECTION.items():
    for name, (description, rule) in columns.items():
        family.add(name, f"Share of {members} {description}.", share(rule, of=word_class), version=1)


# Derivation and compounds


def _has_suffix(t: Tokens, suffix: str) -> Mask:
    return formation.noun_suffix(t).isin(suffix)


for suffix in formation.NOUN_SUFFIXES:
    name, per_word = f"suffix_{suffix.replace('ä', 'ae')}", rate(select(partial(_has_suffix, suffix=suffix)), words)
    version = 2 if suffix in ("ion", "anz") else 1
    family.add(name, f"Common nouns whose lemma ends in the suffix -{suffix}, per word.", per_word, version=version)

NOUN_KINDS: dict[str, tuple[str, Rule]] = {
    "derived_nouns": (
        f"with one of the {len(formation.NOUN_SUFFIXES)} suffixes",
        lambda t: ~formation.noun_suffix(t).isin(""),
    ),
    "nominalisation_share": ("that are nominalisations", formation.is_nominalisation),
    "nominalised_infinitives": ("that are infinitives (das Lesen)", formation.is_nominalised_infinitive),
    "compound_share": ("that are compounds", formation.compound_nouns.at),
    "long_compound_share": ("that are compounds of three or more parts", lambda t: formation.compound_parts(t) > 2),
}
for name, (description, rule) in NOUN_KINDS.items():
    version = 3 if "compound" in name else 2
    family.add(name, f"Share of common nouns {description}.", share(rule, of=classes.common_nouns), version=version)
family.add(
    "derived_adjectives",
    f"Share of adjectives in -{', -'.join(formation.ADJECTIVE_SUFFIXES)}.",
    share(lambda t: ~formation.adjective_suffix(t).isin(""), of=classes.adjectives),
    version=1,
)
family.add(
    "nominalisations",
    "Number of nominalisations: common nouns in -ung, -heit, -keit, -nis, -ion, -ität, -anz or -enz that come "
    "from a verb or an adjective, and infinitives used as nouns.",
    count(formation.nominalisations),
)
family.add(
    "nominal_style", "Nominalisations per finite verb.", rate(formation.nominalisations, classes.finite_verbs), log=True
)
family.add(
    "compounds",
    "Number of common nouns that are compounds, with or without a hyphen.",
    count(formation.compound_nouns),
    version=3,
)
family.add(
    "compound_parts",
    "Mean number of parts of a compound noun.",
    mean(formation.compound_nouns.valued(formation.compound_parts)),
    version=3,
)
family.add(
    "noun_parts_max",
    "The most parts of any common noun; 1 if none is a compound.",
    maximum(classes.common_nouns.valued(formation.compound_parts)),
    version=3,
)
