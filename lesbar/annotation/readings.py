"""What a form can be by the lexicon alone, and the guess at a finite verb that follows from it."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from lesbar.annotation.arcs import continues_sentence, mask_of
from lesbar.annotation.arrays import Labels, Mask, Values
from lesbar.annotation.tokens import Tokens
from lesbar.annotation.wordlists import AUXILIARY_FORMS, DETERMINER_FORMS, PREPOSITIONS, SELDOM_VERBS, SUBJECT_PRONOUNS
from lesbar.lexicon import dictionary
from lesbar.lexicon.conjugation import slots
from lesbar.lexicon.dictionary import ANY, ATTRIBUTE, FINITE, IMPERATIVE, NOUN

THIRD_PERSON = slots("Mood=Ind", "Person=3") | slots("Mood=Sub", "Tense=Past", "Person=3")
_WITHOUT_ICH = FINITE & ~slots("Person=1", "Number=Sing") & ~slots("Mood=Sub", "Tense=Pres")
# Each step asks for the readings of much the same forms.
_REMEMBERED = 30_000
_recent: dict[str, int] = {}


def look_up(forms: Sequence[str]) -> list[int]:
    """Call it ahead of `form_can_be`, as many forms take hardly longer than one."""
    global _recent
    if len(_recent) > _REMEMBERED:
        _recent = {}
    known = _recent  # another thread may replace it meanwhile
    if new := [form for form in forms if form not in known]:
        known.update(zip(new, dictionary.readings(new).tolist(), strict=True))
    return list(map(known.__getitem__, forms))


def form_can_be(form: str, reading: int = ANY) -> bool:
    known = _recent.get(form)
    return bool((look_up([form])[0] if known is None else known) & reading)


def readings_of(forms: Sequence[str]) -> Values:
    """A form with a capital may open a clause, so it also has the readings of its lower case."""
    small = [form.lower() if form.istitle() else form for form in forms]
    return np.bitwise_or(*np.array(look_up([*forms, *small]), np.int64).reshape(2, -1))


@lru_cache(maxsize=2)  # not `derived`, as it outlives a retagging
def _readings(form: Labels) -> Values:
    return form.lookup(readings_of)


def can_be(t: Tokens, reading: int | Values) -> Mask:
    return _readings(t.form) & reading != 0


def is_likely_finite(before: str, word: str, after: str) -> bool:
    """Whether the word is a finite verb, judged by its neighbours. Each is "" at the edge of a sentence."""
    small, previous = word.lower(), before.lower()
    if (word.istitle() and before) or not form_can_be(small, FINITE | IMPERATIVE):
        return False
    if previous == "ich" or after == "ich":
        return True
    if small in SELDOM_VERBS:
        return False
    if after.lower() in SUBJECT_PRONOUNS:
        return True
    if not before:
        return small in AUXILIARY_FORMS or word.islower() or not form_can_be(word.capitalize(), NOUN)
    if previous == "zu" or not form_can_be(small, _WITHOUT_ICH):
        return False
    in_phrase = previous in DETERMINER_FORMS or previous in PREPOSITIONS or form_can_be(previous, ATTRIBUTE)
    if word.isupper() and form_can_be(word.capitalize(), NOUN) and (in_phrase or before == "."):
        return small in AUXILIARY_FORMS
    after_subject = not in_phrase and (before[0].isupper() or previous in SUBJECT_PRONOUNS)
    return after_subject or not (form_can_be(small, ATTRIBUTE) and (in_phrase or after[:1].isupper()))


def likely_finite(t: Tokens, tokens: Mask, opening: Mask) -> Mask:
    """Those of a few tokens that `is_likely_finite` accepts. `opening` marks the first word of each sentence."""
    is_last = ~np.append(continues_sentence(t), False)[1:]

    def is_likely(at: int) -> bool:
        before, after = "" if opening[at] else t.form.at(at - 1), "" if is_last[at] else t.form.at(at + 1)
        return is_likely_finite(before, t.form.at(at), after)

    return mask_of(t, np.fromiter(filter(is_likely, np.flatnonzero(tokens).tolist()), np.intp))
