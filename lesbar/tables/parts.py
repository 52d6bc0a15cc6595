"""Which parts a folder of outputs should hold, so that no other set of parts passes for the corpus.

The list is a hidden folder with an empty file per part, since Polars would take any other file for data.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pyarrow as pa

from lesbar.errors import LesbarError, listed
from lesbar.files.locations import each, is_remote, reaching

MARK = b"lesbar-made-from"  # in a part's metadata: a digest of its input and of the options
_LIST = ".lesbar-parts"


def footer_of(part: Path) -> pa.Schema | None:
    """None if the part is missing or damaged."""
    import pyarrow.parquet as pq

    small_reads: dict[str, Any] = {"cache_type": "none"} if is_remote(part) else {}
    try:
        with part.open("rb", **small_reads) as stream:
            return pq.read_schema(stream)
    except (OSError, pa.ArrowException):
        return None


def mark_of(part: Path) -> str:
    footer = footer_of(part)
    return (footer.metadata or {}).get(MARK, b"").decode() if footer is not None else ""


def expect(folder: Path, marks: Mapping[str, str]) -> None:
    """Record each part's name, and how its mark must begin. The tasks of one run may do this at the same time."""
    wanted, present = {f"{name}.{mark}" for name, mark in marks.items()}, set(_names_in(folder / _LIST))
    with reaching(folder):
        (folder / _LIST).mkdir(parents=True, exist_ok=True)
        each(lambda name: (folder / _LIST / name).write_bytes(b""), wanted - present)
        each(lambda name: (folder / _LIST / name).unlink(missing_ok=True), present - wanted)


def strays(folder: Path) -> list[str]:
    expected = {name for name, _ in _expected(folder)}
    parts = (name for name in _names_in(folder) if name.endswith(".parquet") and not name.startswith("."))
    return sorted(name for name in parts if expected and name not in expected)


def lacking(folder: Path) -> list[str]:
    """The parts that are missing or, if none is, those that are out of date."""
    expected = _expected(folder)
    if missing := {name for name, _ in expected}.difference(_names_in(folder)):
        return sorted(missing)
    marks = each(mark_of, [folder / name for name, _ in expected])
    return sorted({name for (name, start), mark in zip(expected, marks, strict=True) if not mark.startswith(start)})


def check_complete(folder: Path) -> None:
    """Refuse a folder of parts that is not what its last run was to write. Any other folder passes."""
    as_it_is = f"To read the parts as they are, give the pattern '{folder / '*.parquet'}'."
    if names := lacking(folder):
        raise LesbarError(
            f"{folder} is incomplete: these parts are missing or out of date: {listed(names, 5)}. "
            f"Let every task of the command that writes it finish, or run it again. {as_it_is}"
        )
    if stale := strays(folder):
        raise LesbarError(
            f"{folder} holds parts of files that were not in its last run: {listed(stale, 5)}. "
            f"Delete them if they are stale. {as_it_is}"
        )


def _expected(folder: Path) -> list[tuple[str, str]]:
    entries = (name.rpartition(".") for name in _names_in(folder / _LIST))
    return [(name, mark) for name, _, mark in entries if name.endswith(".parquet")]


def _names_in(folder: Path) -> list[str]:
    return [entry.name for entry in folder.iterdir()] if folder.is_dir() else []
