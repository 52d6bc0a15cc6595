"""`evaluate`."""

import logging
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from lesbar.api.matrices import MatrixSource, files_of, open_matrix
from lesbar.api.splitting import cross_validation, separate_test
from lesbar.api.train import check_usable
from lesbar.errors import LesbarError
from lesbar.models.evaluation import Shuffler, predict_held_out
from lesbar.models.linear import LengthRegressor
from lesbar.models.metrics import judge
from lesbar.models.registry import make_regressors
from lesbar.models.results import Evaluation
from lesbar.reports.formats import SUFFIXES
from lesbar.tables.columns import find_column
from lesbar.tables.writing import check_output, open_writer

log = logging.getLogger("lesbar")
Output = str | PathLike[str] | None
BASELINE = "length"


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
    check_usable(regressors, design.data, min(len(training) for training, _ in design.splits))

    shuffler = Shuffler.for_first(regressors, seed) if output is not None else None
    predicted = predict_held_out(regressors, design.data, design.splits, shuffler)
    predicted |= predict_held_out({BASELINE: LengthRegressor()}, design.lengths, design.splits)
    held = design.data.rows(design.held)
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


def _write_predictions(evaluation: Evaluation, path: Path) -> None:
    table = np.full((len(evaluation.models), len(evaluation.rows) + evaluation.left_out), np.nan)
    table[:, evaluation.rows] = [result.mean for result in evaluation.models.values()]
    with open_writer(path) as writer:
        writer.write(pa.table(dict(zip(evaluation.models, table, strict=True))))
