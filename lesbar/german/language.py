"""Which words speak for German, and which for another language or for noise. Many, like "in" and names, do neither."""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache

import numpy as np

from lesbar.annotation.arcs import after
from lesbar.annotation.arrays import Groups, Labels, Mask, Values
from lesbar.annotation.markup import UNSPACED
from lesbar.annotation.normalise import OPAQUE
from lesbar.annotation.tokens import Tokens, derived
from lesbar.german.spans import select
from lesbar.german.spelling import misspellings
from lesbar.lexicon import dictionary
from lesbar.lexicon.compounds import is_closed_compound
from lesbar.lexicon.frequency import word_list

# In Zipf. A smaller lead proves nothing: "nie" is more frequent in Polish, and "Meer" in Dutch.
_FOREIGN_LEAD = 1.75
_AT_HOME = 6  # so frequent in German that no lead counts: "da", "du"
_AT_HOME_IN_LEXICON = 5  # the same for a word that the lexicon has: "los"
_SMALL_LEAD = 0.7
_NO_NAME = 7  # so frequent elsewhere that a capital does not make it a name: "The", "De"
_EVERYWHERE = 7.7  # so frequent elsewhere that nothing makes it German: "the"
_LATIN_END = "\u0370"
_UNSPACED = re.compile(f"[{UNSPACED}]")
# No vowel, consonants that no language has in a row, or keys that lie side by side.
_NOISE = re.compile(r"^[^aeiouyà-ü]{4,}$|[bdfgjkmpqvwx]{4}|q[^u]|asd|sdf|dfg|fgh|ghj|hjk|jkl|y[cx]{2}|xcv|cvb|vbn")


class _Sign(IntEnum):
    FOREIGN = 0
    STRANGE = 1  # no German word, but it may be a name
    POSSIBLE = 2
    GERMAN = 3


@derived
def _signs(t: Tokens) -> Values:
    """What each token says about the language. A word with hyphens says what the most German of its parts does."""
    signs = _signs_of(t.form)[t.form.codes]
    titles = t.form.isin("Herr", "Herrn", "Frau", "Dr.", "Prof.", "Familie")
    is_name = (signs == _Sign.STRANGE) & (after(t, titles) | after(t, after(t, titles)))
    signs = np.where(is_name, _Sign.POSSIBLE, signs)
    return np.where(misspellings.at(t), np.maximum(signs, _Sign.STRANGE), signs)


@lru_cache(maxsize=1)  # a batch's texts and its sentences share their forms
def _signs_of(labels: Labels) -> Values:
    forms = labels.values
    signs = _signs_of_parts(forms)
    joined = [number for number, form in enumerate(forms) if "-" in form]
    parts = [forms[number].split("-") for number in joined]
    owners = Groups(np.repeat(np.arange(len(joined)), list(map(len, parts))).astype(np.intp), len(joined))
    pieces = Labels.of([part for of_form in parts for part in of_form])
    signs[joined] = owners.max(pieces.lookup(_signs_of_parts), pieces.map(str.isalpha, bool)).clip(_Sign.STRANGE)
    return np.nan_to_num(signs, nan=_Sign.POSSIBLE)


def _signs_of_parts(forms: Sequence[str]) -> Values:
    listed = word_list()
    rows = listed.rows(forms)
    zipf, foreign = listed.zipf[rows], listed.foreign_zipf[rows]
    size = np.fromiter(map(len, forms), np.intp, len(forms))
    is_telling = np.fromiter(map(str.isalpha, forms), bool, len(forms)) & (size > 1)
    by_chance = (rows < 0) | ((size < 5) & (zipf < 3))  # random keys might have made it
    leans_foreign = (foreign - zipf > _SMALL_LEAD) & (zipf < _AT_HOME)

    signs = np.where(is_telling & ~by_chance & (zipf > foreign), _Sign.GERMAN, _Sign.POSSIBLE).astype(float)
    unsure = np.flatnonzero(is_telling & (by_chance | leans_foreign))
    words = [forms[number] for number in unsure.tolist()]
    in_lexicon = dictionary.can_be(words) | dictionary.can_be([word.lower() for word in words])
    facts = (in_lexicon, by_chance[unsure], zipf[unsure], foreign[unsure])
    signs[unsure] = list(map(_sign_of_unsure, words, *(fact.tolist() for fact in facts)))
    return signs


def _sign_of_unsure(word: str, in_lexicon: bool, by_chance: bool, zipf: float, foreign_zipf: float) -> _Sign:
    if in_lexicon and zipf >= _AT_HOME_IN_LEXICON and foreign_zipf < _EVERYWHERE:
        return _Sign.POSSIBLE
    if word[0] >= _LATIN_END or foreign_zipf >= _NO_NAME:
        return _Sign.FOREIGN
    may_be_name = word[0].isupper() and not (word.isupper() and len(word) > 4)
    if foreign_zipf - zipf > _FOREIGN_LEAD:
        return _Sign.STRANGE if may_be_name else _Sign.FOREIGN
    if not by_chance:
        return _Sign.POSSIBLE if in_lexicon or may_be_name else _Sign.STRANGE
    if in_lexicon:
        return _Sign.GERMAN if len(word) > 7 else _Sign.POSSIBLE if may_be_name or len(word) > 4 else _Sign.STRANGE
    if is_closed_compound(word):
        return _Sign.GERMAN
    if not word[0].isupper():
        return _Sign.FOREIGN
    is_acronym = word.isupper() and may_be_name
    return _Sign.POSSIBLE if is_acronym or (may_be_name and not _NOISE.search(word.lower())) else _Sign.STRANGE


@derived
def _unspaced_words(t: Tokens) -> Values:
    """For a run of Chinese, Japanese or Thai: about how many words it has. A single one may be a name."""
    found, words = t.form.isin(OPAQUE), np.zeros(len(t))
    words[found] = t.written[found].compact().map(lambda run: max(len(run) // 2, 1) if _UNSPACED.match(run) else 0)
    return words


def may_be_german(t: Tokens) -> Mask:
    """Also loans and names that German texts have: "ja", "Service", "Kowalski"."""
    return _signs(t) >= _Sign.POSSIBLE


# More frequent in German than in any of ten other languages, or a rare German word or compound.
german_words = select(lambda t: _signs(t) == _Sign.GERMAN)
# Far more frequent in another language, in another script, or unknown; unless it may be a name or a misspelling.
foreign_words = select(lambda t: (_signs(t) == _Sign.FOREIGN) | (_unspaced_words(t) > 0)).valued(
    lambda t: np.maximum(_unspaced_words(t), 1)
)
