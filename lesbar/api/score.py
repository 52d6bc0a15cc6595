"""Texts or a matrix to complexity scores."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from lesbar.annotation.arrays import Values
from lesbar.api.files import Conversion, progress_bar
from lesbar.api.rows import Texts, check_names, extended, joined_tables
from lesbar.api.scorer import NOTE, SCORES, Scorer
from lesbar.engine.batch import fingerprint
from lesbar.engine.extraction import Execution
from lesbar.models.files import Model, load, locate
from lesbar.resources.home import digest, stamp
from lesbar.tables.arrays import floats
from lesbar.tables.reading import Corpus
from lesbar.tables.recipe import Recipe, Unit
from lesbar.tables.writing import check_output

if TYPE_CHECKING:
    import pandas as pd

_SENTENCES = "sentence.count"


def score(
    texts: Any,
    model: str | Path = "fast",
    *,
    text_column: Hashable | None = None,
    unit: Unit | None = None,
    per_sentence: bool = False,
    plugins: Iterable[str | Path] = (),
    spacy_model: str | Path | None = None,
    wordnet: str | Path | None = None,
    jobs: int | None = None,
    cache: bool = True,
) -> "pd.DataFrame":
    """The score of each text, its 90% interval, and the reason where there is none, with the caller's index.

    Takes what `featurize` takes, or its result. The options are those of the `score` command.
    """
    import pandas as pd

    scorer = Scorer(_load(model), unit or "text", per_sentence, tuple(plugins), spacy_model, wordnet)
    if isinstance(texts, pd.DataFrame):
        from lesbar.tables.numerals import numbers

        check_names(texts.columns, [*SCORES, NOTE], False)
        recipe = Recipe.from_json(texts.attrs["lesbar"]) if "lesbar" in texts.attrs else None
        if names := _stored_columns(scorer, texts.columns, recipe, lambda: [numbers(texts, _SENTENCES)]):
            strings = Texts.of(texts, text_column).strings if scorer.model.reads_text else None
            rows = scorer.predict(np.array([numbers(texts, name) for name in names]).T, names, strings)
            return Texts([], texts.index, texts).joined([rows])
        scorer = replace(scorer, unit=unit or (recipe.unit if recipe else "text"))
    given = Texts.of(texts, text_column)
    check_names(given.columns, (), per_sentence)
    with progress_bar(len(given.strings), "text") as advance:
        return given.joined(scorer.rows(given.strings, Execution(jobs, cache, progress=advance)))


def score_file(
    source: str | Path,
    out: str | Path | None = None,
    model: str | Path = "fast",
    *,
    text_column: str | None = None,
    sheet: str | None = None,
    unit: Unit | None = None,
    per_sentence: bool = False,
    plugins: Iterable[str | Path] = (),
    spacy_model: str | Path | None = None,
    wordnet: str | Path | None = None,
    jobs: int | None = None,
    cache: bool = True,
    scheduler: str | None = None,
) -> str | Path:
    """The `score` command: stream a corpus or a matrix into a table of scores or a page, and return where that is."""
    scorer = Scorer(_load(model), unit or "text", per_sentence, tuple(plugins), spacy_model, wordnet)
    model_file = locate(model)
    if out is not None and Path(out).is_file():
        check_output(out, [model_file], suffixes=[])
    if out is not None and Path(out).suffix.lower() in (".html", ".htm"):
        from lesbar.api.marking import write_page

        write_page(scorer, str(model), source, out, text_column, sheet, Execution(jobs, cache))
        return out
    task = _Scoring(scorer, unit, stamp([model_file]))
    return Conversion(task, "scores", text_column, sheet).run(source, out, Execution(jobs, cache), scheduler)


def _load(model: str | Path) -> Model:
    return _loaded(model, stamp([locate(model)]))


@lru_cache(maxsize=2)
def _loaded(model: str | Path, stamp: str) -> Model:
    """Kept while its file is unchanged, as loading takes longer than scoring a sentence."""
    return load(model)


def _stored_columns(
    scorer: Scorer, present: Collection[object], recipe: Recipe | None, sentence_counts: Callable[[], Iterable[Values]]
) -> list[str] | None:
    """The columns of a matrix to predict from; None if the texts have to be read."""
    names = scorer.stored_columns(present)
    if not names:
        return None
    if not (recipe and recipe.unit == "sentence"):  # a row may hold several sentences
        if scorer.per_sentence:
            return None
        by_sentence = scorer.model.recipe.unit == "sentence"
        if by_sentence and (_SENTENCES not in present or any((n > 1).any() for n in sentence_counts())):
            return None
    if recipe:
        # Columns that the user added to the matrix have no declaration.
        own = tuple(column for column in scorer.model.recipe.columns if column.name not in recipe.names)
        scorer.model.check(replace(recipe, columns=recipe.columns + own))
    return names


@dataclass(frozen=True)
class _Scoring:
    scorer: Scorer
    unit: Unit | None  # as the caller gave it
    model_stamp: str

    def start(self, corpus: Corpus, execution: Execution) -> tuple[Recipe | None, Iterator[pa.Table]]:
        present, recipe = set(corpus.schema.names), corpus.recipe
        check_names(present, [*SCORES, NOTE], False)
        counts = (_numbers(batch, [_SENTENCES]) for batch in corpus.batches())
        if names := _stored_columns(self.scorer, present, recipe, lambda: counts):
            return recipe, self._from_matrix(corpus, names, execution)
        check_names(present, (), self.scorer.per_sentence)
        scorer = self.scorer
        if recipe and not self.unit:
            scorer = replace(scorer, unit=recipe.unit)
        scorer.plan.recipe(corpus.text_column)  # fails before anything is written
        tables = joined_tables(corpus, lambda texts: scorer.rows(texts, execution))
        # A text's features do not describe the rows of its sentences.
        return None if scorer.per_sentence else recipe, tables

    def _from_matrix(self, corpus: Corpus, names: list[str], execution: Execution) -> Iterator[pa.Table]:
        for batch in corpus.batches():
            texts = corpus.texts(batch) if self.scorer.model.reads_text else None
            yield extended(batch, self.scorer.predict(_numbers(batch, names), names, texts))
            execution.progress(len(batch))

    def fingerprint(self) -> str | None:
        computable = all(column.version for column in self.scorer.model.recipe.columns)
        features = fingerprint(self.scorer.plan) if computable else None
        return features and digest(features, self.model_stamp, f"{self.unit} {self.scorer.per_sentence}")


def _numbers(batch: pa.Table, names: list[str]) -> Values:
    if all(batch.schema.field(name).type == pa.float64() for name in names):
        return np.array([floats(batch[name]) for name in names]).T
    from lesbar.tables.numerals import numbers

    frame = batch.to_pandas(ignore_metadata=True)
    return np.array([numbers(frame, name) for name in names]).T
