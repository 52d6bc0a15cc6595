"""Which words speak for German, and which for another language or for noise. Many, like "in" and names, do neither."""

import re

import numpy as np

from lesbar.annotation.arcs import after
from lesbar.annotation.arrays import Mask, Values
from lesbar.annotation.markup import UNSPACED
from lesbar.annotation.normalise import OPAQUE
from lesbar.annotation.tokens import Tokens, derived
from lesbar.german.spans import select
from lesbar.german.spelling import misspellings
from lesbar.lexicon.language import Sign, language_signs
from lesbar.lexicon.word_lists import read_list

_UNSPACED = re.compile(f"[{UNSPACED}]")


@derived
def _signs(t: Tokens) -> Values:
    """What each token says about the language."""
    signs = t.form.lookup(language_signs)
    titles = t.form.isin(*read_list("names")["titles of persons"])
    is_name = (signs == Sign.STRANGE) & (after(t, titles) | after(t, after(t, titles)))
    signs = np.where(is_name, Sign.POSSIBLE, signs)
    return np.where(misspellings.at(t), np.maximum(signs, Sign.STRANGE), signs)


@derived
def _unspaced_words(t: Tokens) -> Values:
    """For a run of Chinese, Japanese or Thai: about how many words it has. A single one may be a name."""
    found, words = t.form.isin(OPAQUE), np.zeros(len(t))
    words[found] = t.written[found].compact().map(lambda run: max(len(run) // 2, 1) if _UNSPACED.match(run) else 0)
    return words


def may_be_german(t: Tokens) -> Mask:
    """Also loans and names that German texts have: "ja", "Service", "Kowalski".
    Finds: [Frau] [Kaya] | [Dr.] [Jens] [Baas]"""
    return _signs(t) >= Sign.POSSIBLE


# More frequent in German than in any of ten other languages, or a rare German word or compound.
german_words = select(lambda t: _signs(t) == Sign.GERMAN)
# Far more frequent in another language, in another script, or unknown; unless it may be a name or a misspelling.
foreign_words = select(lambda t: (_signs(t) == Sign.FOREIGN) | (_unspaced_words(t) > 0)).valued(
    lambda t: np.maximum(_unspaced_words(t), 1)
)
