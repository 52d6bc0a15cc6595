"""Shares of the TIGER dependency labels, and the lengths of dependencies."""

from lesbar.annotation.arcs import is_root, precedes_head
from lesbar.annotation.arrays import Mask, Values
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.features.declare import Family
from lesbar.features.shares import share_of
from lesbar.german.spans import Spans
from lesbar.german.units import per_sentence

family = Family("dependency", "Dependency labels and lengths.", "Vladika et al. 2022", needs=["syntax"])

LABELS = {
    "ROOT": "root",
    "ac": "second part of an adposition",
    "adc": "part of a multi-word adjective",
    "ag": "genitive attribute",
    "ams": "measure of an adjective",
    "app": "apposition",
    "avc": "part of a multi-word adverb",
    "cc": "what something is compared with",
    "cd": "coordinating conjunction",
    "cj": "later conjunct",
    "cm": "comparative conjunction",
    "cp": "complementiser",
    "cvc": "prepositional phrase of a light verb",
    "da": "dative",
    "dep": "unclassified",
    "dm": "discourse marker",
    "ep": "expletive es",
    "ju": "conjunction that opens a sentence",
    "mnr": "modifier after a noun",
    "mo": "modifier",
    "ng": "negation",
    "nk": "part of a noun kernel",
    "nmc": "part of a multi-word number",
    "oa": "accusative object",
    "oc": "clausal or verbal object",
    "og": "genitive object",
    "op": "prepositional object",
    "par": "parenthesis",
    "pd": "predicative",
    "pg": "von in place of a genitive",
    "ph": "placeholder",
    "pm": "zu of an infinitive",
    "pnc": "part of a name",
    "punct": "punctuation",
    "rc": "relative clause",
    "re": "clause that a placeholder stands for",
    "rs": "reported speech",
    "sb": "subject",
    "sbp": "agent of a passive",
    "svp": "separated verb particle",
    "uc": "part of a foreign or unanalysed unit",
    "vo": "vocative",
}


@derived
def _dependents(t: Tokens) -> Mask:
    return is_word(t) & ~is_root(t)


@derived
def _arcs(t: Tokens) -> Spans:
    return Spans.to_head(t, _dependents(t))


@derived
def _lengths(t: Tokens) -> Values:
    return _arcs(t).words_between() + 1


@family.feature(log=True, sets=["sebis"])
def length_per_sentence(t: Tokens) -> Values:
    """Summed distance in words from each word to its head, per sentence. Neighbours are 1 apart."""
    return per_sentence(t, _arcs(t).texts.sum(_lengths(t)))


@family.feature(log=True)
def length_mean(t: Tokens) -> Values:
    """Mean distance in words from a word to its head."""
    return _arcs(t).texts.mean(_lengths(t))


@family.feature(log=True)
def length_sd(t: Tokens) -> Values:
    """Standard deviation of the distance in words from a word to its head."""
    return _arcs(t).texts.sd(_lengths(t))


@family.feature(log=True)
def length_max(t: Tokens) -> Values:
    """Greatest distance in words from a word to its head."""
    return _arcs(t).texts.max(_lengths(t))


@family.feature()
def adjacent_share(t: Tokens) -> Values:
    """Share of dependent words that stand next to their head."""
    return _arcs(t).texts.mean(_lengths(t) == 1)


@family.feature()
def long_share(t: Tokens) -> Values:
    """Share of dependent words that stand 6 or more words from their head."""
    return _arcs(t).texts.mean(_lengths(t) >= 6)


@family.feature()
def head_final_share(t: Tokens) -> Values:
    """Share of dependent words that come before their head."""
    return t.texts.mean(precedes_head(t), _dependents(t))


for label, meaning in LABELS.items():
    family.add(label.lower(), f"Share of tokens with the dependency label {label} ({meaning}).", share_of("dep", label))
