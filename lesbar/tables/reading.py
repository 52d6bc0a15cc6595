"""Open a corpus, whatever its format."""

import weakref
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, Self

import pyarrow as pa

from lesbar.errors import LesbarError
from lesbar.files.decoding import TextFile
from lesbar.files.locations import absolute, common_folder
from lesbar.lazy import cached_property
from lesbar.tables.arrays import holds_text
from lesbar.tables.cells import JSON_MARK, as_text
from lesbar.tables.columns import SAMPLE_ROWS, find_column, find_text_column, plain
from lesbar.tables.conllu import read_conllu
from lesbar.tables.delimited import read_delimited
from lesbar.tables.folders import Sources, as_paths, is_pipe, text_files
from lesbar.tables.formats import Format, format_of, named_format
from lesbar.tables.json_lines import read_json_lines
from lesbar.tables.parquet import read_parquet
from lesbar.tables.pipes import Piped
from lesbar.tables.recipe import Recipe
from lesbar.tables.source import PROBLEM, Source
from lesbar.tables.texts import read_text_files


class Example(NamedTuple):
    """What the first shard of a table settles for the others."""

    name: str
    names: list[str]
    text_column: str | None
    doubt: str = ""  # why it has no column of texts


@dataclass(frozen=True)
class Corpus:
    """A table with a column of texts."""

    source: Source
    _name: str
    _wanted: str | None
    _first: "Example | None" = None

    @classmethod
    def open(cls, source: Sources, text_column: str | None = None, sheet: str | None = None, **how: Any) -> Self:
        """`how` is as for `open_source`."""
        opened = open_source(source, text_column=text_column, sheet=sheet, **how)
        return cls(opened, ", ".join(map(str, as_paths(source)[:3])), text_column)

    def like(self, first: "Example") -> Self:
        """As a further shard of the same table: with the first one's column of texts, and its spelling of names."""
        whole, spelt = self.source, {plain(name): name for name in first.names if name not in self.schema.names}
        names = [name if name in first.names else spelt.pop(plain(name), name) for name in self.schema.names]
        if names != self.schema.names:
            schema = pa.schema(map(pa.Field.with_name, self.schema, names), self.schema.metadata)
            tables = whole.batches
            whole = replace(whole, schema=schema, read_columns=None)
            whole = replace(whole, batches=lambda: (pa.Table.from_arrays(t.columns, schema=schema) for t in tables()))
        return replace(self, source=whole, _first=first)

    def select(self, names: Iterable[str]) -> Self:
        """Only these columns, in any letter case, and PROBLEM."""
        whole = self.source
        found = [find_column(self.schema.names, name) for name in names]
        kept = list(dict.fromkeys(found + [PROBLEM] * (PROBLEM in self.schema.names)))
        read = whole.read_columns or (lambda wanted: (batch.select(wanted) for batch in whole.batches()))
        schema = pa.schema(map(self.schema.field, kept))
        part = replace(whole, schema=schema, batches=lambda: read(kept))
        return replace(self, source=part, _wanted=vars(self).get("text_column", self._wanted))

    @cached_property
    def text_column(self) -> str:
        """Found on first use, since a matrix can be scored without it."""
        first = self._first
        if first is None or self._wanted is not None:
            return _find_texts(self.source, self._name, self._wanted)
        if first.text_column is None:
            raise LesbarError(first.doubt)
        own = first.text_column
        with suppress(LesbarError):  # a shard that cannot tell by itself follows the first
            own = _find_texts(self.source, self._name, None) if self.rows else own
        if own != first.text_column or own not in self.schema.names:
            found = f"seems to have them in '{own}'" if own in self.schema.names else "has no such column"
            raise LesbarError(
                f"{first.name} has its texts in '{first.text_column}', but {self._name} {found}. "
                "Name the column of all shards with --text-column."
            )
        return _find_texts(self.source, self._name, own)

    def as_example(self) -> "Example":
        try:
            return Example(self._name, self.schema.names, self.text_column)
        except LesbarError as error:
            return Example(self._name, self.schema.names, None, str(error))

    @property
    def schema(self) -> pa.Schema:
        return self.source.schema

    @property
    def rows(self) -> int:
        return self.source.rows

    @property
    def recipe(self) -> Recipe | None:
        return self.source.recipe

    def batches(self) -> Iterator[pa.Table]:
        """At least one table, so that an input without rows still gives an output with its columns."""
        if self.rows:
            yield from self.source.batches()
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
    source: Sources,
    *,
    text_column: str | None = None,
    sheet: str | None = None,
    input_format: str | None = None,
    skip: bool = False,
    documents: slice = slice(None),
) -> Source:
    """Any input as a table. `text_column` helps to tell the header from a title, and `documents` picks among files.

    With `skip`, a row that cannot be read keeps its place, and the column PROBLEM says why.
    """
    path, *others = paths = as_paths(source)
    kind: Format | None = None
    if not others and (path.is_file() or (path.is_symlink() and not path.exists())):
        named = input_format or ("jsonl" if path.suffix.lower() == ".json" else None)
        kind = named_format(named) if named else format_of(path)
    if sheet is not None and "xlsx" not in (kind, input_format) and (path.exists() or is_pipe(path)):
        raise LesbarError(f"{path} is not an .xlsx workbook, so it has no sheet '{sheet}'. Leave out --sheet.")
    if not others and (is_pipe(path) or (input_format and kind in ("txt", "document"))):
        piped = Piped(path, input_format, text_column)
        if not piped.is_table:
            return piped.read_text()
        opened = _read_table(piped.path, piped.name, named_format(piped.format), text_column, sheet, skip)
        weakref.finalize(opened.batches, piped.folder.cleanup)
        return replace(opened, files=())
    if kind not in (None, "txt", "document"):
        return _read_table(path, str(path), kind, text_column, sheet, skip)
    files = text_files(paths)
    folder = absolute(path) if path.is_dir() and not others else common_folder([*{file.parent for file in files}])
    return read_text_files(files[documents], folder, skip)


def _read_table(
    path: Path, name: str, kind: Format | None, text_column: str | None, sheet: str | None, skip: bool
) -> Source:
    match kind:
        case "parquet":
            return read_parquet(path)
        case "xlsx":
            from lesbar.tables.workbook import read_workbook

            return read_workbook(path, text_column, sheet)
        case "jsonl":
            return read_json_lines(TextFile(path, name), text_column, skip)
        case "conllu":
            return read_conllu(TextFile(path, name), skip)
    return read_delimited(TextFile(path, name), text_column, skip, tabs=kind == "tsv")


def _is_text(field: pa.Field) -> bool:
    return holds_text(field.type) and field.metadata != JSON_MARK
