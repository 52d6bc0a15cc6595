"""Words in capitals get their ordinary case as their `form`. Acronyms keep their capitals."""

import re

import numpy as np

from lesbar.annotation.arcs import after, before
from lesbar.annotation.arrays import Labels
from lesbar.annotation.tokens import Tokens, is_word
from lesbar.lexicon import dictionary, frequency
from lesbar.lexicon.conjugation import slots

_LETTERS = re.compile(r"[^\W\d_]{2,}")
_SPEAKABLE = re.compile(r"(?![IVXLC]+$).*[AEIOUYÄÖÜ].*[AEIOUYÄÖÜ]")
# "HAT" is hardly a noun, and "HAUS" hardly the imperative of "hausen".
_RATHER_NO_NOUN = ~dictionary.VERB | dictionary.INFINITIVE | slots("Mood=Ind", "Person=3")
# A short word may be an acronym by chance ("Opec", "Tan"), unless it is frequent.
_COMMON_ZIPF, _FAMILIAR_ZIPF = 5.3, 3.7


def restore_case(t: Tokens) -> Tokens:
    """A doubtful word such as "MIT" is an acronym by itself, and a word among other words in capitals."""
    upper = t.form.map(_in_capitals, bool)
    if not upper.any():
        return t
    forms = t.form[upper].compact()
    alone, in_run = _ordinary_spellings([part for form in forms.values for part in _LETTERS.findall(form)])

    def respelled(spellings: dict[str, str]) -> Labels:
        return forms.transform(lambda form: _LETTERS.sub(lambda part: spellings.get(part[0], part[0]), form))

    by_itself, among_words = np.array(respelled(alone).tolist(), object), np.array(respelled(in_run).tolist(), object)
    sure = upper.copy()
    sure[upper] = by_itself != forms.tolist()
    mostly = (2 * t.sentences.count(upper) > t.sentences.count(is_word(t))) & (t.sentences.count(sure) > 0)
    run = mostly[t.sentences.index] | after(t, sure) | before(t, sure)
    restored = np.where(run[upper], among_words, by_itself)
    first = t.sentences.min(np.arange(len(t)), is_word(t))[t.sentences.index] == np.arange(len(t))
    restored[first[upper]] = [form[0].upper() + form[1:] for form in restored[first[upper]]]
    return t.replace(form=t.form.replaced(np.flatnonzero(upper), restored.tolist()).compact())


def _in_capitals(form: str) -> bool:
    return len(form) > 1 and (form.isupper() or ("ß" in form and form.replace("ß", "").isupper()))


def _ordinary_spellings(words: list[str]) -> tuple[dict[str, str], dict[str, str]]:
    """The words that are no acronyms, respelled: first those that are sure alone, then those among capitals."""
    lower, title = [word.lower() for word in words], [word.capitalize() for word in words]
    facts = (dictionary.can_be(words), dictionary.readings(lower), dictionary.can_be(title), frequency.zipf(lower))
    alone, in_run = {}, {}
    for word, acronym, small, noun, zipf in zip(words, *(fact.tolist() for fact in facts), strict=True):
        is_small = bool(small & _RATHER_NO_NOUN if noun else small)
        spelling = word.lower() if is_small else word.capitalize()
        speakable = len(word) * bool(_SPEAKABLE.match(word))
        if (is_small and zipf >= _COMMON_ZIPF) if acronym else (small or noun or speakable >= 5):
            in_run[word] = spelling
        needed = _COMMON_ZIPF if len(word) < 4 else _FAMILIAR_ZIPF if len(word) < 7 else 0
        if not acronym and (((small or noun) and zipf >= needed) or speakable >= 10):
            alone[word] = spelling
    return alone, in_run
