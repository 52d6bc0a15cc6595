"""Read text files and documents, each as one row, and pipes."""

import os
import re
import shutil
import sys
import tempfile
import weakref
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

import pyarrow as pa

from lesbar.documents import read_document
from lesbar.errors import LesbarError
from lesbar.files import opening
from lesbar.files.decoding import TextFile, decode, encoding_of
from lesbar.tables import source
from lesbar.tables.arrays import string_array
from lesbar.tables.conllu import read_conllu
from lesbar.tables.json_lines import read_json_lines

_JSON_START = re.compile(r'\s*\{\s*"')
_CONLLU_START = re.compile(r"\s*(#.*\n\s*)*1(-\d+)?(\t[^\t\n]+){9}\n")


def read_text_files(files: Sequence[Path], folder: Path | None, skip: bool) -> source.Source:
    """The column `file` holds each path from `folder` on, or from the folder that the files share."""
    for path in () if skip else files:
        opening.open_file(path).close()  # fails before the work
    base = os.path.abspath(folder or os.path.commonpath([os.path.abspath(path.parent) for path in files]))  # noqa: PTH100
    schema = pa.schema((name, pa.string()) for name in ["file", "text"] + [source.PROBLEM] * skip)

    def row(path: Path) -> tuple[str, str, str]:
        name = os.fsencode(Path(os.path.relpath(path, base)).as_posix()).decode(errors="backslashreplace")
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


def read_pipe(path: Path, text_column: str | None, skip: bool) -> source.Source:
    """JSON Lines or CoNLL-U if it starts like them, and otherwise one text."""
    name = "Standard input" if str(path) == "-" else str(path)
    with nullcontext(sys.stdin.buffer) if str(path) == "-" else opening.open_file(path) as stream:
        start = stream.read(1 << 16)
        head = start.decode(encoding_of(start), "replace")
        if (is_json := _JSON_START.match(head)) or _CONLLU_START.match(head):
            # A pipe can be read once, but the columns are known only after the last line.
            copy = tempfile.TemporaryDirectory(prefix="lesbar-")
            with Path(copy.name, "lines").open("wb") as written:
                written.write(start)
                shutil.copyfileobj(stream, written)
            file = TextFile(Path(written.name), name)
            weakref.finalize(file, copy.cleanup)
            return replace(read_json_lines(file, text_column, skip) if is_json else read_conllu(file, skip), files=())
        text = decode(start + stream.read(4 * opening.MAX_ROW_CHARACTERS), name).rstrip("\r\n")
    if len(text) > opening.MAX_ROW_CHARACTERS:
        raise LesbarError(f"{name} is longer than {opening.MAX_ROW_CHARACTERS:,} characters. Split the text.")
    table = pa.Table.from_arrays([string_array([text])], ["text"])
    return source.Source(table.schema, 1, lambda: iter([table]), ())
