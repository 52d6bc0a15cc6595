"""Read plain text: a file, a set of files or standard input, each as one row."""

import io
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import pyarrow as pa

from lesbar.errors import LesbarError
from lesbar.tables import source
from lesbar.tables.arrays import string_array
from lesbar.tables.decoding import check_gzip, lines, stream_lines


def read_text_files(files: Sequence[Path], folder: Path) -> source.Source:
    """The column `file` holds each path from `folder` on."""
    for path in files:
        check_gzip(path)
    schema = pa.schema({"file": pa.string(), "text": pa.string()})

    def row(path: Path) -> tuple[str, str]:
        name = os.fsencode(path.relative_to(folder).as_posix()).decode(errors="backslashreplace")
        return name, _joined(lines(path), str(path))

    def batches() -> Iterator[pa.Table]:
        for rows in source.batched(map(row, files), lambda pair: len(pair[1])):
            yield pa.Table.from_arrays(list(map(string_array, zip(*rows, strict=True))), schema=schema)

    return source.Source(schema, len(files), batches, tuple(files))


def read_standard_input() -> source.Source:
    data = sys.stdin.buffer.read(4 * source.MAX_ROW_CHARACTERS + 4)
    text = _joined(stream_lines(io.BytesIO(data), "Standard input"), "Standard input").rstrip("\r\n")
    table = pa.Table.from_arrays([string_array([text])], ["text"])
    return source.Source(table.schema, 1, lambda: iter([table]), ())


def _joined(text: Iterable[str], name: str) -> str:
    joined = io.StringIO(newline="")
    for line in text:
        joined.write(line)
        if joined.tell() > source.MAX_ROW_CHARACTERS:
            raise LesbarError(f"{name} is longer than {source.MAX_ROW_CHARACTERS:,} characters. Split the text.")
    return joined.getvalue()
