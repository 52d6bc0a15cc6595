"""Which parts a folder of outputs should hold, so that no other set of parts passes for the corpus.

The list is a hidden folder with an empty file per part, since Polars would take any other file for data.
"""

from collections.abc import Mapping
from pathlib import Path

import pyarrow as pa

from lesbar.errors import LesbarError
from lesbar.tables.columns import listed

MARK = b"lesbar-made-from"  # in a part's metadata: a digest of its input and of the options
_LIST = ".lesbar-parts"


def mark_of(part: Path) -> str:
    import pyarrow.parquet as pq

    try:
        return (pq.read_schema(part).metadata or {}).get(MARK, b"").decode()
    except (OSError, pa.ArrowException):
        return ""


def expect(folder: Path, marks: Mapping[str, str]) -> None:
    """Record the name and mark of each part that a run is about to write, or has found finished."""
    (folder / _LIST).mkdir(parents=True, exist_ok=True)
    entries = {folder / _LIST / f"{name}.{mark}" for name, mark in marks.items()}
    for entry in entries:
        entry.touch()
    for entry in {*(folder / _LIST).iterdir()} - entries:
        entry.unlink(missing_ok=True)


def strays(folder: Path) -> list[str]:
    expected = {name for name, _ in _expected(folder)}
    return sorted(part.name for part in folder.glob("[!.]*.parquet") if expected and part.name not in expected)


def check_complete(folder: Path) -> None:
    """Refuse a folder of parts that is not what its last run was to write. Any other folder passes."""
    as_it_is = f"To read the parts as they are, give the pattern '{folder / '*.parquet'}'."
    if lacking := sorted({name for name, mark in _expected(folder) if mark_of(folder / name) != mark}):
        raise LesbarError(
            f"{folder} is incomplete: these parts are missing or out of date: {listed(lacking, 5)}. "
            f"Run the command that wrote it again. {as_it_is}"
        )
    if stale := strays(folder):
        raise LesbarError(
            f"{folder} holds parts of files that were not in its last run: {listed(stale, 5)}. "
            f"Delete them if they are stale. {as_it_is}"
        )


def _expected(folder: Path) -> list[tuple[str, str]]:
    return [(entry.stem, entry.suffix[1:]) for entry in (folder / _LIST).glob("*.parquet.*")]
