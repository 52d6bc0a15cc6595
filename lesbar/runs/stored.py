"""The features that an input already holds, and whether they still belong to its texts."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from lesbar.annotation import pipeline
from lesbar.annotation.arrays import Mask, Values
from lesbar.engine.options import Options
from lesbar.engine.plan import Plan
from lesbar.errors import LesbarError, log
from lesbar.features import catalog
from lesbar.runs.rows import Input, extracted, problems_of
from lesbar.tables.parquet import text_digests
from lesbar.tables.reading import Corpus

_ROUNDING = 0.006  # a spreadsheet may have kept two decimals


class Edits(NamedTuple):
    """What the digests in a Parquet matrix say about its texts."""

    none: bool  # every row surely has the text that it was measured on
    rows: Mask  # these surely have another

    @classmethod
    def of(cls, given: Input) -> "Edits":
        if not isinstance(given, Corpus) or len(given.source.digests) != given.rows:
            return cls(False, np.zeros(given.rows, bool))
        now = np.concatenate([text_digests(table[0]) for table in given.select([given.text_column]).batches()])
        return cls(np.array_equal(now, given.source.digests), ~np.isin(now, given.source.digests))


def refuse_stale(given: Input, copied: Iterable[str], options: Options) -> None:
    """Stop before the features of an earlier text are copied beside those of an edited one."""
    declared = given.recipe.names if given.recipe else ()
    features = [name for name in copied if name in declared or name in catalog.builtin()]
    if not features or (edits := Edits.of(given)).none:
        return
    stale = edits.rows
    if not stale.any() and (names := up_to_date(given, filter(catalog.builtin().__contains__, features))):
        for table, rows in extracted(given, Plan.of(names, replace(options, per_sentence=False, plugins=()))):
            differs = np.abs(numbers(table, names) - rows.values) > _ROUNDING + 1e-4 * np.abs(rows.values)
            differs[list(problems_of(table, rows.batch))] = False
            stale[rows.batch.first : rows.batch.first + len(table)] = differs.any(axis=1)
    if stale.any():
        message = (
            f"In {stale.sum():,} of the rows, first in row {stale.argmax() + 1:,}, the input's features do not fit the "
            f"column '{given.text_column}'. If it was edited, leave them out with --keep, so that they are not copied."
        )
        if not is_from_earlier_release(given):
            raise LesbarError(message)
        log.warning("%s Corrections since they were measured can also cause this.", message)


def is_from_earlier_release(given: Input) -> bool:
    return given.recipe is not None and given.recipe.annotation not in (pipeline.VERSION, pipeline.GIVEN)


def up_to_date(given: Input, names: Iterable[str]) -> list[str]:
    """Those of these built-in columns that the input has, unless they have been corrected since."""
    stored = {column.name: column.version for column in given.recipe.columns} if given.recipe else {}
    present = set(given.schema.names)
    current = {name: catalog.builtin()[name].column.version for name in names if name in present}
    return [name for name, version in current.items() if stored.get(name, version) == version]


def numbers(table: pa.Table, names: Sequence[str]) -> Values:
    if not len(table) or not names:
        return np.empty((len(table), len(names)))
    table = table.select(list(names))
    if set(table.schema.types) == {pa.float64()}:
        (whole,) = table.combine_chunks().to_batches()
        return whole.to_tensor(null_to_nan=True, row_major=False).to_numpy()
    from lesbar.tables import numerals

    frame = table.to_pandas(ignore_metadata=True)
    return np.array([numerals.numbers(frame, name) for name in names]).T
