"""What the corrections share."""

from collections.abc import Sequence

import numpy as np

from lesbar.annotation.arcs import after, continues_sentence, has_dependent, labelled
from lesbar.annotation.arrays import Labels, Mask
from lesbar.annotation.segments import is_punctuation
from lesbar.annotation.tokens import Tokens, derived
from lesbar.lexicon import dictionary

# The end of a verb's tag, and the readings that it stands for. The tagger calls most imperatives finite.
VERB_FORMS = {
    "FIN": dictionary.FINITE | dictionary.IMPERATIVE,
    "IMP": dictionary.IMPERATIVE,
    "INF": dictionary.INFINITIVE,
    "IZU": dictionary.ZU_INFINITIVE,
    "PP": dictionary.PARTICIPLE,
}


def retag(t: Tokens, tokens: Mask, **columns: str | Sequence[str]) -> Tokens:
    """The table with these tokens changed: each column gets one string for all, or one for each."""
    if not tokens.any():
        return t
    return t.replace(**{name: replaced(getattr(t, name), tokens, value) for name, value in columns.items()})


def replaced(labels: Labels, tokens: Mask, strings: str | Sequence[str]) -> Labels:
    found = np.flatnonzero(tokens)
    if not len(found):
        return labels
    return labels.replaced(found, [strings] * len(found) if isinstance(strings, str) else strings)


@derived
def has_subject(t: Tokens) -> Mask:
    return has_dependent(t, labelled(t, "sb", "ep"))


@derived
def opens_sentence(t: Tokens) -> Mask:
    """The first word, or the first after a colon, an opening quotation mark or "Bitte".
    Finds: Er sagte: [Spiel VVIMP] gut! | Bitte [sei VAIMP] leise. | Sie rief: „[Komm VVIMP] her!“"""
    start = ~continues_sentence(t) | after(t, t.form.isin(":"))
    return start | after(t, start & (is_punctuation(t) | t.form.isin("Bitte")))
