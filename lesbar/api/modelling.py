"""`evaluate` and `train`."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from lesbar.api.designs import cross_validation, rated_rows, separate_test
from lesbar.api.matrices import MatrixSource, files_of, open_matrix
from lesbar.errors import LesbarError
from lesbar.models.base import Regressor
from lesbar.models.columns import LENGTHS
from lesbar.models.evaluation import Shuffler, members, predict_held_out
from lesbar.models.files import Model
from lesbar.models.linear import LengthRegressor
from lesbar.models.metrics import judge
from lesbar.models.rated import Rated
from lesbar.models.registry import make_regressors
from lesbar.models.results import Evaluation
from lesbar.reports.formats import SUFFIXES
from lesbar.tables.columns import find_column
from lesbar.tables.formats import format_of
from lesbar.tables.writing import check_output, open_writer

log = logging.getLogger("lesbar")
Output = str | PathLike[str] | None
BASELINE = "length"
MIN_ROWS = 5


def train(
    matrix: MatrixSource,
    target: str,
    *,
    model: str = "gp",
    output: Output = None,
    features: str | Sequence[str] | None = None,
    params: Mapping[str, Any] | None = None,
    scale: tuple[float, float] | None = None,
    seed: int = 0,
    sheet: str | None = None,
    text_column: str | None = None,
) -> Model:
    """Fit `model` to the column `target`, and write it to `output` if given.

    `params` maps "MODEL.NAME" to values. `scale` holds the lowest and highest possible rating, which bound the scores.
    """
    if "," in model:
        raise LesbarError(f"Train one model at a time, or their average: --model {model.replace(',', '+')}.")
    regressor = make_regressors([model], params or {}, seed)[model]
    if output is not None:
        check_output(Path(output), files_of(matrix), suffixes=())
        if str(output) == "-" or format_of(Path(output)):
            raise LesbarError(f"{output} is no name for a model file. Choose one like mine.lesbar.")
    predictors = open_matrix(matrix, features, exclude=[target], sheet=sheet, text_column=text_column)
    rated, _ = rated_rows(predictors, target)
    recipe, target = predictors.recipe, find_column(predictors.frame.columns, target)
    del predictors  # a large matrix need not stay in memory twice
    _check_usable({model: regressor}, rated, len(rated))
    if scale and not scale[0] <= rated.ratings.min() <= rated.ratings.max() <= scale[1]:
        found = f"{rated.ratings.min():g} to {rated.ratings.max():g}"
        raise LesbarError(f"The ratings run from {found}, beyond the scale {scale[0]:g} to {scale[1]:g}. Widen it.")
    rated = rated.select(regressor.reads(rated.columns))
    trained = Model(
        model,
        regressor.learn(rated),
        replace(recipe, columns=rated.columns),
        target,
        scale,
        regressor.reads_text,
        {"rows": len(rated), "seed": seed, "params": {key: str(value) for key, value in (params or {}).items()}},
    )
    if output is not None:
        trained.save(output)
        log.info(f"Trained {model} on {len(rated):,} rows and {len(rated.columns):,} features: {output}")
    return trained


def evaluate(
    matrix: MatrixSource,
    target: str,
    *,
    model: str | Sequence[str] = "gp",
    features: str | Sequence[str] | None = None,
    params: Mapping[str, Any] | None = None,
    folds: int = 5,
    seed: int = 0,
    group_column: str | None = None,
    fold_column: str | None = None,
    test: MatrixSource | None = None,
    predictions: Output = None,
    output: Output = None,
    sheet: str | None = None,
    text_column: str | None = None,
) -> Evaluation:
    """Compare models, and the length baseline, on rows that they have not seen.

    The folds are shuffled, keep the groups of `group_column` whole, or are given by `fold_column`; or the models learn
    from all of `matrix` and are judged on `test`. `predictions` names a table to write, and `output` a report.
    """
    if sum(option is not None for option in (group_column, fold_column, test)) > 1:
        raise LesbarError("Give only one of --group-column, --fold-column and --test.")
    names = [name.strip() for name in (model.split(",") if isinstance(model, str) else model)]
    regressors = make_regressors([name for name in names if name != BASELINE], params or {}, seed)
    for path, suffixes in ((predictions, None), (output, SUFFIXES)):
        if path is not None:
            check_output(Path(path), files_of(matrix, test), suffixes=suffixes)
    source = open_matrix(
        matrix, features, exclude=[target, group_column, fold_column], sheet=sheet, text_column=text_column
    )
    if test is None:
        design = cross_validation(source, target, folds, seed, group_column, fold_column)
    else:
        design = separate_test(source, open_matrix(test, features, text_column=text_column), target)
    _check_usable(regressors, design.rated, min(len(training) for training, _ in design.splits))

    shuffler = Shuffler.for_first(regressors, seed) if output is not None else None
    predicted = predict_held_out(regressors, design.rated, design.splits, shuffler)
    predicted |= predict_held_out({BASELINE: LengthRegressor()}, design.lengths, design.splits)
    held = design.rated.rows(design.held)
    evaluation = Evaluation(
        target=find_column(source.frame.columns, target),
        split=design.description,
        rows=design.rows,
        left_out=design.size - len(held),
        ratings=held.ratings,
        texts=None if held.texts is None else list(held.texts),
        folds=design.folds,
        models={
            name: judge(held.ratings, mean[design.held], sd[design.held], design.folds, design.groups, seed)
            for name, (mean, sd) in predicted.items()
        },
        importance=shuffler.importance() if shuffler else None,
    )
    if predictions is not None:
        _write_predictions(evaluation, Path(predictions))
    if output is not None:
        from lesbar.reports.evaluation import write

        write(evaluation, output)
    return evaluation


def _check_usable(regressors: Mapping[str, Regressor], rated: Rated, training_rows: int) -> None:
    if training_rows < MIN_ROWS:
        raise LesbarError(f"A model needs {MIN_ROWS} rated rows to learn from, not {training_rows}. Rate more texts.")
    for name, regressor in regressors.items():
        if regressor.reads_text and rated.texts is None:
            raise LesbarError(f"The model {name} reads the text. Name its column with --text-column.")
        if any(isinstance(m, LengthRegressor) and not len(m.reads(rated.columns)) for m in members(regressor)):
            raise LesbarError(f"The model {name} needs {' or '.join(LENGTHS)}. Add one of them to the features.")


def _write_predictions(evaluation: Evaluation, path: Path) -> None:
    table = np.full((len(evaluation.models), len(evaluation.rows) + evaluation.left_out), np.nan)
    table[:, evaluation.rows] = [result.mean for result in evaluation.models.values()]
    with open_writer(path) as writer:
        writer.write(pa.table(dict(zip(evaluation.models, table, strict=True))))
