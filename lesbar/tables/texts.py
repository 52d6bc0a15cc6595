"""Read text files and documents, each as one row."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

import pyarrow as pa

from lesbar.documents import read_document
from lesbar.errors import LesbarError
from lesbar.files import opening
from lesbar.files.locations import absolute, is_remote
from lesbar.tables import source
from lesbar.tables.arrays import string_array


def read_text_files(files: Sequence[Path], folder: Path, skip: bool) -> source.Source:
    """The column `file` holds each path from `folder` on."""
    for path in () if skip else files:
        if not is_remote(path):
            opening.open_file(path).close()  # fails before the work
    schema = pa.schema((name, pa.string()) for name in ["file", "text"] + [source.PROBLEM] * skip)

    def row(path: Path) -> tuple[str, str, str]:
        name = os.fsencode("/".join(absolute(path).parts[len(folder.parts) :])).decode(errors="backslashreplace")
        try:
            return name, read_document(path), ""
        except LesbarError as error:
            if skip:
                return name, "", str(error).encode(errors="backslashreplace").decode()
            if len(files) == 1 or opening.SKIP_HINT in str(error):
                raise
            raise LesbarError(f"{error} {opening.SKIP_HINT}") from error

    def batches() -> Iterator[pa.Table]:
        for rows in source.batched(map(row, files), lambda cells: len(cells[1])):
            columns = list(zip(*rows, strict=True))[: len(schema)]
            yield pa.Table.from_arrays(list(map(string_array, columns)), schema=schema)

    return source.Source(schema, len(files), batches, tuple(files), text_column="text")
