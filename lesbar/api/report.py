"""`report`."""

import logging
from collections.abc import Sequence
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd

from lesbar.api.matrices import MatrixSource, Predictors, files_of, open_matrix
from lesbar.reports.formats import is_page
from lesbar.reports.page import counted
from lesbar.reports.survey import Variable, survey
from lesbar.tables.columns import find_column
from lesbar.tables.writing import check_output

log = logging.getLogger("lesbar")
LENGTH = "token.words"


def report(
    matrix: MatrixSource,
    out: str | PathLike[str],
    *,
    target: str | None = None,
    features: str | Sequence[str] | None = None,
    sheet: str | None = None,
) -> None:
    """Show how a matrix's features correlate with each other and with the column `target`.

    `out` ends in .html for a page, or in .png or .svg for a figure.
    """
    path = Path(out)
    as_page = is_page(path)
    check_output(path, files_of(matrix), suffixes=())
    predictors = open_matrix(matrix, features, exclude=[target], sheet=sheet)
    target = None if target is None else find_column(predictors.frame.columns, target)
    found = survey(
        "Feature matrix" if isinstance(matrix, pd.DataFrame) else Path(matrix).name,
        predictors.recipe.columns,
        predictors.column,
        target=None if target is None else Variable(target, predictors.column(target)),
        length=_length(predictors),
    )
    if as_page:
        from lesbar.reports.matrix_page import write
    else:  # matplotlib is slow to import
        from lesbar.reports.matrix_figure import write
    write(found, path)
    log.info(f"Reported on {counted(found.rows, 'row')} and {counted(len(found.features), 'varying feature')}: {out}")


def _length(predictors: Predictors) -> Variable | None:
    if LENGTH in predictors.frame:
        return Variable(LENGTH, predictors.column(LENGTH))
    if texts := predictors.texts():
        return Variable("words between spaces", np.array([len(text.split()) for text in texts], dtype=float))
    return None
