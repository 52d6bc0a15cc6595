"""What the corrections share."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from lesbar.annotation.arcs import after, continues_sentence, has_dependent, labelled
from lesbar.annotation.arrays import Labels, Mask, Values
from lesbar.annotation.segments import is_punctuation
from lesbar.annotation.tokens import Tokens, derived
from lesbar.lexicon import dictionary

AUXILIARY_LEMMAS = ("sein", "haben", "werden")
MODAL_LEMMAS = ("dürfen", "können", "mögen", "müssen", "sollen", "wollen")
# The end of a verb's tag, and the readings that it stands for. The tagger calls most imperatives finite.
VERB_FORMS = {
    "FIN": dictionary.FINITE | dictionary.IMPERATIVE,
    "IMP": dictionary.IMPERATIVE,
    "INF": dictionary.INFINITIVE,
    "IZU": dictionary.ZU_INFINITIVE,
    "PP": dictionary.PARTICIPLE,
}
# Each step asks for the readings of much the same forms.
_REMEMBERED = 30_000
_recent: dict[str, int] = {}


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


def readings_of(forms: Sequence[str]) -> Values:
    """A form with a capital may open a clause, so it also has the readings of its lower case."""
    global _recent
    if len(_recent) > _REMEMBERED:
        _recent = {}
    known = _recent  # another thread may replace it meanwhile
    if new := [form for form in forms if form not in known]:
        kinds = dictionary.readings(new)
        capital = [place for place, form in enumerate(new) if form.istitle()]
        kinds[capital] |= dictionary.readings([new[place].lower() for place in capital])
        known.update(zip(new, kinds.tolist(), strict=True))
    return np.fromiter(map(known.__getitem__, forms), np.int64, len(forms))


@lru_cache(maxsize=2)  # not `derived`, as it outlives a retagging
def _readings(form: Labels) -> Values:
    return form.lookup(readings_of)


def readings(t: Tokens) -> Values:
    return _readings(t.form)


def can_be(t: Tokens, reading: int | Values) -> Mask:
    return readings(t) & reading != 0


def in_sentence_with(t: Tokens, tokens: Mask) -> Mask:
    return (t.sentences.count(tokens) > 0)[t.sentences.index]


@derived
def has_subject(t: Tokens) -> Mask:
    return has_dependent(t, labelled(t, "sb", "ep"))


@derived
def opens_sentence(t: Tokens) -> Mask:
    """The first word, or the first after a colon, an opening quotation mark or "Bitte"."""
    start = ~continues_sentence(t) | after(t, t.form.isin(":"))
    return start | after(t, start & (is_punctuation(t) | t.form.isin("Bitte")))
