"""What every reader returns, and the limits that all of them keep."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, TypeVar

import pyarrow as pa

from lesbar.errors import LesbarError
from lesbar.tables.recipe import Recipe

BATCH_ROWS = 1000
BATCH_BYTES = 8 << 20
MAX_ROW_CHARACTERS = 64_000_000
# A compressed file may unpack to this many bytes, or to MAX_RATIO times its size if that is more.
FREE_BYTES = 500_000_000
MAX_RATIO = 100
# The last column of an input whose bad rows are skipped: why the row could not be read, or "".
PROBLEM = "lesbar:problem"
SKIP_HINT = "With --on-error skip, featurize, score, explain and annotate go past such rows."

T = TypeVar("T")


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


@dataclass
class Faults:
    """Stops at a bad line or, with `skip`, keeps the reason for the row that the line belongs to."""

    name: str
    skip: bool = False
    _reasons: dict[int, str] = field(default_factory=dict)

    def add(self, line: int, cause: str, advice: str) -> None:
        if not self.skip:
            raise LesbarError(f"{self.name}, line {line:,}: {cause}. {advice} {SKIP_HINT}")
        self._reasons.setdefault(line, f"line {line:,}: {cause}")

    def take(self, first: int, last: int) -> str:
        """The first reason within these lines, or ""."""
        if not self._reasons:
            return ""
        reasons = [self._reasons.pop(line) for line in range(first, last + 1) if line in self._reasons]
        return reasons[0] if reasons else ""


def open_file(path: Path) -> IO[bytes]:
    try:
        return path.open("rb")
    except OSError as error:
        cause = "it is a link that leads nowhere" if path.is_symlink() and not path.exists() else error.strerror
        raise LesbarError(f"Cannot read {path}: {cause}.") from error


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


def unpacked_limit(path: Path) -> int:
    return max(FREE_BYTES, MAX_RATIO * path.stat().st_size)


def too_packed(path: Path, place: str) -> LesbarError:
    return LesbarError(
        f"{path}, {place}: the file unpacks to more than {unpacked_limit(path) // 10**6:,} MB, the limit for a "
        "compressed file of its size. If it really holds that much, store it as an uncompressed CSV or JSON Lines file."
    )


def damaged(path: Path, kind: str, error: object) -> LesbarError:
    return LesbarError(
        f"{path} is truncated, damaged or not {kind} file ({str(error).strip()}). "
        "Copy or make it again, or give it the extension of its real format."
    )
