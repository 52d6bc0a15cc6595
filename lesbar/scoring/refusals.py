"""Why a text gets no score. The columns that decide this need no parse."""

from collections.abc import Mapping

import numpy as np

from lesbar.annotation.arrays import Values, ratio

NO_WORDS, NOT_GERMAN, NOT_PROSE = "no words", "not German", "not running prose"

WORDS, GERMAN, FOREIGN = "token.words", "frequency.german_share", "frequency.foreign_words"
REPEATED, MENU, CODE, ALPHABETIC = (
    f"quality.{name}" for name in ("repeated_5grams", "menu_share", "code_per_word", "alphabetic_share")
)
SENTENCE_GUARDS = WORDS, GERMAN, FOREIGN
GUARDS = *SENTENCE_GUARDS, REPEATED, MENU, CODE, ALPHABETIC

# A line with fewer words than this says too little to be judged apart from its text.
_TELLING_WORDS = 3
_PARAGRAPH_WORDS = 60


def text_notes(columns: Mapping[str, Values], rows: int) -> Values:
    """Why each whole text gets no score; "" if it gets one. `columns` has what there is of `GUARDS`."""
    unknown = np.full(rows, np.nan)
    words, german, repeated, menu, code, alphabetic = (
        columns.get(name, unknown) for name in (WORDS, GERMAN, REPEATED, MENU, CODE, ALPHABETIC)
    )
    # Five copies of a paragraph are prose. Thirty of a sentence are not.
    once, copies = words * (1 - repeated), ratio(1, 1 - repeated)
    is_repetition = (repeated > 0.75) & (once < np.minimum(2 * copies, _PARAGRAPH_WORDS))
    is_junk = is_repetition | (menu > 0.5) | ((code > 0.3) & (words >= 8)) | ((alphabetic < 0.3) & (words >= 20))
    no_words = np.isnan(german) if GERMAN in columns else words == 0
    return np.select([no_words, german <= 0.5, is_junk], [NO_WORDS, NOT_GERMAN, NOT_PROSE], "").astype(object)


def sentence_notes(columns: Mapping[str, Values], of_text: Values) -> Values:
    """The same for sentences, from their `SENTENCE_GUARDS` and the note of each one's text.

    A sentence is in the language of its text, unless it has evidence of its own.
    """
    words, german, foreign = (columns[name] for name in SENTENCE_GUARDS)
    is_foreign = np.where(
        of_text == NOT_GERMAN,
        (german <= 0.5) | (words < _TELLING_WORDS),
        (german <= 0.5) & (foreign >= _TELLING_WORDS),
    )
    notes = [NO_WORDS, NOT_PROSE, NOT_GERMAN]
    return np.select([np.isnan(german), of_text == NOT_PROSE, is_foreign], notes, "").astype(object)
