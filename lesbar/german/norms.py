"""Estimates of the age at which a word is learnt, and of its CEFR level. `data/norms.md` is the model's card.

A word's estimates depend on its letters alone. They need no parse, and letter case makes no difference.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import orjson
from numpy.typing import NDArray

from lesbar.annotation.arrays import Indices, Mask, Values
from lesbar.annotation.tokens import Tokens, derived
from lesbar.german.spans import select
from lesbar.german.spelling import garbled_words
from lesbar.german.word_frequency import written_rows
from lesbar.german.word_shape import has_letter
from lesbar.lexicon import compounds, dictionary, frequency
from lesbar.resources.choice import Resources
from lesbar.resources.home import Arrays, digest, index

LEVELS = ("A1", "A2", "B1", "B2", "C1", "C2")
EARLIEST, LATEST = 1.5, 20.0  # years: an age is a logistic function of its score, between these
MODEL = Path(__file__).parents[1] / "lexicon" / "data" / "norms.json"
PROBE = "Haus"  # its vector tells whether a pipeline has the vectors that the model was trained on
VERY_RARE = 2.0  # Zipf
_WORDS_AT_ONCE = 1000


class Vocabulary(NamedTuple):
    """The words of the frequency list that have a vector, each in its commonest spelling: "Haus", not "haus"."""

    spellings: list[str]
    rows: Indices  # in the frequency list
    lemma_rows: Indices  # the word's own row if it is a lemma


@derived
def age_of_acquisition(t: Tokens) -> Values:
    """Per token: the estimated age, in years, at which native speakers learn the word. NaN without a letter."""
    years = EARLIEST + (LATEST - EARLIEST) / (1 + np.exp(-_scores(t)[:, 0]))
    return np.where(has_letter(t), years.round(2)[t.form.codes], np.nan)


@derived
def word_level(t: Tokens) -> Values:
    """Per token: the word's estimated level, from 1 for A1 to 6 for C2. NaN without a letter."""
    scores = _scores(t)[:, 1]
    levels = np.where(np.isnan(scores), np.nan, 1 + np.searchsorted(_model()["cuts"], scores))
    return np.where(has_letter(t), levels[t.form.codes], np.nan)


estimated_words = select(lambda t: ~np.isnan(word_level(t)) & ~garbled_words.at(t))


@derived
def _scores(t: Tokens) -> Values:
    """For each distinct form: the score of its age, and that of its level."""
    table = _table(t.resources)
    if table is None:
        return np.full((len(t.form.values), 2), np.nan)
    rows = np.full(len(t.form.values), -1)
    rows[t.form.codes] = written_rows(t)
    scores = table[rows].astype(float)
    lacking = np.unique(t.form.codes[np.isnan(scores[t.form.codes, 0]) & has_letter(t)])
    if len(lacking):
        scores[lacking] = _without_vector([t.form.values[code] for code in lacking.tolist()], table)
    return scores


def _without_vector(forms: Sequence[str], table: Values) -> Values:
    """The scores of the lemma; or a step above a compound's hardest part; or those of a typical very rare word."""
    listed, model = frequency.word_list(), _model()
    as_nouns, as_others = (dictionary.lemmas(list(map(cased, forms))) for cased in (str.capitalize, str.lower))
    scores = table[listed.rows([noun or other for noun, other in zip(as_nouns, as_others, strict=True)])].astype(float)
    lacking = np.flatnonzero(np.isnan(scores[:, 0]))
    hardest, is_compound = hardest_parts([forms[at] for at in lacking.tolist()], table)
    with_step = hardest + np.outer(is_compound, model["compound_step"])
    scores[lacking] = np.where(np.isnan(hardest), model["unknown"], with_step)
    return scores


def hardest_parts(words: Sequence[str], table: Values) -> tuple[Values, Mask]:
    """For each word, the highest scores among its parts, NaN if one is unknown; and whether it has several."""
    parts = [[part for part in compounds.split(word) if not part.isdigit()] or [""] for word in words]
    sizes = np.fromiter(map(len, parts), np.intp, len(parts))
    scores = table[frequency.word_list().rows([part for of_word in parts for part in of_word])]
    return np.maximum.reduceat(scores, np.cumsum(sizes) - sizes), sizes > 1


def vocabulary(resources: Resources) -> Vocabulary:
    """Slow: for building the index, and for training."""
    strings = orjson.loads((resources.pipeline_folder / "vocab" / "strings.json").read_bytes())
    vector_rows = resources.vectors.rows(strings)  # the vectors are sorted by frequency
    strings = [strings[at] for at in np.argsort(vector_rows, kind="stable")[np.count_nonzero(vector_rows < 0) :]]
    listed = frequency.word_list()
    rows, firsts = np.unique(listed.rows(strings), return_index=True)
    spellings, rows = [strings[at] for at in firsts[rows >= 0]], rows[rows >= 0]
    lemma_rows = listed.rows(_lemmas(spellings))
    return Vocabulary(spellings, rows, np.where(lemma_rows < 0, rows, lemma_rows))


def _lemmas(words: list[str]) -> list[str]:
    """A word that is a lemma is its own, unless it is a participle, which the lexicon lists as an adjective."""
    entries = zip(words, dictionary.lemmas(words), dictionary.are_lemmas(words), strict=True)
    lemmas = [word if is_lemma else lemma or word for word, lemma, is_lemma in entries]
    readings = dictionary.readings(words)
    participles = np.flatnonzero(
        (readings & dictionary.PARTICIPLE != 0) & (readings & dictionary.INFINITIVE == 0)
    ).tolist()
    for at, verbs in zip(participles, dictionary.verbs([words[at] for at in participles]), strict=True):
        lemmas[at] = next(iter(verbs), lemmas[at])
    return lemmas


def inputs(spellings: Sequence[str], resources: Resources) -> Values:
    """What the model reads, one row per word: its unit vector, its Zipf and its length."""
    vectors = resources.vectors.of(spellings).astype(float)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)
    listed = frequency.word_list()
    return np.column_stack([vectors, listed.zipf[listed.rows(spellings)], [len(word.casefold()) for word in spellings]])


def score_listed(words: Vocabulary, resources: Resources, model: dict[str, Any]) -> NDArray[np.float32]:
    """One row per row of the frequency list; NaN without a vector."""
    table = np.full((len(frequency.word_list().zipf), 2), np.nan, np.float32)
    for start in range(0, len(words.rows), _WORDS_AT_ONCE):
        chunk = slice(start, start + _WORDS_AT_ONCE)
        table[words.rows[chunk]] = inputs(words.spellings[chunk], resources) @ model["weights"] + model["intercepts"]
    # Learners understand a compound by its parts, so its level lies halfway between its own and its hardest part's.
    lemmas = np.flatnonzero((words.rows == words.lemma_rows) & (frequency.word_list().zipf[words.rows] >= VERY_RARE))
    hardest, _ = hardest_parts([words.spellings[at] for at in lemmas.tolist()], table)
    own = table[words.rows[lemmas], 1]
    table[words.rows[lemmas], 1] = np.fmin(own, (own + hardest[:, 1]) / 2)
    # An inflected form is no harder than its lemma.
    table[words.rows] = np.fmin(table[words.rows], table[words.lemma_rows])
    return table


@cache
def _model() -> dict[str, Any]:
    return orjson.loads(MODEL.read_bytes())


@lru_cache(maxsize=2)
def _table(resources: Resources) -> Values | None:
    """None if the pipeline has other vectors, or none: the weights would mean nothing."""
    probe, expected = resources.vectors.of([PROBE])[0], _model()["probe"]
    if len(probe) < len(expected) or not np.allclose(probe[: len(expected)], expected, atol=1e-3):
        return None

    def build() -> Arrays:
        return {"scores": score_listed(vocabulary(resources), resources, _model())}

    key = digest(MODEL.read_bytes(), resources.pipeline_stamp, compounds.fingerprint())
    return index("norms", key, build)["scores"]
