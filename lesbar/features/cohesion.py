"""Cohesion: connectives, reference, and the links between sentences."""

from collections.abc import Callable
from functools import partial
from itertools import product

import numpy as np

from lesbar.annotation.arrays import Mask, Values, ratio
from lesbar.annotation.tokens import Tokens, derived, has_morph
from lesbar.features.declare import Family
from lesbar.german import sentence_links as links
from lesbar.german.connectives import CONNECTIVES, connectives
from lesbar.german.stems import stem
from lesbar.german.units import per_sentence, per_word
from lesbar.german.word_classes import is_lexical_word, is_noun, is_pronoun, tagged
from lesbar.german.word_shape import lower_lemma

family = Family(
    "cohesion",
    "Connectives, reference, and the links between sentences, which are undefined for a single sentence.",
    source="Weiss 2016",
    needs=["syntax"],
    sets=["ctap"],
)

# Connectives


@derived
def _connectives(t: Tokens, kind: str) -> Values:
    starts, lengths, classes = connectives(t)
    if kind in CONNECTIVES:
        starts = starts[classes.isin(kind)]
    elif kind != "all":
        starts = starts[lengths > 1 if kind == "multi_word" else lengths == 1]
    return t.texts[starts].count()


def _connectives_per_word(t: Tokens, kind: str) -> Values:
    return per_word(t, _connectives(t, kind))


for kind in ("all", *CONNECTIVES, "single_word", "multi_word"):
    name = "connectives" if kind == "all" else f"{kind}_connectives"
    examples = (
        f" ({', '.join(word.split('/')[0] for word in CONNECTIVES[kind].split(', ')[:3])})"
        if kind in CONNECTIVES
        else ""
    )
    described = name.replace("_word", "-word").replace("_", " ") + examples
    family.add(name, f"Number of {described}.", partial(_connectives, kind=kind), log=True, source="CTAP")
    family.add(f"{name}_per_word", f"Per word: {described}.", partial(_connectives_per_word, kind=kind), source="CTAP")


@family.feature(source="CTAP")
def multi_word_share(t: Tokens) -> Values:
    """Share of connectives that have several words."""
    return ratio(_connectives(t, "multi_word"), _connectives(t, "all"))


@family.feature(source="CTAP")
def multi_per_single_word(t: Tokens) -> Values:
    """Multi-word connectives per single-word connective."""
    return ratio(_connectives(t, "multi_word"), _connectives(t, "single_word"))


@family.feature(log=True, sets=[], source="lesbar")
def connectives_per_sentence(t: Tokens) -> Values:
    """Connectives per sentence."""
    return per_sentence(t, _connectives(t, "all"))


# Reference


def _per_noun(t: Tokens, words: Mask) -> Values:
    return ratio(t.texts.count(words), t.texts.count(is_noun(t)))


@family.feature(log=True)
def pronouns_per_noun(t: Tokens) -> Values:
    """Pronouns of any kind per noun."""
    return _per_noun(t, is_pronoun(t))


@family.feature(log=True)
def third_person_pronouns_per_noun(t: Tokens) -> Values:
    """Personal pronouns of the third person per noun."""
    return _per_noun(t, tagged(t, "PPER") & has_morph(t, "Person=3"))


@family.feature()
def definite_articles(t: Tokens) -> Values:
    """Definite articles per noun, those fused with a preposition (im, zur) included."""
    return _per_noun(t, (tagged(t, "ART") & has_morph(t, "Definite=Def")) | tagged(t, "APPRART"))


@family.feature()
def indefinite_articles(t: Tokens) -> Values:
    """Indefinite articles per noun."""
    return _per_noun(t, tagged(t, "ART") & has_morph(t, "Definite=Ind"))


@family.feature(sets=[], source="lesbar")
def given_nouns(t: Tokens) -> Values:
    """Share of nouns whose lemma occurred as a noun earlier in the text."""
    return _per_noun(t, is_noun(t) & ~t.texts.firsts(lower_lemma(t), is_noun(t)))


# Overlap

OVERLAPS: dict[str, tuple[str, Callable[[Tokens], Mask]]] = {
    "noun": ("lemma of a noun", is_noun),
    "argument": ("lemma of a noun or personal pronoun", lambda t: is_noun(t) | tagged(t, "PPER")),
    "content": ("lemma of a lexical word", is_lexical_word),
    "stem": ("Cistem stem of a lexical word's lemma", is_lexical_word),
}


@derived
def _overlap(t: Tokens, kind: str) -> tuple[Values, Values]:
    if not links.has_pairs(t):
        return np.full(t.texts.size, np.nan), np.full(t.texts.size, np.nan)
    tokens = np.flatnonzero(OVERLAPS[kind][1](t) & links.in_longer_text(t))
    lemmas = lower_lemma(t)[tokens]
    return links.overlap(t, tokens, lemmas.compact().transform(stem) if kind == "stem" else lemmas)


def _adjacent_overlap(t: Tokens, kind: str) -> Values:
    return _overlap(t, kind)[0]


def _global_overlap(t: Tokens, kind: str) -> Values:
    return _overlap(t, kind)[1]


for kind, (item, _) in OVERLAPS.items():
    family.add(
        f"{kind}_overlap",
        f"Share of pairs of adjacent sentences that share the {item}.",
        partial(_adjacent_overlap, kind=kind),
    )
    family.add(
        f"{kind}_overlap_global",
        f"Share of pairs of sentences at most {links.REACH} apart that share the {item}.",
        partial(_global_overlap, kind=kind),
    )

# The entity grid


def _transition(t: Tokens, before: int, after: int) -> Values:
    return links.transitions(t)[:, before, after]


for (before, first_role), (after, second_role) in product(enumerate(links.ROLES), repeat=2):
    family.add(
        f"{first_role}_to_{second_role}",
        f"Entity grid: share of all (noun lemma, pair of adjacent sentences) in which the noun's role goes from "
        f"'{first_role}' to '{second_role}'.",
        partial(_transition, before=before, after=after),
    )

# Similarity


@family.feature(needs=["syntax", "vectors"], sets=[], source="lesbar")
def similarity(t: Tokens) -> Values:
    """Mean cosine between adjacent sentences, each as the mean vector of its lexical words."""
    return t.sentence_texts.mean(links.similarity_to_previous(t))


@family.feature(needs=["syntax", "vectors"], sets=[], source="lesbar")
def similarity_sd(t: Tokens) -> Values:
    """Standard deviation of the cosine between adjacent sentences, each as the mean vector of its lexical words."""
    return t.sentence_texts.sd(links.similarity_to_previous(t))


@family.feature(needs=["syntax", "vectors"], sets=[], source="lesbar")
def similarity_min(t: Tokens) -> Values:
    """Lowest cosine between adjacent sentences, each as the mean vector of its lexical words."""
    return t.sentence_texts.min(links.similarity_to_previous(t))
