"""How hard each word is, to mark the hardest ones."""

import numpy as np

from lesbar.annotation.arrays import Values
from lesbar.annotation.tokens import Tokens, derived
from lesbar.german.units import syllables
from lesbar.german.word_frequency import best_zipf, is_rated, norm, zipf


@derived
def word_difficulty(t: Tokens) -> Values:
    """Per token: 8 - Zipf + syllables / 4, so about 1 for "die", 4 for "Antrag" and 7 or more for a rare, long word.

    The Zipf is the higher of form and lemma. A compound gets half the way from there to its rarest part, if that is
    more frequent. NaN for punctuation, numbers and separated particles. Needs "syntax".
    """
    whole = np.maximum(zipf(t), norm(t, "zipf", "lemma"))
    return np.where(is_rated(t), 8 - (whole + best_zipf(t)) / 2 + syllables(t) / 4, np.nan)
