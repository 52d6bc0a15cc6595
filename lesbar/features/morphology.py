"""Inflection, derivation and compounds."""

from collections.abc import Callable
from functools import partial

from lesbar.annotation.arrays import Mask, Values, ratio
from lesbar.annotation.tokens import Tokens, derived, has_morph
from lesbar.features.declare import Family
from lesbar.german import word_classes as classes
from lesbar.german import word_formation as formation
from lesbar.german.units import per_word

family = Family(
    "morphology", "Inflection, derivation and compounds.", source="Weiss 2016", needs=["syntax"], sets=["ctap"]
)

Selection = Callable[[Tokens], Mask]


@derived
def _count(t: Tokens, words: Selection) -> Values:
    return t.texts.count(words(t))


def _share(t: Tokens, part: Selection, whole: Selection) -> Values:
    return ratio(t.texts.count(part(t) & whole(t)), _count(t, whole))


def _with(feature: str, *more: str) -> Selection:
    """Tokens that have all of these morphological features."""
    if more:
        others = _with(*more)
        return lambda t: has_morph(t, feature) & others(t)
    return lambda t: has_morph(t, feature)


def _add_shares(whole: Selection, members: str, **parts: tuple[str, Selection]) -> None:
    for name, (description, part) in parts.items():
        family.add(name, f"Share of {members} {description}.", partial(_share, part=part, whole=whole))


# Inflection

_add_shares(
    classes.is_noun,
    "nouns",
    nominative=("in the nominative", _with("Case=Nom")),
    genitive=("in the genitive", _with("Case=Gen")),
    dative=("in the dative", _with("Case=Dat")),
    accusative=("in the accusative", _with("Case=Acc")),
    plural_nouns=("in the plural", _with("Number=Plur")),
)
_add_shares(
    classes.is_finite_verb,
    "finite verbs",
    first_person=("in the first person", _with("Person=1")),
    second_person=("in the second person", _with("Person=2")),
    third_person=("in the third person", _with("Person=3")),
    plural_verbs=("in the plural", _with("Number=Plur")),
    present=("with a present form", _with("Tense=Pres")),
    past=("with a past form", _with("Tense=Past")),
    indicative=("in the indicative", _with("Mood=Ind")),
    subjunctive1=("in the present subjunctive (sei, habe)", _with("Mood=Sub", "Tense=Pres")),
    subjunctive2=("in the past subjunctive (wäre, hätte)", _with("Mood=Sub", "Tense=Past")),
    imperative=("in the imperative", lambda t: has_morph(t, "Mood=Imp") | classes.tagged(t, "VVIMP", "VAIMP")),
)
_add_shares(
    classes.is_verb,
    "verbs",
    finite=("that are finite", classes.is_finite_verb),
    infinitive=("that are infinitives", classes.is_infinitive),
    participle=("that are past participles", classes.is_participle),
    full_verbs=("that are full verbs", classes.is_full_verb),
    auxiliaries=("that are auxiliaries", lambda t: classes.tagged(t, *classes.AUXILIARIES)),
    modals=("that are modal verbs", lambda t: classes.tagged(t, *classes.MODALS)),
)
_add_shares(
    classes.is_adjective,
    "adjectives",
    comparative=("in the comparative", _with("Degree=Cmp")),
    superlative=("in the superlative", _with("Degree=Sup")),
)

# Derivation


def _suffix_share(t: Tokens, suffix: str) -> Values:
    return per_word(t, t.texts.count(formation.noun_suffix(t).isin(suffix)))


for suffix in formation.NOUN_SUFFIXES:
    family.add(
        f"suffix_{suffix.replace('ä', 'ae')}",
        f"Common nouns whose lemma ends in the suffix -{suffix}, per word.",
        partial(_suffix_share, suffix=suffix),
    )

_add_shares(
    classes.is_common_noun,
    "common nouns",
    derived_nouns=(
        f"with one of the {len(formation.NOUN_SUFFIXES)} suffixes",
        lambda t: ~formation.noun_suffix(t).isin(""),
    ),
    nominalisation_share=("that are nominalisations", formation.is_nominalisation),
    nominalised_infinitives=("that are infinitives (das Lesen)", formation.is_nominalised_infinitive),
    compound_share=("that are compounds", lambda t: formation.compound_parts(t) > 1),
    long_compound_share=("that are compounds of three or more parts", lambda t: formation.compound_parts(t) > 2),
)
_add_shares(
    classes.is_adjective,
    "adjectives",
    derived_adjectives=(
        "in -" + ", -".join(formation.ADJECTIVE_SUFFIXES),
        lambda t: ~formation.adjective_suffix(t).isin(""),
    ),
)


@family.feature(log=True)
def nominalisations(t: Tokens) -> Values:
    """Number of nominalisations: common nouns in -ung, -heit, -keit, -nis, -ion, -ität, -anz or -enz, and infinitives
    used as nouns."""
    return _count(t, formation.is_nominalisation)


@family.feature(log=True, sets=[], source="lesbar")
def nominal_style(t: Tokens) -> Values:
    """Nominalisations per finite verb."""
    return ratio(nominalisations(t), _count(t, classes.is_finite_verb))


# Compounds


@family.feature(log=True)
def compounds(t: Tokens) -> Values:
    """Number of common nouns that are compounds, with or without a hyphen."""
    return t.texts.count(formation.compound_parts(t) > 1)


@family.feature()
def compound_parts(t: Tokens) -> Values:
    """Mean number of parts of a compound noun."""
    return t.texts.mean(formation.compound_parts(t), formation.compound_parts(t) > 1)


@family.feature(sets=[], source="lesbar")
def noun_parts_max(t: Tokens) -> Values:
    """The most parts of any common noun; 1 if none is a compound."""
    return t.texts.max(formation.compound_parts(t), classes.is_common_noun(t))
