"""`report`."""

import logging
from collections.abc import Sequence
from os import PathLike
from pathlib import Path

import numpy as np

from lesbar.errors import LesbarError
from lesbar.features import catalog
from lesbar.files.locations import as_path
from lesbar.learning.matrices import WORDS, FeatureMatrix, MatrixSource, files_of, open_matrix
from lesbar.learning.targets import Order, with_column
from lesbar.reports.formats import is_page
from lesbar.reports.page import counted
from lesbar.reports.survey import Variable, survey
from lesbar.tables.numerals import numbers
from lesbar.tables.writing import check_output

log = logging.getLogger("lesbar")


def report(
    matrix: MatrixSource,
    out: str | PathLike[str],
    *,
    target: str | None = None,
    order: Order = None,
    label_pattern: str | None = None,
    features: str | Sequence[str] | None = None,
    sheet: str | None = None,
) -> None:
    """Show how a matrix's features relate to each other and to `target`, a column of ratings or labels.

    `out` ends in .html for a page, or in .png or .svg for a figure. The options are those of the `report` command.
    """
    path = as_path(out)
    as_page = is_page(path)
    if target is None and (order or label_pattern):
        raise LesbarError("--order and --label-pattern describe a target. Name one with --target.")
    check_output(path, files_of(matrix), suffixes=())
    opened = open_matrix(matrix, features, exclude=[target], sheet=sheet)
    worded = opened.has_words()
    rows = slice(None) if worded.all() else worded
    if empty := int(np.count_nonzero(~worded)):
        log.warning(f"Left out {counted(empty, 'row')} without words.")
    length = _length(opened)
    wanted = None if target is None else _target(opened, target, order, label_pattern)
    builtin = catalog.builtin()
    found = survey(
        Path(matrix).name if isinstance(matrix, str | PathLike) else "Feature matrix",
        opened.recipe.columns,
        lambda name: numbers(opened.frame, name)[rows],
        target=wanted and wanted._replace(values=wanted.values[rows]),
        length=length and length._replace(values=length.values[rows]),
        length_dependent={name for name in opened.recipe.names if name in builtin and builtin[name].length_dependent},
    )
    if as_page:
        from lesbar.reports.matrix_page import write
    else:  # matplotlib is slow to import
        from lesbar.reports.matrix_figure import write
    write(found, path)
    log.info(f"Reported on {counted(found.rows, 'row')} and {counted(len(found.features), 'varying feature')}: {out}")


def _target(matrix: FeatureMatrix, target: str, order: Order, pattern: str | None) -> Variable:
    values, labels = matrix.target(target, order, pattern)
    name = str(with_column(matrix.frame, target)[1])
    return Variable(name, values, labels.names, labels.ordered) if labels else Variable(name, values)


def _length(matrix: FeatureMatrix) -> Variable | None:
    if WORDS in matrix.frame:
        return Variable(WORDS, matrix.column(WORDS))
    if texts := matrix.texts():
        return Variable("words between spaces", np.array([len(text.split()) for text in texts], dtype=float))
    return None
