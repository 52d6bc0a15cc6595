"""`evaluate`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from lesbar.api.train import Output, check_usable
from lesbar.errors import LesbarError
from lesbar.learning.matrices import FeatureMatrix, MatrixSource, files_of, open_matrix
from lesbar.learning.splitting import Trial, cross_validation, separate_test
from lesbar.learning.targets import Order, Target, with_column
from lesbar.models.dataset import Dataset
from lesbar.models.evaluation import Fitted, importance, predict_held_out
from lesbar.models.linear import LengthRegressor
from lesbar.models.metrics import judge, judge_labels
from lesbar.models.registry import make_regressors
from lesbar.models.results import BASELINE, Evaluation, LabelResult, ModelResult
from lesbar.models.scaling import Floats
from lesbar.reports.formats import EVALUATION_PANELS, SUFFIXES, Layout
from lesbar.tables.writing import check_output, open_writer


def evaluate(
    matrix: MatrixSource,
    target: str,
    *,
    model: str | Sequence[str] = "gp",
    features: str | Sequence[str] | None = None,
    params: Mapping[str, Any] | None = None,
    order: Order = None,
    label_pattern: str | None = None,
    folds: int = 5,
    seed: int = 0,
    group_column: str | None = None,
    fold_column: str | None = None,
    test: MatrixSource | None = None,
    predictions: Output = None,
    output: Output = None,
    sheet: str | None = None,
    text_column: str | None = None,
    width: float | None = None,
    panel: str | None = None,
) -> Evaluation:
    """Compare models, and the length baseline, on rows that they have not seen.

    The folds are shuffled, keep the groups of `group_column` whole, or are given by `fold_column`; or the models learn
    from all of `matrix` and are judged on `test`. `predictions` names a table to write, and `output` a report.
    `order` lists a target's labels from the lowest, and `label_pattern` cuts them out of its cells.
    `width`, in centimetres, and `panel` lay out a figure.
    """
    if sum(option is not None for option in (group_column, fold_column, test)) > 1:
        raise LesbarError("Give only one of --group-column, --fold-column and --test.")
    names = [name.strip() for name in (model.split(",") if isinstance(model, str) else model)]
    regressors = make_regressors([name for name in names if name != BASELINE], params or {}, seed)
    for path, suffixes in ((predictions, None), (output, SUFFIXES)):
        if path is not None:
            check_output(Path(path), files_of(matrix, test), suffixes=suffixes)
    layout = Layout.of(None if output is None else Path(output), width, panel, EVALUATION_PANELS)
    excluded = [target, group_column, fold_column]
    judged = source = open_matrix(matrix, features, exclude=excluded, sheet=sheet, text_column=text_column)
    wanted = Target(target, order, label_pattern)
    if test is None:
        trial = cross_validation(source, wanted, folds, seed, group_column, fold_column)
    else:
        judged = open_matrix(test, features, exclude=[target], text_column=text_column)
        trial = separate_test(source, judged, wanted)
    check_usable(regressors, trial.data, min(len(training) for training, _ in trial.splits))

    fitted: Fitted = {}
    predicted = predict_held_out(regressors, trial.data, trial.splits, None if output is None else fitted)
    predicted |= predict_held_out({BASELINE: LengthRegressor()}, trial.lengths, trial.splits)
    held = trial.data.select(np.arange(0)).rows(trial.held)
    evaluation = Evaluation(
        target=with_column(judged.frame, target)[1],
        split=trial.description,
        rows=trial.rows,
        left_out=len(judged.frame) - len(held),
        ratings=held.ratings,
        texts=None if held.texts is None else list(held.texts),
        folds=trial.folds,
        models={name: _judge(held, outputs[trial.held], trial, seed) for name, outputs in predicted.items()},
        labels=held.labels,
        row_names=_row_names(judged.frame, trial.rows),
    )
    ranked = [evaluation.best, *(comparison.model for comparison in evaluation.comparisons)]
    if fitted and (best := next((n for n in ranked if n in regressors and not regressors[n].reads_text), None)):
        evaluation = replace(evaluation, importance=importance(best, regressors[best], fitted, trial.data, seed))
    if predictions is not None:
        with open_writer(Path(predictions)) as writer:
            writer.write(_predictions(evaluation, judged, wanted, fold_column))
    if output is not None:
        from lesbar.reports.evaluation import write

        write(evaluation, output, layout)
    return evaluation


def _row_names(frame: pd.DataFrame, rows: np.ndarray) -> list[str] | None:
    """From the first column with a name such as `id`, `Sentence_ID` or `file`."""
    names = [name for name in frame.columns if re.fullmatch(r"(?i)(.*[_ -])?id|file(name)?|datei(name)?", name)]
    return frame[names[0]].iloc[rows].convert_dtypes().astype("string").fillna("").tolist() if names else None


def _judge(held: Dataset, outputs: Floats, trial: Trial, seed: int) -> ModelResult | LabelResult:
    if held.labels:
        return judge_labels(held.ratings.astype(np.intp), outputs, held.labels.ordered, trial.folds, trial.groups, seed)
    return judge(held.ratings, outputs[:, 0], outputs[:, 1], trial.folds, trial.groups, seed)


def _predictions(evaluation: Evaluation, matrix: FeatureMatrix, target: Target, fold_column: str | None) -> pa.Table:
    """A row for each of the matrix: its own columns, the target, the fold and what each model said."""
    frame = matrix.frame.reset_index(drop=True)
    added: dict[str, Any] = {evaluation.target: evaluation.ratings, "fold": evaluation.folds + 1}
    if evaluation.labels is None:
        added |= {model: result.mean for model, result in evaluation.models.items()}
    else:
        labels = np.array(evaluation.labels.names)
        added[evaluation.target] = labels[evaluation.ratings.astype(np.intp)]
        for model, result in evaluation.models.items():
            added[model] = labels[result.predicted]
            added |= {f"{model}_p_{label}": p for label, p in zip(labels, result.probabilities.T, strict=True)}
    table = pd.DataFrame(added, evaluation.rows).astype({"fold": "Int64"}).reindex(frame.index)

    repeated = [evaluation.target] if target.pattern is None else []
    if fold_column is not None:
        given, name = with_column(frame, fold_column)
        table["fold"] = given[name]
        repeated += [name] if name == "fold" else []
    own = frame.drop(columns=[*matrix.features, *repeated], errors="ignore")
    own = own.rename(columns={name: f"input_{name}" for name in table})
    return pa.table({name: _array(column) for name, column in [*own.items(), *table.items()]})


def _array(column: pd.Series) -> pa.Array:
    try:
        return pa.array(column, from_pandas=True)
    except pa.ArrowException:  # a DataFrame's column may mix types
        return pa.array(column.astype("string"), from_pandas=True)
