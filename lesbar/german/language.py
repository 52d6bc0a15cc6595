"""Which words speak for German, and which for another language or for noise. Many, like "in" and names, do neither."""

import numpy as np

from lesbar.annotation.arrays import Mask, Values
from lesbar.annotation.tokens import Tokens, derived
from lesbar.german.compounds import is_closed_compound
from lesbar.german.word_frequency import written_rows, written_zipf
from lesbar.german.word_shape import letters, word_length
from lesbar.resources.frequency import word_list

# In Zipf. A smaller lead proves nothing: "nie" is more frequent in Polish, and "Meer" in Dutch.
_FOREIGN_LEAD = 1.75
_AT_HOME = 6  # so frequent in German that no lead counts: "da", "du"
_NO_NAME = 7  # so frequent elsewhere that a capital does not make it a name: "The", "De"


@derived
def _german_lead(t: Tokens) -> Values:
    return written_zipf(t) - word_list().foreign_zipf[written_rows(t)]


@derived
def _is_telling(t: Tokens) -> Mask:
    """Single letters and words with digits say nothing about the language."""
    return (letters(t) > 1) & (letters(t) == word_length(t))


@derived
def _is_listed_by_chance(t: Tokens) -> Mask:
    """Unlisted, or so short and rare that random keys might have made it."""
    return (written_rows(t) < 0) | ((letters(t) < 5) & (written_zipf(t) < 3))


@derived
def is_german(t: Tokens) -> Mask:
    """More frequent in German than in any of ten other languages, or an unlisted compound of German words."""
    german = _is_telling(t) & ~_is_listed_by_chance(t) & (_german_lead(t) > 0)
    unlisted = np.flatnonzero(_is_telling(t) & (written_rows(t) < 0))
    german[unlisted] = t.form[unlisted].compact().map(is_closed_compound, bool)
    return german


def may_be_german(t: Tokens) -> Mask:
    """Common in German, and at most five times as frequent elsewhere: "ja", "regnet"."""
    return (written_zipf(t) >= 3) & (_german_lead(t) > -0.7)


def is_foreign(t: Tokens) -> Mask:
    """Far more frequent in another language, or unknown; unless it may be a name."""
    is_borrowed = (_german_lead(t) < -_FOREIGN_LEAD) & (written_zipf(t) < _AT_HOME)
    foreign = _is_telling(t) & ~is_german(t) & (_is_listed_by_chance(t) | is_borrowed)
    unsure = foreign & (word_list().foreign_zipf[written_rows(t)] < _NO_NAME)
    foreign[unsure] = t.form[unsure].compact().map(_is_no_name, bool)
    return foreign


def _is_no_name(form: str) -> bool:
    return not form[0].isupper() or (form.isupper() and len(form) > 4)
