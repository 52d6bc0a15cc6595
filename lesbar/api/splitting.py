"""Which rows of a matrix the models learn from, and which they are judged on."""

import logging
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from lesbar.api.matrices import FeatureMatrix, describe
from lesbar.api.rows import PLACE_COLUMNS
from lesbar.errors import LesbarError
from lesbar.models.columns import LENGTHS
from lesbar.models.dataset import Dataset, Indices, Split, shuffled, splits
from lesbar.tables.columns import find_column
from lesbar.tables.recipe import differences

log = logging.getLogger("lesbar")
SOURCE_ROW = PLACE_COLUMNS[0]


@dataclass(frozen=True)
class Design:
    description: str
    data: Dataset
    lengths: Dataset  # the same rows for the baseline, which `--features` does not affect
    splits: list[Split]
    held: Indices  # the rows of `rated` that are judged; the fields below have one entry for each
    rows: Indices  # where they stand in their matrix
    folds: Indices
    groups: Indices  # rows that depend on each other share a number
    size: int  # of their matrix


def rated_rows(matrix: FeatureMatrix, target: str) -> tuple[Dataset, Indices]:
    """The rows that have a target, and where they stand."""
    ratings = matrix.column(target)
    rows = np.flatnonzero(~np.isnan(ratings))
    if len(rows) == 0:
        raise LesbarError(f"No row has a value in the column '{target}'. Name the column that holds the ratings.")
    data = Dataset(matrix.values(), ratings, matrix.recipe.columns, matrix.texts())
    if len(rows) == len(data):
        return data, rows
    log.warning(f"Left out {len(data) - len(rows):,} of {len(data):,} rows that have no '{target}'.")
    return data.rows(rows), rows


def cross_validation(
    matrix: FeatureMatrix, target: str, count: int, seed: int, group_column: str | None, fold_column: str | None
) -> Design:
    data, rows = rated_rows(matrix, target)
    frame = matrix.frame
    groups = _sources(frame, data, rows) if group_column is None else _labels(frame, group_column, rows)
    if fold_column is not None:
        folds = _labels(frame, fold_column, rows)
        if folds.max() == 0:
            raise LesbarError(f"All rated rows have the same '{fold_column}', and it takes two folds to evaluate.")
        description = f"{folds.max() + 1} folds given by '{fold_column}'"
    else:
        if not 2 <= count <= groups.max() + 1:
            kind = "distinct rated texts" if group_column is None else f"groups in '{group_column}'"
            raise LesbarError(f"--folds is {count}, but must be from 2 to the number of {kind}, {groups.max() + 1}.")
        folds = shuffled(groups, count, seed)
        description = f"{count} shuffled folds" + (f" grouped by '{group_column}'" if group_column else "")
    lengths = _lengths(matrix, target, data, rows)
    everything, size = np.arange(len(data)), len(frame)
    return Design(description, data, lengths, list(splits(folds)), everything, rows, folds, groups, size)


def separate_test(training: FeatureMatrix, test: FeatureMatrix, target: str) -> Design:
    if changes := differences(training.recipe, test.recipe):
        raise LesbarError(f"The test matrix has other features: {'; '.join(changes)}. Featurize both in the same way.")
    test = replace(test, recipe=replace(test.recipe, columns=training.recipe.columns))
    (learnt, learnt_rows), (judged, rows) = rated_rows(training, target), rated_rows(test, target)
    data = _stacked(learnt, judged)
    lengths = _stacked(_lengths(training, target, learnt, learnt_rows), _lengths(test, target, judged, rows))
    known, held = np.split(np.arange(len(data)), [len(learnt)])
    identities = data.identities()
    if seen := np.isin(identities[held], identities[known]).sum():
        log.warning(f"{seen:,} of the {len(held):,} test rows are also training rows, which flatters every model.")
    folds = np.zeros(len(held), dtype=np.intp)
    return Design("a test set", data, lengths, [(known, held)], held, rows, folds, judged.identities(), len(test.frame))


def _stacked(top: Dataset, bottom: Dataset) -> Dataset:
    if top.columns != bottom.columns:
        top, bottom = (part.select(np.arange(0)) for part in (top, bottom))
    texts = None if top.texts is None or bottom.texts is None else [*top.texts, *bottom.texts]
    return Dataset(np.vstack([top.values, bottom.values]), np.hstack([top.ratings, bottom.ratings]), top.columns, texts)


def _sources(frame: pd.DataFrame, data: Dataset, rows: Indices) -> Indices:
    """Copies of a text belong together. So do its sentences, if `--per-sentence` gave them all its rating."""
    identities = data.identities()
    if SOURCE_ROW not in frame:
        return identities
    sources = frame[SOURCE_ROW].to_numpy()[rows]
    sentences = pd.DataFrame({"identity": identities, "rating": data.ratings}).groupby(sources, dropna=False)
    if sentences["rating"].nunique().max() > 1:
        return identities
    return pd.factorize(sentences["identity"].agg(tuple).loc[sources])[0]


def _labels(frame: pd.DataFrame, column: str, rows: Indices) -> Indices:
    """The column's distinct values, numbered in their natural order."""
    cells = frame[find_column(frame.columns, column)].iloc[rows].astype("string").str.strip().fillna("")
    if (cells == "").any():
        raise LesbarError(f"Column '{column}', row {rows[(cells == '').argmax()] + 1:,} is empty. Fill it in.")
    return pd.Index(sorted(set(cells), key=lambda label: (len(label), label))).get_indexer(cells)


def _lengths(matrix: FeatureMatrix, target: str, data: Dataset, rows: Indices) -> Dataset:
    """The matrix's own measure of length, else the letters of the text, else nothing: the baseline is then the mean."""
    names = [name for name in LENGTHS if name in matrix.frame and name != target.lower()][:1]
    if names:
        return replace(data, values=matrix.column(names[0])[rows, None], columns=describe(names))
    if data.texts is None:
        log.warning("The matrix has neither texts nor their lengths, so the baseline `length` predicts the mean.")
        return data.select(np.arange(0))
    letters = np.array([[sum(map(str.isalpha, text))] for text in data.texts], dtype=np.float64)
    return replace(data, values=letters, columns=describe(LENGTHS[:1]))
