"""Forms get the spelling that the parser and the lexicons know.

Words in capitals get their ordinary case, but acronyms do not. Compounds that Leichte Sprache divides are closed.
"""

import re

import numpy as np

from lesbar.annotation.arcs import after, before
from lesbar.annotation.arrays import Labels, Mask
from lesbar.annotation.tokens import Tokens, is_word
from lesbar.lexicon import dictionary, frequency
from lesbar.lexicon.conjugation import slots

_LETTERS = re.compile(r"[^\W\d_]{2,}")
_SPEAKABLE = re.compile(r"(?![IVXLC]+$).*[AEIOUYÄÖÜ].*[AEIOUYÄÖÜ]")
# "HAT" is hardly a noun, and "HAUS" hardly the imperative of "hausen".
_RATHER_NO_NOUN = ~dictionary.VERB | dictionary.INFINITIVE | slots("Mood=Ind", "Person=3")
# A short word may be an acronym by chance ("Opec", "Tan"), unless it is frequent.
_COMMON_ZIPF, _FAMILIAR_ZIPF = 5.3, 3.7
_DIVIDED = re.compile(r"(?=.{0,3}[aeiouäöüyAEIOUÄÖÜ])[A-ZÄÖÜ][a-zäöüß]+(?:-[A-Za-zÄÖÜäöü][a-zäöüß]+)+")
_ENDINGS = ("", "e", "en", "n", "er", "es")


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
    mostly = (2 * t.sentences.count(upper) > t.sentences.count(is_word(t))) & t.sentences.any(sure)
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


def close_compounds(forms: list[str]) -> list[str]:
    """Names keep their hyphens ("Baden-Württemberg"), and so do compounds with an acronym or a number."""
    divided = [form for form in forms if "-" in form and _DIVIDED.fullmatch(form)]
    if not divided:
        return forms
    closed = [form.replace("-", "").capitalize() for form in divided]
    parts = [form.split("-") for form in divided]
    sizes = np.fromiter(map(len, parts), np.intp)
    common = _are_no_names([part.capitalize() for of_form in parts for part in of_form])
    joins = np.logical_and.reduceat(common, np.cumsum(sizes) - sizes)
    joins &= dictionary.can_be([of_form[-1].capitalize() for of_form in parts], dictionary.NOUN)
    joins = (joins | dictionary.can_be(closed, dictionary.NOUN)) & ~dictionary.can_be(divided)
    changes = {form: new for form, new, join in zip(divided, closed, joins, strict=True) if join}
    return list(map(changes.get, forms, forms))


def _are_no_names(parts: list[str]) -> Mask:
    """The lexicon does not mark names. But a common noun has inflected forms, and a stem is a verb or an adjective."""
    lemmas = np.array(dictionary.lemmas([part + ending for part in parts for ending in _ENDINGS]), object)
    lemmas, bare = lemmas.reshape(len(parts), -1), np.array(parts, object)
    inflects = (lemmas[:, 1:] == bare[:, None]).any(axis=1) | ((lemmas[:, 0] != "") & (lemmas[:, 0] != bare))
    is_stem = dictionary.can_be(
        [part.lower() for part in parts], dictionary.IMPERATIVE | dictionary.ADJECTIVE | dictionary.ATTRIBUTE
    )
    is_linked = np.array([part.endswith(("ungs", "eits", "afts", "ions", "äts", "ern")) for part in parts])
    return inflects | is_stem | is_linked
