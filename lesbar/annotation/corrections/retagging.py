"""What the corrections share: changing labels, and looking around a token without trusting the tree."""

from collections.abc import Sequence

import numpy as np

from lesbar.annotation.arcs import after, among, before, continues_sentence, has_dependent, labelled, position
from lesbar.annotation.arrays import Indices, Mask
from lesbar.annotation.tokens import Tokens, derived

AUXILIARIES = ("sein", "haben", "werden")
MODALS = ("dürfen", "können", "mögen", "möchten", "müssen", "sollen", "wollen")


def retag(t: Tokens, tokens: Mask, **columns: str | Sequence[str]) -> Tokens:
    """The table with these tokens changed: each column gets one string for all, or one for each."""
    found = np.flatnonzero(tokens)
    if not len(found):
        return t
    changed = {
        name: getattr(t, name).replaced(found, [value] * len(found) if isinstance(value, str) else value)
        for name, value in columns.items()
    }
    return t.replace(**changed)


def keys_of(t: Tokens, by_token: dict[int, str]) -> Mask:
    return among(t, np.fromiter(by_token, np.intp))


def finite_morph(person: int, number: str, mood: str = "Ind", tense: str = "Pres") -> str:
    return f"Mood={mood}|Number={number}|Person={person}|Tense={tense}|VerbForm=Fin"


@derived
def has_subject(t: Tokens) -> Mask:
    return has_dependent(t, labelled(t, "sb", "ep"))


@derived
def opens_sentence(t: Tokens) -> Mask:
    """The first word, or the first after a colon, an opening quotation mark or "Bitte"."""
    start = ~continues_sentence(t) | after(t, t.form.isin(":"))
    return start | after(t, start & (is_punctuation(t) | t.form.isin("Bitte")))


@derived
def is_finite(t: Tokens) -> Mask:
    return t.tag.isin("VVFIN", "VAFIN", "VMFIN", "VVIMP", "VAIMP")


@derived
def is_punctuation(t: Tokens) -> Mask:
    return t.tag.isin("$,", "$.", "$(")


def ends_clause(t: Tokens) -> Mask:
    """Whether nothing follows, or punctuation, or a conjunction such as "und"."""
    return ~before(t, ~is_punctuation(t) & ~t.tag.isin("KON"))


def after_subordinator(t: Tokens) -> Mask:
    """Whether a word that sends the verb to the end stands before the token, and still waits for its finite verb."""
    subordinator = t.tag.isin("KOUS", "PRELS", "PRELAT", "PWS", "PWAV", "PWAT")
    last = preceding(t, subordinator | is_finite(t))
    return subordinator[last] & (last < position(t))


@derived
def stretches(t: Tokens) -> Indices:
    """A number for each token, which changes at every comma, colon and the like, and with the sentence."""
    return np.cumsum(t.tag.isin("$,", "$.") | ~continues_sentence(t))


def following(t: Tokens, tokens: Mask) -> Indices:
    """The first of these from each token on, within its stretch; the token itself if there is none."""
    found = np.minimum.accumulate(np.where(tokens, position(t), len(t))[::-1])[::-1]
    stretch = np.append(stretches(t), -1)
    return np.where(stretch[found] == stretch[:-1], found, position(t))


def preceding(t: Tokens, tokens: Mask) -> Indices:
    """The last of these before each token, within its stretch; the token itself if there is none."""
    found = np.append(-1, np.maximum.accumulate(np.where(tokens, position(t), -1)))[:-1]
    stretch = np.append(stretches(t), -1)
    return np.where(stretch[found] == stretch[:-1], found, position(t))


def in_stretch_before(t: Tokens, tokens: Mask) -> Mask:
    return preceding(t, tokens) < position(t)
