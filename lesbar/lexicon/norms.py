"""A word's CEFR level, age of acquisition, concreteness and valence. `data/norms.md` is their card.

`data/norms.csv` has them for the common lemmas. A small network that has learnt from that list estimates the others.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from lesbar.lexicon import compounds, dictionary, frequency
from lesbar.lexicon.frequent import tabulated
from lesbar.lexicon.spelling import with_sharp_s
from lesbar.lexicon.word_lists import FOLDER
from lesbar.resources.vectors import WordVectors

Floats = NDArray[np.float64]

NORMS = ("level", "aoa", "concreteness", "valence")
_LOWEST, _HIGHEST = (1, 2, 1, 1), (6, 20, 9, 9)
LIST, NETWORK = FOLDER / "norms.csv", FOLDER / "norms.npz"
PROBE = "Haus"  # its vector tells whether a pipeline has the vectors that the network has learnt from
_LONGEST_RELATIVE = 24
_WORDS_AT_ONCE = 400  # so that their vectors stay in the processor's cache
_ADJECTIVE_ENDING = re.compile("(?<=n)d(?:e[mnrs]?)?$|(?:(?<=t)|(?<=en))e[mnrs]?$")


@tabulated
def norms(forms: Sequence[str], vectors: WordVectors) -> Floats:
    """One row per form, in the order of `NORMS`. All forms of a word have the values of its lemma."""
    forms = with_sharp_s(forms, vectors)
    lemmas = _lemmas(forms)
    rows = listed_rows(lemmas)
    found = listed_values()[rows]
    missing = np.flatnonzero(rows < 0).tolist()
    for start in range(0, len(missing), _WORDS_AT_ONCE):
        unlisted = missing[start : start + _WORDS_AT_ONCE]
        found[unlisted] = _estimates([lemmas[at] for at in unlisted], [forms[at] for at in unlisted], vectors)
    return found


def listed_rows(lemmas: Sequence[str]) -> NDArray[np.intp]:
    """Each lemma's row in `listed_values`, or -1. Letter case matters."""
    rows = listed_lemmas()
    return np.array([rows.get(lemma, -1) for lemma in lemmas], np.intp)


@cache
def listed_lemmas() -> dict[str, int]:
    """Some are listed in their old spelling, as the dictionary has them, so "Schloß" also stands for "Schloss"."""
    rows = {line.partition(",")[0]: row for row, line in enumerate(LIST.read_text("utf-8").splitlines()[1:])}
    return {lemma.replace("ß", "ss"): row for lemma, row in rows.items() if "ß" in lemma} | rows


@cache
def listed_values() -> Floats:
    return np.loadtxt(LIST, delimiter=",", skiprows=1, usecols=range(1, 1 + len(NORMS)), encoding="utf-8")


def _lemmas(forms: Sequence[str]) -> list[str]:
    """Each form's listed lemma, if need be in the other letter case; or else its lemma in the dictionary."""
    listed = listed_lemmas()
    unlisted = [form for form in forms if form not in listed]
    swapped = [form[:1].swapcase() + form[1:] for form in unlisted]
    is_own_word = dictionary.can_be(unlisted, dictionary.ADJECTIVE | dictionary.OTHER)  # "schal" is not "Schal"
    lemma_of = {}
    for form, own, other, stays in zip(unlisted, _candidates(unlisted), _candidates(swapped), is_own_word, strict=True):
        candidates = own if stays else own + other
        lemma_of[form] = next(filter(listed.__contains__, candidates), "") or next(filter(None, candidates), "")
    unknown = [form for form in unlisted if not lemma_of[form] and form.istitle()]
    splits = compounds.last_nouns(unknown)
    for form, (start, _), last in zip(unknown, splits, dictionary.lemmas([noun for _, noun in splits]), strict=True):
        lemma_of[form] = start + last.lower() if last else form
    return [lemma_of.get(form) or form for form in forms]


def _candidates(forms: Sequence[str]) -> list[list[str]]:
    """The lemmas that each form may have, the likeliest first. Some are ""."""
    # The dictionary takes participles for adjectives: "geprüfte" and "prüfende" also belong to "prüfen".
    stems = [_ADJECTIVE_ENDING.sub("", form) for form in forms]
    found = zip(forms, dictionary.lemmas(forms), dictionary.verbs(forms), dictionary.verbs(stems), strict=True)
    return [[form * (form in listed_lemmas()), lemma, *verbs, *of_stem] for form, lemma, verbs, of_stem in found]


def _estimates(lemmas: Sequence[str], forms: Sequence[str], vectors: WordVectors) -> Floats:
    network = _network()
    word_vectors = np.zeros((len(lemmas), len(network["probe"])), np.float32)
    if np.array_equal(vectors.of([PROBE])[0], network["probe"]):
        rows = vectors.rows(lemmas)
        word_vectors = vectors.at(np.where(rows < 0, vectors.rows(forms), rows))
    found = predict(network, inputs(lemmas, word_vectors, _relatives())).clip(_LOWEST, _HIGHEST)
    return np.column_stack([found[:, 0].round(), found[:, 1:].round(1)])


def predict(network: Mapping[str, np.ndarray], rows: Floats) -> Floats:
    hidden = np.maximum(rows @ network["hidden_weights"] + network["hidden_bias"], 0)
    return hidden @ network["weights"] + network["bias"]


def inputs(lemmas: Sequence[str], word_vectors: NDArray[np.float32], relatives: Mapping[str, int]) -> Floats:
    """What the network reads, each near the range from -1 to 1.

    That is a word's vector, frequency, length and case, and the norms of the longest listed words that it begins and
    ends with: "Musik" for "musikalisch", "Hund" and "Schüssel" for "Hundefutterschüssel".
    """
    lengths = np.linalg.norm(word_vectors.astype(float), axis=1)
    words = [lemma.casefold() for lemma in lemmas]
    sizes = np.array(list(map(len, words))).clip(1, 30)
    columns = [
        5 * word_vectors / lengths.clip(1e-9)[:, None],
        lengths > 0,
        frequency.zipf(lemmas) - 3.5,
        (sizes - 9) / 4,
        [lemma[:1].isupper() for lemma in lemmas],
    ]
    # The longest come first, and none is the whole word.
    cuts = [range(min(len(word) - 1, _LONGEST_RELATIVE), 2, -1) for word in words]
    starts = [next((w[:n] for n in ns if n > 3 and w[:n] in relatives), "") for w, ns in zip(words, cuts, strict=True)]
    ends = [next((w[-n:] for n in ns if w[-n:] in relatives), "") for w, ns in zip(words, cuts, strict=True)]
    for parts in (starts, ends):
        rows = np.array([relatives.get(part, -1) for part in parts], np.intp)
        values = np.column_stack([(listed_values()[rows] - (4, 9, 5, 5)) / (1.5, 4, 2.5, 1.5), np.ones(len(rows))])
        values[rows < 0] = 0
        columns += [values, values * (np.array(list(map(len, parts))) / sizes)[:, None]]
    return np.column_stack(columns)


def relatives_among(rows: Mapping[str, int]) -> dict[str, int]:
    """The rows of these listed lemmas, casefolded, and also without an ending -e, -en or -n: "schul", "abmeld"."""
    folded = {lemma.casefold(): row for lemma, row in rows.items()}
    return {word.removesuffix("n").removesuffix("e"): row for word, row in folded.items()} | folded


@cache
def _relatives() -> dict[str, int]:
    return relatives_among(listed_lemmas())


@cache
def _network() -> dict[str, np.ndarray]:
    with np.load(NETWORK) as stored:
        return {name: array.astype(np.float32 if name == "probe" else float) for name, array in stored.items()}
