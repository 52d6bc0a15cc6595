"""What the corrections share."""

from collections.abc import Sequence

import numpy as np

from lesbar.annotation.arcs import after, continues_sentence, has_dependent, labelled, mask_of
from lesbar.annotation.arrays import Mask
from lesbar.annotation.stretches import is_punctuation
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
    return mask_of(t, np.fromiter(by_token, np.intp))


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
