"""The lemmas of a million German forms, from simplemma. It has no word classes, and one lemma for each form."""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lesbar.errors import LesbarError
from lesbar.resources.hashing import hash_strings, positions
from lesbar.resources.home import Arrays, index, stamp

# Frequent forms that the list gives to a rarer word: fällen, missen, weißen, dachen.
_BETTER_LEMMAS = {
    "denken": ("dachte", "dachtest", "dachten", "dachtet"),
    "essen": ("gegessen",),
    "fallen": ("fällst", "fällt"),
    "messen": ("miss", "misst"),
    "wissen": ("weißt",),
}
_CHUNK = 50_000  # forms hashed at once, to bound memory


@cache
def fingerprint() -> str:
    package = find_spec("simplemma")  # importing it would load its rules for fifty languages
    if package is None or package.origin is None:
        raise LesbarError("The German lemma lexicon is missing: pip install simplemma")
    return stamp(Path(package.origin).parent.glob("strategies/dictionaries/data/de.*"))


def lemmas(forms: Sequence[str]) -> list[str]:
    """The lemma of each form, or "" if it is not listed. Letter case matters."""
    arrays = _arrays()
    found = positions(arrays["forms"], hash_strings(forms))
    rows = np.where(found >= 0, arrays["lemma_rows"][found], 0)
    text, starts = arrays["text"].data, arrays["starts"]
    return [str(text[start:end], "utf-8") for start, end in zip(starts[rows], starts[rows + 1], strict=True)]


def are_lemmas(words: Sequence[str]) -> NDArray[np.bool_]:
    return positions(_arrays()["lemmas"], hash_strings(words)) >= 0


def infinitives(forms: Sequence[str]) -> list[str]:
    """For each form, in any letter case, the verb that it may belong to, or ""."""
    return [lemma if is_infinitive(lemma) else "" for lemma in lemmas([form.lower() for form in forms])]


def is_infinitive(lemma: str) -> bool:
    """By its shape, which a few adjectives such as "offen" share."""
    return lemma.islower() and lemma.endswith(("en", "ern", "eln", "sein", "tun"))


@cache
def _arrays() -> Arrays:
    return index("lexicon", fingerprint(), _build)


def _build() -> Arrays:
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    dictionary = DefaultDictionaryFactory(cache_max_size=0).get_dictionary("de")
    row_of = {lemma: row for row, lemma in enumerate(["", *_BETTER_LEMMAS])}
    rows = np.fromiter((row_of.setdefault(lemma, len(row_of)) for lemma in dictionary.values()), np.int32)
    forms = iter(dictionary)
    hashes = np.concatenate([hash_strings(list(islice(forms, _CHUNK))) for _ in range(0, len(rows), _CHUNK)])
    for lemma, its_forms in _BETTER_LEMMAS.items():
        rows[np.isin(hashes, hash_strings(its_forms))] = row_of[lemma]
    order = np.argsort(hashes)
    encoded = [lemma.encode() for lemma in row_of]
    return {
        "forms": hashes[order],
        "lemma_rows": rows[order],
        "lemmas": np.sort(hash_strings(list(row_of))),
        "text": np.frombuffer(b"".join(encoded), np.uint8),
        "starts": np.cumsum([0, *map(len, encoded)]),
    }
