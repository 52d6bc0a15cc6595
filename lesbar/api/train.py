"""`train`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from lesbar.api.featurize import featurize
from lesbar.errors import LesbarError, log
from lesbar.learning.matrices import FeatureMatrix, MatrixSource, files_of, open_matrix
from lesbar.learning.splitting import rated_rows
from lesbar.learning.targets import Order, Target, with_column
from lesbar.models.base import Regressor
from lesbar.models.columns import LENGTHS
from lesbar.models.dataset import Dataset, Indices
from lesbar.models.evaluation import members
from lesbar.models.files import Model
from lesbar.models.linear import LengthRegressor
from lesbar.models.registry import make_regressors
from lesbar.tables.formats import format_of
from lesbar.tables.recipe import RowUnit
from lesbar.tables.writing import check_output

Output = str | PathLike[str] | None
MIN_ROWS = 5
SENTENCES = "sentence.count"
MOSTLY = 0.9  # a set of rated sentences has a few that are split in two


def train(
    matrix: MatrixSource,
    target: str,
    *,
    model: str = "gp",
    output: Output = None,
    features: str | Sequence[str] | None = None,
    params: Mapping[str, Any] | None = None,
    order: Order = None,
    label_pattern: str | None = None,
    scale: tuple[float, float] | None = None,
    seed: int = 0,
    sheet: str | None = None,
    text_column: str | None = None,
) -> Model:
    """Fit `model` to the column `target`, and write it to `output` if given.

    `params` maps "MODEL.NAME" to values. `scale` holds the lowest and highest possible rating, which bound the scores.
    `order` lists a target's labels from the lowest, and `label_pattern` cuts them out of its cells.
    """
    if "," in model:
        raise LesbarError(f"Train one model at a time, or their average: --model {model.replace(',', '+')}.")
    regressor = make_regressors([model], params or {}, seed)[model]
    if output is not None:
        check_output(Path(output), files_of(matrix), suffixes=())
        if str(output) == "-" or format_of(Path(output)):
            raise LesbarError(f"{output} is no name for a model file. Choose one like mine.lesbar.")
    source = open_matrix(matrix, features, exclude=[target], sheet=sheet, text_column=text_column)
    data, rows = rated_rows(source, Target(target, order, label_pattern))
    check_usable({model: regressor}, data, len(data))
    scale = _scale(data, scale)
    recipe, target = replace(source.recipe, unit=_unit(source, data, rows)), with_column(source.frame, target)[1]
    del source  # a large matrix need not stay in memory twice
    data = data.select(regressor.reads(data.columns))
    trained = Model(
        model,
        regressor.learn_target(data),
        replace(recipe, columns=data.columns),
        target,
        scale,
        regressor.reads_text,
        {"rows": len(data), "seed": seed, "params": {key: str(value) for key, value in (params or {}).items()}},
        labels=data.labels.names if data.labels else (),
        ordered=bool(data.labels and data.labels.ordered),
    )
    if output is not None:
        trained.save(output)
        log.info(f"Trained {model} on {len(data):,} rows and {len(data.columns):,} features: {output}")
    return trained


def _scale(data: Dataset, given: tuple[float, float] | None) -> tuple[float, float] | None:
    if data.labels:
        if given:
            raise LesbarError("--scale is for ratings, and the target has labels. Leave it out.")
        return (1, len(data.labels.names)) if data.labels.ordered else None
    if given and not given[0] <= data.ratings.min() <= data.ratings.max() <= given[1]:
        found = f"{data.ratings.min():g} to {data.ratings.max():g}"
        raise LesbarError(f"The ratings run from {found}, beyond the scale {given[0]:g} to {given[1]:g}. Widen it.")
    return given


def _unit(matrix: FeatureMatrix, data: Dataset, rows: Indices) -> RowUnit:
    """Whether the model rates sentences or texts. The rows decide, so that the matrix's format cannot."""
    if SENTENCES in matrix.frame:
        counts = matrix.column(SENTENCES)[rows]
    elif data.texts is not None:
        sample = [text[:2000] for text in data.texts[:: len(data) // 500 + 1]]
        counts = featurize(sample, SENTENCES, jobs=1, cache=False)[SENTENCES].to_numpy()
    else:
        log.warning(
            f"The matrix has neither texts nor {SENTENCES}, so each row is taken to be one {matrix.recipe.unit}."
        )
        return matrix.recipe.unit
    single = np.mean(counts <= 1)
    if single >= MOSTLY:
        log.info(f"{single:.0%} of the rows are single sentences, so the model scores a text sentence by sentence.")
        return "sentence"
    log.info(f"{1 - single:.0%} of the rows have several sentences, so the model scores each text as a whole.")
    return "text"


def check_usable(regressors: Mapping[str, Regressor], data: Dataset, training_rows: int) -> None:
    if training_rows < MIN_ROWS:
        raise LesbarError(f"A model needs {MIN_ROWS} rated rows to learn from, not {training_rows}. Rate more texts.")
    for name, regressor in regressors.items():
        if regressor.reads_text and data.texts is None:
            raise LesbarError(f"The model {name} reads the text. Name its column with --text-column.")
        if any(isinstance(m, LengthRegressor) and not len(m.reads(data.columns)) for m in members(regressor)):
            raise LesbarError(f"The model {name} needs {' or '.join(LENGTHS)}. Add one of them to the features.")
