"""Open a corpus, whatever its format."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Self

import pyarrow as pa

from lesbar.errors import LesbarError
from lesbar.files.decoding import TextFile
from lesbar.lazy import cached_property
from lesbar.tables.arrays import holds_text
from lesbar.tables.cells import JSON_MARK, as_text
from lesbar.tables.columns import SAMPLE_ROWS, find_column, find_text_column
from lesbar.tables.conllu import read_conllu
from lesbar.tables.delimited import read_delimited
from lesbar.tables.folders import Sources, as_paths, is_pipe, shards, text_files
from lesbar.tables.formats import format_of
from lesbar.tables.json_lines import read_json_lines
from lesbar.tables.parquet import read_parquet
from lesbar.tables.recipe import Recipe
from lesbar.tables.source import PROBLEM, Source
from lesbar.tables.texts import read_pipe, read_text_files

__all__ = ["Corpus", "open_source", "shards"]


@dataclass(frozen=True)
class Corpus:
    """A table with a column of texts."""

    _source: Source
    _name: str
    _wanted: str | None

    @classmethod
    def open(
        cls, source: Sources, text_column: str | None = None, sheet: str | None = None, *, skip: bool = False
    ) -> Self:
        """With `skip`, a row that cannot be read keeps its place, and the column PROBLEM says why."""
        opened = open_source(source, text_column=text_column, sheet=sheet, skip=skip)
        return cls(opened, ", ".join(map(str, as_paths(source)[:3])), text_column)

    def select(self, names: Iterable[str]) -> Self:
        """Only these columns, in any letter case, and PROBLEM."""
        whole = self._source
        found = [find_column(self.schema.names, name) for name in names]
        kept = list(dict.fromkeys(found + [PROBLEM] * (PROBLEM in self.schema.names)))
        read = whole.read_columns or (lambda wanted: (batch.select(wanted) for batch in whole.batches()))
        schema = pa.schema(map(self.schema.field, kept))
        part = replace(whole, schema=schema, batches=lambda: read(kept))
        return replace(self, _source=part, _wanted=vars(self).get("text_column", self._wanted))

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
        """A row with a problem has none."""
        texts = batch[self.text_column].to_pylist()
        return ["" if problem else as_text(text) for text, problem in zip(texts, self.problems(batch), strict=True)]

    def problems(self, batch: pa.Table) -> list[str]:
        return batch[PROBLEM].to_pylist() if PROBLEM in batch.column_names else [""] * len(batch)


def _find_texts(opened: Source, source: str, text_column: str | None) -> str:
    known = opened.recipe.text_column if opened.recipe else opened.text_column
    if text_column is None and known in opened.schema.names:
        text_column = known
    samples: dict[str, list[object]] = {name: [] for name in opened.schema.names if name != PROBLEM}
    if text_column is None and len(samples) > 1:
        for head in islice(opened.batches(), 1):
            for name in samples:
                if _is_text(opened.schema.field(name)):
                    samples[name] = head[name].slice(0, SAMPLE_ROWS).to_pylist()
    try:
        found = find_text_column(samples, text_column)
    except LesbarError as error:
        raise LesbarError(f"{source}: {error}") from None
    field = opened.schema.field(found)
    if not _is_text(field):
        kind = "lists or objects" if field.metadata == JSON_MARK else field.type
        raise LesbarError(f"{source}: the column '{found}' holds {kind}, not text. Choose another with --text-column.")
    return found


def open_source(
    source: Sources, *, text_column: str | None = None, sheet: str | None = None, skip: bool = False
) -> Source:
    """Any input as a table. `text_column` helps to tell the header from a title."""
    path, *others = paths = as_paths(source)
    kind = None
    if not others and (path.is_file() or (path.is_symlink() and not path.exists())):
        kind = "jsonl" if path.suffix.lower() == ".json" else format_of(path)
    if sheet is not None and kind != "xlsx" and path.exists():
        raise LesbarError(f"{path} is not an .xlsx workbook, so it has no sheet '{sheet}'. Leave out --sheet.")
    if not others and is_pipe(path):
        return read_pipe(path, text_column, skip)
    match kind:
        case "csv" | "tsv":
            return read_delimited(TextFile(path), text_column, skip)
        case "jsonl":
            return read_json_lines(TextFile(path), text_column, skip)
        case "parquet":
            return read_parquet(path)
        case "xlsx":
            from lesbar.tables.workbook import read_workbook

            return read_workbook(path, text_column, sheet)
        case "conllu":
            return read_conllu(TextFile(path), skip)
    return read_text_files(text_files(paths), path if path.is_dir() and not others else None, skip)


def _is_text(field: pa.Field) -> bool:
    return holds_text(field.type) and field.metadata != JSON_MARK
