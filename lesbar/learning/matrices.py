"""From a matrix, as a file or a DataFrame, to its predictors."""

import logging
import re
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import TypeAlias

import numpy as np
import pandas as pd

from lesbar.errors import LesbarError, listed, log
from lesbar.features import catalog
from lesbar.files.locations import as_path
from lesbar.learning.targets import Order, Target, with_column
from lesbar.models.columns import DIMENSION, undeclared
from lesbar.models.dataset import Labels
from lesbar.models.scaling import Floats
from lesbar.runs.frames import as_pandas
from lesbar.runs.rows import PLACE_COLUMNS
from lesbar.tables.columns import SAMPLE_ROWS, find_column, frame_text_column, plain
from lesbar.tables.folders import shards
from lesbar.tables.matrix import read_matrix
from lesbar.tables.numerals import numbers
from lesbar.tables.recipe import Column, Recipe

WORDS = "token.words"
_COLUMNS_AT_ONCE = 16  # single columns are slow to write into rows
_SURPRISAL = re.compile(r"surprisal\.\w+_(mean|max|sd)")
MatrixSource: TypeAlias = str | PathLike[str] | pd.DataFrame


@dataclass(frozen=True)
class FeatureMatrix:
    frame: pd.DataFrame  # every column of the matrix, with strings as labels
    recipe: Recipe  # the chosen columns only
    features: tuple[str, ...] = ()  # all that it has; the other columns came with the texts

    def values(self) -> Floats:
        values = np.empty((len(self.frame), len(self.recipe.columns)))
        for start in range(0, values.shape[1], _COLUMNS_AT_ONCE):
            names = self.recipe.names[start : start + _COLUMNS_AT_ONCE]
            values[:, start : start + len(names)] = np.transpose([numbers(self.frame, name) for name in names])
        return values

    def texts(self) -> list[str] | None:
        column = self.recipe.text_column
        return None if column is None else [text if isinstance(text, str) else "" for text in self.frame[column]]

    def column(self, name: Hashable) -> Floats:
        """Any numeric column, such as a rating, by its name in any letter case."""
        return numbers(self.frame, find_column(self.frame.columns, name))

    def target(self, name: str, order: Order = None, pattern: str | None = None) -> tuple[Floats, Labels | None]:
        """The ratings, or the number of each row's label and the labels. NaN if a row has none, or no words."""
        target = Target(name, order, pattern)
        return target.read(target.cells(self.frame), self.has_words())

    def has_words(self) -> np.ndarray:
        """False for an empty text, for a row of totals, and for a row that `featurize` skipped."""
        lettered = np.array([any(map(str.isalpha, text)) for text in self.texts() or ()])
        if not lettered.any():  # there are no texts, or they were blanked
            lettered = np.ones(len(self.frame), dtype=bool)
        if WORDS in self.features:
            return lettered & (self.column(WORDS) > 0)
        undefined, nothing = np.zeros(len(self.frame), dtype=int), np.ones(len(self.frame), dtype=bool)
        for values in map(self.column, self.features):
            undefined += np.isnan(values)
            nothing &= np.nan_to_num(values) == 0
        if self.recipe.text_column is None:  # an empty text has counts of 0, and nothing else is defined
            return ~(nothing & (undefined > 0))
        return lettered & (undefined < max(len(self.features), 1))


def open_matrix(
    matrix: MatrixSource,
    features: str | Sequence[str] | None = None,
    *,
    exclude: Collection[Hashable | None] = (),
    sheet: str | None = None,
    text_column: str | None = None,
) -> FeatureMatrix:
    """`features` picks among the matrix's features or names other columns. Those in `exclude` are never predictors."""
    if isinstance(matrix, str | PathLike):
        read = read_matrix(as_path(matrix), sheet)
        frame, recipe = read.frame, read.recipe
    else:
        given = as_pandas(matrix)
        frame, stored = given.rename(columns=str), given.attrs.get("lesbar")
        recipe = Recipe.from_json(stored) if stored else None
    recipe = recipe or Recipe(())
    present = _feature_columns(list(frame.columns), recipe)
    barred = {with_column(frame, str(name))[1] for name in exclude if name is not None}
    chosen = present if features is None else _choose(features, present, list(frame.columns))
    if not (columns := tuple(column for column in chosen if column.name not in barred)):
        raise LesbarError(
            "The matrix has no feature columns to use. Make it with `featurize`, or name columns with --features."
        )
    text_column = _text_column(frame.drop(columns=[column.name for column in present]), recipe, text_column)
    names = tuple(column.name for column in present)
    _announce_unused(frame, recipe, names, {*barred, *(column.name for column in columns), *PLACE_COLUMNS})
    return FeatureMatrix(frame, replace(recipe, columns=columns, text_column=text_column), names)


def files_of(*matrices: MatrixSource | None) -> list[Path]:
    """The files that these matrices are read from, which no output may replace."""
    paths = [as_path(matrix) for matrix in matrices if isinstance(matrix, str | PathLike)]
    return [file for path in paths for file in shards(path) or [path]]


def describe(names: Iterable[str]) -> tuple[Column, ...]:
    """The declaration of each name: the built-in one, or else a bare one."""
    builtin = catalog.builtin()
    return tuple(builtin[name].column if name in builtin else undeclared(name) for name in names)


def _feature_columns(names: list[str], recipe: Recipe) -> tuple[Column, ...]:
    """Those that the recipe declares, and those that their names give away, in the table's order.

    CSV and XLSX have no recipe, and one of format 1 has only what the last run of `featurize` added.
    """
    builtin, present = catalog.builtin(), set(names)
    # Format 1 does not record the sets.
    declared = {
        c.name: replace(c, sets=builtin[c.name].column.sets) if c.name in builtin else c for c in recipe.columns
    }
    return tuple(
        declared[name] if name in declared else describe([name])[0]
        for name in dict.fromkeys(names)
        if name in declared
        or name in builtin
        or ((match := DIMENSION.fullmatch(name)) and f"embedding.{match[1]}_0" in present)
        or _SURPRISAL.fullmatch(name)
    )


def _announce_unused(frame: pd.DataFrame, recipe: Recipe, features: Sequence[str], used: set[str]) -> None:
    """Name the columns that may be features under another name, or a plug-in's in a table without a recipe."""
    if gone := [name for name in recipe.names if name not in frame.columns]:
        log.warning(f"The matrix was made with features that it no longer has: {listed(gone, 5)}.")
    names, known = list(frame.columns), {*features, *used}
    first = names.index(features[0]) if features else len(names)
    head = frame.head(SAMPLE_ROWS)
    unused = [name for name in names if name not in known and _holds_numbers(head, name)]
    bare_names = {re.sub(r"[\W_]", "", name) for name in catalog.builtin()}
    # `featurize` puts the input's own columns first.
    suspect = any(
        names.index(name) > first or "." in name or re.sub(r"[\W_]", "", plain(name)) in bare_names for name in unused
    )
    if unused:
        log.log(
            logging.WARNING if suspect else logging.INFO,
            f"Not used as features: {listed(unused, 8)}. To use such a column, name it in --features.",
        )


def _holds_numbers(frame: pd.DataFrame, name: str) -> bool:
    try:
        return not np.isnan(numbers(frame, name)).all()
    except LesbarError:
        return False


def _choose(features: str | Sequence[str], columns: Sequence[Column], labels: list[str]) -> list[Column]:
    selectors = [part.strip() for part in features.split(",")] if isinstance(features, str) else list(features)
    taken = {column.name for column in columns} | {column.family for column in columns}
    others = {plain(label) for label in labels} - taken
    named = [find_column(labels, selector) for selector in selectors if plain(selector) in others]
    selected = [selector for selector in selectors if selector and plain(selector) not in others]
    return list(dict.fromkeys([*(catalog.expand(selected, columns) if selected else []), *describe(named)]))


def _text_column(inputs: pd.DataFrame, recipe: Recipe, wanted: str | None) -> str | None:
    if wanted is None and recipe.text_column in inputs.columns:
        return recipe.text_column
    try:
        found = str(frame_text_column(inputs, wanted))
    except LesbarError:
        if wanted is not None:
            raise
        return None
    # A matrix's only other column may well be a rating.
    worded = any(isinstance(cell, str) and len(cell.split()) > 1 for cell in inputs[found].head(SAMPLE_ROWS))
    return found if wanted is not None or worded else None
