"""Our corrections to spaCy's analysis. Each depends on the sentence alone, and none changes the tree's shape."""

import numpy as np

from lesbar.annotation.arcs import after, among, before, labelled, position, precedes_head
from lesbar.annotation.lemmas import correct_lemmas, join_particles
from lesbar.annotation.retagging import after_subordinator, ends_clause, following, is_finite, is_punctuation, retag
from lesbar.annotation.tokens import Tokens, is_word
from lesbar.annotation.verb_forms import correct_addressed_verbs, correct_finiteness, correct_verb_classes
from lesbar.resources.lexicon import fingerprint

__all__ = ["correct", "fingerprint"]

_SYMBOL = r"^[%‰°§&+=<>#@€$£¥×±~^©®™]+$"
_PUNCTUATION = {"$,": r"^,+$", "$.": r"^[.!?:;]+$", "$(": r"""^[-–—…()\[\]{}"'`´„“”‚‘’«»‹›/\\*•·|_]+$"""}
_RELATIVE_FORMS = ("der", "die", "das", "den", "dem", "denen")


def correct(t: Tokens) -> Tokens:
    for correction in (
        _correct_punctuation,
        _correct_relative_pronouns,
        correct_addressed_verbs,
        correct_lemmas,
        correct_verb_classes,
        correct_finiteness,
        join_particles,
    ):
        t = correction(t)
    return t


def _correct_punctuation(t: Tokens) -> Tokens:
    """Words and numbers are no punctuation, and punctuation and symbols are no words."""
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
        t = retag(t, among(t, marks[forms.search(pattern)]) & as_word, tag=tag, pos="PUNCT", morph="")
    return retag(t, among(t, marks[forms.search(_SYMBOL)]), pos="SYM")


def _correct_relative_pronouns(t: Tokens) -> Tokens:
    """A relative pronoun looks like an article, above all where its comma is missing: "der Lärm der dort entsteht"."""
    tags = t.tag.isin
    comma, finite = tags("$,"), is_finite(t)
    antecedent = tags("NN", "NE", "PIS", "PDS")
    opens = after(t, antecedent | comma)
    opens |= after(t, opens & tags("APPR"))
    # No article can stand before these, and a demonstrative would not send the verb to the end.
    lacks_noun = before(t, tags("PPER", "PRF", "ART", "PPOSAT") | t.form.isin("man"))
    lacks_noun |= tags("PDS") | ~(labelled(t, "nk") & precedes_head(t)) & ~before(t, tags("NN", "NE", "ADJA"))
    verb = following(t, finite)
    verb_final = (ends_clause(t) | before(t, finite))[verb] & (verb > position(t) + 1)
    pronoun = t.form.isin(*_RELATIVE_FORMS) & tags("ART", "PDS") & opens & lacks_noun & verb_final
    # "weil der Mann das nicht weiß": here the verb is last for another reason.
    pronoun &= ~after_subordinator(t)
    pronoun |= t.form.isin("was") & tags("PWS") & after(t, comma & after(t, tags("PIS", "PDS")))
    return retag(t, pronoun, tag="PRELS", pos="PRON")
