"""What every reader returns."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

import numpy as np
import pyarrow as pa

from lesbar.documents import DocumentError, Reading
from lesbar.errors import LesbarError
from lesbar.tables.recipe import Recipe

BATCH_ROWS = 1000
BATCH_BYTES = 8 << 20
# The last column of an input whose bad rows are skipped: why the row could not be read, or "".
PROBLEM = "lesbar:problem"

T = TypeVar("T")


class EmptyError(LesbarError):
    """A table has not even a header. Among shards, it adds no rows."""


@dataclass(frozen=True)
class Source:
    """An opened input. `batches` can be called again; for a table without rows it yields nothing."""

    schema: pa.Schema
    rows: int
    batches: Callable[[], Iterator[pa.Table]]
    files: tuple[Path, ...]
    recipe: Recipe | None = None
    text_column: str | None = None  # if the format settles it
    read_columns: Callable[[list[str]], Iterator[pa.Table]] | None = None  # if that is quicker than reading all
    # By the column `file`, the documents read so far that were not read whole: their notices, or why they were skipped.
    unread: dict[str, Reading | DocumentError] = field(default_factory=dict)
    digests: np.ndarray = field(default_factory=lambda: np.empty(0))  # of the texts that a matrix was measured on


def batched(items: Iterable[T], size: Callable[[T], int]) -> Iterator[list[T]]:
    """Runs of at most BATCH_ROWS items, which end as soon as they reach BATCH_BYTES."""
    batch: list[T] = []
    total = 0
    for item in items:
        batch.append(item)
        total += size(item)
        if len(batch) == BATCH_ROWS or total >= BATCH_BYTES:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
