"""Leichte Sprache divides compounds by hyphens ("Kinder-Geld"). The parser and the lexicons know them closed."""

import re

import numpy as np

from lesbar.annotation.arrays import Mask
from lesbar.lexicon import dictionary

_DIVIDED = re.compile(r"(?=.{0,3}[aeiouäöüyAEIOUÄÖÜ])[A-ZÄÖÜ][a-zäöüß]+(?:-[A-Za-zÄÖÜäöü][a-zäöüß]+)+")
_ENDINGS = ("", "e", "en", "n", "er", "es")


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
