"""Texts to features."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from lesbar.api.files import Conversion, progress_bar
from lesbar.api.rows import Rows, Texts, check_names, joined_tables
from lesbar.engine.batch import fingerprint
from lesbar.engine.extraction import Execution, extract
from lesbar.engine.plan import Plan, Selection
from lesbar.features import catalog
from lesbar.features.catalog import Selectors
from lesbar.tables.reading import Corpus
from lesbar.tables.recipe import Recipe, Unit

if TYPE_CHECKING:
    import pandas as pd


def featurize(
    texts: Any,
    features: Selectors = "default",
    *,
    text_column: Hashable | None = None,
    unit: Unit = "text",
    per_sentence: bool = False,
    plugins: Iterable[str | Path] = (),
    spacy_model: str | Path | None = None,
    wordnet: str | Path | None = None,
    jobs: int | None = None,
    cache: bool = True,
) -> "pd.DataFrame":
    """The features of a text, an iterable or Series of texts, or a DataFrame, with the caller's index.

    A DataFrame keeps its columns, before the features. The options are those of the `featurize` command.
    """
    given = Texts.of(texts, text_column)
    task = _Featurizing(Plan.of(features, plugins, unit, per_sentence, spacy_model, wordnet))
    check_names(given.columns, task.plan.names, per_sentence)
    recipe = task.plan.recipe(None if given.frame is None and not per_sentence else str(given.column))
    with progress_bar(len(given.strings), "text") as advance:
        matrix = given.joined(task.rows(given.strings, Execution(jobs, cache, progress=advance)))
    # As one string, because pandas copies `attrs` deeply in every operation.
    matrix.attrs["lesbar"] = recipe.to_json()
    return matrix


def featurize_file(
    corpus: str | Path,
    out: str | Path | None = None,
    features: Selectors = "default",
    *,
    text_column: str | None = None,
    sheet: str | None = None,
    unit: Unit = "text",
    per_sentence: bool = False,
    plugins: Iterable[str | Path] = (),
    spacy_model: str | Path | None = None,
    wordnet: str | Path | None = None,
    jobs: int | None = None,
    cache: bool = True,
    scheduler: str | None = None,
) -> str | Path:
    """The `featurize` command: stream a corpus into a matrix, and return where that is."""
    task = _Featurizing(Plan.of(features, plugins, unit, per_sentence, spacy_model, wordnet))
    return Conversion(task, "features", text_column, sheet).run(corpus, out, Execution(jobs, cache), scheduler)


def list_features(features: Selectors = "default", *, plugins: Iterable[str | Path] = ()) -> list[dict[str, Any]]:
    """The declaration of each column that `featurize` gives for these options."""
    entries = []
    for column in Selection.of(features, plugins).columns:
        feature = None if column.provider else catalog.builtin()[column.name]
        entry = {name: value for name, value in vars(column).items() if name != "provider"}
        entry["source"] = feature.source if feature else column.provider
        entry["needs"], entry["sets"] = (sorted(feature.needs), sorted(feature.sets)) if feature else ([], [])
        entries.append(entry)
    return entries


@dataclass(frozen=True)
class _Featurizing:
    plan: Plan

    def rows(self, texts: Iterable[str], execution: Execution) -> Iterator[Rows]:
        for block in extract(texts, self.plan, execution):
            yield Rows(len(block.texts), self.plan.names, block.values, block if self.plan.per_sentence else None)

    def start(self, corpus: Corpus, execution: Execution) -> tuple[Recipe, Iterator[pa.Table]]:
        check_names(corpus.schema.names, self.plan.names, self.plan.per_sentence)
        return self.plan.recipe(corpus.text_column), joined_tables(corpus, lambda texts: self.rows(texts, execution))

    def fingerprint(self) -> str | None:
        return fingerprint(self.plan)
