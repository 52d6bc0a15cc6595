"""Read a whole matrix into a DataFrame."""

from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from lesbar.errors import LesbarError
from lesbar.files.locations import as_path
from lesbar.tables.columns import TEXT_NAMES, plain
from lesbar.tables.folders import shards
from lesbar.tables.reading import open_source
from lesbar.tables.recipe import Recipe
from lesbar.tables.source import Source

if TYPE_CHECKING:
    import pandas as pd


_TOTALS = {"summe", "gesamt", "ergebnis", "gesamtergebnis", "mittelwert", "durchschnitt", "total", "sum", "average"}


@dataclass(frozen=True)
class Matrix:
    frame: "pd.DataFrame"  # from CSV, every column is text: `numbers` reads it
    recipe: Recipe | None  # only Parquet stores one


def read_matrix(path: str | Path, sheet: str | None = None) -> Matrix:
    """One file, or the parts of a folder or a pattern, one below the other."""
    sources = [open_source(part, sheet=sheet) for part in shards(path) or [as_path(path)]]
    first = sources[0]
    for other in sources:
        if other.recipe != first.recipe or other.schema.names != first.schema.names:
            raise LesbarError(
                f"{first.files[0]} and {other.files[0]} differ in their columns or in how they were made, "
                "so they are not parts of one matrix. Name one file, or a pattern that matches only the parts."
            )
    try:
        frame = _frame(sources)
    except pa.ArrowTypeError as error:
        raise LesbarError(f"The parts of {path} give a column different types ({error}). Name one file.") from error
    if first.recipe is None and frame.size and plain(frame.columns[0]) not in TEXT_NAMES:
        label = frame.iloc[-1, 0]
        if plain(label).rstrip(":") in _TOTALS:
            raise LesbarError(f"{path}: the last row ('{label}') seems to sum up the others. Delete it.")
    return Matrix(frame, first.recipe)


def _frame(sources: list[Source]) -> "pd.DataFrame":
    """The floats go straight into one array, batch by batch. Going through a whole table would double the memory."""
    import pandas as pd

    names = sources[0].schema.names
    is_float = np.all([[kind == pa.float64() for kind in source.schema.types] for source in sources], axis=0)
    floats, others = np.flatnonzero(is_float).tolist(), np.flatnonzero(np.logical_not(is_float)).tolist()
    values = np.empty((len(floats), sum(source.rows for source in sources)))
    tables, row = [sources[0].schema.empty_table().select(others)], 0
    for table in (table for source in sources for table in source.batches()):
        tables.append(table.select(others))
        for batch in table.select(floats).to_batches() if floats else ():
            values[:, row : row + len(batch)] = batch.to_tensor(null_to_nan=True, row_major=False).to_numpy().T
            row += len(batch)
    rest = pa.concat_tables(tables, promote_options="permissive").to_pandas(ignore_metadata=True)
    numeric = pd.DataFrame(values.T, columns=[names[index] for index in floats], copy=False)
    runs = [
        (kind, [name for name, _ in run]) for kind, run in groupby(zip(names, is_float, strict=True), lambda p: p[1])
    ]
    return pd.concat([(numeric if kind else rest).loc[:, run[0] : run[-1]] for kind, run in runs] or [rest], axis=1)
