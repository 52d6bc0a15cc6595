"""`report`."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd

from lesbar.errors import LesbarError, counted, log
from lesbar.features import catalog
from lesbar.files.locations import as_path
from lesbar.learning.matrices import WORDS, FeatureMatrix, MatrixSource, files_of, open_matrix
from lesbar.learning.targets import Order, with_column
from lesbar.reports import relation, results_table
from lesbar.reports.correlations import Floats, Ranks
from lesbar.reports.formats import MATRIX_PANELS, SUFFIXES, Layout, is_page
from lesbar.reports.relation import Variable
from lesbar.reports.survey import survey, varying
from lesbar.tables.formats import is_table
from lesbar.tables.numerals import numbers
from lesbar.tables.writing import check_output


def report(
    matrix: MatrixSource,
    out: str | PathLike[str],
    *,
    target: str | None = None,
    pair_column: str | None = None,
    order: Order = None,
    label_pattern: str | None = None,
    features: str | Sequence[str] | None = None,
    sheet: str | None = None,
    width: float | None = None,
    panel: str | None = None,
) -> None:
    """Show how a matrix's features relate to each other and to `target`, a column of ratings or labels.

    `out` ends in .html for a page, in .png, .svg or .pdf for a figure, or names a table for each feature's effect.
    The options are those of the `report` command.
    """
    path = as_path(out)
    as_table = str(out) == "-" or is_table(path)
    if not as_table and path.suffix.lower() not in SUFFIXES:
        raise LesbarError(
            f"Cannot write a report to '{out}'. Use .html for a page, .png, .svg or .pdf for a figure, "
            "or .csv or .xlsx for a table."
        )
    layout = Layout.of(path, width, panel, MATRIX_PANELS)
    if target is None and (order or label_pattern or pair_column or as_table):
        raise LesbarError("A table of effects, --order, --label-pattern and --pair-column need a --target. Name one.")
    check_output(path, files_of(matrix), suffixes=None if as_table else ())
    opened = open_matrix(matrix, features, exclude=[target, pair_column], sheet=sheet)
    worded = opened.has_words()
    rows = slice(None) if worded.all() else worded
    if empty := int(np.count_nonzero(~worded)):
        log.warning(f"Left out {counted(empty, 'row')} without words.")
    wanted = None
    if target is not None:
        wanted = _target(opened, target, order, label_pattern)
        wanted = (wanted if pair_column is None else _in_pairs(wanted, opened.frame, pair_column)).on(rows)
        relation.check(wanted)

    def read(name: str) -> Floats:
        return numbers(opened.frame, name)[rows]

    if as_table and wanted:
        columns, constant, values = varying(opened.recipe.columns, read)
        related = relation.relate(wanted, list(map(Ranks, values)), None)
        counts = {each: wanted.count(read(each.name)) if each.name in opened.frame else 0 for each in constant}
        results_table.write(columns, counts, related, path)
        effects = related.effects
        log.info(f"Wrote {effects.measure} (above 0: {effects.meaning}) of {counted(len(columns), 'feature')}: {out}")
        return
    length, builtin = _length(opened), catalog.builtin()
    found = survey(
        Path(matrix).name if isinstance(matrix, str | PathLike) else "Feature matrix",
        opened.recipe.columns,
        read,
        target=wanted,
        length=length and length.on(rows),
        length_dependent={name for name in opened.recipe.names if name in builtin and builtin[name].length_dependent},
    )
    if is_page(path):
        from lesbar.reports import matrix_page

        matrix_page.write(found, path)
    else:  # matplotlib is slow to import
        from lesbar.reports import matrix_figure

        matrix_figure.write(found, path, layout)
    log.info(f"Reported on {counted(found.rows, 'row')} and {counted(len(found.features), 'varying feature')}: {out}")


def _target(matrix: FeatureMatrix, target: str, order: Order, pattern: str | None) -> Variable:
    values, labels = matrix.target(target, order, pattern)
    name = str(with_column(matrix.frame, target)[1])
    return Variable(name, values, labels.names, labels.ordered) if labels else Variable(name, values)


def _in_pairs(target: Variable, frame: pd.DataFrame, pair_column: str) -> Variable:
    if not target.labels:  # such as 0 and 1, or two years
        codes, distinct = pd.factorize(target.values, sort=True)
        if len(distinct) > relation.MOST_LABELS:
            raise LesbarError(f"--pair-column compares labels, and '{target.name}' holds ratings. Leave it out.")
        target = Variable(target.name, np.where(codes < 0, np.nan, codes), [f"{value:.10g}" for value in distinct])
    frame, name = with_column(frame, pair_column)
    keys = frame[name].astype("string").str.strip().replace("", None)
    if name == "file" and target.name == "folder":  # original/a.txt goes with simple/a.txt
        keys = keys.str.replace(r"[^/]+/([^/]*)$", r"\1", regex=True)
    codes = pd.factorize(keys)[0]
    target = target._replace(pairs=np.where(codes < 0, np.nan, codes))
    complete = np.append(~np.isnan(target.cells(target.values)[:, 0]), False)
    used = np.count_nonzero(complete[codes] & ~np.isnan(target.values))
    if used and (alone := int((~np.isnan(target.values)).sum() - used)):
        log.warning(f"Left out {counted(alone, 'row')} whose '{name}' does not come with every label.")
    if used > complete.sum() * len(target.labels):
        log.info(f"Rows with the same '{name}' and label count once, with their mean.")
    return target


def _length(matrix: FeatureMatrix) -> Variable | None:
    if WORDS in matrix.frame:
        return Variable(WORDS, matrix.column(WORDS))
    if texts := matrix.texts():
        return Variable("words between spaces", np.array([len(text.split()) for text in texts], dtype=float))
    return None
