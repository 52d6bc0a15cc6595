"""Read CSV and TSV as people save them. Every cell stays the string that it is."""

import csv
import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa

from lesbar.errors import LesbarError
from lesbar.tables import header, source
from lesbar.tables.arrays import string_array
from lesbar.tables.decoding import check_gzip, lines
from lesbar.tables.formats import format_of

_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\ud800"  # no decoded text holds half a surrogate pair
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)


@dataclass(frozen=True)
class _Layout:
    separator: str
    header: list[str]
    titles: list[list[str]]
    padded: bool = False  # a space follows each separator
    quoted: bool = True

    def reader(self, text: Iterable[str]) -> Any:
        quoting: Any = csv.QUOTE_MINIMAL if self.quoted else csv.QUOTE_NONE
        return csv.reader(text, delimiter=self.separator, skipinitialspace=self.padded, quoting=quoting, strict=True)


class _StrayQuoteError(LesbarError):
    """Text follows a closing quote, which no CSV writer produces."""


def read_delimited(path: Path, text_column: str | None) -> source.Source:
    check_gzip(path)
    csv.field_size_limit(max(csv.field_size_limit(), source.MAX_ROW_CHARACTERS))
    layout = _find_layout(path, text_column)
    # Going through the file once costs little beside parsing German, and finds a bad last line before the work.
    try:
        count, width = _measure(path, layout)
    except _StrayQuoteError:
        if layout.separator not in ("\t", _NO_SEPARATOR):
            raise
        layout = replace(layout, quoted=False)  # such files are often written without any quoting
        count, width = _measure(path, layout)
        logging.getLogger("lesbar").info("%s is not quoted as CSV is: each line is a row, and quotes are text.", path)
    header.report_titles(layout.titles, str(path))
    schema = pa.schema((name, pa.string()) for name in header.column_names(layout.header[:width], str(path)))

    def batches() -> Iterator[pa.Table]:
        for rows in source.batched(_records(path, layout), lambda row: len("".join(row))):
            columns = islice(zip(*rows, strict=True), width)
            yield pa.Table.from_arrays(list(map(string_array, columns)), schema=schema)

    return source.Source(schema, count, batches, (path,))


def _find_layout(path: Path, text_column: str | None) -> _Layout:
    """The separator under which the first rows look most like a table.

    `csv.Sniffer` counts characters, so it splits a column of sentences at their commas and `3,5;4,0` at the wrong sign.
    """
    head = next(source.batched(lines(path), len), [])
    separators = "\t" + _SEPARATORS if format_of(path) == "tsv" else _SEPARATORS
    if hint := head and _EXCEL_HINT.fullmatch(head[0]):
        separators, head[0] = hint[1], "\n"
    candidates = [found for separator in separators if (found := _try_separator(head, separator, text_column))]
    if not candidates:
        raise LesbarError(f"{path} is empty. It needs a row of column names, such as 'text', and the rows below it.")
    return max(candidates, key=lambda candidate: candidate[0])[1]


def _try_separator(head: list[str], separator: str, text_column: str | None) -> tuple[tuple[int, ...], _Layout] | None:
    """How much the lines look like a table with this separator, and its layout."""
    rows = _first_rows(head, separator)
    index = header.find_header(rows, text_column)
    if index is None:
        return None
    first = next((position, row) for position, row in enumerate(rows) if not header.is_blank(row))
    padded = len(rows[index]) > 1 and all(name.startswith(" ") for name in rows[index][1:])
    if padded:
        rows = _first_rows(head, separator, padded=True)
    names, body = rows[index], [row for row in rows[index + 1 :] if row]
    fits = not body or 2 * sum(len(row) == len(names) for row in body) > len(body)
    named = header.names_text(names, text_column)
    if index and not named and not (body and fits):  # no header below a title, then, but a text with this sign in it
        (index, names), fits, padded = first, False, False
    merit = (named, len(names) > 1 and fits, len(names))
    return merit, _Layout(separator if len(names) > 1 else _NO_SEPARATOR, names, rows[:index], padded)


def _first_rows(head: list[str], separator: str, *, padded: bool = False) -> list[list[str]]:
    rows: list[list[str]] = []
    with suppress(csv.Error):  # `_rows` reports it, with its line
        rows.extend(islice(csv.reader(head, delimiter=separator, skipinitialspace=padded), header.HEAD_ROWS))
    return rows


def _measure(path: Path, layout: _Layout) -> tuple[int, int]:
    """The number of rows, and of columns up to the last that has a name or a value."""
    width = 1 + max((index for index, name in enumerate(layout.header) if name.strip()), default=0)
    count = 0
    for row in _records(path, layout):
        count += 1
        while any(row[width:]):
            width += 1
    return count, width


def _records(path: Path, layout: _Layout) -> Iterator[list[str]]:
    return header.records(_rows(path, layout), [""] * len(layout.header))


def _rows(path: Path, layout: _Layout) -> Iterator[list[str]]:
    """The rows below the header: blank, or exactly as wide as it."""
    text = lines(path)
    skipping = csv.reader(text, delimiter=layout.separator)
    for _ in islice(skipping, len(layout.titles) + 1):
        pass
    reader = layout.reader(text)
    width = len(layout.header)
    line = skipping.line_num + 1  # where the next row starts
    try:
        for row in reader:
            if len(row) != width and not header.is_blank(row):
                if len(row) < width or not header.is_blank(row[width:]):
                    raise _ragged(path, line, len(row), layout)
                del row[width:]
            yield row
            line = skipping.line_num + reader.line_num + 1
    except csv.Error as error:
        place = f"{path}, line {line:,}"
        if "field limit" in str(error):
            raise LesbarError(
                f"{place}: a cell is longer than {source.MAX_ROW_CHARACTERS:,} characters, or its quote never closes."
            ) from error
        advice = 'Put the whole cell in quotes, and double each quote inside it ("").'
        if "expected after" in str(error):
            raise _StrayQuoteError(f"{place}: a quoted cell goes on after its closing quote. {advice}") from error
        raise LesbarError(
            f"{place}: a quote opens and never closes. Is the file truncated? If not: {advice}"
        ) from error


def _ragged(path: Path, line: int, cells: int, layout: _Layout) -> LesbarError:
    width = len(layout.header)
    cause = (
        f"Put quotes around each text that contains {layout.separator!r}."
        if cells > width
        else "The file is truncated, a text with a line break lacks its quotes, or the line is no part of the table."
    )
    return LesbarError(f"{path}, line {line:,}: {cells} cell(s), but the header has {width}. {cause}")
