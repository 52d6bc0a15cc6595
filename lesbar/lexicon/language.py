"""Whether a word speaks for German, or for another language or noise. Many, like "in" and names, do neither."""

import re
from collections.abc import Sequence
from enum import IntEnum
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from lesbar.lexicon import dictionary
from lesbar.lexicon.compounds import is_closed_compound
from lesbar.lexicon.frequency import UNLISTED_ZIPF, frequencies
from lesbar.lexicon.frequent import tabulated

# In Zipf. A smaller lead proves nothing: "nie" is more frequent in Polish, and "Meer" in Dutch.
_FOREIGN_LEAD = 1.75
_AT_HOME = 6  # so frequent in German that no lead counts: "da", "du"
_AT_HOME_IN_LEXICON = 5  # the same for a word that the lexicon has: "los"
_SMALL_LEAD = 0.7
_NO_NAME = 7  # so frequent elsewhere that a capital does not make it a name: "The", "De"
_EVERYWHERE = 7.7  # so frequent elsewhere that nothing makes it German: "the"
_COMMON_ELSEWHERE = 5.5
# Adjectives and verbs are formed freely, so that no list has them all.
_GERMAN_SUFFIX = re.compile("...(?:isch|lich|haft|artig|haltig|förmig|mäßig|ier(?:t|end))(?:er|e?st)?(?:e[mnrs]?)?$")
_PERHAPS_GERMAN = re.compile(
    "ß|tsch|....(?:(?:ig|bar|end|ös|är|ell)(?:er|st)?(?:e[mnrs]?)?|(?:al|iv|ar|il|ent|ant|ier)e[mnr])$"
)
_LATIN_END = "\u0370"
# No vowel, consonants that no language has in a row, or keys that lie side by side.
_NOISE = re.compile(r"^[^aeiouyà-ü]{4,}$|[bdfgjkmpqvwx]{4}|q[^u]|asd|sdf|dfg|fgh|ghj|hjk|jkl|y[cx]{2}|xcv|cvb|vbn")


class Sign(IntEnum):
    FOREIGN = 0
    STRANGE = 1  # no German word, but it may be a name
    POSSIBLE = 2
    GERMAN = 3


@tabulated
def language_signs(forms: Sequence[str]) -> NDArray[np.int8]:
    """The `Sign` of each form. A word with hyphens says what the most German of its parts does."""
    signs = _signs_of_parts(forms)
    joined = {at: list(filter(str.isalpha, form.split("-"))) for at, form in enumerate(forms) if "-" in form}
    if joined:
        of_parts = iter(_signs_of_parts([part for parts in joined.values() for part in parts]).tolist())
        for at, parts in joined.items():
            signs[at] = max(Sign.STRANGE, *islice(of_parts, len(parts))) if parts else Sign.POSSIBLE
    return signs


def _signs_of_parts(forms: Sequence[str]) -> NDArray[np.int8]:
    listed = frequencies(forms)
    zipf, foreign = listed["zipf"], listed["foreign_zipf"]
    size = np.fromiter(map(len, forms), np.intp, len(forms))
    is_telling = np.fromiter(map(str.isalpha, forms), bool, len(forms)) & (size > 1)
    by_chance = (zipf == UNLISTED_ZIPF) | ((size < 5) & (zipf < 3))  # random keys might have made it
    leans_foreign = (foreign - zipf > _SMALL_LEAD) & (zipf < _AT_HOME)

    signs = np.where(is_telling & ~by_chance & (zipf > foreign), Sign.GERMAN, Sign.POSSIBLE).astype(np.int8)
    unsure = np.flatnonzero(is_telling & (by_chance | leans_foreign))
    words = [forms[number] for number in unsure.tolist()]
    in_lexicon = dictionary.can_be(words) | dictionary.can_be([word.lower() for word in words])
    facts = (in_lexicon, by_chance[unsure], zipf[unsure], foreign[unsure])
    signs[unsure] = list(map(_sign_of_unsure, words, *(fact.tolist() for fact in facts)))
    return signs


def _sign_of_unsure(word: str, in_lexicon: bool, by_chance: bool, zipf: float, foreign_zipf: float) -> Sign:
    if in_lexicon and zipf >= _AT_HOME_IN_LEXICON and foreign_zipf < _EVERYWHERE:
        return Sign.POSSIBLE
    if word[0] >= _LATIN_END or foreign_zipf >= _NO_NAME:
        return Sign.FOREIGN
    may_be_name = word[0].isupper() and not (word.isupper() and len(word) > 4)
    if in_lexicon and word.islower() and len(word) > 3 and zipf < foreign_zipf < _COMMON_ELSEWHERE:
        return Sign.POSSIBLE  # "barst" and "vorige" are more frequent in Dutch
    if foreign_zipf - zipf > _FOREIGN_LEAD:
        return Sign.STRANGE if may_be_name else Sign.FOREIGN
    if not by_chance:
        return Sign.POSSIBLE if in_lexicon or may_be_name else Sign.STRANGE
    if in_lexicon:
        return Sign.GERMAN if len(word) > 7 else Sign.POSSIBLE if may_be_name or len(word) > 4 else Sign.STRANGE
    if is_closed_compound(word) or (word.islower() and _GERMAN_SUFFIX.search(word)):
        return Sign.GERMAN
    if not word[0].isupper():
        return Sign.POSSIBLE if _PERHAPS_GERMAN.search(word) or _ends_in_german_word(word) else Sign.FOREIGN
    is_acronym = word.isupper() and may_be_name
    return Sign.POSSIBLE if is_acronym or (may_be_name and not _NOISE.search(word.lower())) else Sign.STRANGE


def _ends_in_german_word(word: str) -> bool:
    """In a verb or an adjective too long to be there by chance: "herum-schwimmenden"."""
    ends = [word[-length:] for length in range(6, min(len(word) - 1, 24))]
    return bool(dictionary.can_be(ends, dictionary.VERB | dictionary.ADJECTIVE | dictionary.ATTRIBUTE).any())
