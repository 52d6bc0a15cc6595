"""Words and numbers are no punctuation, and punctuation and symbols are no words."""

import numpy as np

from lesbar.annotation.arcs import after, before, earlier_in_sentence, labelled, mask_of
from lesbar.annotation.arrays import Mask
from lesbar.annotation.corrections.retagging import retag
from lesbar.annotation.segments import is_punctuation
from lesbar.annotation.tokens import Tokens, derived, is_word

_SYMBOL = r"^[%‰°§&+=<>#@€$£¥×±~^©®™]+$"
_PUNCTUATION = {"$,": r"^,+$", "$.": r"^[.!?:;]+$", "$(": r"""^[-–—…()\[\]{}"'`´„“”‚‘’«»‹›/\\*•·|_]+$"""}


@derived
def is_apostrophe(t: Tokens) -> Mask:
    """At the end of a word where no single quotation mark is open ("hab'", "Max'"), or before a clipped one ("'ne").
    Finds: Ich hab' 'ne Idee und [geh VVFIN]' jetzt."""
    marks = t.form.isin("'", "’")
    if not marks.any():
        return marks
    closes = after(t, is_word(t) & ~t.space)
    opens = t.form.isin("'", "’", "‘", "‚") & ~closes
    clipping = opens & before(t, t.form.isin("n", "ne", "nem", "nen", "ner", "s"))
    return marks & (clipping | closes & ~earlier_in_sentence(t, opens & ~clipping))


def correct_punctuation(t: Tokens) -> Tokens:
    """Finds: Ulm, den [20.08.2011 CARD]"""
    word = is_word(t)
    t = retag(t, word & labelled(t, "punct"), dep="dep")
    number = t.form.search(r"^\d+(?:[.,]\d+)*$")
    t = retag(t, number & (t.pos.isin("PUNCT") | ~t.tag.isin("CARD", "ADJA")), tag="CARD", pos="NUM", morph="")
    t = retag(t, word & is_punctuation(t), tag="XY")
    t = retag(t, word & t.pos.isin("PUNCT"), pos="X")
    marks = np.flatnonzero(~word)
    forms = t.form[marks].compact()
    as_word = ~(is_punctuation(t) & t.pos.isin("PUNCT"))
    for tag, pattern in _PUNCTUATION.items():
        t = retag(t, mask_of(t, marks[forms.search(pattern)]) & as_word, tag=tag, pos="PUNCT", morph="")
    return retag(t, mask_of(t, marks[forms.search(_SYMBOL)]), pos="SYM")
