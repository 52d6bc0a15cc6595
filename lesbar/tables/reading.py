"""Open a corpus, whatever its format."""

import glob
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Self

import pyarrow as pa

from lesbar.errors import LesbarError
from lesbar.tables.arrays import holds_text
from lesbar.tables.cells import JSON_MARK, as_text
from lesbar.tables.columns import SAMPLE_ROWS, find_text_column, listed
from lesbar.tables.delimited import read_delimited
from lesbar.tables.formats import format_of, is_table
from lesbar.tables.json_lines import read_json_lines
from lesbar.tables.parquet import read_parquet
from lesbar.tables.plain_text import read_standard_input, read_text_files
from lesbar.tables.recipe import Recipe
from lesbar.tables.source import Source

_OUTPUT = re.compile(r"\.(features|scores?)\.parquet$")
_KNOWN = ".csv, .tsv, .jsonl, .txt (each also with .gz), .xlsx and .parquet"


@dataclass(frozen=True)
class Corpus:
    """A table with a column of texts."""

    _source: Source
    _name: str
    _wanted: str | None

    @classmethod
    def open(cls, source: str | Path, text_column: str | None, sheet: str | None) -> Self:
        return cls(open_source(source, text_column=text_column, sheet=sheet), str(source), text_column)

    @cached_property
    def text_column(self) -> str:
        """Found on first use, since a matrix can be scored without it."""
        return _find_texts(self._source, self._name, self._wanted)

    @property
    def schema(self) -> pa.Schema:
        return self._source.schema

    @property
    def rows(self) -> int:
        return self._source.rows

    @property
    def files(self) -> tuple[Path, ...]:
        return self._source.files

    @property
    def recipe(self) -> Recipe | None:
        return self._source.recipe

    def batches(self) -> Iterator[pa.Table]:
        """At least one table, so that an input without rows still gives an output with its columns."""
        if self.rows:
            yield from self._source.batches()
        else:
            yield pa.Table.from_batches([], self.schema)

    def texts(self, batch: pa.Table) -> list[str]:
        return [as_text(value) for value in batch[self.text_column].to_pylist()]


def open_corpus(source: str | Path, *, text_column: str | None = None, sheet: str | None = None) -> Corpus:
    """Refuses a table without a text column at once."""
    corpus = Corpus.open(source, text_column, sheet)
    _ = corpus.text_column
    return corpus


def _find_texts(opened: Source, source: str, text_column: str | None) -> str:
    if text_column is None and opened.recipe and opened.recipe.text_column in opened.schema.names:
        text_column = opened.recipe.text_column
    samples: dict[str, list[object]] = {name: [] for name in opened.schema.names}
    if text_column is None and len(samples) > 1:
        for head in islice(opened.batches(), 1):
            for field in filter(_is_text, opened.schema):
                samples[field.name] = head[field.name].slice(0, SAMPLE_ROWS).to_pylist()
    try:
        found = find_text_column(samples, text_column)
    except LesbarError as error:
        raise LesbarError(f"{source}: {error}") from None
    field = opened.schema.field(found)
    if not _is_text(field):
        kind = "lists or objects" if field.metadata == JSON_MARK else field.type
        raise LesbarError(f"{source}: the column '{found}' holds {kind}, not text. Choose another with --text-column.")
    return found


def open_source(source: str | Path, *, text_column: str | None = None, sheet: str | None = None) -> Source:
    """Any input as a table. `text_column` helps to tell the header from a title."""
    path = Path(source).expanduser()
    kind = format_of(path) if path.is_file() else None
    if sheet is not None and kind != "xlsx" and path.exists():
        raise LesbarError(f"{source} is not an .xlsx workbook, so it has no sheet '{sheet}'. Leave out --sheet.")
    if str(source) == "-":
        return read_standard_input()
    match kind:
        case "csv" | "tsv":
            return read_delimited(path, text_column)
        case "jsonl":
            return read_json_lines(path)
        case "parquet":
            return read_parquet(path)
        case "xlsx":
            from lesbar.tables.workbook import read_workbook

            return read_workbook(path, text_column, sheet)
        case "txt":
            return read_text_files([path], path.parent)
    if path.exists() and not path.is_dir():
        raise LesbarError(f"Cannot tell the format of {source}. lesbar reads files that end in {_KNOWN}.")
    files = _members(path)
    if texts := [file for file in files if format_of(file) == "txt"]:
        return read_text_files(texts, path if path.is_dir() else Path(os.path.commonpath(t.parent for t in texts)))
    if files:
        raise LesbarError(f"{source} is a set of tables ({listed((f.name for f in files), 3)}). Name one of them.")
    if path.is_dir():
        raise LesbarError(f"The folder {source} has no files that end in {_KNOWN}.")
    raise LesbarError(f"There is no file {source}. Check the name and the folder.")


def shards(source: str | Path) -> list[Path] | None:
    """The table files of a folder or a glob pattern. None for anything that `open_corpus` reads as one corpus."""
    path = Path(source).expanduser()
    if str(source) == "-" or path.is_file():
        return None
    files = _members(path)
    # What earlier runs wrote beside their inputs is no input, unless there is nothing else.
    files = [file for file in files if not _OUTPUT.search(file.name)] or files
    tables = [file for file in files if is_table(file)]
    texts = [file for file in files if not is_table(file) and not file.name.lower().startswith(("readme", "licen"))]
    if tables and texts:
        raise LesbarError(
            f"{source} has both tables ({listed((f.name for f in tables), 2)}) and text files "
            f"({listed((f.name for f in texts), 2)}). Choose with a quoted pattern, such as '{texts[0].parent}/*.txt'."
        )
    return tables or None


def _members(path: Path) -> list[Path]:
    """The files of known formats below a folder, or that match a pattern, without hidden and lock files."""
    pattern = str(Path(glob.escape(str(path)), "**")) if path.is_dir() else str(path)
    found = map(Path, glob.iglob(pattern, recursive=True))  # noqa: PTH207 (Path.glob takes no absolute pattern)
    return sorted(file for file in found if format_of(file) and file.is_file() and not file.name.startswith("~$"))


def _is_text(field: pa.Field) -> bool:
    return holds_text(field.type) and field.metadata != JSON_MARK
