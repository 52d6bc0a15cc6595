"""Texts or a matrix to complexity scores."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from lesbar.engine.options import OnError, Options
from lesbar.engine.plan import Plan, Selection
from lesbar.errors import LesbarError
from lesbar.features.catalog import Selectors
from lesbar.models.files import Model, locate
from lesbar.resources.home import digest, stamp
from lesbar.runs.files import run_on_files
from lesbar.runs.frames import run_on_frame
from lesbar.runs.rows import Input, Output, copied_columns, joined, output_recipe, paired, with_unit
from lesbar.scoring import stored_features
from lesbar.scoring.scorer import NOTE, Scorer, load_model
from lesbar.tables.folders import Sources
from lesbar.tables.recipe import Recipe, RowUnit
from lesbar.tables.writing import check_output


def score(
    texts: Any,
    model: str | Path | Model = "fast",
    *,
    features: Selectors | None = None,
    text_column: Hashable | None = None,
    keep: str | Iterable[Hashable] | None = None,
    on_error: OnError = "stop",
    unit: RowUnit | None = None,
    per_sentence: bool = False,
    plugins: Iterable[str | Path] = (),
    spacy_model: str | Path | None = None,
    wordnet: str | Path | None = None,
    jobs: int | None = None,
    cache: bool = True,
) -> Any:
    """The score of each text, its 90% interval, and the reason where there is none.

    Takes what `featurize` takes, or its result, and gives the same kind of frame. `model` may be what `train` returns.
    The options are those of the `score` command.
    """
    options = Options.of(locals())
    task = _Scoring(_scorer(model, features, options))
    return run_on_frame(task, texts, options, stored_features.columns_read(task.scorer))


def score_file(
    source: Sources,
    out: str | Path | None = None,
    model: str | Path | Model = "fast",
    *,
    features: Selectors | None = None,
    text_column: str | None = None,
    sheet: str | None = None,
    keep: str | Iterable[str] | None = None,
    on_error: OnError = "stop",
    unit: RowUnit | None = None,
    per_sentence: bool = False,
    plugins: Iterable[str | Path] = (),
    spacy_model: str | Path | None = None,
    wordnet: str | Path | None = None,
    jobs: int | None = None,
    cache: bool = True,
    scheduler: str | None = None,
) -> str | Path:
    """The `score` command: stream a corpus or a matrix into a table of scores or a page, and return where that is."""
    options = Options.of(locals())
    scorer, model_files = _scorer(model, features, options), [] if isinstance(model, Model) else [locate(model)]
    if out is not None and Path(out).is_file():
        check_output(out, model_files, suffixes=[])
    if out is not None and Path(out).suffix.lower() in (".html", ".htm"):
        from lesbar.scoring.marking import write_page

        if features is not None or keep is not None:
            raise LesbarError("A page has no columns. Leave out --features and --keep, or write a table.")
        write_page(scorer, model.name if isinstance(model, Model) else str(model), source, out)
        return out
    return run_on_files(_Scoring(scorer, stamp(model_files) if model_files else None), source, out, "scores", options)


def _scorer(model: str | Path | Model, features: Selectors | None, options: Options) -> Scorer:
    return Scorer(
        load_model(model), options, Selection() if features is None else Selection.of(features, options.plugins)
    )


@dataclass(frozen=True)
class _Scoring:
    scorer: Scorer
    model_stamp: str | None = None

    def start(self, given: Input, options: Options) -> tuple[Recipe | None, Iterator[Output]]:
        scorer = self.scorer.under(with_unit(options, given))
        features = Plan(scorer.features, scorer.options)
        copied = copied_columns(given, options, [*features.names, *scorer.names, *scorer.remarks])
        if not features.names and stored_features.suffice(given, scorer):
            options = replace(options, per_sentence=False)  # the rows are sentences already
            pairs, added = stored_features.scored(given, scorer), None
        else:
            _ = scorer.selection, given.text_column  # they fail before anything is written
            pairs, added = paired(given, scorer.rows), features.recipe(given.text_column) if features.names else None
        return output_recipe(given, copied, added, options), joined(pairs, given, copied, options, NOTE)

    def fingerprint(self) -> str | None:
        if not self.model_stamp or self.scorer.features.plugins:
            return None
        plan = self.scorer.guard_plan if self.scorer.obstacle else self.scorer.plan
        values = plan.fingerprint()
        return values and digest(values, self.model_stamp, Plan(self.scorer.features, plan.options).fingerprint() or "")
