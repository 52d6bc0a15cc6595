"""Read a whole matrix into a DataFrame."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from lesbar.errors import LesbarError
from lesbar.tables.columns import TEXT_NAMES, find_column, plain
from lesbar.tables.numerals import numbers
from lesbar.tables.reading import open_source, shards
from lesbar.tables.recipe import Recipe

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["Matrix", "find_column", "numbers", "read_matrix"]

_TOTALS = {"summe", "gesamt", "ergebnis", "gesamtergebnis", "mittelwert", "durchschnitt", "total", "sum", "average"}


@dataclass(frozen=True)
class Matrix:
    frame: "pd.DataFrame"  # from CSV, every column is text: `numbers` reads it
    recipe: Recipe | None  # only Parquet stores one
    part: np.ndarray  # for each row, the number of the file that it comes from


def read_matrix(path: str | Path, sheet: str | None = None) -> Matrix:
    """One file, or the parts of a folder or a pattern, one below the other."""
    sources = [open_source(part, sheet=sheet) for part in shards(path) or [Path(path)]]
    first = sources[0]
    for other in sources:
        if other.recipe != first.recipe or other.schema.names != first.schema.names:
            raise LesbarError(
                f"{first.files[0]} and {other.files[0]} differ in their columns or in how they were made, "
                "so they are not parts of one matrix. Name one file, or a pattern that matches only the parts."
            )
    tables = [batch for source in sources for batch in source.batches()] or [first.schema.empty_table()]
    try:
        frame = pa.concat_tables(tables, promote_options="permissive").to_pandas(ignore_metadata=True)
    except pa.ArrowTypeError as error:
        raise LesbarError(f"The parts of {path} give a column different types ({error}). Name one file.") from error
    if first.recipe is None and frame.size and plain(frame.columns[0]) not in TEXT_NAMES:
        label = frame.iloc[-1, 0]
        if plain(label).rstrip(":") in _TOTALS:
            raise LesbarError(f"{path}: the last row ('{label}') seems to sum up the others. Delete it.")
    return Matrix(frame, first.recipe, np.repeat(np.arange(len(sources)), [source.rows for source in sources]))
