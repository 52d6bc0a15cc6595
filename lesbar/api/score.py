"""Texts or a matrix to complexity scores."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Unpack

import numpy as np

from lesbar.engine.options import FeatureFileOptions, FeatureOptions, Options
from lesbar.engine.plan import Plan, Selection
from lesbar.errors import LesbarError
from lesbar.features.catalog import Selectors
from lesbar.models.files import Model, locate
from lesbar.resources.home import digest, sha256
from lesbar.runs.files import run_on_files
from lesbar.runs.frames import run_on_frame
from lesbar.runs.rows import Input, Output, Rows, Task, copied_columns, joined, output_recipe, paired, with_unit
from lesbar.scoring.scorer import NOTE, Scorer, load_model
from lesbar.scoring.stored_features import StoredFeatures, columns_read
from lesbar.tables.folders import Sources
from lesbar.tables.recipe import Recipe
from lesbar.tables.writing import check_output


def score(
    texts: Any,
    model: str | Path | Model = "fast",
    *,
    features: Selectors | None = None,
    **keywords: Unpack[FeatureOptions],
) -> Any:
    """The score of each text, its 90% interval, and the reason where there is none.

    Takes what `featurize` takes, or its result, and gives the same kind of frame. `model` may be what `train` returns.
    The options are those of the `score` command.
    """
    options = Options.of(keywords, FeatureOptions)
    task = _Scoring(Scorer(load_model(model), options), _selection(features, options))
    return run_on_frame(task, texts, options, columns_read(task.scorer))


def score_file(
    source: Sources,
    out: str | Path | None = None,
    model: str | Path | Model = "fast",
    *,
    features: Selectors | None = None,
    shard: str | None = None,
    **keywords: Unpack[FeatureFileOptions],
) -> str | Path:
    """The `score` command: stream a corpus or a matrix into a table of scores or a page, and return where that is."""
    options = Options.of(keywords, FeatureFileOptions, shard=shard)
    scorer, model_files = Scorer(load_model(model), options), [] if isinstance(model, Model) else [locate(model)]
    if out is not None and Path(out).is_file():
        check_output(out, model_files, suffixes=[])
    if out is not None and Path(out).suffix.lower() in (".html", ".htm"):
        from lesbar.scoring.checking import write_page

        if features is not None or options.keep is not None:
            raise LesbarError("A page has no columns. Leave out --features and --keep, or write a table.")
        if shard is not None:
            raise LesbarError("--shard gives a folder of Parquet parts, not a page. Name a folder with -o.")
        write_page(scorer, model.name if isinstance(model, Model) else str(model), source, out)
        return out
    task = _Scoring(scorer, _selection(features, options), sha256(model_files[0]) if model_files else None)
    request = repr([task.model_digest, *(column.name for column in task.features.columns)])
    return run_on_files(task, source, out, "scores", options, request)


def _selection(features: Selectors | None, options: Options) -> Selection:
    return Selection() if features is None else Selection.of(features, options.plugins)


@dataclass(frozen=True)
class _Scoring(Task):
    scorer: Scorer
    features: Selection  # to be written before the scores
    model_digest: str | None = None

    def start(self, given: Input, options: Options) -> tuple[Recipe | None, Iterator[Output]]:
        scorer = replace(self.scorer, options=with_unit(options, given))
        features = Plan(self.features, scorer.options)
        copied = copied_columns(given, options, [*features.names, *scorer.names, *scorer.remark_names])
        if not features.names and (stored := StoredFeatures(given, scorer)).suffice():
            return output_recipe(given, copied, None, options), stored.scored(copied)
        _ = scorer.features.selection, given.text_column  # they fail before anything is written
        added = features.recipe(given.text_column) if features.names else None
        pairs = paired(given, partial(self._rows, scorer))
        return output_recipe(given, copied, added, options), joined(pairs, given, copied, options, NOTE)

    def _rows(self, scorer: Scorer, texts: Iterable[str]) -> Iterator[Rows]:
        names = [column.name for column in self.features.columns]
        for scored in scorer.score_texts(texts, self.features):
            batch, scores = scored.rows
            values = np.hstack([batch.values[:, : len(names)], scores.values])
            yield Rows(batch, scorer.options.per_sentence, [*names, *scorer.names], values, scorer.remarks(scores))

    def fingerprint(self) -> str | None:
        if not self.model_digest or self.features.plugins:
            return None
        read = Selection() if self.scorer.features.obstacle else self.scorer.features.selection
        values = Plan(self.features | read, self.scorer.options).fingerprint()
        return values and digest(values, self.model_digest, *(column.name for column in self.features.columns))
