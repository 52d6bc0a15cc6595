"""Which rows of a matrix the models learn from, and which they are judged on."""

import logging
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from lesbar.api.matrices import Predictors
from lesbar.api.rows import PLACE_COLUMNS
from lesbar.errors import LesbarError
from lesbar.models.columns import LENGTHS, describe
from lesbar.models.evaluation import Split
from lesbar.models.files import differences
from lesbar.models.folds import shuffled, splits
from lesbar.models.rated import Indices, Rated
from lesbar.tables.columns import find_column

log = logging.getLogger("lesbar")
SOURCE_ROW = PLACE_COLUMNS[0]


@dataclass(frozen=True)
class Design:
    description: str
    rated: Rated
    lengths: Rated  # the same rows for the baseline, which `--features` does not affect
    splits: list[Split]
    held: Indices  # the rows of `rated` that are judged; the fields below have one entry for each
    rows: Indices  # where they stand in their matrix
    folds: Indices
    groups: Indices  # rows that depend on each other share a number
    size: int  # of their matrix


def rated_rows(predictors: Predictors, target: str) -> tuple[Rated, Indices]:
    """The rows that have a target, and where they stand."""
    ratings = predictors.column(target)
    rows = np.flatnonzero(~np.isnan(ratings))
    if len(rows) == 0:
        raise LesbarError(f"No row has a value in the column '{target}'. Name the column that holds the ratings.")
    rated = Rated(predictors.values(), ratings, predictors.recipe.columns, predictors.texts())
    if len(rows) == len(rated):
        return rated, rows
    log.warning(f"Left out {len(rated) - len(rows):,} of {len(rated):,} rows that have no '{target}'.")
    return rated.rows(rows), rows


def cross_validation(
    predictors: Predictors, target: str, count: int, seed: int, group_column: str | None, fold_column: str | None
) -> Design:
    rated, rows = rated_rows(predictors, target)
    frame = predictors.frame
    groups = _sources(frame, rated, rows) if group_column is None else _labels(frame, group_column, rows)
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
    lengths = _lengths(predictors, target, rated, rows)
    everything, size = np.arange(len(rated)), len(frame)
    return Design(description, rated, lengths, list(splits(folds)), everything, rows, folds, groups, size)


def separate_test(training: Predictors, test: Predictors, target: str) -> Design:
    if changes := differences(training.recipe, test.recipe):
        raise LesbarError(f"The test matrix has other features: {'; '.join(changes)}. Featurize both in the same way.")
    test = replace(test, recipe=replace(test.recipe, columns=training.recipe.columns))
    (learnt, learnt_rows), (judged, rows) = rated_rows(training, target), rated_rows(test, target)
    rated = _stacked(learnt, judged)
    lengths = _stacked(_lengths(training, target, learnt, learnt_rows), _lengths(test, target, judged, rows))
    known, held = np.split(np.arange(len(rated)), [len(learnt)])
    identities = rated.identities()
    if seen := np.isin(identities[held], identities[known]).sum():
        log.warning(f"{seen:,} of the {len(held):,} test rows are also training rows, which flatters every model.")
    folds = np.zeros(len(held), dtype=np.intp)
    return Design(
        "a test set", rated, lengths, [(known, held)], held, rows, folds, judged.identities(), len(test.frame)
    )


def _stacked(top: Rated, bottom: Rated) -> Rated:
    if top.columns != bottom.columns:
        top, bottom = (part.select(np.arange(0)) for part in (top, bottom))
    texts = None if top.texts is None or bottom.texts is None else [*top.texts, *bottom.texts]
    return Rated(np.vstack([top.values, bottom.values]), np.hstack([top.ratings, bottom.ratings]), top.columns, texts)


def _sources(frame: pd.DataFrame, rated: Rated, rows: Indices) -> Indices:
    """Copies of a text belong together. So do its sentences, if `--per-sentence` gave them all its rating."""
    identities = rated.identities()
    if SOURCE_ROW not in frame:
        return identities
    sources = frame[SOURCE_ROW].to_numpy()[rows]
    sentences = pd.DataFrame({"identity": identities, "rating": rated.ratings}).groupby(sources, dropna=False)
    if sentences["rating"].nunique().max() > 1:
        return identities
    return pd.factorize(sentences["identity"].agg(tuple).loc[sources])[0]


def _labels(frame: pd.DataFrame, column: str, rows: Indices) -> Indices:
    """The column's distinct values, numbered in their natural order."""
    cells = frame[find_column(frame.columns, column)].iloc[rows].astype("string").str.strip().fillna("")
    if (cells == "").any():
        raise LesbarError(f"Column '{column}', row {rows[(cells == '').argmax()] + 1:,} is empty. Fill it in.")
    return pd.Index(sorted(set(cells), key=lambda label: (len(label), label))).get_indexer(cells)


def _lengths(predictors: Predictors, target: str, rated: Rated, rows: Indices) -> Rated:
    """The matrix's own measure of length, else the letters of the text, else nothing: the baseline is then the mean."""
    names = [name for name in LENGTHS if name in predictors.frame and name != target.lower()][:1]
    if names:
        return replace(rated, values=predictors.column(names[0])[rows, None], columns=describe(names))
    if rated.texts is None:
        log.warning("The matrix has neither texts nor their lengths, so the baseline `length` predicts the mean.")
        return rated.select(np.arange(0))
    letters = np.array([[sum(map(str.isalpha, text))] for text in rated.texts], dtype=np.float64)
    return replace(rated, values=letters, columns=describe(LENGTHS[:1]))
