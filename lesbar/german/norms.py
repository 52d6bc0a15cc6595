"""The level, age of acquisition, concreteness and valence of each token. `lexicon/data/norms.md` is their card."""

import numpy as np

from lesbar.annotation.arrays import Values
from lesbar.annotation.tokens import Tokens, derived
from lesbar.german.spans import PerToken, select
from lesbar.german.spelling import corrected, garbled_words, misspellings
from lesbar.german.word_frequency import separated_verbs
from lesbar.german.word_shape import has_letter
from lesbar.lexicon import norms

LEVELS = ("A1", "A2", "B1", "B2", "C1", "C2")


@derived
def _norms(t: Tokens) -> Values:
    """One row per norm, with a value for each token. NaN without a letter.

    In a sentence, the parse tells which lemma a form has: "Stellen Sie" has a verb, and "zeigt ... an" is "anzeigen".
    A word that stands alone is taken as it is written.
    """
    in_sentence = (t.sentences.count(has_letter(t)) > 1)[t.sentences.index]
    by_lemma = (t.lemma.lookup(norms.listed_rows) >= 0) & in_sentence & ~misspellings.at(t)
    by_lemma[separated_verbs(t)] = True
    found = np.full((len(norms.NORMS), len(t)), np.nan)
    for words, where in ((t.lemma, by_lemma & has_letter(t)), (corrected(t), ~by_lemma & has_letter(t))):
        found[:, where] = words[where].compact().lookup(lambda forms: norms.norms(forms, t.resources.vectors)).T
    return found


def _norm(row: int) -> PerToken:
    return lambda t: _norms(t)[row]


word_level = _norm(0)  # from 1 for A1 to 6 for C2
age_of_acquisition = _norm(1)  # in years, for native speakers
concreteness = _norm(2)  # from 1 for abstract to 9 for what can be seen or touched
valence = _norm(3)  # from 1 for unpleasant to 9 for pleasant

estimated_words = select(lambda t: has_letter(t) & ~garbled_words.at(t))
