"""Write a table in the format that its name asks for."""

import gzip
import io
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import IO, Any, Protocol, cast

import numpy as np
import pyarrow as pa

from lesbar.errors import LesbarError
from lesbar.files.atomic import is_stream, replacing
from lesbar.files.locations import absolute, as_path, check_writable, common_folder, is_remote
from lesbar.files.opening import codec_of
from lesbar.tables import formulas
from lesbar.tables.arrays import number_array
from lesbar.tables.folders import Sources, as_paths, is_pipe
from lesbar.tables.formats import format_of, is_table, stem
from lesbar.tables.parquet import ParquetSink
from lesbar.tables.recipe import Recipe


class _Sink(Protocol):
    def write(self, table: pa.Table) -> None: ...

    def finish(self) -> None:
        """Called on success only."""

    def close(self) -> None:
        """Always called."""


def default_output(source: Sources, kind: str = "features") -> Path | str:
    """`NAME.features.parquet` beside the input, or here if that folder is read-only or remote; `-` for a pipe.

    Several inputs go by the folder that they share.
    """
    paths = as_paths(source)
    if is_pipe(paths[0]):
        return "-"
    path = paths[0] if len(paths) == 1 and paths[0].exists() else common_folder(paths)
    if len(paths) == 1 and not (paths[0].is_absolute() or paths[0].exists()):
        path = Path(os.path.relpath(path))
    if path.name in ("", ".."):
        path = absolute(path)
    name = f"{stem(path) if path.is_file() else path.name or 'corpus'}.{kind}.parquet"
    if is_remote(path):  # a bucket is often shared, so it is written to only when -o says so
        return Path(name)
    # The mode counts too, as root may write anywhere.
    writable = os.access(path.parent, os.W_OK) and path.parent.stat().st_mode & 0o222
    return path.parent / name if writable else Path(name)


def check_output(
    out: str | Path, inputs: Iterable[str | Path] = (), *, suffixes: Sequence[str] | None = None, rows: int = 0
) -> None:
    """Refuse an output that could not be written or would replace an input.

    `suffixes` are those allowed in place of the table formats; an empty sequence allows any.
    `rows` is how many there will be at least.
    """
    path = as_path(out)
    if str(out) == "-" or is_stream(path):
        return
    if path.is_dir():
        raise LesbarError(f"The output {out} is a folder. Name a file.")
    if path.exists() and any(_is_same(path, as_path(given)) for given in inputs):
        raise LesbarError(f"The output {out} is also an input, and would be overwritten. Choose another name.")
    if suffixes is None and (not is_table(path) or format_of(path) == "conllu"):
        raise LesbarError(
            f"Cannot tell the format of the output {out}. End its name in .parquet, .xlsx, .csv, .tsv or .jsonl "
            "(the last three also with .gz or .zst), or give - for CSV on standard output."
        )
    if suffixes and path.suffix.lower() not in suffixes:
        raise LesbarError(f"The name of the output {out} must end in {' or '.join(suffixes)}.")
    if format_of(path) == "xlsx":
        from lesbar.tables.workbook_sink import check_size

        check_size(rows)
    if is_remote(path):
        check_writable(path)
        return
    folder = Path(os.path.realpath(path)).parent
    if not folder.is_dir():
        raise LesbarError(f"The folder {folder} does not exist. Create it, or choose another output.")
    if not os.access(folder, os.W_OK | os.X_OK) or (path.exists() and not os.access(path, os.W_OK)):
        raise LesbarError(f"Cannot write {out}: it or its folder is read-only. Choose another output with -o.")


def _is_same(path: Path, other: Path) -> bool:
    return path == other if is_remote(path) or is_remote(other) else other.exists() and path.samefile(other)


def with_columns(table: pa.Table, names: Sequence[str], values: np.ndarray) -> pa.Table:
    """The table, then one float column per name. Values in column-major order are not copied."""
    added = map(number_array, np.asfortranarray(values, np.float64).T)
    fields = [*table.schema, *(pa.field(name, pa.float64()) for name in names)]
    return pa.Table.from_arrays([*table.columns, *added], schema=pa.schema(fields, table.schema.metadata))


class Writer:
    """Takes tables that have the same columns. The first one, which may have no rows, sets them."""

    def __init__(self, stream: IO[bytes], path: Path, recipe: Recipe | None, measured: bool, exits: ExitStack) -> None:
        self._stream, self._path, self._recipe, self._measured, self._exits = stream, path, recipe, measured, exits
        self._sink: _Sink | None = None
        self._guard = formulas.guard_for(path)

    def write(self, table: pa.Table) -> None:
        if self._sink is None:
            self._sink = self._exits.enter_context(closing(self._open(table.schema)))
        self._sink.write(table)

    def _finish(self) -> None:
        if self._sink is None:
            self.write(pa.Table.from_arrays([], []))
        cast(_Sink, self._sink).finish()

    def _open(self, schema: pa.Schema) -> _Sink:
        kind = format_of(self._path)
        if kind == "parquet":
            return ParquetSink(self._stream, schema, self._recipe, self._measured)
        if kind == "xlsx":
            from lesbar.tables.workbook_sink import WorkbookSink

            return WorkbookSink(self._stream, schema)
        from lesbar.tables.text_sinks import DelimitedSink, JsonLinesSink

        if kind == "jsonl":
            return JsonLinesSink(self._stream, schema)
        return DelimitedSink(self._stream, schema, "\t" if kind == "tsv" else ",", self._guard)


@contextmanager
def open_writer(out: str | Path, recipe: Recipe | None = None, measured: bool = False) -> Iterator[Writer]:
    """A file appears when the block succeeds; `-` is CSV on standard output, as it comes."""
    check_output(out)
    path = as_path(out)
    with ExitStack() as exits:
        stream: IO[bytes] = _standard_output() if str(out) == "-" else _open_draft(path, exits)
        writer = Writer(stream, path, recipe, measured, exits)
        yield writer
        writer._finish()
    if writer._guard:
        writer._guard.report(path)


class _Decoding(io.RawIOBase):
    """Bytes for a standard output that takes only text, as in a notebook. Sinks write whole lines."""

    def write(self, lines: Any) -> int:
        sys.stdout.write(lines.decode())
        return len(lines)


def _standard_output() -> IO[bytes]:
    if sys.stdout is None or sys.stdout.closed:
        raise LesbarError("Standard output is closed. Name a file with -o.")
    sys.stdout.flush()
    return cast(IO[bytes], getattr(sys.stdout, "buffer", None) or _Decoding())


def _open_draft(path: Path, exits: ExitStack) -> IO[bytes]:
    stream = exits.enter_context(exits.enter_context(replacing(path)).open("wb"))
    match codec_of(path):
        case "gzip":  # Arrow's gzip has only its slowest level
            return cast(
                IO[bytes], exits.enter_context(gzip.GzipFile("", "wb", compresslevel=1, fileobj=stream, mtime=0))
            )
        case "zstd":
            return exits.enter_context(pa.CompressedOutputStream(stream, "zstd"))
    return stream
