"""Named entities."""

import numpy as np

from lesbar.annotation.arcs import continues_sentence, in_sentence_with
from lesbar.annotation.arrays import Mask
from lesbar.annotation.greetings import ONE_WORD_GREETINGS
from lesbar.annotation.tokens import Tokens, derived
from lesbar.german.spans import Extent, runs, selector
from lesbar.german.word_classes import is_finite_verb, tagged

# The tagger takes these for names.
_IN_GREETINGS = (*ONE_WORD_GREETINGS, "Ostern", "Pfingsten", "Weihnachten")


@derived
def _whole_entity(t: Tokens) -> Extent:
    return runs(t, t.entity.search("^I-"))


@selector(extent=_whole_entity)
def entities(t: Tokens) -> Mask:
    """The recogniser learnt from an encyclopedia, and takes much everyday language for a name or a title.
    Finds: Wir fahren nach [Berlin]. | [Europäische Union] | Er liest [Die Zeit]. | [Anna Berg]
    Ignores: Frohe Ostern! | Vielen Dank! | Mein Vater ist Zahnarzt. | Ergo zahlt er. | Sehr geehrtes Team, mein Paket
    fehlt. | Du mußt Rom belagern. | Babys schreien."""
    starts = t.entity.search("^B-") & ~tagged(t, "PPER", "PWS")
    number = np.cumsum(~t.entity.search("^I-"))

    def holds(tokens: Mask) -> Mask:
        return np.isin(number, number[tokens])

    # "Mein Vater ist Zahnarzt"
    is_phrase = holds(is_finite_verb(t) | tagged(t, "PPER", "PPOSAT"))
    # A sentence's first word has a capital anyway: "Das Auto", "Hoffentlich".
    is_phrase |= ~continues_sentence(t) & ~tagged(t, "NN", "ADJA")
    # "Vielen Dank!", unlike the heading "Europäische Union"
    is_phrase |= ~in_sentence_with(t, is_finite_verb(t)) & ~t.entity.isin("B-LOC", "B-ORG")
    return starts & (holds(tagged(t, "NE", "NNE", "FM") & ~t.form.isin(*_IN_GREETINGS)) | ~is_phrase)
