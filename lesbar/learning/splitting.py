"""Which rows of a matrix the models learn from, and which they are judged on."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from lesbar.errors import LesbarError, log
from lesbar.learning.matrices import FeatureMatrix, describe
from lesbar.learning.targets import Target, with_column
from lesbar.models.columns import LENGTHS
from lesbar.models.dataset import Dataset, Indices, Labels, Split, shuffled, splits
from lesbar.models.scaling import Floats
from lesbar.runs.rows import PLACE_COLUMNS
from lesbar.tables.recipe import differences

SOURCE_ROW = PLACE_COLUMNS[0]


@dataclass(frozen=True)
class Trial:
    description: str
    data: Dataset
    lengths: Dataset  # the same rows for the baseline, which `--features` does not affect
    splits: list[Split]
    held: Indices  # the rows of `data` that are judged; the fields below have one entry for each
    rows: Indices  # where they stand in their matrix
    folds: Indices
    groups: Indices  # rows that depend on each other share a number


def rated_rows(matrix: FeatureMatrix, target: Target | str) -> tuple[Dataset, Indices]:
    """The rows that have a target and words, and where they stand."""
    target = Target(target) if isinstance(target, str) else target
    worded = matrix.has_words()
    data, rows = _usable(matrix, target.name, worded, *target.read(target.cells(matrix.frame), worded))
    _announce(target.name, data)
    return data, rows


def _usable(
    matrix: FeatureMatrix, name: str, worded: np.ndarray, ratings: Floats, labels: Labels | None
) -> tuple[Dataset, Indices]:
    rows = np.flatnonzero(~np.isnan(ratings))
    if len(rows) == 0:
        raise LesbarError(
            f"No row has a value in the column '{name}' and a text. Name the column of ratings or labels."
        )
    if len(empty := np.flatnonzero(~worded)):
        log.warning(f"Left out {len(empty):,} of {len(ratings):,} rows that have no words, first row {empty[0] + 1:,}.")
    if unrated := len(ratings) - len(rows) - len(empty):
        log.warning(f"Left out {unrated:,} of {len(ratings):,} rows that have no '{name}'.")
    data = Dataset(matrix.values(), ratings, matrix.recipe.columns, matrix.texts(), labels)
    data = data if len(rows) == len(data) else data.rows(rows)
    return replace(data, sources=_sources(matrix, data, rows)), rows


def _announce(name: str, data: Dataset) -> None:
    """A misspelt label shows here as a rare one."""
    if not data.labels:
        return
    if len(data.labels.names) < 2:
        raise LesbarError(f"All rows have the label '{data.labels.names[0]}' in '{name}', and a model needs two.")
    counts = np.bincount(data.ratings.astype(np.intp))
    counted = [f"{label} ({count:,})" for label, count in zip(data.labels.names, counts, strict=True)]
    if data.labels.ordered:
        log.info(f"'{name}' has the levels {' < '.join(counted)}.")
    else:
        log.info(f"'{name}' has the unordered labels {', '.join(counted)}. If they are levels, give --order.")
    if counts.min() == 1:
        log.warning(f"Only one row has the label '{data.labels.names[counts.argmin()]}'. Is it misspelt?")


def cross_validation(
    matrix: FeatureMatrix, target: Target, count: int, seed: int, group_column: str | None, fold_column: str | None
) -> Trial:
    data, rows = rated_rows(matrix, target)
    data = replace(data, copies=data.identities()) if data.texts else data  # each fold would find them again
    groups = data.groups() if group_column is None else _numbered(matrix.frame, group_column, rows)
    if fold_column is not None:
        folds = _numbered(matrix.frame, fold_column, rows)
        if folds.max() == 0:
            raise LesbarError(f"All rated rows have the same '{fold_column}', and it takes two folds to evaluate.")
        description = f"{folds.max() + 1} folds given by '{fold_column}'"
    else:
        if not 2 <= count <= groups.max() + 1:
            kind = "distinct rated texts" if group_column is None else f"groups in '{group_column}'"
            raise LesbarError(f"--folds is {count}, but must be from 2 to the number of {kind}, {groups.max() + 1}.")
        folds = shuffled(groups, count, seed, data.ratings.astype(np.intp) if data.labels else None)
        description = f"{folds.max() + 1} {'stratified' if data.labels else 'shuffled'} folds"
        description += f" grouped by '{group_column}'" if group_column else ""
    lengths = _lengths(matrix, target.name, data, rows)
    return Trial(description, data, lengths, list(splits(folds)), np.arange(len(data)), rows, folds, groups)


def separate_test(training: FeatureMatrix, test: FeatureMatrix, target: Target) -> Trial:
    if changes := differences(training.recipe, test.recipe):
        raise LesbarError(f"The test matrix has other features: {'; '.join(changes)}. Featurize both in the same way.")
    matrices = training, replace(test, recipe=replace(test.recipe, columns=training.recipe.columns))
    cells, worded = [target.cells(m.frame) for m in matrices], [m.has_words() for m in matrices]
    targets = [target.read(*pair) for pair in zip(cells, worded, strict=True)]
    if any(labels for _, labels in targets):  # both matrices must number them alike
        together = pd.concat([column[name].rename(target.name) for column, name in cells]).to_frame()
        numbers, labels = target.read((together, target.name), np.concatenate(worded))
        targets = [(part, labels) for part in np.split(numbers, [len(training.frame)])]
    (learnt, learnt_rows), (judged, rows) = (
        _usable(m, target.name, mask, *read) for m, mask, read in zip(matrices, worded, targets, strict=True)
    )
    data = _stacked(learnt, judged)
    _announce(target.name, data)
    lengths = _stacked(_lengths(training, target.name, learnt, learnt_rows), _lengths(test, target.name, judged, rows))
    known, held = np.split(np.arange(len(data)), [len(learnt)])
    identities = data.identities()
    if seen := np.isin(identities[held], identities[known]).sum():
        log.warning(f"{seen:,} of the {len(held):,} test rows are also training rows, which flatters every model.")
    folds = np.zeros(len(held), dtype=np.intp)
    return Trial("a test set", data, lengths, [(known, held)], held, rows, folds, judged.groups())


def _stacked(top: Dataset, bottom: Dataset) -> Dataset:
    if top.columns != bottom.columns:
        top, bottom = (part.select(np.arange(0)) for part in (top, bottom))
    return replace(
        top,
        values=np.vstack([top.values, bottom.values]),
        ratings=np.hstack([top.ratings, bottom.ratings]),
        texts=None if top.texts is None or bottom.texts is None else [*top.texts, *bottom.texts],
        sources=None if top.sources is None else np.hstack([top.sources, len(top) + bottom.groups()]),
    )


def _sources(matrix: FeatureMatrix, data: Dataset, rows: Indices) -> Indices | None:
    """A number per text, if `--per-sentence` gave each sentence its text's rating. Copies of a text share it.

    `source_row` starts again in each part, and users join and sort parts. So sentences count as of one text if they
    share it and the rating, unless their offsets prove otherwise.
    """
    if SOURCE_ROW not in matrix.frame:
        return None
    source, start, end = (
        matrix.column(name)[rows] if name in matrix.frame else np.full(len(rows), np.nan) for name in PLACE_COLUMNS
    )
    gap, same_rating = start[1:] - end[:-1], np.diff(data.ratings) == 0
    goes_on = (source[1:] == source[:-1]) & (gap >= 0)
    adjoins = goes_on & (gap <= 2)
    if np.sum(adjoins[:-1] & adjoins[1:] & ~same_rating[1:]) > len(rows) / 10:
        return None  # the rating changes within running text, so each sentence was rated by itself
    run = np.cumsum(np.r_[True, ~(goes_on & same_rating)])
    sentences = pd.DataFrame({"source": source, "rating": data.ratings, "start": start, "end": end, "run": run})
    # Runs of sentences are different texts if their first sentences all overlap.
    firsts = sentences.groupby("run")[["start", "end"]].transform("first")
    alike = firsts.groupby([source, data.ratings], dropna=False)
    sentences["run"] *= alike["start"].transform("max") < alike["end"].transform("min")
    texts = sentences.groupby(["source", "rating", "run"], dropna=False).ngroup().to_numpy()
    copies = pd.factorize(pd.Series(data.identities()).groupby(texts).agg(frozenset))[0]
    return pd.factorize(copies[texts])[0]


def _numbered(frame: pd.DataFrame, column: str, rows: Indices) -> Indices:
    """The column's distinct values, numbered in their natural order."""
    frame, column = with_column(frame, column)
    cells = frame[column].iloc[rows].astype("string").str.strip().fillna("")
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
