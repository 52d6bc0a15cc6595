"""From a matrix, as a file or a DataFrame, to its predictors."""

from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import TypeAlias

import numpy as np
import pandas as pd

from lesbar.errors import LesbarError
from lesbar.features import catalog
from lesbar.features.sets import LENGTH_AND_RARITY
from lesbar.models.columns import EMBEDDING, undeclared
from lesbar.models.scaling import Floats
from lesbar.tables.columns import find_column, frame_text_column, plain
from lesbar.tables.matrix import numbers, read_matrix
from lesbar.tables.reading import shards
from lesbar.tables.recipe import Column, Recipe, RowUnit

MatrixSource: TypeAlias = str | PathLike[str] | pd.DataFrame


@dataclass(frozen=True)
class FeatureMatrix:
    frame: pd.DataFrame  # every column of the matrix, with strings as labels
    recipe: Recipe  # the chosen columns only

    def values(self) -> Floats:
        values = np.empty((len(self.frame), len(self.recipe.columns)))
        for index, name in enumerate(self.recipe.names):
            values[:, index] = numbers(self.frame, name)
        return values

    def texts(self) -> list[str] | None:
        column = self.recipe.text_column
        return None if column is None else [text if isinstance(text, str) else "" for text in self.frame[column]]

    def column(self, name: Hashable) -> Floats:
        """Any numeric column, such as a rating, by its name in any letter case."""
        return numbers(self.frame, find_column(self.frame.columns, name))


Predictors = FeatureMatrix


def open_matrix(
    matrix: MatrixSource,
    features: str | Sequence[str] | None = None,
    *,
    exclude: Collection[Hashable | None] = (),
    sheet: str | None = None,
    text_column: str | None = None,
) -> FeatureMatrix:
    """`features` picks among the matrix's features or names other columns. Those in `exclude` are never predictors."""
    if isinstance(matrix, pd.DataFrame):
        frame, stored = matrix.rename(columns=str), matrix.attrs.get("lesbar")
        recipe = Recipe.from_json(stored) if stored else None
    else:
        read = read_matrix(Path(matrix), sheet)
        frame, recipe = read.frame, read.recipe
    recipe = recipe or _guess_recipe(frame)
    present = tuple(_with_sets(column) for column in recipe.columns if column.name in frame.columns)
    barred = {find_column(frame.columns, name) for name in exclude if name is not None}
    chosen = present if features is None else _choose(features, present, list(frame.columns))
    if not (columns := tuple(column for column in chosen if column.name not in barred)):
        raise LesbarError(
            "The matrix has no feature columns to use. Make it with `featurize`, or name columns with --features."
        )
    text_column = _text_column(frame.drop(columns=[column.name for column in present]), recipe, text_column)
    return FeatureMatrix(frame, replace(recipe, columns=columns, text_column=text_column))


def files_of(*matrices: MatrixSource | None) -> list[Path]:
    """The files that these matrices are read from, which no output may replace."""
    paths = [Path(matrix) for matrix in matrices if isinstance(matrix, str | PathLike)]
    return [Path(file) for path in paths for file in shards(path) or [path]]


def describe(names: Iterable[str]) -> tuple[Column, ...]:
    """The declaration of each name: the built-in one, or else a bare one."""
    builtin = catalog.builtin()
    return tuple(_with_sets(builtin[name].column) if name in builtin else undeclared(name) for name in names)


def _with_sets(column: Column) -> Column:
    """Matrices of format 1 do not record the sets."""
    if (feature := catalog.builtin().get(column.name)) is None:
        return column
    return replace(column, sets=(*feature.sets, *["length_and_rarity"] * (column.name in LENGTH_AND_RARITY)))


def _guess_recipe(frame: pd.DataFrame) -> Recipe:
    known = catalog.builtin()
    return Recipe(describe(name for name in frame if name in known or name.startswith(EMBEDDING)), _guess_unit(frame))


def _guess_unit(frame: pd.DataFrame) -> RowUnit:
    one_each = "sentence.count" in frame and not (numbers(frame, "sentence.count") > 1).any()
    return "sentence" if one_each else "text"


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
    worded = any(isinstance(cell, str) and len(cell.split()) > 1 for cell in inputs[found].head(200))
    return found if wanted is not None or worded else None
