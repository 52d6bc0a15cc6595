"""`train`."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from lesbar.api.matrices import MatrixSource, files_of, open_matrix
from lesbar.api.splitting import rated_rows
from lesbar.errors import LesbarError
from lesbar.models.base import Regressor
from lesbar.models.columns import LENGTHS
from lesbar.models.dataset import Dataset
from lesbar.models.evaluation import members
from lesbar.models.files import Model
from lesbar.models.linear import LengthRegressor
from lesbar.models.registry import make_regressors
from lesbar.tables.columns import find_column
from lesbar.tables.formats import format_of
from lesbar.tables.writing import check_output

log = logging.getLogger("lesbar")
Output = str | PathLike[str] | None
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
    data, _ = rated_rows(predictors, target)
    recipe, target = predictors.recipe, find_column(predictors.frame.columns, target)
    del predictors  # a large matrix need not stay in memory twice
    check_usable({model: regressor}, data, len(data))
    if scale and not scale[0] <= data.ratings.min() <= data.ratings.max() <= scale[1]:
        found = f"{data.ratings.min():g} to {data.ratings.max():g}"
        raise LesbarError(f"The ratings run from {found}, beyond the scale {scale[0]:g} to {scale[1]:g}. Widen it.")
    data = data.select(regressor.reads(data.columns))
    trained = Model(
        model,
        regressor.learn(data),
        replace(recipe, columns=data.columns),
        target,
        scale,
        regressor.reads_text,
        {"rows": len(data), "seed": seed, "params": {key: str(value) for key, value in (params or {}).items()}},
    )
    if output is not None:
        trained.save(output)
        log.info(f"Trained {model} on {len(data):,} rows and {len(data.columns):,} features: {output}")
    return trained


def check_usable(regressors: Mapping[str, Regressor], data: Dataset, training_rows: int) -> None:
    if training_rows < MIN_ROWS:
        raise LesbarError(f"A model needs {MIN_ROWS} rated rows to learn from, not {training_rows}. Rate more texts.")
    for name, regressor in regressors.items():
        if regressor.reads_text and data.texts is None:
            raise LesbarError(f"The model {name} reads the text. Name its column with --text-column.")
        if any(isinstance(m, LengthRegressor) and not len(m.reads(data.columns)) for m in members(regressor)):
            raise LesbarError(f"The model {name} needs {' or '.join(LENGTHS)}. Add one of them to the features.")
