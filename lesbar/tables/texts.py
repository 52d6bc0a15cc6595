"""Read text files and documents, each as one row."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import pyarrow as pa

from lesbar.documents import DocumentError, Reading, read_file
from lesbar.errors import LesbarError, listed, log
from lesbar.files import opening
from lesbar.files.locations import absolute, is_remote
from lesbar.tables import source
from lesbar.tables.arrays import string_array

_MOST_NOTICES = 10


def read_text_files(files: Sequence[Path], folder: Path, skip: bool) -> source.Source:
    """The column `file` holds each path from `folder` on."""
    for path in () if skip else files:
        if not is_remote(path):
            opening.open_file(path).close()  # fails before the work
    schema = pa.schema((name, pa.string()) for name in ["file", "text"] + [source.PROBLEM] * skip)
    unread: dict[str, Reading | DocumentError] = {}

    def row(path: Path) -> tuple[str, str, str]:
        name = os.fsencode("/".join(absolute(path).parts[len(folder.parts) :])).decode(errors="backslashreplace")
        try:
            reading = read_file(path)
        except DocumentError as error:
            if skip:
                unread[name] = DocumentError(error.cause, "")  # without the traceback, which holds the file's bytes
                return name, "", str(error).encode(errors="backslashreplace").decode()
            if len(files) == 1 or opening.SKIP_HINT in str(error):
                raise
            raise LesbarError(f"{error} {opening.SKIP_HINT}") from error
        if reading.notices:
            unread[name] = Reading("", notices=reading.notices)
        return name, reading.text, ""

    def batches() -> Iterator[pa.Table]:
        for rows in source.batched(map(row, files), lambda cells: len(cells[1])):
            columns = list(zip(*rows, strict=True))[: len(schema)]
            yield pa.Table.from_arrays(list(map(string_array, columns)), schema=schema)
        _warn_of_notices(unread)

    return source.Source(schema, len(files), batches, tuple(files), text_column="text", unread=unread)


def _warn_of_notices(unread: dict[str, Reading | DocumentError]) -> None:
    """Each notice of a few files, and one warning per kind for many."""
    notices = [(name, each) for name, read in unread.items() if isinstance(read, Reading) for each in read.notices]
    if len(notices) <= _MOST_NOTICES:
        for name, notice in notices:
            log.warning("%s: %s", name, notice.sentence("en"))
        return
    files: dict[str, list[str]] = defaultdict(list)
    for name, notice in notices:
        files[notice.name("en")].append(name)
    for what, names in files.items():
        log.warning("Not read: %s, in %s file(s): %s.", what, f"{len(names):,}", listed(names, 20))
